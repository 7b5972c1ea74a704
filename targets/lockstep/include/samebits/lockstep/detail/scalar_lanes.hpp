// The operations that the movement rules are written in, for one body.
#pragma once

#include <cstdint>

#include <samebits/lockstep/body.hpp>
#include <samebits/lockstep/detail/stick_tables.hpp>

namespace samebits::lockstep::detail {

#include <samebits/lockstep/detail/rules-inl.hpp>

inline constexpr std::int32_t friction_keeps_q16 = friction_keeps_32nds << 11;
static_assert(32 * friction_keeps_q16 == 65536 * friction_keeps_32nds);

struct ScalarArithmetic {
  using Value = std::int32_t;  ///< Holds 16 signed bits. Has + - * < and >.
  using Wide = std::int32_t;   ///< Holds a coordinate.
  using Component = Value;
  using Mask = bool;

  static constexpr Value splat(std::int32_t constant) { return constant; }
  static constexpr Value min(Value a, Value b) { return a < b ? a : b; }
  static constexpr Value max(Value a, Value b) { return a < b ? b : a; }
  static constexpr Value times(Value a, std::int32_t constant) { return a * constant; }

  /// Has no branch, since the next body's input is not predictable.
  static constexpr Value select(Mask mask, Value yes, Value no) { return no ^ ((yes ^ no) & -Value{mask}); }
  static constexpr Value subtract_from_if(Mask mask, std::int32_t constant, Value a) {
    return mask ? constant - a : a;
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

/// For one body, a load is quicker than arithmetic on the stick.
class ScalarLanes : public ScalarArithmetic {
 public:
  /// The magnitude of an axis, at most 127.
  static constexpr Value push(Value axis) { return tables.pushes[byte(axis)]; }
  /// smaller / larger, in 127ths.
  static constexpr Value slope(Value smaller, Value larger) {
    return scale(smaller, tables.slopes_of_one[larger]);
  }
  static constexpr Value turn(Value slope, Mask is_mostly_aside, Value forward, Value strafe) {
    return tables
        .turns[slope][tables.backward[byte(forward)] + tables.rightward[byte(strafe)] + is_mostly_aside];
  }
  static constexpr Value stretch(Value slope) { return tables.stretches[slope]; }

 private:
  static constexpr std::uint8_t byte(Value axis) { return static_cast<std::uint8_t>(axis); }

  static constexpr auto tables = [] {
    using Plain = Rules<ScalarArithmetic>;
    constexpr std::uint8_t aside_bit = 1, backward_bit = 2, rightward_bit = 4;  // Of an octant's number.
    struct {
      std::uint8_t pushes[256], backward[256], rightward[256];
      std::int32_t slopes_of_one[Axis::full + 1];
      std::int16_t turns[Axis::full + 1][8], stretches[Axis::full + 1];
    } all{};
    for (Value axis = INT8_MIN; axis <= INT8_MAX; ++axis) {
      const auto i = static_cast<std::uint8_t>(axis);
      all.pushes[i] = static_cast<std::uint8_t>(min(max(axis, -axis), Axis::full));
      all.backward[i] = axis < 0 ? backward_bit : 0;
      all.rightward[i] = axis > 0 ? rightward_bit : 0;
    }
    for (Value i = 0; i <= Axis::full; ++i) {
      all.slopes_of_one[i] = reciprocals[i] * Axis::full;
      all.stretches[i] = static_cast<std::int16_t>(Plain::evaluate(stretch_cubic, i));
      for (Value octant = 0; octant < 8; ++octant) {
        all.turns[i][octant] = static_cast<std::int16_t>(
            Plain::unfold(i, (octant & aside_bit) != 0, -(octant & backward_bit), octant & rightward_bit));
      }
    }
    return all;
  }();
};

static_assert(ScalarLanes::turn(Axis::full, false, 0, 0) == steps_per_quarter / 2,
              "equal axes push at exactly 45 degrees");

}  // namespace samebits::lockstep::detail
