// Decides whether one mutant is killed, is equivalent, or survives.
#pragma once

#include "ci/mutate/test_command.hpp"
#include "ci/mutate/trial.hpp"
#include "ci/mutate/workshop.hpp"
#include "properties/results/mutants.hpp"

namespace samebits::mutate {

struct Fate {
  bool compiles = true;
  MutantStatus status = MutantStatus::survived;
  std::vector<std::string> killed_by{};
  bool needs_digest = false;
  std::string evidence{};
  std::string refusal{};  ///< Why the run cannot go on.

  auto members() { return std::tie(compiles, status, killed_by, needs_digest, evidence, refusal); }
};

struct Court {
  const Workshop& workshop;
  const Referee& referee;
  const TestCommand* tests = nullptr;  ///< Null where the laws are the tests.
  bool has_declaration = true;

  /// No other process is using the folder `bench`.
  Fate judge(const Mutant& mutant, const std::filesystem::path& bench) const;
};

}  // namespace samebits::mutate
