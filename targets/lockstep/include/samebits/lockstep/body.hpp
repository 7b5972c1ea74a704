// The state and the input of one moving body, and the constants of the movement model.
#pragma once

#include <cstdint>

#include <samebits/lockstep/units.hpp>

namespace samebits::lockstep {

/// x is forward at yaw 0, y is to its left, and z is the height above the floor.
/// A velocity is the distance moved in the last tick, so after a landing `vz` holds the impact speed.
struct Body {
  Coordinate x{}, y{}, z{};
  Speed vx{}, vy{}, vz{};

  friend constexpr bool operator==(const Body&, const Body&) = default;
};

/// What the player holds during one tick. Yaw is input, never state.
struct Input {
  Angle yaw{};
  Axis forward{};
  Axis strafe{};  ///< Positive is to the right.
  bool jump = false;

  friend constexpr bool operator==(const Input&, const Input&) = default;
};

// In raw units of Speed; accelerations are per tick.
inline constexpr std::int32_t speed_per_axis_unit = 64;
inline constexpr std::int32_t run_speed = Axis::full * speed_per_axis_unit;  ///< 7.94 m/s
inline constexpr std::int32_t ground_acceleration = 1280;                    ///< 80 m/s^2
inline constexpr std::int32_t air_acceleration = 160;                        ///< 10 m/s^2
inline constexpr std::int32_t gravity = 320;                                 ///< 20 m/s^2
inline constexpr std::int32_t take_off_speed = 6400;                         ///< 6.25 m/s
inline constexpr std::int32_t speed_limit = 30 * Speed::metre_per_second;    ///< On each component.

/// A tick on the floor keeps this many 32nds of each horizontal component.
inline constexpr std::int32_t friction_keeps_32nds = 29;
/// On each coordinate, in its raw units.
inline constexpr std::int32_t position_limit = 16384 * Coordinate::metre;

constexpr bool is_on_floor(const Body& body) noexcept { return body.z.raw <= 0; }

constexpr bool is_at_rest(const Body& body) noexcept {
  return is_on_floor(body) && body.vx.raw == 0 && body.vy.raw == 0 && body.vz.raw == 0;
}

}  // namespace samebits::lockstep
