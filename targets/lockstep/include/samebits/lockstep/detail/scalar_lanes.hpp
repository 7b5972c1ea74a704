// The operations that the movement rules are written in, for one body.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/body.hpp>
#include <samebits/lockstep/detail/stick_tables.hpp>

namespace samebits::lockstep::detail {

#include <samebits/lockstep/detail/rules-inl.hpp>

struct ScalarArithmetic {
  using Value = std::int32_t;      ///< Holds 16 signed bits. Has + - * < and >.
  using Wide = std::int32_t;       ///< Holds a coordinate.
  using Component = std::int32_t;  ///< A Q14 sine or cosine.
  using Mask = bool;

  static constexpr Value splat(std::int32_t constant) { return constant; }
  static constexpr Value value_of(Component component) { return component; }
  static constexpr Value min(Value a, Value b) { return a < b ? a : b; }
  static constexpr Value max(Value a, Value b) { return a < b ? b : a; }
  static constexpr Value times(Value a, std::int32_t constant) { return a * constant; }
  /// The magnitude of an axis, at most 127.
  static constexpr Value push(Value axis) { return pushes[axis & 0xff]; }
  static constexpr Value reciprocal(Value axis) { return reciprocals[axis]; }

  /// Has no branch, since the next body's input is not predictable.
  static constexpr Value select(Mask mask, Value yes, Value no) { return no ^ ((yes ^ no) & -Value{mask}); }
  /// `mask ? constant - a : a`, two operations after `a` is ready.
  static constexpr Value subtract_from_if(Mask mask, std::int32_t constant, Value a) {
    return (a ^ -Value{mask}) + ((constant + 1) & -Value{mask});
  }

  /// a * b / 2^15, ties toward +infinity.
  static constexpr Value scale(Value a, Value b) { return (a * b + (1 << 14)) >> 15; }
  /// magnitude * b / 2^15, ties away from zero.
  static constexpr Value scale_away(Value magnitude, Component b) {
    return (magnitude * b + (1 << 14) + (b >> 31)) >> 15;
  }
  /// Rounds toward zero: rounding down or to nearest leaves a speed that never decays.
  static constexpr Value after_friction(Value speed) { return speed * friction_keeps_32nds / 32; }

  static constexpr Value add_within(Value a, Value b, std::int32_t limit) {
    return clamp(a + b, -limit, limit);
  }
  static constexpr Mask is_not_positive(Wide coordinate) { return coordinate <= 0; }
  /// The sum wraps before it is clamped, which only a coordinate far outside the limits can notice.
  static constexpr Wide advance(Wide from, Value distance, std::int32_t low, std::int32_t high) {
    return clamp(static_cast<Wide>(bits(from) + bits(distance)), low, high);
  }

 private:
  static constexpr std::uint32_t bits(std::int32_t value) { return static_cast<std::uint32_t>(value); }
  /// Limits are seldom met, so one predictable branch is quicker than two selections.
  static constexpr Value clamp(Value value, Value low, Value high) {
    if (bits(value) - bits(low) > bits(high) - bits(low)) [[unlikely]] {
      return value < low ? low : high;
    }
    return value;
  }
};

/// For one body, a load is quicker than a cubic.
constexpr auto tabulate(const Cubic& cubic) {
  std::array<std::int16_t, Axis::full + 1> table{};
  for (std::int32_t slope = 0; slope <= Axis::full; ++slope) {
    table[slope] = static_cast<std::int16_t>(Rules<ScalarArithmetic>::evaluate(cubic, slope));
  }
  return table;
}

inline constexpr auto arctangents = tabulate(arctangent_cubic);
inline constexpr auto stretches = tabulate(stretch_cubic);
static_assert(arctangents[Axis::full] == steps_per_quarter / 2, "equal axes push at exactly 45 degrees");

struct ScalarLanes : ScalarArithmetic {
  static constexpr Value arctangent(Value slope) { return arctangents[slope]; }
  static constexpr Value stretch(Value slope) { return stretches[slope]; }
};

}  // namespace samebits::lockstep::detail
