// Slips that a port of the q31 core may make, beyond the planted faults.
#pragma once

#include "targets/planted/q31_variants.hpp"

namespace samebits::q31::variants {

struct FlooredProduct : Shipped {
  static Q31 multiply(Q31 a, Q31 b) { return detail::wrap(detail::exact_product(a, b) >> 31); }
};

/// Looks up the angle that `Move` gives.
template <std::uint32_t (*Move)(std::uint32_t)>
struct OtherSample : Shipped {
  static Q31 sine(Angle angle) { return Shipped::sine({Move(angle.raw)}); }
  static Q31 cosine(Angle angle) { return Shipped::cosine({Move(angle.raw)}); }
};

inline std::uint32_t step_below(std::uint32_t angle) { return angle >> 19 << 19; }
inline std::uint32_t ties_away(std::uint32_t angle) { return angle - (angle >> 31); }

struct ArccosineFromHalfTurn : Shipped {
  static Angle arccosine(Q31 value) { return Shipped::arccosine(value) + Angle{value.raw < 0 ? 1U : 0U}; }
};

struct DiagonalFromTable : Shipped {
  static Angle heading(std::int32_t x, std::int32_t y) {
    const bool is_diagonal = x != 0 && detail::magnitude(x) == detail::magnitude(y);
    return Shipped::heading(x, y) + Angle{!is_diagonal ? 0U : (x < 0) == (y < 0) ? ~0U : 1U};
  }
};

struct HeadingLikeAtan2 : Shipped {
  static Angle heading(std::int32_t across, std::int32_t along) { return Shipped::heading(along, across); }
};

struct SumsRoundedTwice : Shipped {
  static Matrix matrix_from_angles(Attitude angles) {
    Matrix matrix = Shipped::matrix_from_angles(angles);
    matrix[0][0] = multiply(cosine(angles.roll), cosine(angles.heading)) +
                   multiply(sine(angles.heading), multiply(sine(angles.roll), sine(angles.pitch)));
    return matrix;
  }
};

/// Converts the nearest whole number instead.
struct PositionRounded : Shipped {
  static std::int32_t to_position(double value) {
    return Shipped::to_position(value + (value < 0 ? -0.5 : 0.5));
  }
};

struct NanStaysSignalling : Shipped {
  static double truncate_toward_zero(double value) {
    return detail::unpack(value).is_nan ? value : Shipped::truncate_toward_zero(value);
  }
};

struct TruncationByInteger : Shipped {
  static double truncate_toward_zero(double value) { return to_position(value); }
};

struct Q31Wraps : Shipped {
  static Q31 to_q31(double value) { return {PositionOverflowsToMin::to_position(value * 0x1p31)}; }
};

struct AngleSaturates : Shipped {
  static Angle to_angle(double radians) { return Shipped::to_angle(radians < 0 ? 0 : radians); }
};

}  // namespace samebits::q31::variants
