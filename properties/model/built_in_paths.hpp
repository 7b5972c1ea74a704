// Where a program made by samebits_add_checks() finds its project's files.
#pragma once

#include <filesystem>

/// Defined by a source file that CMake generates; absent from other programs.
extern "C" [[gnu::weak]] const char* const samebits_built_in_paths[2];

namespace samebits {

inline std::filesystem::path built_in_accepted() {
  return &samebits_built_in_paths != nullptr ? samebits_built_in_paths[0] : "";
}
inline std::filesystem::path built_in_corpus() {
  return &samebits_built_in_paths != nullptr ? samebits_built_in_paths[1] : "";
}

}  // namespace samebits
