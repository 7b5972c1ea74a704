// Sine, cosine and tangent.
#include <sleef.h>

#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

/// A quarter of the amplitude, which even a triangle wave stays within, plus the drift of a turn that
/// is known to 12 bits.
double gross_error(const RealPoint& point) { return 0.25 + 2 * std::numbers::pi * magnitude(point.u) / 4096; }

KindTraits circular(Kind kind, std::string_view name) {
  KindTraits traits{.kind = kind, .name = name, .input = Quantity::angle, .result = Quantity::scaled};
  traits.terms = {"turn",      "radian",         "one",       "max_error",    "rounding",
                  "steps",     "index_rounding", "folded",    "step_centres", "entry_slack",
                  "symmetric", "monotonic",      "exact_axes"};
  traits.direction = 1;
  traits.gross_error = gross_error;
  for (int quarter = -4; quarter <= 4; ++quarter) traits.singular_points.push_back({quarter / 4.0, 0});
  return traits;
}

KindTraits sinusoid(Kind kind, std::string_view name) {
  KindTraits traits = circular(kind, name);
  traits.terms.emplace_back("offset");
  traits.least_result = -1;
  traits.greatest_result = 1;
  traits.is_sinusoid = true;
  return traits;
}

KindTraits sine() {
  KindTraits traits = sinusoid(Kind::sine, "sine");
  traits.approximate = [](double turns, double) { return Sleef_sinpi_u05(2 * turns); };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr turns, mpfr_srcptr) {
    mpfr_sinu(result, turns, 1, MPFR_RNDN);
  };
  traits.parity = Parity::odd;
  traits.turns_at = 0.75;
  return traits;
}

KindTraits cosine() {
  KindTraits traits = sinusoid(Kind::cosine, "cosine");
  traits.approximate = [](double turns, double) { return Sleef_cospi_u05(2 * turns); };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr turns, mpfr_srcptr) {
    mpfr_cosu(result, turns, 1, MPFR_RNDN);
  };
  traits.parity = Parity::even;
  traits.turns_at = 0.5;
  return traits;
}

KindTraits tangent() {
  KindTraits traits = circular(Kind::tangent, "tangent");
  traits.terms.emplace_back("overflow");
  // Measured from the nearest zero or pole, the angle keeps its relative precision, and so does the result.
  traits.approximate = [](double turns, double rest) {
    const Wide quarters = round_to_nearest(4 * turns);
    const double slope = Sleef_tan_u10(2 * std::numbers::pi * (turns - to_double(quarters) / 4 + rest));
    return quarters % 2 == 0 ? slope : -1 / slope;
  };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr turns, mpfr_srcptr) {
    mpfr_tanu(result, turns, 1, MPFR_RNDN);
  };
  traits.parity = Parity::odd;
  traits.turns_at = 0.75;
  traits.has_poles = true;
  // Turns the error into the sine of the angle between the two slopes.
  traits.weight = [](const RealPoint& point) {
    const double got = point.ideal + point.error;
    return 1 / Sleef_sqrt((1 + point.ideal * point.ideal) * (1 + got * got));
  };
  traits.singular_points = {{-1, 0}, {-0.5, 0}, {-0.125, 0}, {0, 0}, {0.125, 0}, {0.5, 0}, {1, 0}};
  return traits;
}

}  // namespace

std::vector<KindTraits> circular_kinds() { return {sine(), cosine(), tangent()}; }

}  // namespace samebits
