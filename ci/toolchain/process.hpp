// Child processes, started from argument lists and never through a shell.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace samebits {

struct Command {
  std::vector<std::string> words;
  std::filesystem::path output{};  ///< Receives standard output and standard error. Empty to share ours.
  std::vector<std::string> environment{};  ///< NAME=VALUE, for each name that is not set already.
  std::filesystem::path folder{};          ///< Where it runs. Empty for here.
};

/// Runs the commands, `at_once` at a time. Each status is the exit code, or 128 plus the signal.
/// Throws CannotRun if a program cannot be started.
std::vector<int> run_commands(std::span<const Command> commands, int at_once);

inline int run_command(const Command& command) { return run_commands({&command, 1}, 1).front(); }

/// Both throw CannotRun, naming the file and the cause.
std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

/// Whether `file` is `place` or lies under it. Both are canonical.
inline bool is_within(const std::filesystem::path& file, const std::filesystem::path& place) {
  return std::mismatch(place.begin(), place.end(), file.begin(), file.end()).first == place.end();
}

/// A new folder that is removed with its contents, even if Ctrl-C ends the program.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace samebits
