// Exact rational results, and the rules that round them.
#pragma once

#include "properties/model/value.hpp"

namespace samebits {

/// The exact value floor + remainder / divisor.
struct Quotient {
  Wide floor = 0;
  UnsignedWide remainder = 0;
  UnsignedWide divisor = 1;  ///< 0 after a division by zero.

  bool exists() const { return divisor != 0; }
  bool is_tie() const { return remainder != 0 && 2 * remainder == divisor; }
  double fraction() const {
    return to_double(static_cast<Wide>(remainder)) / to_double(static_cast<Wide>(divisor));
  }

  Quotient negated() const {
    return remainder == 0 ? Quotient{-floor, 0, divisor} : Quotient{-floor - 1, divisor - remainder, divisor};
  }

  Wide rounded(Rounding rule) const {
    if (remainder == 0) return floor;
    const bool above_half = 2 * remainder > divisor;
    if (rule >= Rounding::half_up && 2 * remainder != divisor) return floor + (above_half ? 1 : 0);
    if (rule == Rounding::toward_zero) return floor + (floor < 0 ? 1 : 0);
    if (rule == Rounding::half_away) return floor + (floor < 0 ? 0 : 1);
    if (rule == Rounding::half_even) return floor + (floor & 1);
    return floor + (rule == Rounding::ceiling || rule == Rounding::half_up ? 1 : 0);
  }
};

/// a * b / divisor, for factors whose product is below 2^128 in magnitude.
/// A result above 2^100 keeps only its low 64 bits and its being huge, which is all that overflow rules see.
inline Quotient scaled_product(Wide a, Wide b, Wide divisor) {
  if (divisor == 0) return {0, 0, 0};
  // The common case, in machine words: a product of up to 64 bits over a power of two.
  std::int64_t narrow = 0;
  if (is_narrow(a) && is_narrow(b) && is_narrow(divisor) && divisor > 0 && (divisor & (divisor - 1)) == 0 &&
      !__builtin_mul_overflow(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b), &narrow)) {
    const auto power = static_cast<std::uint64_t>(divisor);
    return {narrow >> std::countr_zero(power), narrow & (power - 1), power};
  }
  const auto product = static_cast<UnsignedWide>(magnitude(a)) * static_cast<UnsignedWide>(magnitude(b));
  const auto by = static_cast<UnsignedWide>(magnitude(divisor));
  UnsignedWide whole = (by & (by - 1)) == 0 ? product >> (bit_count(magnitude(divisor)) - 1) : product / by;
  const UnsignedWide remainder = product - whole * by;
  if (whole >> 100 != 0) whole = UnsignedWide{1} << 100 | static_cast<std::uint64_t>(whole);
  const Quotient positive{static_cast<Wide>(whole), remainder, by};
  return ((a < 0) != (b < 0)) != (divisor < 0) ? positive.negated() : positive;
}

}  // namespace samebits
