// Table audits, for people.
#pragma once

#include "properties/tables/audit.hpp"

namespace samebits {

/// Long lists of entries are cut short.
void print_audit(const tables::TableAudit& audit);

}  // namespace samebits
