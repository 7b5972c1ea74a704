// Tries one built library against the original: the laws, the digests, and the search for a difference.
#pragma once

#include "ci/mutate/sites.hpp"
#include "properties/engines/evidence.hpp"

namespace samebits::mutate {

struct Trial {
  std::vector<std::string> laws{};     ///< Those that fail, as target/function/law.
  std::vector<std::string> digests{};  ///< The accepted digests and findings that change.
  std::string difference{};            ///< An input on which the results differ.
  std::string sameness{};              ///< Otherwise, on which inputs they do not.
  bool is_proved = false;              ///< Those are all the inputs of each function that can depend on it.
  bool is_used = true;                 ///< Some function can depend on it.

  auto members() { return std::tie(laws, digests, difference, sameness, is_proved, is_used); }
};

enum class Rigour {
  quick,       ///< The laws of the first function that differs at a glance and breaks one.
  full,        ///< Every law and digest, and then the search.
  search_only  ///< No law.
};

/// Each trial runs in a process of its own, and a mutant that takes far longer than the original is killed.
class Referee {
 public:
  Referee(std::filesystem::path original, std::filesystem::path accepted, Settings settings);

  /// Throws CannotRun unless the original passes, and its `unoptimised` build, if any, gives the same
  /// results. Times it, for the limit on a mutant.
  void try_original(const std::filesystem::path& unoptimised);

  /// `independent` names the functions that need no trial.
  Trial try_mutant(const std::filesystem::path& library, const std::vector<std::string>& independent,
                   Rigour rigour) const;

  /// For a run without laws. If the original cannot be loaded and called alone, no trial finds a function to
  /// call.
  void try_loading_original();

  bool has_digests() const { return has_digests_; }

 private:
  class Bout;

  std::filesystem::path original_;
  std::filesystem::path accepted_;
  Settings settings_;
  double check_seconds_ = 0;  ///< Wall time of the original's check.
  bool has_digests_ = false;
  bool can_load_ = true;
};

}  // namespace samebits::mutate
