// From the flight model's floating point to the renderer's integers. All work is on the bits of the double,
// so neither the rounding mode nor fast-math changes a result, and no floating-point state is touched.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

#include <samebits/q31/arithmetic.hpp>
#include <samebits/q31/wide_product.hpp>

namespace samebits::q31 {

namespace detail {

inline constexpr int fraction_bits = 52;
inline constexpr std::uint64_t leading_one = std::uint64_t{1} << fraction_bits;
inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

/// The value is +-significand 2^exponent. An infinity reads as 2^1024, and zero and subnormals as about
/// 2^-1023, which every conversion takes to zero.
struct Unpacked {
  bool is_nan;
  bool negative;
  std::uint64_t significand;
  int exponent;
};

constexpr Unpacked unpack(double value) noexcept {
  constexpr std::uint64_t infinity = 0x7ff * leading_one;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t size = bits & ~sign_bit;
  return {size > infinity, size != bits, size % leading_one + leading_one,
          static_cast<int>(size >> fraction_bits) - 1023 - fraction_bits};
}

/// value 2^scale_bits, truncated toward zero and clamped. NaN gives 0.
constexpr std::int32_t truncate_saturating(double value, int scale_bits) noexcept {
  const Unpacked number = unpack(value);
  if (number.is_nan) return 0;
  // Anything that needs no shift is at least 2^52, and so is clamped.
  const auto size =
      static_cast<std::int64_t>(number.significand >> std::clamp(-number.exponent - scale_bits, 0, 63));
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(number.negative ? -size : size, INT32_MIN, INT32_MAX));
}

}  // namespace detail

/// The original's __CHP: drops the fraction and returns a floating value. Keeps the sign of zero and
/// infinities; a NaN comes back quiet, with its sign and payload.
constexpr double truncate_toward_zero(double value) noexcept {
  const detail::Unpacked number = detail::unpack(value);
  auto bits = std::bit_cast<std::uint64_t>(value);
  if (number.is_nan) {
    bits |= detail::leading_one / 2;
  } else if (number.exponent < -detail::fraction_bits) {
    bits &= detail::sign_bit;
  } else if (number.exponent < 0) {
    bits &= ~std::uint64_t{0} << -number.exponent;
  }
  return std::bit_cast<double>(bits);
}

/// Truncates toward zero and saturates, infinities included. NaN gives 0.
constexpr std::int32_t to_position(double value) noexcept { return detail::truncate_saturating(value, 0); }

/// Truncates toward zero and saturates, so 1.0 gives 2^31 - 1. NaN gives 0.
constexpr Q31 to_q31(double value) noexcept { return {detail::truncate_saturating(value, 31)}; }

/// The exact product with the double nearest 1 / (2 pi), truncated toward zero and wrapped.
/// NaN and infinities give 0.
constexpr Angle to_angle(double radians) noexcept {
  constexpr detail::Unpacked turns_per_radian = detail::unpack(std::numbers::inv_pi / 2);
  const detail::Unpacked number = detail::unpack(radians);
  // At the exponent of NaN and infinities every bit of the product lies above the turn.
  const Angle size{static_cast<std::uint32_t>(detail::scaled_product(
      number.significand, turns_per_radian.significand, number.exponent + turns_per_radian.exponent + 32))};
  return number.negative ? -size : size;
}

}  // namespace samebits::q31
