#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "properties/tables/series.hpp"

namespace samebits::tables {

std::vector<Block> read_table(std::span<const std::uint8_t> bytes);

}  // namespace samebits::tables
