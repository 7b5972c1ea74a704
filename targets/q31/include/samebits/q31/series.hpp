// Sine and the inverse functions in unsigned Q62, for the table generator. Angles are in radians.
// The errors stay under 2^-52, or 2^-21 of a table unit; docs/q31.md shows that this is enough.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <samebits/q31/wide_product.hpp>

namespace samebits::q31::detail {

inline constexpr std::uint64_t one_q62 = std::uint64_t{1} << 62;

constexpr std::uint64_t multiply_q62(std::uint64_t a, std::uint64_t b) noexcept {
  return scaled_product(a, b, -62);
}

/// numerator / denominator, which must be at most 1, by long division in two digits.
constexpr std::uint64_t ratio_q62(std::uint32_t numerator, std::uint32_t denominator) noexcept {
  const std::uint64_t scaled = std::uint64_t{numerator} << 31;
  return (scaled / denominator << 31) + (scaled % denominator << 31) / denominator;
}

/// The square root of x <= 1, one bit at a time, to 60 bits.
constexpr std::uint64_t square_root_q62(std::uint64_t x) noexcept {
  std::uint64_t root = 0;
  std::uint64_t remainder = x;  // (x - root^2) / bit
  for (std::uint64_t bit = one_q62; bit >= 4; bit /= 2) {
    const std::uint64_t cost = 2 * root + bit;
    const std::uint64_t taken = remainder >= cost ? ~std::uint64_t{0} : 0;  // A branch here is unpredictable.
    remainder = 2 * (remainder - (cost & taken));
    root += bit & taken;
  }
  return root;
}

/// 1 - x^2 / (n (n + 1)) (1 - x^2 / ((n + 2) (n + 3)) (...)), from n = first: the cosine for 1, and the sine
/// over x for 2. For x <= pi/2 the first term left out is under 2^-71.
template <std::uint64_t First>
constexpr std::uint64_t taylor_q62(std::uint64_t x) noexcept {
  const std::uint64_t square = multiply_q62(x, x);
  std::uint64_t sum = one_q62;
  for (std::uint64_t terms = 12; terms > 0; --terms) {
    const std::uint64_t n = First + 2 * (terms - 1);
    sum = one_q62 - multiply_q62(square, sum) / (n * (n + 1));
  }
  return sum;
}

/// For 0 <= x < pi/2.
constexpr std::uint64_t cosine_q62(std::uint64_t x) noexcept { return taylor_q62<1>(x); }
constexpr std::uint64_t sine_q62(std::uint64_t x) noexcept { return multiply_q62(x, taylor_q62<2>(x)); }

/// 1, 2/3, (2 4)/(3 5), ...
inline constexpr auto euler_coefficients = [] {
  std::array<std::uint64_t, 63> coefficients{one_q62};
  for (std::size_t n = 1; n < coefficients.size(); ++n) {
    coefficients[n] = coefficients[n - 1] - coefficients[n - 1] / (2 * n + 1);
  }
  return coefficients;
}();

/// Euler's series: t / (sin t cos t), given sin^2 t <= 1/2. Each term adds at least one bit.
constexpr std::uint64_t euler_series_q62(std::uint64_t sine_squared) noexcept {
  std::uint64_t sum = 0;
  std::uint64_t power = one_q62;
  for (std::size_t n = 0; power != 0; ++n) {
    sum += multiply_q62(power, euler_coefficients[n]);
    power = multiply_q62(power, sine_squared);
  }
  return sum;
}

/// For 0 <= x <= 1. Half the result has sin^2 = (1 - x) / 2 and sin cos = sqrt(1 - x^2) / 2.
constexpr std::uint64_t arccosine_q62(std::uint64_t x) noexcept {
  return multiply_q62(square_root_q62(one_q62 - multiply_q62(x, x)), euler_series_q62((one_q62 - x) / 2));
}

inline constexpr std::uint64_t half_pi_q62 = arccosine_q62(0);

/// For rise <= run < 2^15.
constexpr std::uint64_t arctangent_q62(std::uint32_t rise, std::uint32_t run) noexcept {
  const std::uint32_t hypotenuse_squared = rise * rise + run * run;
  return multiply_q62(ratio_q62(rise * run, hypotenuse_squared),
                      euler_series_q62(ratio_q62(rise * rise, hypotenuse_squared)));
}

}  // namespace samebits::q31::detail
