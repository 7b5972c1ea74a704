// The flags with which each source file is parsed.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace samebits::lint {

struct Unit {
  std::filesystem::path file;
  std::filesystem::path folder;  ///< Where the compiler runs.
  std::vector<std::string> flags;
  std::string target{};  ///< A triple. Empty for the platform of the flags.

  friend bool operator==(const Unit&, const Unit&) = default;
};

/// Knows how each file is compiled.
class Build {
 public:
  /// `folder` holds compile_commands.json, or is empty. Throws CannotRun if that file cannot be read.
  Build(const std::filesystem::path& folder, std::vector<std::string> users_flags);

  /// One for each different command. A file that the build lacks borrows the flags of a file near it,
  /// and every include folder of the build.
  std::vector<Unit> units_of(const std::filesystem::path& file) const;

 private:
  std::shared_ptr<void> database_;
  std::set<std::filesystem::path> built_files_;
  std::set<std::string> include_flags_;
  std::vector<std::string> users_flags_;
};

}  // namespace samebits::lint
