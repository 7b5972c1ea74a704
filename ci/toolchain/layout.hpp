// Where this copy of samebits keeps its headers, libraries and data: in a build tree, or under a prefix.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace samebits {

struct Layout {
  std::filesystem::path headers;
  std::filesystem::path libraries;
  std::filesystem::path data;  ///< Holds targets/ and corpus/.
  /// What the engine's libraries need, as linker arguments.
  std::vector<std::string> dependencies;
  std::string clang;                   ///< The C++ compiler for fuzzing. Empty if none was found.
  std::string fuzzer_runtime;          ///< libFuzzer's archive, for g++. Empty if none was found.
  std::filesystem::path built_fuzzer;  ///< For the shipped targets. Empty unless this build has sanitizers.
  /// The shipped targets as sources and flags, for commands that need them built another way.
  std::vector<std::string> shipped_sources;
  std::vector<std::string> shipped_flags;
};

Layout find_layout();

/// The program that parses C and C++. Throws CannotRun if this copy was built without it.
std::filesystem::path libclang_program();

}  // namespace samebits
