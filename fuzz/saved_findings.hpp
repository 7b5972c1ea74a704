// Makes a fuzzer's saved findings a part of every check.
#pragma once

#include "fuzz/corpus.hpp"
#include "properties/results/results.hpp"

namespace samebits {

/// Adds each saved input to its function's sample, so that the laws judge it like any other.
/// `entries` have not been surveyed.
void replay_saved_findings(std::span<const Regression> saved, std::span<const Entry> entries,
                           const Settings& settings, std::vector<Evidence>& evidence);

/// Adds a skipped line for each selected finding that this run could not check.
void list_unchecked_findings(std::span<const Regression> saved, const Settings& settings, Results& results);

}  // namespace samebits
