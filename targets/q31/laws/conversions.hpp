// The conversions of an implementation `Core`, against formulas that share no code with convert.hpp: the
// language's own casts, and a bit-serial product. Doubles travel as bits, which fast-math leaves alone.
#pragma once

#include <bit>
#include <cstdint>

namespace samebits::q31::laws {

using DoubleBits = std::uint64_t;

inline constexpr DoubleBits double_sign = 0x8000'0000'0000'0000;
inline constexpr DoubleBits double_exponent = 0x7ff0'0000'0000'0000;
inline constexpr DoubleBits double_quiet = 0x0008'0000'0000'0000;

constexpr bool is_nan(DoubleBits x) { return (x & ~double_sign) > double_exponent; }
constexpr bool is_negative(DoubleBits x) { return (x & double_sign) != 0; }
constexpr bool is_smaller_than(DoubleBits x, double limit) {
  return (x & ~double_sign) < std::bit_cast<DoubleBits>(limit);
}

constexpr DoubleBits exact_truncation(DoubleBits x) {
  if (is_nan(x)) return x | double_quiet;
  if (!is_smaller_than(x, 0x1p53)) return x;
  const auto whole = static_cast<std::int64_t>(std::bit_cast<double>(x & ~double_sign));
  return std::bit_cast<DoubleBits>(static_cast<double>(whole)) | (x & double_sign);
}

/// `scale` is a power of two, so the product is exact.
constexpr std::int32_t exact_saturating_cast(DoubleBits x, double scale) {
  if (is_nan(x)) return 0;
  if (!is_smaller_than(x, 0x1p31 / scale)) return is_negative(x) ? INT32_MIN : INT32_MAX;
  return static_cast<std::int32_t>(std::bit_cast<double>(x) * scale);
}

constexpr std::uint32_t exact_angle(DoubleBits x) {
  constexpr std::uint64_t turns_per_radian_q55 = 0x14'5f30'6dc9'c883;
  const DoubleBits exponent_field = x & double_exponent;
  if (exponent_field == 0 || exponent_field == double_exponent) return 0;
  std::uint64_t multiplier = (x & ~(double_sign | double_exponent)) | std::uint64_t{1} << 52;
  std::uint64_t carry = 0;
  std::uint32_t angle = 0;
  // Each round gives one bit of the product, whose weight is 2^place angle units.
  for (int place = static_cast<int>(exponent_field >> 52) - 1075 - 55 + 32; (multiplier | carry) != 0;
       ++place) {
    carry += multiplier % 2 * turns_per_radian_q55;
    if (place >= 0 && place < 32) angle |= static_cast<std::uint32_t>(carry % 2) << place;
    carry /= 2;
    multiplier /= 2;
  }
  return is_negative(x) ? 0U - angle : angle;
}

/// Checks x, and its digits moved to between 2^-40 and 2^88: most doubles are too large or too small to
/// reach any rounding.
bool holds_at_two_scales(const double& x, auto check) {
  const auto bits = std::bit_cast<DoubleBits>(x);
  const DoubleBits moved = (bits & ~double_exponent) | (1023 - 40 + (bits >> 52) % 128) << 52;
  return check(bits) && check(moved);
}

template <class Core>
bool truncation_is_exact(const double& value) {
  return holds_at_two_scales(value, [](DoubleBits x) {
    return std::bit_cast<DoubleBits>(Core::truncate_toward_zero(std::bit_cast<double>(x))) ==
           exact_truncation(x);
  });
}

template <class Core>
bool position_is_exact(const double& value) {
  return holds_at_two_scales(value, [](DoubleBits x) {
    return Core::to_position(std::bit_cast<double>(x)) == exact_saturating_cast(x, 1);
  });
}

template <class Core>
bool q31_is_exact(const double& value) {
  return holds_at_two_scales(value, [](DoubleBits x) {
    return Core::to_q31(std::bit_cast<double>(x)).raw == exact_saturating_cast(x, 0x1p31);
  });
}

template <class Core>
bool angle_is_exact(const double& value) {
  return holds_at_two_scales(
      value, [](DoubleBits x) { return Core::to_angle(std::bit_cast<double>(x)).raw == exact_angle(x); });
}

}  // namespace samebits::q31::laws
