// Makes each law of each declared function a GoogleTest test.
#pragma once

#include <functional>

#include "properties/results/accepted.hpp"

namespace samebits {

/// "target/function", with each character that GoogleTest's filters or CMake's lists treat specially
/// replaced.
std::string suite_name(const Subject& subject);

/// The entries that GoogleTest's filter may select, surveyed. ctest starts a process for each test, which
/// then pays for one survey only.
std::vector<Entry> surveyed_for_tests(std::vector<Entry> entries);

/// `body` returns what failed, or nothing.
void register_test(const Subject& subject, const std::string& name, std::function<std::string()> body);

/// `declared` is the catalogue as loaded, and `surveyed` the part of it to test.
void register_law_tests(const std::vector<Entry>& declared, const std::vector<Entry>& surveyed,
                        const Accepted& accepted);

}  // namespace samebits
