// The deny-list: its rules, and the names that break them.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>

namespace samebits::lint {

enum class Rule { libm, clock, random, long_double, unordered_iteration, floating_point };

struct RuleText {
  std::string_view name, reason, replacement;
};

/// In the order of `Rule`. A reason follows the symbol in a sentence.
inline constexpr std::array<RuleText, 6> rule_texts = {{
    {"libm", "may give different results on another maths library, compiler or CPU",
     "use an integer table or polynomial, as samebits::lockstep does, or MPFR in a test"},
    {"clock", "reads a clock, which differs on every machine and run",
     "count ticks, or pass the time in as an input"},
    {"random", "gives different numbers on another standard library or run",
     "keep a seeded generator such as std::mt19937 in the state, and scale its output with integers"},
    {"long-double", "has 53, 64, 106 or 113 bits of precision, depending on the platform",
     "use a 64-bit fixed-point integer, or double"},
    {"unordered-iteration", "is walked in an order that depends on the library and on the table's history",
     "use std::map, std::set or a sorted vector"},
    {"floating-point", "arithmetic may change with fused multiply-add, x87 precision or fast-math",
     "use a fixed-point integer"},
}};

constexpr const RuleText& text_of(Rule rule) { return rule_texts[static_cast<std::size_t>(rule)]; }

using Rules = std::bitset<rule_texts.size()>;

inline bool has(const Rules& rules, Rule rule) { return rules[static_cast<std::size_t>(rule)]; }

/// The rule that a name of the platform breaks: "sinf", "__builtin_sin", "std::chrono::steady_clock::now".
/// The name has no template arguments and no inline namespaces.
std::optional<Rule> rule_of_name(std::string_view name);

/// Whether a class of this name, without its namespace, is a hash table.
bool is_unordered_container(std::string_view name);

}  // namespace samebits::lint
