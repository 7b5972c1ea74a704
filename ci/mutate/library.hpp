// The code under test as a shared library, so that the original and a mutant can meet in one process.
#pragma once

#include <filesystem>

#include "properties/model/catalogue.hpp"

namespace samebits::mutate {

/// The function by which a library hands over its declarations.
inline constexpr const char* registrations_symbol = "samebits_registrations";

/// Loads a library for good, and runs its declarations. Throws CannotRun if it cannot.
std::vector<Entry> load_library(const std::filesystem::path& library);

/// Makes each fresh process that this one starts hold `library`'s targets in place of the shipped ones.
void pass_library_on(const std::filesystem::path& library);
void adopt_library_if_asked();

}  // namespace samebits::mutate
