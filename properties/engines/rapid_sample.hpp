// Samples with RapidCheck, which also shrinks what it finds.
#pragma once

#include "properties/laws/law.hpp"

namespace samebits {

/// Tries `count` cases, or scripts, and shrinks the first violation of each law.
void rapid_sample(const Entry& entry, std::span<const Law> laws, int count, std::uint64_t seed, Log& log);

}  // namespace samebits
