// Tries an input in a fresh process, so that a finding is its own doing and a crash ends nothing else.
#pragma once

#include <functional>

#include "fuzz/fuzz_case.hpp"

namespace samebits {

using Attempt = std::function<std::optional<FuzzFinding>()>;

struct Trial {
  std::optional<FuzzFinding> finding;
  std::optional<Incident> ending;  ///< Set if the process ended first.
};

/// Runs `attempt` once, in a worker.
Trial in_worker(const Attempt& attempt);

/// An ending as a finding on `input`.
FuzzFinding finding_of_ending(const Subject& subject, const Incident& ending, std::span<const Wide> input);

/// The target has been set up. Whatever goes wrong is a finding.
std::optional<FuzzFinding> try_alone(const Entry& entry, const std::vector<Law>& laws,
                                     std::span<const Wide> input);

}  // namespace samebits
