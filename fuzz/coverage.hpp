// samebits fuzz --coverage: which lines and branches does the corpus reach, by itself?
#pragma once

#include "cli/options.hpp"

namespace samebits {

/// Builds the targets with clang's source-based coverage, replays the corpus, and lists what it misses.
/// Returns 1 if an input fails, or if something is missed for which the corpus gives no reason.
int report_coverage(const Options& options);

}  // namespace samebits
