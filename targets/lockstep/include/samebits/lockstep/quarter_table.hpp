// The sine of the first quarter turn, built at compile time in integer arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/units.hpp>

namespace samebits::lockstep {

inline constexpr std::int32_t steps_per_turn = 4096;
inline constexpr std::int32_t steps_per_quarter = steps_per_turn / 4;
inline constexpr std::int32_t angles_per_step = angles_per_turn / steps_per_turn;

namespace detail {

inline constexpr std::int64_t pi_q40 = 3'454'217'652'358;

/// The angle of `steps` table steps, in Q30 radians, rounded down.
constexpr std::int64_t radians_q30(std::int64_t steps) noexcept { return (steps * pi_q40) >> 21; }

/// The Taylor polynomial of sine, for Q30 radians from 0 to pi/2. Degree 15 is within 2 units of Q30.
constexpr std::int64_t taylor_sine_q30(std::int64_t x, std::int64_t degree = 15) noexcept {
  constexpr std::int64_t one = std::int64_t{1} << 30;
  const std::int64_t square = (x * x) >> 30;
  std::int64_t sum = one;
  for (std::int64_t power = degree; power > 1; power -= 2) {
    sum = one - ((square * sum) >> 30) / (power * (power - 1));
  }
  return (x * sum) >> 30;
}

}  // namespace detail

/// Entry i is the sine of i steps, correctly rounded.
inline constexpr std::array<Q14, steps_per_quarter + 1> quarter_table = [] {
  std::array<Q14, steps_per_quarter + 1> table{};
  std::int64_t step = 0;
  for (Q14& entry : table) {
    const std::int64_t sine = detail::taylor_sine_q30(detail::radians_q30(step++));
    entry.raw = static_cast<std::int16_t>((sine + (1 << 15)) >> 16);
  }
  return table;
}();

}  // namespace samebits::lockstep
