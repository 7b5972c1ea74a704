// Runs the user's own tests on a copy of the current folder.
#pragma once

#include <optional>

#include "ci/mutate/project_tree.hpp"
#include "ci/mutate/sites.hpp"

namespace samebits::mutate {

struct ShellCommands {
  std::string build;  ///< Optional. A mutant that it refuses counts for nothing.
  std::string test;
};

class TestCommand {
 public:
  /// Makes a copy in each bench. Throws CannotRun unless the tests pass in each, read each file that is
  /// mutated, and are built with no macro that `sites` was found without.
  TestCommand(ShellCommands commands, const Sites& sites, const std::vector<std::filesystem::path>& benches);

  enum class Result { does_not_build, passes, fails, hangs };

  /// The tests are blamed on the mutant only if the original still passes afterwards. Throws CannotRun if it
  /// no longer does, even in a new copy.
  Result try_mutant(const Edit& edit, const std::filesystem::path& bench) const;

 private:
  std::filesystem::path copy_of(const std::string& file, const std::filesystem::path& bench) const;
  void renew(const std::filesystem::path& bench) const;
  void plant(const Edit& edit, const std::filesystem::path& bench) const;
  Result run(const Edit& edit, const std::filesystem::path& bench, bool is_logged = false) const;
  void require_passes(const std::filesystem::path& bench, const std::string& advice) const;
  void require_relative_paths() const;
  void require_same_macros(const Unit& unit, const std::filesystem::path& bench) const;

  ShellCommands commands_;
  ProjectTree tree_;
  std::map<std::string, std::string> originals_;
  /// For each file that is changed, the others that may include it, which a hand-written makefile forgets.
  std::map<std::string, std::set<std::string>> readers_;
  std::optional<double> limit_seconds_;
};

}  // namespace samebits::mutate
