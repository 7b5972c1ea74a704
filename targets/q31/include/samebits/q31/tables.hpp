// The four tables and their generator, which follows the published recipe in integer arithmetic.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <samebits/q31/series.hpp>

namespace samebits::q31 {

inline constexpr std::uint32_t sine_steps = 8192;        ///< To the turn.
inline constexpr std::uint32_t arcsine_steps = 8192;     ///< From 0 to 1; the arccosine's too.
inline constexpr std::uint32_t arctangent_steps = 4096;  ///< From 0 to 1.

/// 120 KiB. Every look-up is defined for any content.
struct Tables {
  std::array<std::int32_t, sine_steps + sine_steps / 4 + 1> sine;  ///< A turn and a quarter; 1.0 is 2^31 - 1.
  std::array<std::int32_t, arcsine_steps + 1> arcsine;             ///< A turn is 2^32 - 1, here and below.
  std::array<std::int32_t, arcsine_steps + 1> arccosine;
  std::array<std::int32_t, arctangent_steps + 1> arctangent;
  friend constexpr bool operator==(const Tables&, const Tables&) = default;
};

namespace detail {

/// The recipe's constants are doubles, held here exactly. The casts keep x87 builds from adding precision.
inline constexpr auto sine_step_radians_q63 =
    static_cast<std::uint64_t>(static_cast<double>(6.28318530718) * (0x1p63 / sine_steps));
inline constexpr auto turns_per_radian_q62 =
    static_cast<std::uint64_t>(static_cast<double>(0.15915494309188485) * 0x1p62);

/// Keeps the 53 leading bits, as a double would. This is what lifts the three peaks to exactly 1.0.
constexpr std::uint64_t round_to_53_bits(std::uint64_t value) noexcept {
  const int dropped = std::max(64 - std::countl_zero(value) - 53, 0);
  const std::uint64_t unit = std::uint64_t{1} << dropped;
  return (value + unit / 2) & ~(unit - 1);
}

constexpr std::int32_t sine_entry(std::uint32_t index) noexcept {
  const std::uint32_t quadrant = index / (sine_steps / 4);
  // Both products wrap, but their difference lies in [0, pi/2) and so is right.
  const std::uint64_t rest = (index * sine_step_radians_q63 - quadrant * (2 * half_pi_q62)) / 2;
  const std::uint64_t size = round_to_53_bits(quadrant % 2 == 0 ? sine_q62(rest) : cosine_q62(rest));
  const auto entry = static_cast<std::int32_t>(multiply_q62(size, 0x7fff'ffff));
  return quadrant % 4 < 2 ? entry : -entry;
}

constexpr std::int32_t angle_entry(std::uint64_t radians_q62) noexcept {
  return static_cast<std::int32_t>(
      multiply_q62(multiply_q62(radians_q62, turns_per_radian_q62), 0xffff'ffff));
}

}  // namespace detail

/// Fills all 30,724 entries, in a few milliseconds.
inline void generate_tables(Tables& tables) noexcept {
  for (std::uint32_t i = 0; i < tables.sine.size(); ++i) tables.sine[i] = detail::sine_entry(i);
  for (std::uint32_t i = 0; i <= arcsine_steps; ++i) {
    const std::uint64_t arccosine = detail::arccosine_q62(detail::ratio_q62(i, arcsine_steps));
    tables.arccosine[i] = detail::angle_entry(arccosine);
    tables.arcsine[i] = detail::angle_entry(detail::half_pi_q62 - arccosine);
  }
  for (std::uint32_t i = 0; i <= arctangent_steps; ++i) {
    tables.arctangent[i] = detail::angle_entry(detail::arctangent_q62(i, arctangent_steps));
  }
}

/// One shared copy, generated on first use. Hold the reference outside hot loops.
[[gnu::always_inline]] inline const Tables& standard_tables() noexcept {
  struct Generated : Tables {
    [[gnu::noinline]] Generated() noexcept : Tables{} { generate_tables(*this); }
  };
  static const Generated tables;
  return tables;
}

}  // namespace samebits::q31
