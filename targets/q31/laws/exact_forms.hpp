// Formulas of docs/q31.md that no kind of function covers, in forms that share no code with the core.
#pragma once

#include <cstdint>

#include <samebits/q31/matrix.hpp>

namespace samebits::q31::laws {

/// floor(p / 2^31 + 1/2) of a sum of two products, wrapped. Each is split first, since the sum needs 65 bits.
constexpr std::int32_t rounded_sum(std::int64_t first, std::int64_t second = 0) {
  constexpr std::int64_t fraction = 0x7fff'ffff;
  return static_cast<std::int32_t>((first >> 31) + (second >> 31) +
                                   ((first & fraction) + (second & fraction) + 0x4000'0000) / 0x8000'0000);
}

template <class Core>
bool sum_of_products_is_exact(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  return Core::sum_of_products({a}, {b}, {c}, {d}).raw ==
         rounded_sum(std::int64_t{a} * b, std::int64_t{c} * d);
}

/// Negation wraps for both types, and the named angles are what they say.
template <class Core>
bool negation_wraps(std::int32_t raw) {
  const auto bits = static_cast<std::uint32_t>(raw);
  const Angle angle{bits};
  return static_cast<std::uint32_t>(Core::negate({raw}).raw) == 0U - bits && (-angle).raw == 0U - bits &&
         detail::magnitude(raw) == (raw < 0 ? -std::int64_t{raw} : raw) &&
         (angle + eighth_turn).raw == bits + (1U << 29) && (angle - quarter_turn).raw == bits - (1U << 30) &&
         (angle + half_turn).raw == (bits ^ 1U << 31);
}

/// Against long multiplication, a bit at a time.
template <class Core>
bool scaled_product_is_exact(std::uint64_t a, std::uint64_t b, std::int16_t exponent) {
  std::uint64_t wanted = 0;
  std::uint64_t carry = 0;
  for (int bit = 0; bit < 128; ++bit) {
    const std::uint64_t term = bit < 64 && (a >> bit) % 2 != 0 ? b : 0;
    const int place = bit + exponent;
    if (place >= 0 && place < 64) wanted |= (carry ^ term) % 2 << place;
    carry = carry / 2 + term / 2 + (carry & term & 1);
  }
  return Core::scaled_product(a, b, exponent) == wanted;
}

/// The heading's index, and its three reflections.
template <class Core>
bool heading_is_exact(std::int32_t x, std::int32_t y) {
  const std::int64_t across = x < 0 ? -std::int64_t{x} : x, along = y < 0 ? -std::int64_t{y} : y;
  const std::int64_t smaller = across < along ? across : along, larger = across + along - smaller;
  std::int64_t angle = smaller == 0 ? 0
                       : smaller == larger
                           ? 0x2000'0000
                           : standard_tables().arctangent[((smaller << 31) / larger + (1 << 18)) >> 19];
  if (across > along) angle = 0x4000'0000 - angle;
  if (y < 0) angle = 0x8000'0000 - angle;
  return Core::heading(x, y).raw == static_cast<std::uint32_t>(x < 0 ? -angle : angle);
}

/// Every rounding of the matrix, which the bounds on round trips are too wide to see.
template <class Core>
bool matrix_is_exact(std::uint32_t heading, std::uint32_t pitch, std::uint32_t roll) {
  const std::int64_t sh = Core::sine({heading}).raw, ch = Core::cosine({heading}).raw;
  const std::int64_t sp = Core::sine({pitch}).raw, cp = Core::cosine({pitch}).raw;
  const std::int64_t sr = Core::sine({roll}).raw, cr = Core::cosine({roll}).raw;
  const std::int64_t right = rounded_sum(sr * sp), up = rounded_sum(-cr * sp);
  const auto sum = [](std::int64_t first, std::int64_t second = 0) {
    return Q31{rounded_sum(first, second)};
  };
  return Core::matrix_from_angles({{heading}, {pitch}, {roll}}) ==
         Matrix{{{sum(cr * ch, sh * right), sum(-cr * sh, ch * right), sum(-sr * cp)},
                 {sum(cp * sh), sum(cp * ch), Core::sine({pitch})},
                 {sum(sr * ch, sh * up), sum(-sr * sh, ch * up), sum(cr * cp)}}};
}

}  // namespace samebits::q31::laws
