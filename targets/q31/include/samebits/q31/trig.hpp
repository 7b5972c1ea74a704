// Table look-ups. The errors quoted hold for the standard tables; docs/q31.md derives them.
#pragma once

#include <algorithm>
#include <cstdint>

#include <samebits/q31/arithmetic.hpp>
#include <samebits/q31/tables.hpp>

namespace samebits::q31 {

struct SineCosine {
  Q31 sine;
  Q31 cosine;
  friend constexpr bool operator==(SineCosine, SineCosine) = default;
};

namespace detail {

inline constexpr int sine_step_bits = 19;
inline constexpr int arcsine_step_bits = 18;

/// value / 2^bits, rounded by the next bit. The sum needs 33 bits.
constexpr std::uint32_t nearest_step(std::uint32_t value, int bits) noexcept {
  return static_cast<std::uint32_t>((value + (std::uint64_t{1} << (bits - 1))) >> bits);
}

constexpr std::uint32_t arcsine_index(Q31 value) noexcept {
  return nearest_step(magnitude(value.raw), arcsine_step_bits);
}

constexpr Angle as_angle(std::int32_t entry) noexcept { return {static_cast<std::uint32_t>(entry)}; }

/// base - angle if `mirror`, else angle. Signs are unpredictable, so there is no branch.
constexpr Angle mirrored_if(bool mirror, Angle base, Angle angle) noexcept {
  const std::uint32_t mask = 0U - static_cast<std::uint32_t>(mirror);
  return {(angle.raw ^ mask) + ((base.raw + 1) & mask)};
}

constexpr Angle first_octant(const Tables& tables, std::uint32_t smaller, std::uint32_t larger) noexcept {
  if (smaller == 0) return {};
  if (smaller == larger) return eighth_turn;
  // Only these 13 leading bits of the Q31 ratio reach the index, and a shorter quotient divides faster.
  const auto half_steps = static_cast<std::uint32_t>(std::uint64_t{smaller} * 2 * arctangent_steps / larger);
  return as_angle(tables.arctangent[nearest_step(half_steps, 1)]);
}

}  // namespace detail

/// The nearest sample, 0 to 8192. Ties go up, so the sine is not odd on ties.
constexpr std::uint32_t sine_index(Angle angle) noexcept {
  return detail::nearest_step(angle.raw, detail::sine_step_bits);
}

/// Within 823,551 units (3.835e-4): half a step and one unit.
constexpr Q31 sine(const Tables& tables, Angle angle) noexcept { return {tables.sine[sine_index(angle)]}; }

constexpr Q31 cosine(const Tables& tables, Angle angle) noexcept {
  return {tables.sine[sine_index(angle) + sine_steps / 4]};
}

constexpr SineCosine sine_cosine(const Tables& tables, Angle angle) noexcept {
  return {sine(tables, angle), cosine(tables, angle)};
}

/// Within 0.0035 degrees near 0, and 0.634 degrees near +-1. Negative results wrap.
constexpr Angle arcsine(const Tables& tables, Q31 value) noexcept {
  const Angle entry = detail::as_angle(tables.arcsine[detail::arcsine_index(value)]);
  return detail::mirrored_if(value.raw < 0, Angle{}, entry);
}

/// From 0 to one unit below a half turn; as accurate as the arcsine.
constexpr Angle arccosine(const Tables& tables, Q31 value) noexcept {
  const Angle entry = detail::as_angle(tables.arccosine[detail::arcsine_index(value)]);
  return detail::mirrored_if(value.raw < 0, Angle{0x7fff'ffff}, entry);
}

/// The direction of (x, y): 0 along +y and at the origin, a quarter turn along +x.
/// Exact on axes and diagonals, and elsewhere within 0.007 degrees.
constexpr Angle heading(const Tables& tables, std::int32_t x, std::int32_t y) noexcept {
  const std::uint32_t across = detail::magnitude(x);
  const std::uint32_t along = detail::magnitude(y);
  Angle angle = detail::first_octant(tables, std::min(across, along), std::max(across, along));
  angle = detail::mirrored_if(across > along, quarter_turn, angle);
  angle = detail::mirrored_if(y < 0, half_turn, angle);
  return detail::mirrored_if(x < 0, Angle{}, angle);
}

}  // namespace samebits::q31
