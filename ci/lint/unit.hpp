// The deny-list on one translation unit. These change the working folder, so they belong in a worker process.
#pragma once

#include "ci/lint/commands.hpp"
#include "ci/lint/examined.hpp"

namespace samebits::lint {

/// Whether precompiled standard headers can go before the unit.
bool can_use_prelude(const Unit& unit);

/// Precompiles the common standard headers for units with these flags.
void make_prelude(const Unit& unit, const std::filesystem::path& prelude);

/// `prelude` need not exist.
Examined examine_unit(const Unit& unit, const std::filesystem::path& prelude);

}  // namespace samebits::lint
