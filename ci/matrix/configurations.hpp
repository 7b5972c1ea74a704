// The ways to build and run a probe. configurations.json holds them, and a user's file adds to it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace samebits::matrix {

using Words = std::vector<std::string>;

/// A toolchain with one variant of its flags.
struct Configuration {
  std::string name;  ///< "TOOLCHAIN-VARIANT".
  Words compiler{};
  Words variant{};
  Words flags{};  ///< Like those after "--", for this toolchain alone.
  Words link{};
  Words runner{};    ///< Stands before the program. Empty if this machine runs it directly.
  Words packages{};  ///< Debian's.
  Words missing{};   ///< The programs and files that it needs and this machine lacks.

  /// What is missing, and how to add it.
  std::string absence() const;
};

struct Choice {
  std::filesystem::path users_file;  ///< May be empty.
  Words patterns;                    ///< Sets, names and shell-style patterns. None for the default set.
};

/// In the order of the files. Throws CannotRun if a file is bad or a pattern matches nothing.
std::vector<Configuration> list_configurations(const Choice& choice);

/// The same, but only those of the default set may be missing: any other was asked for, so it throws.
std::vector<Configuration> choose_configurations(const Choice& choice);

}  // namespace samebits::matrix
