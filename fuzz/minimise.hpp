// Shrinks a finding with RapidCheck, on its values rather than on the bytes that chose them.
#pragma once

#include "fuzz/fuzz_case.hpp"

namespace samebits {

/// The simplest input found that fails in a fresh process, as `found` does. The target has been set up.
/// The effort is limited by a count, not by time, so the same finding gives the same result.
std::vector<Wide> minimise(const Entry& entry, const std::vector<Law>& laws, const FuzzFinding& found);

}  // namespace samebits
