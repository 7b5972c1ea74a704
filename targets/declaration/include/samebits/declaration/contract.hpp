// What a declaration can say about a function.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace samebits {

/// How an exact value becomes an integer. `half_up` and `half_down` send ties toward +-infinity.
enum class Rounding { floor, ceiling, toward_zero, half_up, half_away, half_even, half_down };

/// What a result that does not fit its type becomes. A sentinel is one fixed value for both signs.
enum class Overflow { wrap, saturate, sentinel };

inline constexpr Rounding floor = Rounding::floor;
inline constexpr Rounding ceiling = Rounding::ceiling;
inline constexpr Rounding toward_zero = Rounding::toward_zero;
inline constexpr Rounding half_up = Rounding::half_up;
inline constexpr Rounding half_away = Rounding::half_away;
inline constexpr Rounding half_even = Rounding::half_even;
inline constexpr Rounding half_down = Rounding::half_down;
inline constexpr Overflow wrap = Overflow::wrap;
inline constexpr Overflow saturate = Overflow::saturate;
inline constexpr Overflow sentinel = Overflow::sentinel;

/// A number of raw units, such as those in a turn.
struct Scale {
  double value = 0;
  /// The same number where it is an integer below 2^64, else 0. A double cannot hold 2^63 - 1.
  std::uint64_t whole = 0;

  constexpr Scale() = default;
  template <std::integral Integer>
  constexpr Scale(Integer units)
      : value(static_cast<double>(units)), whole(units > 0 ? static_cast<std::uint64_t>(units) : 0) {}
  constexpr Scale(double units) : value(units) {
    if (units >= 1 && units < 0x1p64 && static_cast<double>(static_cast<std::uint64_t>(units)) == units) {
      whole = static_cast<std::uint64_t>(units);
    }
  }
  friend bool operator==(const Scale&, const Scale&) = default;
};

/// An integer of any 8- to 64-bit type, signed or not.
struct Bound {
  std::uint64_t bits = 0;
  bool negative = false;

  constexpr Bound() = default;
  template <std::integral Integer>
  constexpr Bound(Integer value) : bits(static_cast<std::uint64_t>(value)), negative(value < Integer{}) {}
};

/// The inputs from `low` to `high`, both included.
struct Interval {
  std::optional<std::size_t> argument;  ///< Counted from 0; empty for every argument.
  Bound low;
  Bound high;
};

struct ExpectedFailure {
  std::string law;
  std::string reason;
};

/// Each member is described at the method of `Declaration` that sets it.
struct Contract {
  std::optional<Scale> turn;
  std::optional<Scale> radian;
  std::optional<Scale> one;
  std::optional<Scale> result_one;
  std::optional<double> offset;
  std::optional<double> max_error;
  std::optional<Rounding> rounding;
  std::optional<Overflow> overflow;
  std::optional<std::int64_t> steps;
  std::optional<Rounding> index_rounding;
  std::optional<double> entry_slack;
  std::optional<std::int64_t> samples;
  bool folded = false;
  bool step_centres = false;
  bool symmetric = false;
  bool monotonic = false;
  bool exact_axes = false;
  std::vector<Interval> domain;
  std::vector<ExpectedFailure> expected_failures;
};

/// What a law of your own says about one case. A plain `bool` converts to it.
struct Outcome {
  bool reached = true;
  bool holds = true;

  constexpr Outcome(bool result) : holds(result) {}
};

/// The case says nothing about the law. A law that too few cases reach fails as vacuous.
inline constexpr Outcome not_reached = [] {
  Outcome outcome = true;
  outcome.reached = false;
  return outcome;
}();

/// A law that speaks only of cases that meet `condition`.
constexpr Outcome when(bool condition, bool holds) { return condition ? Outcome(holds) : not_reached; }

}  // namespace samebits
