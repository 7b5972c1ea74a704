// The two number types of the q31 core and their arithmetic. Everything wraps; nothing saturates.
#pragma once

#include <cstdint>

namespace samebits::q31 {

/// 2^32 units to the turn.
struct Angle {
  std::uint32_t raw = 0;
  friend constexpr bool operator==(Angle, Angle) = default;
};

/// raw / 2^31, from -1 to one unit below +1.
struct Q31 {
  std::int32_t raw = 0;
  friend constexpr bool operator==(Q31, Q31) = default;
};

inline constexpr Angle eighth_turn{0x2000'0000};
inline constexpr Angle quarter_turn{0x4000'0000};
inline constexpr Angle half_turn{0x8000'0000};

namespace detail {

constexpr std::uint32_t bits_of(Q31 value) noexcept { return static_cast<std::uint32_t>(value.raw); }

constexpr Q31 wrap(std::uint64_t bits) noexcept { return {static_cast<std::int32_t>(bits)}; }

constexpr std::uint32_t magnitude(std::int32_t value) noexcept {
  const auto bits = static_cast<std::uint32_t>(value);
  return value < 0 ? 0U - bits : bits;
}

/// Unsigned, so that a sum of two products wraps instead of overflowing.
constexpr std::uint64_t exact_product(Q31 a, Q31 b) noexcept {
  return static_cast<std::uint64_t>(std::int64_t{a.raw} * b.raw);
}

inline constexpr std::uint64_t half_unit_q62 = std::uint64_t{1} << 30;

constexpr Q31 round_half_up(std::uint64_t q62) noexcept { return wrap((q62 + half_unit_q62) >> 31); }

}  // namespace detail

constexpr Angle operator+(Angle a, Angle b) noexcept { return {a.raw + b.raw}; }
constexpr Angle operator-(Angle a, Angle b) noexcept { return {a.raw - b.raw}; }
constexpr Angle operator-(Angle a) noexcept { return Angle{} - a; }

constexpr Q31 operator+(Q31 a, Q31 b) noexcept {
  return detail::wrap(detail::bits_of(a) + detail::bits_of(b));
}
constexpr Q31 operator-(Q31 a, Q31 b) noexcept {
  return detail::wrap(detail::bits_of(a) - detail::bits_of(b));
}
/// The negative of -1 is -1.
constexpr Q31 operator-(Q31 a) noexcept { return Q31{} - a; }

/// Ties round toward +infinity, so the product is not sign-symmetric: a raw -1 times one half is 0,
/// while +1 times one half is 1. The product of -1.0 and -1.0 wraps to -1.0.
constexpr Q31 multiply_half_up(Q31 a, Q31 b) noexcept {
  return detail::round_half_up(detail::exact_product(a, b));
}

/// a b + c d, rounded once.
constexpr Q31 sum_of_products_half_up(Q31 a, Q31 b, Q31 c, Q31 d) noexcept {
  return detail::round_half_up(detail::exact_product(a, b) + detail::exact_product(c, d));
}

}  // namespace samebits::q31
