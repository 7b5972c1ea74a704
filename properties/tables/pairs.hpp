// A sine and a cosine that take turns in one list, as an FFT's twiddle factors do.
#pragma once

#include "properties/tables/identify.hpp"

namespace samebits::tables {

/// Entries `first`, `first` + 2 and so on, of those `ways` in which two lists take turns.
std::vector<Series> every_other(std::span<const Series> ways, std::size_t first);

/// A sine and a cosine of one size. A table's differences, kept beside it to interpolate, are not that.
bool are_a_pair(const Reading& even, const Reading& odd);

/// Makes the comparison's indices count every entry of the list, as its reader would.
void use_list_indices(Identity& identity);

}  // namespace samebits::tables
