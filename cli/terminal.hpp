// Results and progress, for people.
#pragma once

#include "properties/engines/run.hpp"
#include "properties/results/results.hpp"

namespace samebits {

/// Each function's verdicts, then the failures, worst first, then any ratios and mutants, then the totals.
void print_results(const Results& results);

/// Shows the share done and the time remaining on standard error, if that is a terminal.
Progress terminal_progress();

}  // namespace samebits
