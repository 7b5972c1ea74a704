// The number formats of the lockstep core. docs/lockstep.md specifies every bit.
#pragma once

#include <cstdint>

namespace samebits::lockstep {

/// 65,536 to the turn, anticlockwise from +x. Sums wrap.
struct Angle {
  std::uint16_t raw = 0;

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return {static_cast<std::uint16_t>(a.raw + b.raw)}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {static_cast<std::uint16_t>(a.raw - b.raw)}; }
  friend constexpr Angle operator-(Angle a) { return Angle{} - a; }
};

inline constexpr std::int32_t angles_per_turn = 65536;
inline constexpr Angle quarter_turn{angles_per_turn / 4};

/// A sine or cosine: 16,384 is 1.0.
struct Q14 {
  static constexpr std::int32_t one = 1 << 14;
  std::int16_t raw = 0;

  friend constexpr bool operator==(Q14, Q14) = default;
};

/// One analogue axis: 127 is a full push. -128 counts as -127, so that the axis is symmetric.
struct Axis {
  static constexpr std::int32_t full = 127;
  std::int8_t raw = 0;

  friend constexpr bool operator==(Axis, Axis) = default;
};

/// One component of a velocity: 1,024 is 1 m/s.
struct Speed {
  static constexpr std::int32_t metre_per_second = 1 << 10;
  std::int16_t raw = 0;

  friend constexpr bool operator==(Speed, Speed) = default;
};

/// One component of a position: 65,536 is 1 m.
struct Coordinate {
  static constexpr std::int32_t metre = 1 << 16;
  std::int32_t raw = 0;

  friend constexpr bool operator==(Coordinate, Coordinate) = default;
};

inline constexpr std::int32_t ticks_per_second = 64;
static_assert(Speed::metre_per_second * ticks_per_second == Coordinate::metre,
              "a raw speed is the raw distance of one tick, so positions are never rounded");

}  // namespace samebits::lockstep
