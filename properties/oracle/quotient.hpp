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
    bool up = false;
    switch (rule) {
      case Rounding::floor:
        break;
      case Rounding::ceiling:
        up = true;
        break;
      case Rounding::toward_zero:
        up = floor < 0;
        break;
      case Rounding::half_up:
        up = above_half || is_tie();
        break;
      case Rounding::half_away:
        up = above_half || (is_tie() && floor >= 0);
        break;
      case Rounding::half_even:
        up = above_half || (is_tie() && (floor & 1) != 0);
        break;
      case Rounding::half_down:
        up = above_half;
        break;
    }
    return floor + (up ? 1 : 0);
  }
};

/// a * b / divisor, for factors whose product is below 2^128 in magnitude.
/// A result above 2^100 keeps only its low 64 bits and its being huge, which is all that overflow rules see.
inline Quotient scaled_product(Wide a, Wide b, Wide divisor) {
  if (divisor == 0) return {0, 0, 0};
  const auto product = static_cast<UnsignedWide>(magnitude(a)) * static_cast<UnsignedWide>(magnitude(b));
  const auto by = static_cast<UnsignedWide>(magnitude(divisor));
  UnsignedWide whole = (by & (by - 1)) == 0 ? product >> (bit_count(magnitude(divisor)) - 1) : product / by;
  const UnsignedWide remainder = product - whole * by;
  if (whole >> 100 != 0) whole = UnsignedWide{1} << 100 | static_cast<std::uint64_t>(whole);
  const Quotient positive{static_cast<Wide>(whole), remainder, by};
  return ((a < 0) != (b < 0)) != (divisor < 0) ? positive.negated() : positive;
}

}  // namespace samebits
