// Rotation matrices from heading, pitch and roll, and back.
#pragma once

#include <array>

#include <samebits/q31/trig.hpp>

namespace samebits::q31 {

struct Attitude {
  Angle heading;
  Angle pitch;
  Angle roll;
  friend constexpr bool operator==(Attitude, Attitude) = default;
};

/// [row][column]. The rows are the body's right, forward and up axes.
using Matrix = std::array<std::array<Q31, 3>, 3>;

/// With the standard tables no sum wraps, and each element is within 7.9 units of the exact matrix of the
/// three sampled angles.
constexpr Matrix matrix_from_angles(const Tables& tables, Attitude attitude) noexcept {
  const auto [sin_h, cos_h] = sine_cosine(tables, attitude.heading);
  const auto [sin_p, cos_p] = sine_cosine(tables, attitude.pitch);
  const auto [sin_r, cos_r] = sine_cosine(tables, attitude.roll);
  const Q31 right_lean = multiply_half_up(sin_r, sin_p);
  const Q31 up_lean = multiply_half_up(-cos_r, sin_p);
  return {{{sum_of_products_half_up(cos_r, cos_h, sin_h, right_lean),
            sum_of_products_half_up(-cos_r, sin_h, cos_h, right_lean), multiply_half_up(-sin_r, cos_p)},
           {multiply_half_up(cos_p, sin_h), multiply_half_up(cos_p, cos_h), sin_p},
           {sum_of_products_half_up(sin_r, cos_h, sin_h, up_lean),
            sum_of_products_half_up(-sin_r, sin_h, cos_h, up_lean), multiply_half_up(cos_r, cos_p)}}};
}

/// The pitch lies within +-90 degrees. Where it samples to +-90, heading and roll turn about one axis: the
/// roll is then 0 and the heading takes the whole rotation.
constexpr Attitude angles_from_matrix(const Tables& tables, const Matrix& matrix) noexcept {
  const auto& [right, forward, up] = matrix;
  const Angle bearing = heading(tables, forward[0].raw, forward[1].raw);

  // The pitch comes from its sine and cosine, since the arcsine alone is 14 samples out near the vertical.
  // Both are halved, so that a row longer than 1.0 does not wrap.
  const auto [sin_h, cos_h] = sine_cosine(tables, bearing);
  const Q31 half_cos_p = detail::wrap(
      (detail::exact_product(forward[0], sin_h) + detail::exact_product(forward[1], cos_h)) >> 32);
  const Angle pitch = heading(tables, forward[2].raw >> 1, half_cos_p.raw);

  if (sine_index(pitch) % (sine_steps / 2) == sine_steps / 4) {
    return {
        -heading(tables, right[1].raw, right[0].raw), forward[2].raw < 0 ? -quarter_turn : quarter_turn, {}};
  }
  return {bearing, pitch, -heading(tables, right[2].raw, up[2].raw)};
}

}  // namespace samebits::q31
