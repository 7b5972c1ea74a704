// The operations that the movement rules are written in, for one body.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/body.hpp>
#include <samebits/lockstep/detail/stick_tables.hpp>

namespace samebits::lockstep::detail {

#include <samebits/lockstep/detail/rules-inl.hpp>

inline constexpr std::int32_t friction_keeps_q16 = friction_keeps_32nds << 11;

struct ScalarArithmetic {
  using Value = std::int32_t;  ///< Holds 16 signed bits. Has + - * < and >.
  using Wide = std::int32_t;   ///< Holds a coordinate.
  using Component = Value;
  using Mask = bool;

  static constexpr Value splat(std::int32_t constant) { return constant; }
  static constexpr Value min(Value a, Value b) { return a < b ? a : b; }
  static constexpr Value max(Value a, Value b) { return a < b ? b : a; }
  static constexpr Value times(Value a, std::int32_t constant) { return a * constant; }
  /// The magnitude of an axis, at most 127.
  static constexpr Value push(Value axis) { return pushes[axis & 0xff]; }
  static constexpr Value reciprocal(Value axis) { return reciprocals[axis]; }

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

/// For one body, a load is quicker than a cubic.
class ScalarLanes : public ScalarArithmetic {
 public:
  static constexpr Value turn(Value slope, Mask is_mostly_aside, Mask is_backward, Mask is_rightward) {
    return tables.turns[is_rightward][is_backward][is_mostly_aside][slope];
  }
  static constexpr Value stretch(Value slope) { return tables.stretches[slope]; }

 private:
  static constexpr auto tables = [] {
    using Plain = Rules<ScalarArithmetic>;
    struct {
      std::int16_t turns[2][2][2][Axis::full + 1], stretches[Axis::full + 1];
    } all{};
    for (Value slope = 0; slope <= Axis::full; ++slope) {
      all.stretches[slope] = static_cast<std::int16_t>(Plain::evaluate(stretch_cubic, slope));
      for (int octant = 0; octant < 8; ++octant) {
        const bool aside = octant & 1, back = octant & 2, right = octant & 4;
        all.turns[right][back][aside][slope] =
            static_cast<std::int16_t>(Plain::unfold(slope, aside, back, right));
      }
    }
    return all;
  }();
};

static_assert(ScalarLanes::turn(Axis::full, false, false, false) == steps_per_quarter / 2,
              "equal axes push at exactly 45 degrees");

}  // namespace samebits::lockstep::detail
