#include "properties/infer/curve_fit.hpp"

#include <sleef.h>

#include "properties/inputs/entropy.hpp"
#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

constexpr int point_count = 64;
using Terms = std::array<double, 3>;

struct Point {
  Terms basis;
  double result = 0;

  double residual(const Terms& weights) const {
    return magnitude(result - weights[0] * basis[0] - weights[1] * basis[1] - weights[2] * basis[2]);
  }
};

/// Least squares, by Gauss-Jordan elimination on the normal equations. A basis of zeros gets weight 0.
Terms solve(std::span<const Point> points) {
  std::array<std::array<double, 4>, 3> rows{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (const Point& point : points) {
      for (std::size_t j = 0; j < 3; ++j) rows[i][j] += point.basis[i] * point.basis[j];
      rows[i][3] += point.basis[i] * point.result;
    }
  }
  for (std::size_t pivot = 0; pivot < 3; ++pivot) {
    if (rows[pivot][pivot] < 1e-9) rows[pivot] = {};
    for (std::size_t i = 0; i < 3 && rows[pivot][pivot] != 0; ++i) {
      const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
      for (std::size_t j = 0; j < 4; ++j) rows[i][j] -= factor * rows[pivot][j];
    }
  }
  Terms weights{};
  for (std::size_t i = 0; i < 3; ++i) weights[i] = rows[i][i] == 0 ? 0 : rows[i][3] / rows[i][i];
  return weights;
}

/// The inputs to fit, in real units: enough of the curve to show its bend, and clear of poles and wraps.
std::pair<double, double> window_of(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  if (kind.has_poles) return {0, 0.21};
  if (kind.is_sinusoid)
    return subject.callable_domain[0].low < 0 ? std::pair(-0.5, 0.5) : std::pair(0.0, 1.0);
  return {0, kind.greatest_input ? 0.95 : 2};
}

}  // namespace

CurveFit fit_curve(const Subject& subject, const Probe& probe, double unit) {
  const KindTraits& kind = traits_of(subject.kind);
  const auto [from, to] = window_of(subject);
  const Range inputs = Range{round_up(from * unit), round_down(to * unit)}.within(subject.callable_domain[0]);
  if (to_double(inputs.size()) < (kind.input == Quantity::angle ? 0.2 : 0.9) * unit) return {unit};

  // The same fractions for every unit, so that the misfit changes smoothly with it.
  Entropy entropy(std::uint64_t{0x5eed});
  std::vector<Point> points;
  for (int i = 0; i < point_count; ++i) {
    const Wide input = inputs.low + scaled_product(inputs.size(), entropy.take(4), Wide{1} << 32).floor;
    const double u = to_double(input) / unit;
    const std::optional<Wide> result = probe({input});
    if (!result) continue;
    points.push_back({{kind.approximate(u, 0), kind.is_sinusoid ? kind.approximate(u + 0.25, 0) : 0,
                       kind.is_sinusoid ? 1.0 : 0},
                      to_double(*result)});
  }
  if (points.size() < point_count / 2) return {unit};

  // The worst eighth is dropped, so that a wrong entry does not bend the fit.
  Terms weights = solve(points);
  std::ranges::sort(points, {}, [&](const Point& point) { return point.residual(weights); });
  points.resize(points.size() * 7 / 8);
  weights = solve(points);
  double squares = 0;
  for (const Point& point : points) squares += point.residual(weights) * point.residual(weights);
  const double height =
      Sleef_hypot_u05(weights[0], weights[1]) / (kind.result == Quantity::angle ? 2 * std::numbers::pi : 1);
  if (height < 2) return {unit};
  // Rounding alone leaves this much, so a few lucky points of a tiny range cannot look perfect.
  constexpr double rounding_variance = 1.0 / 12;
  return {unit, weights[0], weights[1], weights[2],
          Sleef_sqrt(rounding_variance + squares / static_cast<double>(points.size())) / height};
}

CurveFit best_curve_fit(const Subject& subject, const Probe& probe) {
  constexpr double stride = 1.06;
  // Any curve looks roughly straight under too small a unit; only a sinusoid then fits badly.
  const double convincing = traits_of(subject.kind).is_sinusoid ? 0.1 : 0.01;
  CurveFit best;
  const auto consider = [&](double unit) {
    const CurveFit fit = fit_curve(subject, probe, unit);
    if (fit.misfit < best.misfit) best = fit;
  };
  const double largest = 5 * to_double(subject.callable_domain[0].size());
  for (double unit = 16; unit <= largest && (best.misfit > convincing || unit < 3 * best.unit);) {
    consider(unit);
    unit *= stride;
  }
  for (double reach = (stride - 1) / 2; best.unit > 0 && reach * best.unit > 0.05;) {
    const double centre = best.unit;
    consider(centre * (1 - reach));
    consider(centre * (1 + reach));
    reach *= 0.7;
  }
  return best;
}

}  // namespace samebits
