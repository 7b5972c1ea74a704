// Square root and hypotenuse.
#include <sleef.h>

#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

KindTraits square_root() {
  KindTraits traits{.kind = Kind::square_root,
                    .name = "square-root",
                    .input = Quantity::scaled,
                    .result = Quantity::scaled};
  traits.terms = {"one", "result_one", "max_error", "rounding", "overflow", "monotonic", "exact_axes"};
  traits.approximate = [](double u, double) { return Sleef_sqrt(u); };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr) { mpfr_sqrt(result, u, MPFR_RNDN); };
  traits.least_input = 0;
  traits.least_result = 0;
  traits.direction = 1;
  traits.is_scale_free = true;
  traits.singular_points = {{0, 0}, {1, 0}};
  // The second term admits an integer root that is shifted into place afterwards.
  traits.gross_error = [](const RealPoint& point) { return point.ideal / 4 + Sleef_sqrt(point.input_lsb); };
  traits.solve_scale = [](double a, double, double result) { return result * result / a; };
  return traits;
}

KindTraits hypotenuse() {
  KindTraits traits{.kind = Kind::hypotenuse, .name = "hypotenuse", .arity = 2};
  traits.terms = {"one", "max_error", "rounding", "overflow", "symmetric", "exact_axes"};
  traits.approximate = [](double u, double v) { return Sleef_hypot_u05(u, v); };
  traits.exact = [](mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr v) { mpfr_hypot(result, u, v, MPFR_RNDN); };
  traits.least_result = 0;
  traits.parity = Parity::even;
  traits.is_scale_free = true;
  traits.singular_points = {{0, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}};
  traits.gross_error = [](const RealPoint& point) { return point.ideal / 4; };
  return traits;
}

}  // namespace

std::vector<KindTraits> root_kinds() { return {square_root(), hypotenuse()}; }

}  // namespace samebits
