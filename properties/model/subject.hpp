// Everything known about one function or simulation, apart from its code.
#pragma once

#include <numbers>
#include <string>
#include <vector>

#include <samebits/declaration/function.hpp>

#include "properties/model/value.hpp"

namespace samebits {

/// A part of the contract that was worked out from the function's results.
struct Inference {
  std::string method;         ///< As it would be declared: ".turn(65536)".
  std::string witness;        ///< A call that shows it.
  std::string alternative{};  ///< Another method that fits as well, if the evidence is ambiguous.
  bool is_of_table = false;   ///< Describes a table, and so would excuse that table's faults if declared.
};

/// What the survey measured, for the laws that judge a function by its own behaviour.
struct Habits {
  /// The 90th percentile of the error in each band of input magnitude, in LSB.
  std::vector<double> own_error;
  double own_entry_error = 0;   ///< The same for table entries.
  bool negative_angles = true;  ///< atan2 answers in -180..180 degrees, not 0..360.
  Wide saturated_low = 0;       ///< The type's minimum, or minus its maximum.
  Wide sentinel = 0;
  bool overflows = false;  ///< Some result does not fit its type.
  bool hangs = false;
};

struct Subject {
  std::string target;
  std::string name;
  Kind kind = Kind::law;
  std::vector<ValueType> arguments;  ///< For a simulation, its input fields.
  ValueType result;
  std::vector<Range> callable_domain;  ///< As declared.
  std::vector<Range> domain;           ///< The part of that on which the mathematical function exists.
  Contract declared;
  Contract contract;  ///< Declared and inferred alike.
  std::vector<Inference> inferences;
  Habits habits;
  bool is_planted = false;   ///< Only the laws that are expected to fail are checked.
  std::string unit_problem;  ///< Why the results cannot be read as this kind of function. Empty if they can.
  std::vector<std::string> input_names;      ///< Of a simulation.
  std::vector<std::string> simulation_laws;  ///< Those about whole runs, then those about ticks.
  std::size_t run_law_count = 0;

  std::string path() const { return target + "/" + name; }
  bool claims_a_table() const { return declared.steps || declared.index_rounding; }
  std::size_t arity() const { return arguments.size(); }
  bool expects_failure(std::string_view law) const {
    return std::ranges::count(declared.expected_failures, law, &ExpectedFailure::law) != 0;
  }

  bool contains(const Case& arguments_of_call) const {
    for (std::size_t i = 0; i < arity(); ++i) {
      if (!domain[i].contains(arguments_of_call[i])) return false;
    }
    return true;
  }

  /// The number of inputs, or 2^100 if there are more.
  Wide input_count() const {
    constexpr Wide plenty = Wide{1} << 100;
    Wide count = 1;
    for (const Range& range : domain) count = count > plenty / range.size() ? plenty : count * range.size();
    return count;
  }
};

/// Raw units in one real unit: a turn for angles, otherwise 1.0.
struct Unit {
  Scale scale = 1;
  bool per_radian = false;  ///< `scale` is a radian, so the turn is 2 pi times it.

  double value() const { return per_radian ? 2 * std::numbers::pi * scale.value : scale.value; }
  /// The same as an integer, or 0 if it is not one.
  Wide whole() const {
    if (per_radian) return 0;
    return scale.value == 0x1p64 && scale.whole == 0 ? Wide{1} << 64 : Wide{scale.whole};
  }
};

/// A contract of one term.
template <class Member, class Value>
Contract only(Member Contract::* member, const Value& value) {
  Contract contract;
  contract.*member = value;
  return contract;
}

Unit input_unit(const Subject& subject);
Unit result_unit(const Subject& subject);

/// Whether the contract has every unit that the kind needs.
bool has_units(const Subject& subject);

/// Sets `domain` from `callable_domain` and the units.
void clip_domain(Subject& subject);

}  // namespace samebits
