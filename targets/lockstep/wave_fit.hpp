// Polynomials that reproduce the quarter table exactly in 16-bit lanes, fitted at compile time.
// A gather from the table is several times slower than coefficients held in registers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <samebits/lockstep/detail/scalar_lanes.hpp>
#include <samebits/lockstep/quarter_table.hpp>

namespace samebits::lockstep::detail {

enum class Wave { sine, cosine };

/// A quarter of one wave, cut into segments. With w from -1 to 1 across a segment, a step's entry is
///     base + ((c0 + w * (c1 + w * c2)) >> fraction_bits).
class WaveFit {
 public:
  static constexpr std::int32_t segments = 64;
  static constexpr int fraction_bits = 7;
  /// The high half of step * stride is the segment, and the low half is w + 1.
  /// One more would need another segment for the last step.
  static constexpr std::int32_t stride = segments * 65536 / steps_per_quarter - 1;

  alignas(64) std::array<std::int16_t, segments> base{}, c0{}, c1{}, c2{};
  bool is_exact = true;

  constexpr explicit WaveFit(Wave wave) {
    for (std::int32_t segment = 0; segment < segments; ++segment) {
      fit_shape(wave, segment);
      // Rounding in the lanes can push two entries apart. Tilt the line by +1, -1, +2, -2 until none is.
      for (std::int32_t tilt = 1; !fit_offset(wave, segment) && is_exact; ++tilt) {
        c1[segment] = static_cast<std::int16_t>(c1[segment] + (tilt % 2 == 1 ? tilt : -tilt));
        is_exact = tilt <= 4;
      }
    }
  }

 private:
  static constexpr std::int16_t nearest(std::int64_t q30) {
    constexpr int dropped_bits = 30 - 14 - fraction_bits;
    return static_cast<std::int16_t>((q30 + (1 << (dropped_bits - 1))) >> dropped_bits);
  }

  /// Sets c1 and c2 from the Taylor series about the middle of the segment.
  constexpr void fit_shape(Wave wave, std::int32_t segment) {
    const std::int64_t half_width = radians_q30(0x8000) / stride;
    const std::int64_t middle = half_width * (2 * segment + 1);
    const std::int64_t sine = taylor_sine_q30(middle);
    const std::int64_t cosine = taylor_sine_q30(radians_q30(steps_per_quarter) - middle);
    const auto across = [=](std::int64_t q30) { return (q30 * half_width) >> 30; };
    c1[segment] = nearest(across(wave == Wave::sine ? cosine : -sine));
    c2[segment] = nearest(across(across(wave == Wave::sine ? -sine : -cosine)) / 2);
  }

  /// Sets the base and c0 to the least that reaches every entry. False if that overshoots another entry.
  constexpr bool fit_offset(Wave wave, std::int32_t segment) {
    std::int32_t least = INT32_MAX, most = INT32_MIN;
    for (std::int32_t j = (segment * 65536 + stride - 1) / stride; (j * stride) >> 16 == segment; ++j) {
      const std::int32_t w = ((j * stride) & 0xffff) - 0x8000;
      const std::int32_t curve = ScalarLanes::scale(w, c1[segment] + ScalarLanes::scale(w, c2[segment]));
      const std::int32_t entry = quarter_table[wave == Wave::sine ? j : steps_per_quarter - j].raw;
      const std::int32_t needed = (entry << fraction_bits) - curve;
      least = std::min(least, needed);
      most = std::max(most, needed);
    }
    base[segment] = static_cast<std::int16_t>(most >> fraction_bits);
    c0[segment] = static_cast<std::int16_t>(most & ((1 << fraction_bits) - 1));
    return most - least < 1 << fraction_bits;
  }
};

inline constexpr WaveFit sine_fit{Wave::sine}, cosine_fit{Wave::cosine};
static_assert(sine_fit.is_exact && cosine_fit.is_exact);

}  // namespace samebits::lockstep::detail
