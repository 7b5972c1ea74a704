// Compares the builds' answers, and follows each difference to its first input, or its first tick and field.
#pragma once

#include "ci/matrix/probes.hpp"

namespace samebits::matrix {

/// Runs the builds that can be run here, and judges each item. Fewer than two builds give no verdict.
Results compare_builds(std::span<const Item> items, std::span<Build> builds, const Probes& probes);

/// The builds whose answers to one task are the same.
struct Group {
  Build* speaker;  ///< The one that is asked for details.
  const Answer* answer;
  BuildGroup shown;
};

/// Each sets the finding's message and counterexample and the groups' outcomes, from the details of `window`.
/// They return false if the details show no difference.
bool find_first_call(const Item& item, std::uint64_t window, std::span<Group> groups, Finding& finding);
bool find_first_tick(std::uint64_t window, std::span<Group> groups, Finding& finding);

}  // namespace samebits::matrix
