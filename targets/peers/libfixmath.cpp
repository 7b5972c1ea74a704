// libfixmath: Q16.16, with angles in radians. docs/libraries.md lists its faults.
#include <libfixmath/fixmath.h>

#include <samebits/target.hpp>

SAMEBITS_TARGET(libfixmath) {
  constexpr int one = 65536;
  constexpr int turn = 411775;  // 2 pi, rounded up.
  using samebits::half_away;

  target.sine("fix16_sin", fix16_sin).radian(one).one(one).domain(-turn, turn);
  target.sine("fix16_sin_parabola", fix16_sin_parabola).radian(one).one(one).domain(-fix16_pi, fix16_pi);
  target.cosine("fix16_cos", fix16_cos).radian(one).one(one).domain(-turn, turn);
  target.tangent("fix16_tan", fix16_tan).radian(one).one(one).domain(-turn, turn);
  target.arcsine("fix16_asin", fix16_asin).radian(one).one(one);
  target.arccosine("fix16_acos", fix16_acos).radian(one).one(one);
  target.arctangent("fix16_atan", fix16_atan).radian(one).one(one);
  target.atan2("fix16_atan2", fix16_atan2).radian(one);
  target.square_root("fix16_sqrt", fix16_sqrt).one(one);

  target.multiply("fix16_mul", fix16_mul).one(one).rounding(half_away).overflow(samebits::sentinel);
  target.multiply("fix16_smul", fix16_smul).one(one).rounding(half_away).overflow(samebits::saturate);
  target.divide("fix16_div", fix16_div).one(one);
  target.divide("fix16_sdiv", fix16_sdiv).one(one);
  target.add("fix16_add", fix16_add).overflow(samebits::sentinel);
  target.add("fix16_sadd", fix16_sadd).overflow(samebits::saturate);
  target.subtract("fix16_sub", fix16_sub).overflow(samebits::sentinel);
  target.subtract("fix16_ssub", fix16_ssub).overflow(samebits::saturate);

  // These two are inline, and overflow a signed integer outside these domains.
  target.rescale("fix16_from_int", fix16_from_int).one(1).result_one(one).domain(-32768, 32767);
  target.rescale("fix16_to_int", fix16_to_int)
      .one(one)
      .result_one(1)
      .domain(INT32_MIN + one / 2, INT32_MAX - one / 2);
  target.rescale("fix16_deg_to_rad", fix16_deg_to_rad).one(one).result_one(fix16_deg_to_rad_mult);
  target.rescale("fix16_rad_to_deg", fix16_rad_to_deg).one(one).result_one(fix16_rad_to_deg_mult);

  // A fract32 is a fraction of 2^32 - 1.
  target.divide("fract32_create", fract32_create).one(UINT32_MAX);
  target.multiply("fract32_usmul", fract32_usmul).one(0x1p32);
  target.multiply("fract32_smul", fract32_smul).one(0x1p32);
}
