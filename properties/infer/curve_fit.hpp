// Fits a function of one argument to its kind's curve, for a guess at the input's unit.
#pragma once

#include "properties/infer/survey.hpp"

namespace samebits {

/// result = amplitude * f(u) + shifted * f(u + a quarter turn) + offset. The last two are for sinusoids.
struct CurveFit {
  double unit = 0;  ///< Raw input units in a turn, or in 1.0.
  double amplitude = 0;
  double shifted = 0;
  double offset = 0;
  double misfit = 1e30;  ///< The root-mean-square residual over the amplitude.
};

CurveFit fit_curve(const Subject& subject, const Probe& probe, double unit);

/// The best fit over every unit that the domain has room for.
CurveFit best_curve_fit(const Subject& subject, const Probe& probe);

}  // namespace samebits
