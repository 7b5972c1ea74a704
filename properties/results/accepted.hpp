// The findings and digests that a project has recorded as known.
#pragma once

#include <filesystem>

#include "properties/engines/digest.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {

struct AcceptedExample {
  std::vector<Wide> input;
  Wide got = 0;
};

struct AcceptedFinding {
  std::string law;
  std::string text;  ///< For the reviewer. Never compared.
  std::vector<AcceptedExample> examples;
  std::optional<std::uint64_t> violations;  ///< Known if every input was tried.
};

struct AcceptedFunction {
  std::string target;
  std::string name;
  std::vector<AcceptedFinding> findings{};
  std::optional<Digest> digest{};
  std::optional<Digest> exhaustive_digest{};  ///< Of a domain too large for a default run to sweep.

  /// Whether its results depend on more than its inputs, and so may differ from run to run.
  bool is_erratic() const {
    return std::ranges::any_of(findings, is_repeatability_law, &AcceptedFinding::law);
  }

  const AcceptedFinding* finding(const std::string& law) const {
    const auto found = std::ranges::find(findings, law, &AcceptedFinding::law);
    return found == findings.end() ? nullptr : &*found;
  }

  bool is_known_to_fail(const Subject& subject, const std::string& law) const {
    return finding(law) != nullptr || subject.expects_failure(law);
  }
};

using Accepted = std::vector<AcceptedFunction>;

/// `place` is one file, or a folder with a file TARGET.json for each target among `entries`.
/// A file that does not exist holds nothing. Throws CannotRun if one cannot be read.
Accepted load_accepted(const std::filesystem::path& place, std::span<const Entry> entries);
void save_accepted(const std::filesystem::path& place, std::span<const Entry> entries,
                   const Accepted& accepted);

/// The record of a subject; a blank one if there is none.
inline AcceptedFunction accepted_for(const Accepted& accepted, const Subject& subject) {
  const auto found = std::ranges::find_if(accepted, [&](const AcceptedFunction& function) {
    return function.target == subject.target && function.name == subject.name;
  });
  return found != accepted.end() ? *found : AcceptedFunction{subject.target, subject.name};
}

}  // namespace samebits
