// What `samebits fuzz` and a fuzzer say to each other. libFuzzer ignores options that start with two dashes.
#pragma once

#include <string_view>

namespace samebits::fuzz_protocol {

/// Lists the functions, one a line: the mark, then target, name, kind and any obstacle, parted by
/// `separator`.
inline constexpr std::string_view list_option = "--list";
inline constexpr std::string_view only_option = "--only=";
inline constexpr std::string_view accepted_option = "--accepted=";
/// Prints each input before it is run.
inline constexpr std::string_view show_option = "--show";

inline constexpr std::string_view function_mark = "samebits function: ";
inline constexpr std::string_view input_mark = "samebits input: ";
inline constexpr std::string_view call_mark = "samebits call: ";
inline constexpr std::string_view law_mark = "samebits law: ";
inline constexpr std::string_view finding_mark = "samebits finding: ";
/// Printed once, when an input first reaches the condition of a law.
inline constexpr std::string_view reached_mark = "samebits reached a law";
inline constexpr char separator = '\x1f';

}  // namespace samebits::fuzz_protocol
