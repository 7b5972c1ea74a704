// Faulty variants of the q31 core. Each meets the shipped contract, and names the law that must catch it.
#include "q31_variants.hpp"

using namespace samebits::q31;
using namespace samebits::q31::variants;

SAMEBITS_TARGET(q31_sign_magnitude_rounding) {
  declare_multiply<SignMagnitudeRounding>(target);
  target.planted("multiply", "rounding");
  target.planted("multiply", "sign-bias");
}

SAMEBITS_TARGET(q31_saturating_product) {
  declare_multiply<SaturatingProduct>(target);
  target.planted("multiply", "overflow");
}

SAMEBITS_TARGET(q31_batch_rounds_magnitudes) {
  declare_batch_multiply<BatchRoundsMagnitudes>(target);
  target.planted("batch_multiply", "agreement");
}

SAMEBITS_TARGET(q31_truncated_arcsine_index) {
  declare_arcsine_of_sine<TruncatedArcsineIndex>(target);
  target.planted("arcsine_of_sine", "holds");
}

SAMEBITS_TARGET(q31_truncated_arccosine_index) {
  declare_arccosine_of_cosine<TruncatedArccosineIndex>(target);
  target.planted("arccosine_of_cosine", "holds");
}

SAMEBITS_TARGET(q31_heading_from_top_halves) {
  declare_heading_of_sine_cosine<HeadingFromTopHalves>(target);
  target.planted("heading_of_sine_cosine", "holds");
}

SAMEBITS_TARGET(q31_pitch_from_arcsine) {
  declare_matrix_round_trip<PitchFromArcsine>(target);
  target.planted("matrix_round_trip", "holds");
}

SAMEBITS_TARGET(q31_vertical_ignored) {
  declare_steep_matrix_round_trip<VerticalIgnored>(target);
  target.planted("steep_matrix_round_trip", "holds");
}

SAMEBITS_TARGET(q31_matrix_loses_four_bits) {
  declare_matrix_orthonormal<MatrixLosesFourBits>(target);
  target.planted("matrix_orthonormal", "holds");
}

SAMEBITS_TARGET(q31_truncation_loses_minus_zero) {
  declare_truncate_toward_zero<TruncationLosesMinusZero>(target);
  target.planted("truncate_toward_zero", "holds");
}

SAMEBITS_TARGET(q31_position_overflows_to_min) {
  declare_to_position<PositionOverflowsToMin>(target);
  target.planted("to_position", "holds");
}

SAMEBITS_TARGET(q31_scaled_by_max) {
  declare_to_q31<Q31ScaledByMax>(target);
  target.planted("to_q31", "holds");
}

SAMEBITS_TARGET(q31_angle_from_float) {
  declare_to_angle<AngleFromFloat>(target);
  target.planted("to_angle", "holds");
}

SAMEBITS_TARGET(q31_load_drops_last_entry) {
  declare_table_round_trip<LoadDropsLastEntry>(target);
  target.planted("table_round_trip", "holds");
}

SAMEBITS_TARGET(q31_loader_overwrites_wrong_files) {
  declare_table_loader<LoaderOverwritesWrongFiles>(target);
  target.planted("table_loader", "holds");
}

namespace {

/// A fault in each formula that has an exact law.
struct EveryFormulaWrong : MatrixLosesFourBits {
  static Q31 negate(Q31 a) { return a.raw == INT32_MIN ? Q31{INT32_MAX} : -a; }
  static Q31 sum_of_products(Q31 a, Q31 b, Q31 c, Q31 d) {
    return multiply_half_up(a, b) + multiply_half_up(c, d);
  }
  static std::uint64_t scaled_product(std::uint64_t a, std::uint64_t b, int exponent) {
    return Shipped::scaled_product(a * b, 1, exponent);
  }
  static Angle heading(std::int32_t x, std::int32_t y) { return HeadingFromTopHalves::heading(x, y); }
  static const Tables& tables() {
    static const Tables altered = [] {
      Tables copy = standard_tables();
      ++copy.sine[1000], ++copy.arcsine[1000], ++copy.arccosine[1000], ++copy.arctangent[1000];
      return copy;
    }();
    return altered;
  }
};

}  // namespace

SAMEBITS_TARGET(q31_every_formula) {
  declare_exact_arithmetic<EveryFormulaWrong>(target);
  declare_exact_directions<EveryFormulaWrong>(target);
  declare_tables<EveryFormulaWrong>(target);
  for (const char* name :
       {"negate", "sum_of_products", "scaled_product", "heading_formula", "matrix_formula"})
    target.planted(name, "holds");
  for (const char* name : {"sine_table", "arcsine_table", "arccosine_table", "arctangent_table"})
    target.planted(name, "step-values");
}
