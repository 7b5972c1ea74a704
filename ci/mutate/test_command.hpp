// Runs the user's own tests on a copy of the current folder.
#pragma once

#include "ci/mutate/sites.hpp"
#include "ci/toolchain/process.hpp"

namespace samebits::mutate {

struct ShellCommands {
  std::string build;  ///< Optional. A mutant that it refuses counts for nothing.
  std::string test;
};

class TestCommand {
 public:
  /// Makes a copy in each bench. Throws CannotRun unless the tests pass in each, and read each file that is
  /// mutated.
  TestCommand(ShellCommands commands, const std::vector<Mutant>& mutants,
              const std::vector<std::filesystem::path>& benches);

  enum class Result { does_not_build, passes, fails, hangs };
  Result try_mutant(const Edit& edit, const std::filesystem::path& bench) const;

 private:
  std::filesystem::path copy_of(const std::string& file, const std::filesystem::path& bench) const;
  Command command(const std::string& text, const std::filesystem::path& bench) const;
  void require_passes(const std::vector<std::filesystem::path>& benches) const;

  ShellCommands commands_;
  std::filesystem::path home_ = std::filesystem::canonical(".");
  std::map<std::string, std::string> originals_;
  double limit_seconds_ = 0;  ///< 0 for none.
};

}  // namespace samebits::mutate
