// Tables that have lost or gained entries, or have too many wrong ones for `identify` alone.
#pragma once

#include "properties/tables/identify.hpp"

namespace samebits::tables {

/// `plain` is what `identify` made of the list. Empty unless damage accounts for the list clearly better. A
/// list that is `columns` lists in turn, or two, is not one damaged table.
std::optional<Identity> identify_damaged(std::span<const Series> ways, const Demands& demands,
                                         std::size_t columns, const std::optional<Identity>& plain);

/// Whether three entries in five fit: clearly more than the half that a rectified sine gives.
bool mostly_fits(const Identity& identity);

/// "1 entry is missing at index 100". Empty if there is no slip.
std::string describe_slip(const Identity& identity);

}  // namespace samebits::tables
