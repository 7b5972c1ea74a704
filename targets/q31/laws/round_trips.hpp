// Round trips through the look-ups and matrices of an implementation `Core`. docs/q31.md derives each bound.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <samebits/q31/matrix.hpp>

namespace samebits::q31::laws {

inline constexpr std::uint32_t sine_step = std::uint32_t{1} << 19;

/// The angle of the table sample that stands for `angle`.
constexpr Angle sampled(Angle angle) { return {(angle.raw + sine_step / 2) / sine_step * sine_step}; }

/// The shorter way round, in angle units.
constexpr std::uint32_t distance(Angle a, Angle b) { return std::min((a - b).raw, (b - a).raw); }

/// The angle within +-90 degrees that has the same sine.
constexpr Angle within_quarter_turn(Angle angle) {
  return distance(angle, {}) <= quarter_turn.raw ? angle : half_turn - angle;
}

/// How far the inverse of a sampled sine or cosine may land from the sample, in angle units, where the
/// function has the given slope: 2 d / (c + c') radians for an input error d between slopes c and c'.
constexpr std::uint64_t inverse_bound(Q31 slope) {
  constexpr std::uint64_t input_error = (1 << 17) + 3;  // Q31: half a step, and the sine entry's error.
  constexpr std::uint64_t units_per_radian = 683'565'276;
  constexpr std::uint64_t entry_error = 2;
  constexpr std::uint64_t twice_input_error_q62 = input_error << 32;
  constexpr auto root_q31 = [](std::uint64_t q62) { return detail::square_root_q62(q62) >> 31; };
  constexpr std::uint64_t sum_at_peak = root_q31(twice_input_error_q62 - input_error * input_error);

  const std::uint64_t c = detail::magnitude(slope.raw);
  const std::uint64_t least_other_slope = root_q31(c * c - std::min(c * c, twice_input_error_q62));
  return 2 * input_error * units_per_radian / std::max(c + least_other_slope, sum_at_peak) + entry_error;
}

template <class Core>
bool arcsine_undoes_sine(std::uint32_t raw) {
  const Angle angle{raw};
  return distance(Core::arcsine(Core::sine(angle)), within_quarter_turn(sampled(angle))) <=
         inverse_bound(cosine(standard_tables(), angle));
}

template <class Core>
bool arccosine_undoes_cosine(std::uint32_t raw) {
  const Angle angle{raw};
  return distance(Core::arccosine(Core::cosine(angle)), Angle{distance(sampled(angle), {})}) <=
         inverse_bound(sine(standard_tables(), angle));
}

/// Half a step of the ratio, times the arctangent's slope: the square of the larger component.
constexpr std::uint64_t heading_bound(SineCosine pair) {
  constexpr std::uint64_t half_step = 83'454;
  constexpr std::uint64_t entry_errors = 2;
  const std::uint64_t larger = std::max(detail::magnitude(pair.sine.raw), detail::magnitude(pair.cosine.raw));
  return detail::multiply_q62(larger * larger, half_step) + entry_errors;
}

template <class Core>
bool heading_undoes_sine_and_cosine(std::uint32_t raw) {
  const Angle angle{raw};
  return distance(Core::heading(Core::sine(angle).raw, Core::cosine(angle).raw), sampled(angle)) <=
         heading_bound(sine_cosine(standard_tables(), angle));
}

/// The largest difference between corresponding elements, in Q31 units.
constexpr std::int64_t distance(const Matrix& a, const Matrix& b) {
  std::int64_t largest = 0;
  for (std::size_t i = 0; i < 9; ++i) {
    const std::int64_t difference = std::int64_t{a[i / 3][i % 3].raw} - b[i / 3][i % 3].raw;
    largest = std::max({largest, difference, -difference});
  }
  return largest;
}

/// Below the vertical the same three samples come back, and so the same matrix. At it and beyond, other
/// angles stand for the rotation, and the matrices are compared.
template <class Core>
bool angles_survive_matrix(std::uint32_t heading, std::uint32_t pitch, std::uint32_t roll) {
  constexpr std::int64_t bound_beyond_vertical = 1;
  constexpr std::int64_t bound_at_vertical = 6;
  const Attitude samples{sampled({heading}), sampled({pitch}), sampled({roll})};
  const Matrix matrix = Core::matrix_from_angles({{heading}, {pitch}, {roll}});
  const Attitude back = Core::angles_from_matrix(matrix);
  const std::int64_t change = distance(Core::matrix_from_angles(back), matrix);

  const std::uint32_t steepness = distance(samples.pitch, {});
  if (steepness < quarter_turn.raw) {
    return change == 0 && Attitude{sampled(back.heading), sampled(back.pitch), sampled(back.roll)} == samples;
  }
  if (steepness == quarter_turn.raw) {
    return change <= bound_at_vertical && back.pitch == samples.pitch && back.roll == Angle{};
  }
  return change <= bound_beyond_vertical && sampled(back.pitch) == within_quarter_turn(samples.pitch);
}

/// The same law with the pitch within four samples of +-90 degrees, where one random pitch in 500 falls.
template <class Core>
bool angles_survive_steep_matrix(std::uint32_t heading, std::uint32_t pitch_bits, std::uint32_t roll) {
  const std::uint32_t vertical = (pitch_bits & half_turn.raw) + quarter_turn.raw;
  const std::uint32_t offset = (pitch_bits + 4 * sine_step) % (8 * sine_step) - 4 * sine_step;
  return angles_survive_matrix<Core>(heading, vertical + offset, roll);
}

/// The largest distance of a dot product of two rows from 0, or from 1 for a row with itself, in Q31 units,
/// rounded up.
constexpr std::int64_t orthonormality_error(const Matrix& matrix) {
  std::int64_t largest = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      // In Q60, where any three products fit.
      std::int64_t error = i == j ? -(std::int64_t{1} << 60) : 0;
      for (std::size_t k = 0; k < 3; ++k) error += std::int64_t{matrix[i][k].raw} * matrix[j][k].raw / 4;
      largest = std::max({largest, error, -error});
    }
  }
  return (largest + (1 << 29) - 1) >> 29;
}

template <class Core>
bool matrix_is_orthonormal(std::uint32_t heading, std::uint32_t pitch, std::uint32_t roll) {
  constexpr std::int64_t bound = 18;
  return orthonormality_error(Core::matrix_from_angles({{heading}, {pitch}, {roll}})) <= bound;
}

}  // namespace samebits::q31::laws
