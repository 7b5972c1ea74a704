// Contracts, values and calls as users read and write them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "properties/model/subject.hpp"

namespace samebits {

/// In the order of their enums.
inline constexpr std::array<std::string_view, 7> rounding_names = {
    "floor", "ceiling", "toward-zero", "half-up", "half-away", "half-even", "half-down"};
inline constexpr std::array<std::string_view, 3> overflow_names = {"wrap", "saturate", "sentinel"};

inline std::string_view name_of(Rounding rule) { return rounding_names[static_cast<std::size_t>(rule)]; }
inline std::string_view name_of(Overflow rule) { return overflow_names[static_cast<std::size_t>(rule)]; }

/// Calls visit(name, member) for each single-valued member of a contract, const or not.
template <class AnyContract, class Visit>
void for_each_term(AnyContract& contract, Visit visit) {
  visit("turn", contract.turn);
  visit("radian", contract.radian);
  visit("one", contract.one);
  visit("result_one", contract.result_one);
  visit("offset", contract.offset);
  visit("steps", contract.steps);
  visit("index_rounding", contract.index_rounding);
  visit("folded", contract.folded);
  visit("step_centres", contract.step_centres);
  visit("rounding", contract.rounding);
  visit("entry_slack", contract.entry_slack);
  visit("overflow", contract.overflow);
  visit("max_error", contract.max_error);
  visit("symmetric", contract.symmetric);
  visit("monotonic", contract.monotonic);
  visit("exact_axes", contract.exact_axes);
  visit("samples", contract.samples);
}

/// The methods that declare `contract`, such as ".turn(65536).one(32767)". Domains are left out.
std::string methods_of(const Contract& contract);

/// An integer, or a float from its bits.
std::string value_text(Wide value, ValueType type);

/// "fix16_mul(3, -5)", or a simulation's script.
std::string call_text(const Subject& subject, std::span<const Wide> arguments);

/// "fix16_mul(3, -5) = 0".
std::string call_text(const Subject& subject, const Case& arguments, Wide result);

/// With `_` for each character but a letter or a digit.
std::string identifier(std::string text);

/// "1,234,567".
std::string with_commas(Wide count);

}  // namespace samebits
