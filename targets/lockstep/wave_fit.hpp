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

/// The start of one wave, cut into `Segments`. With w from -1 to 1 across a segment, step j gives
///     base + slope * j + ((c0 + w * (c1 + w * (c2 + w * c3))) >> fraction_bits).
template <std::int32_t Segments>
class WaveFit {
 public:
  /// A long segment needs the cubic term, and a whole-number slope to leave room for the fraction bits.
  /// In a short one both are zero.
  static constexpr bool is_long = Segments < 64;
  static constexpr int fraction_bits = is_long ? 9 : 7;
  /// Eight segments can only cover an octant.
  static constexpr std::int32_t last_step = is_long ? steps_per_quarter / 2 : steps_per_quarter;
  /// The high half of j * stride is the segment, and the low half is w + 1.
  /// One more would need another segment for the last step.
  static constexpr std::int32_t stride = Segments * 65536 / last_step - 1;

  /// A coefficient of each segment, repeated to fill a vector of any width.
  using Column = std::array<std::int16_t, 64>;
  alignas(64) Column base{}, slope{}, c0{}, c1{}, c2{}, c3{};
  bool is_exact = true;

  constexpr explicit WaveFit(Wave wave) {
    for (std::int32_t segment = 0; segment < Segments; ++segment) {
      fit_shape(wave, segment);
      // Rounding in the lanes can push two entries apart. Tilt the line by +1, -1, +2, -2 until none is.
      for (std::int32_t tilt = 1; !fit_offset(wave, segment) && is_exact; ++tilt) {
        c1[segment] = static_cast<std::int16_t>(c1[segment] + (tilt % 2 == 1 ? tilt : -tilt));
        is_exact = tilt <= 4;
      }
    }
    for (Column* column : {&base, &slope, &c0, &c1, &c2, &c3}) {
      for (std::size_t i = Segments; i < column->size(); ++i) (*column)[i] = (*column)[i - Segments];
    }
  }

 private:
  static constexpr std::int16_t nearest(std::int64_t value, int dropped_bits) {
    return static_cast<std::int16_t>((value + (std::int64_t{1} << (dropped_bits - 1))) >> dropped_bits);
  }

  /// Sets the slope and c1..c3 from the Taylor series about the middle of the segment.
  constexpr void fit_shape(Wave wave, std::int32_t segment) {
    const std::int64_t half_width = radians_q30(0x8000) / stride;
    const std::int64_t middle = half_width * (2 * segment + 1);
    const std::int64_t sine = taylor_sine_q30(middle);
    const std::int64_t cosine = taylor_sine_q30(radians_q30(steps_per_quarter) - middle);

    // terms[n] becomes the coefficient of w^n, in Q30.
    std::array<std::int64_t, 4> terms{sine, cosine, -sine, -cosine};
    if (wave == Wave::cosine) terms = {cosine, -sine, -cosine, sine};
    for (std::int32_t n = 1; n < 4; ++n) {
      for (std::int32_t k = 1; k <= n; ++k) terms[n] = ((terms[n] * half_width) >> 30) / k;
    }

    constexpr int dropped_bits = 30 - 14 - fraction_bits;
    constexpr std::int64_t term_of_unit_slope = (std::int64_t{0x8000} << 16) / stride;
    if (is_long) {
      slope[segment] = nearest(2 * terms[1] / term_of_unit_slope, 1);
      c3[segment] = nearest(terms[3], dropped_bits);
    }
    c1[segment] = nearest(terms[1] - slope[segment] * term_of_unit_slope, dropped_bits);
    c2[segment] = nearest(terms[2], dropped_bits);
  }

  /// Sets the base and c0 to the least that reaches every entry. False if that overshoots another entry.
  constexpr bool fit_offset(Wave wave, std::int32_t segment) {
    std::int32_t least = INT32_MAX, most = INT32_MIN;
    for (std::int32_t j = (segment * 65536 + stride - 1) / stride; (j * stride) >> 16 == segment; ++j) {
      const std::int32_t w = ((j * stride) & 0xffff) - 0x8000;
      std::int32_t curve = 0;
      for (const Column* column : {&c3, &c2, &c1}) {
        curve = ScalarLanes::scale(w, static_cast<std::int16_t>(curve + (*column)[segment]));
      }
      const std::int32_t entry = quarter_table[wave == Wave::sine ? j : steps_per_quarter - j].raw;
      const std::int32_t needed = ((entry - slope[segment] * j) << fraction_bits) - curve;
      least = std::min(least, needed);
      most = std::max(most, needed);
    }
    base[segment] = static_cast<std::int16_t>(most >> fraction_bits);
    c0[segment] = static_cast<std::int16_t>(most & ((1 << fraction_bits) - 1));
    return most - least < 1 << fraction_bits;
  }
};

template <std::int32_t Segments, Wave Which>
inline constexpr WaveFit<Segments> wave_fit{Which};

}  // namespace samebits::lockstep::detail
