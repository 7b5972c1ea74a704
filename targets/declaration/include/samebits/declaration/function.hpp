// A declared function, and the methods that state its contract.
#pragma once

#include <string>
#include <utility>

#include <samebits/declaration/block_call.hpp>
#include <samebits/declaration/contract.hpp>

namespace samebits {

enum class Kind {
  sine,
  cosine,
  tangent,
  arcsine,
  arccosine,
  arctangent,
  atan2,
  square_root,
  hypotenuse,
  multiply,
  divide,
  add,
  subtract,
  rescale,
  agree,
  steering,
  law,
  simulation,
};

struct Function {
  std::string name;
  Kind kind = Kind::law;
  Callable callable;
  Callable second;    ///< The other implementation of `agree`; the cosine of `steering`.
  Callable excluded;  ///< True for inputs on which the function is never called.
  Contract contract;
};

/// States a function's contract. What is declared is enforced; what is left out is inferred.
class Declaration {
 public:
  explicit Declaration(Function& function) : function_(&function) {}

  /// Raw angle units in a full turn.
  Declaration turn(Scale units) { return set(&Contract::turn, units); }
  /// Raw angle units in one radian.
  Declaration radian(Scale units) { return set(&Contract::radian, units); }
  /// The raw value of 1.0. A product is a * b / one; a quotient is a * one / b.
  Declaration one(Scale units) { return set(&Contract::one, units); }
  /// The raw value of 1.0 in the result of a rescaling or a square root, where it differs from `one`.
  Declaration result_one(Scale units) { return set(&Contract::result_one, units); }
  /// The raw result of a sine or cosine that stands for zero.
  Declaration offset(double raw) { return set(&Contract::offset, raw); }

  /// Limits every argument to low..high, both included. The default is the whole type.
  Declaration domain(Bound low, Bound high) {
    function_->contract.domain.push_back({std::nullopt, low, high});
    return *this;
  }
  /// Limits one argument, counted from 0.
  Declaration domain(std::size_t argument, Bound low, Bound high) {
    function_->contract.domain.push_back({argument, low, high});
    return *this;
  }
  /// Leaves out the inputs for which `predicate`, which takes the function's arguments, is true.
  template <class Predicate>
  Declaration exclude(Predicate predicate) {
    function_->excluded = detail::erase(std::move(predicate));
    return *this;
  }

  /// The largest distance from the exact result, in units of the result's last place (LSB).
  Declaration max_error(double lsb) { return set(&Contract::max_error, lsb); }
  /// Every result is the exact value rounded by `rule`. With `steps`, every table entry is.
  Declaration rounding(Rounding rule) { return set(&Contract::rounding, rule); }
  Declaration overflow(Overflow rule) { return set(&Contract::overflow, rule); }

  /// The function reads a table with `count` steps to the turn, or to 1.0 for an inverse function.
  Declaration steps(std::int64_t count) { return set(&Contract::steps, count); }
  /// How the table picks its step. The asymmetry that follows from the rule is then no fault.
  Declaration index_rounding(Rounding rule) { return set(&Contract::index_rounding, rule); }
  /// The angle is folded into 0..90 degrees before its index is rounded.
  Declaration folded() { return set(&Contract::folded, true); }
  /// Entry i holds the value at i + 1/2 steps.
  Declaration step_centres() { return set(&Contract::step_centres, true); }
  /// An entry may be up to `lsb` from the exact value before it is rounded, as when pi was cut short.
  Declaration entry_slack(double lsb) { return set(&Contract::entry_slack, lsb); }

  /// The function is exactly odd or even. Unless this is claimed, a small asymmetry is only noted.
  Declaration symmetric() { return set(&Contract::symmetric, true); }
  /// No step between neighbouring inputs goes the wrong way.
  Declaration monotonic() { return set(&Contract::monotonic, true); }
  /// The results at the singular points (the axes; 0 and +-1.0) are the nearest that the type can hold.
  Declaration exact_axes() { return set(&Contract::exact_axes, true); }

  /// Caps the inputs tried, for a slow function. A domain of more than `count` inputs is then sampled.
  Declaration samples(std::int64_t count) { return set(&Contract::samples, count); }
  /// `law` is known to fail. If it holds after all, the run fails and says so.
  Declaration expect_failure(std::string law, std::string reason) {
    function_->contract.expected_failures.push_back({std::move(law), std::move(reason)});
    return *this;
  }

 private:
  template <class Member, class Value>
  Declaration set(Member Contract::* member, Value value) {
    function_->contract.*member = value;
    return *this;
  }

  Function* function_;
};

}  // namespace samebits
