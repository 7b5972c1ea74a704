// Arcsine, arccosine, arctangent and atan2.
#include <sleef.h>

#include <limits>

#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

constexpr double turns_per_radian = std::numbers::inv_pi / 2;
constexpr double no_promise = std::numeric_limits<double>::quiet_NaN();

/// Beyond this the slope of the arcsine passes 45, and magnifies the rounding of its argument too much.
bool is_steep(double u) { return magnitude(u) > 1 - 0x1p-12; }

KindTraits inverse(Kind kind, std::string_view name) {
  KindTraits traits{.kind = kind, .name = name, .input = Quantity::scaled, .result = Quantity::angle};
  traits.terms = {"turn",           "radian",       "one",         "max_error", "rounding",  "steps",
                  "index_rounding", "step_centres", "entry_slack", "symmetric", "monotonic", "exact_axes"};
  traits.least_result = -0.25;
  traits.greatest_result = 0.25;
  traits.parity = Parity::odd;
  traits.direction = 1;
  traits.singular_points = {{-1, 0}, {0, 0}, {1, 0}};
  traits.gross_error = [](const RealPoint&) { return 0.25 * turns_per_radian; };
  return traits;
}

KindTraits inverse_sinusoid(Kind kind, std::string_view name) {
  KindTraits traits = inverse(kind, name);
  traits.least_input = -1;
  traits.greatest_input = 1;
  // To second order, this turns the error into the change of argument that would explain it.
  traits.weight = [](const RealPoint& point) {
    const double flatness = Sleef_sqrt(std::max(0.0, 1 - point.u * point.u));
    return std::min(1.0, flatness + magnitude(point.error) * std::numbers::pi);
  };
  return traits;
}

KindTraits arcsine() {
  KindTraits traits = inverse_sinusoid(Kind::arcsine, "arcsine");
  traits.approximate = [](double u, double) {
    return is_steep(u) ? no_promise : Sleef_asin_u10(u) * turns_per_radian;
  };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr) { mpfr_asinu(result, u, 1, MPFR_RNDN); };
  return traits;
}

KindTraits arccosine() {
  KindTraits traits = inverse_sinusoid(Kind::arccosine, "arccosine");
  traits.approximate = [](double u, double) {
    return is_steep(u) ? no_promise : Sleef_acos_u10(u) * turns_per_radian;
  };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr) { mpfr_acosu(result, u, 1, MPFR_RNDN); };
  traits.least_result = 0;
  traits.greatest_result = 0.5;
  traits.centre = 0.25;
  traits.direction = -1;
  return traits;
}

KindTraits arctangent() {
  KindTraits traits = inverse(Kind::arctangent, "arctangent");
  traits.approximate = [](double u, double) { return Sleef_atan_u10(u) * turns_per_radian; };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr) { mpfr_atanu(result, u, 1, MPFR_RNDN); };
  return traits;
}

KindTraits arctangent_of_pair() {
  KindTraits traits{.kind = Kind::atan2, .name = "atan2", .arity = 2, .result = Quantity::angle};
  traits.terms = {"turn", "radian", "one", "max_error", "rounding", "symmetric", "exact_axes"};
  traits.approximate = [](double y, double x) {
    return y == 0 && x == 0 ? no_promise : Sleef_atan2_u10(y, x) * turns_per_radian;
  };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr y, mpfr_srcptr x) {
    if (mpfr_zero_p(y) && mpfr_zero_p(x)) return mpfr_set_nan(result);
    mpfr_atan2u(result, y, x, 1, MPFR_RNDN);
  };
  traits.least_result = -0.5;
  traits.greatest_result = 0.5;
  traits.parity = Parity::odd;
  traits.is_scale_free = true;
  traits.singular_points = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
  // A short vector has few bits of direction: 32 iterations of CORDIC may each lose one raw unit.
  traits.gross_error = [](const RealPoint& point) {
    return (0.25 + 32 * point.input_lsb / Sleef_hypot_u05(point.u, point.v)) * turns_per_radian;
  };
  return traits;
}

}  // namespace

std::vector<KindTraits> inverse_kinds() {
  return {arcsine(), arccosine(), arctangent(), arctangent_of_pair()};
}

}  // namespace samebits
