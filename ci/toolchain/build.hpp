// Compiles a user's files and links them with the engine.
#pragma once

#include "ci/toolchain/process.hpp"

namespace samebits {

struct Sources {
  std::vector<std::string> files;
  std::vector<std::string> flags;  ///< For the compiler and the linker alike.
};

enum class Program {
  runner,            ///< The samebits command, holding the user's targets.
  sanitized_runner,  ///< The same, where a sanitizer reports and goes on.
  fuzzer,
};

/// Honours CC and CXX, and shows the compiler's own messages. Throws CannotRun if the build fails.
std::filesystem::path build_program(const Sources& sources, Program program,
                                    const std::filesystem::path& folder, int workers);

/// The first file that uses SAMEBITS_TARGET, or else the first file. A project's data is kept beside it.
std::filesystem::path declaration_file(const Sources& sources);

bool is_c_file(const std::filesystem::path& file);
bool is_source_file(const std::filesystem::path& file);  ///< C or C++.
bool is_header(const std::filesystem::path& file);
bool is_assembly_file(const std::filesystem::path& file);
bool is_linker_input(const std::filesystem::path& file);

/// The user's flags, less those for the linker and those for the other language.
std::vector<std::string> compile_flags(const std::vector<std::string>& flags, bool is_c);

/// The flags, with each path to a header or its folder made absolute, for a compiler that runs elsewhere.
std::vector<std::string> with_absolute_paths(std::vector<std::string> flags);

/// The words of CC or CXX, which may be several, as in "ccache g++"; or else `usual`.
std::vector<std::string> compiler(const char* variable, const std::string& usual);

}  // namespace samebits
