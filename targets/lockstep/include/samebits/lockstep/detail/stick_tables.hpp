// Constants that turn two axes into a direction and a length, derived at compile time.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/quarter_table.hpp>

namespace samebits::lockstep::detail {

/// Entry i is 32,767 / i, rounded down; entry 0 is 0.
alignas(64) inline constexpr std::array<std::int16_t, Axis::full + 1> reciprocals = [] {
  std::array<std::int16_t, Axis::full + 1> table{};
  for (std::int32_t i = 1; i <= Axis::full; ++i) table[i] = static_cast<std::int16_t>(INT16_MAX / i);
  return table;
}();

/// t * (linear + t * (square + t * cube)), for t from 0 to 1.
struct Cubic {
  std::int32_t linear, square, cube;
};

/// The cubic through 0 and three values of `f_q16` at t = 1/4, 3/4 and 1, which is close to the best one.
template <class F>
constexpr Cubic fit_cubic(F f_q16) {
  const auto nearest = [](std::int64_t thirds_q16) {
    return static_cast<std::int32_t>((thirds_q16 / 3 + (1 << 15)) >> 16);
  };
  const std::int64_t low = f_q16(1), high = f_q16(3), end = f_q16(4);
  const std::int32_t square = nearest(-56 * low + 40 * high - 16 * end);
  const std::int32_t cube = nearest(32 * low - 32 * high + 16 * end);
  return {nearest(3 * end) - square - cube, square, cube};
}

/// atan(t) in table steps: where the quarter table's tangent crosses t, between two entries.
inline constexpr Cubic arctangent_cubic = fit_cubic([](std::int64_t quarters) {
  const auto excess = [quarters](std::int32_t step) {
    return 4 * std::int64_t{quarter_table[step].raw} - quarters * quarter_table[steps_per_quarter - step].raw;
  };
  std::int32_t step = 0;
  while (excess(step + 1) < 0) ++step;
  return (std::int64_t{step} << 16) + (-excess(step) << 16) / (excess(step + 1) - excess(step));
});

/// sqrt(1 + t^2) - 1 in Q15: how much longer a vector is than its larger component.
inline constexpr Cubic stretch_cubic = fit_cubic([](std::int64_t quarters) {
  const std::int64_t square_q58 = (16 + quarters * quarters) << 54;
  std::int64_t root_q29 = std::int64_t{1} << 29;
  for (int pass = 0; pass < 6; ++pass) root_q29 = (root_q29 + square_q58 / root_q29) / 2;
  return (root_q29 << 2) - (std::int64_t{1} << 31);
});

}  // namespace samebits::lockstep::detail
