// The fuzzer's entries, and what they share. An entry gives its input to each parser of a family.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "properties/model/catalogue.hpp"

namespace samebits::parser_fuzz {

void fuzz_audit(std::string_view text);
void fuzz_command_line(std::string_view text);
void fuzz_configurations(std::string_view text);
void fuzz_corpus(std::string_view text);
void fuzz_lint(std::string_view text);
void fuzz_results(std::string_view text);
void fuzz_tables(std::string_view text);
void fuzz_traces(std::string_view text);

/// Ends the run with a finding unless `condition` is true.
void require(bool condition, std::string_view claim);

/// Whether `parse` returns. It may throw CannotRun alone, with a message that holds `place`.
bool accepts(const std::function<void()>& parse, const std::string& place = "");

/// A file in the program's scratch folder, which now holds `text`.
std::filesystem::path scratch_file(const std::string& name, std::string_view text = "");

/// A file that holds what `action` printed on standard output.
std::filesystem::path output_of(const std::function<void()>& action);

std::vector<std::string> split(std::string_view text, std::string_view separator);

/// Those of declaration.cpp, surveyed: a function, then a simulation.
const std::vector<Entry>& small_entries();

}  // namespace samebits::parser_fuzz
