// A 128-bit product without a 128-bit type, which 32-bit platforms lack.
#pragma once

#include <cstdint>

namespace samebits::q31::detail {

/// The low 64 bits of floor(a b 2^exponent).
constexpr std::uint64_t scaled_product(std::uint64_t a, std::uint64_t b, int exponent) noexcept {
  constexpr std::uint64_t low_half = 0xffff'ffff;
  const std::uint64_t first_cross = (a >> 32) * (b & low_half) + ((a & low_half) * (b & low_half) >> 32);
  const std::uint64_t second_cross = (a & low_half) * (b >> 32) + (first_cross & low_half);
  const std::uint64_t high = (a >> 32) * (b >> 32) + (first_cross >> 32) + (second_cross >> 32);
  const std::uint64_t low = a * b;

  if (exponent >= 64 || exponent <= -128) return 0;
  if (exponent >= 0) return low << exponent;
  if (exponent <= -64) return high >> (-exponent - 64);
  return high << (64 + exponent) | low >> -exponent;
}

}  // namespace samebits::q31::detail
