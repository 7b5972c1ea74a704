// Sine and cosine on 4,096 steps to the turn. The worst error is half a step plus half an LSB:
// 13.07 LSB, or 7.98e-4. Sine is exactly odd, cosine exactly even, and the axes are exact.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/quarter_table.hpp>
#include <samebits/lockstep/units.hpp>

namespace samebits::lockstep {

struct SineCosine {
  Q14 sine;
  Q14 cosine;

  friend constexpr bool operator==(SineCosine, SineCosine) = default;
};

namespace detail {

/// `step_of`, but 4,096 for the angles just short of a turn.
constexpr std::uint32_t unwrapped_step_of(Angle angle) noexcept {
  const std::uint32_t raw = angle.raw;
  const std::uint32_t ties_go_down = raw / quarter_turn.raw % 2;
  return (raw + angles_per_step / 2 - ties_go_down) / angles_per_step;
}

/// The quarter table unfolded, so that a look-up is one load with no sign to restore.
/// The last entry repeats the first, so that it has no index to wrap either.
inline constexpr std::array<SineCosine, steps_per_turn + 1> turn_table = [] {
  std::array<SineCosine, steps_per_turn + 1> table{};
  SineCosine* const entries = table.data();
  for (std::int32_t step = 0; step < steps_per_quarter; ++step) {
    SineCosine pair{quarter_table[step], quarter_table[steps_per_quarter - step]};
    for (std::int32_t turned = step; turned <= steps_per_turn; turned += steps_per_quarter) {
      entries[turned] = pair;
      pair = {pair.cosine, {static_cast<std::int16_t>(-pair.sine.raw)}};
    }
  }
  return table;
}();

}  // namespace detail

/// The nearest step, 0 to 4,095. Ties go toward +-90 degrees: up in the first and third quarters, down in
/// the others. That is the step found by folding into the first quarter and then rounding half up.
constexpr std::uint32_t step_of(Angle angle) noexcept {
  return detail::unwrapped_step_of(angle) % steps_per_turn;
}

constexpr SineCosine sincos(Angle angle) noexcept {
  return detail::turn_table[detail::unwrapped_step_of(angle)];
}
constexpr Q14 sin(Angle angle) noexcept { return sincos(angle).sine; }
constexpr Q14 cos(Angle angle) noexcept { return sincos(angle).cosine; }

}  // namespace samebits::lockstep
