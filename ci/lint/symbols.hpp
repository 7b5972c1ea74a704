// The deny-list on object files, archives and shared libraries.
#pragma once

#include <filesystem>

#include "ci/lint/examined.hpp"

namespace samebits::lint {

/// Runs `nm`, or the program that NM names. Throws CannotRun if that cannot be started.
Examined examine_binary(const std::filesystem::path& file);

/// The uses in what `nm --portability --print-file-name` printed for the file at `path`.
Examined read_symbols(const std::string& path, const std::string& listing);

bool is_shared_library(const std::filesystem::path& file);

}  // namespace samebits::lint
