// The true value of a real-valued function. MPFR decides; SLEEF and a short series only filter.
#pragma once

#include "properties/kinds/kind.hpp"

namespace samebits {

/// A point on a table's grid: numerator / denominator real units.
struct GridPoint {
  Wide numerator = 0;
  Wide denominator = 1;
};

/// Errors are results minus true values, in LSB, and modulo a turn for angles. An error is NaN where
/// nothing can be asked: the function does not exist there, or its value does not fit the result's type.
class Oracle {
 public:
  explicit Oracle(const Subject& subject);

  /// Within `doubt()` of the truth.
  double error(const Case& arguments, Wide result) const;
  double error(const GridPoint& point, Wide result) const;

  /// Rounded to odd, so that it compares with any short decimal or half-integer as the true error does.
  double exact_error(const Case& arguments, Wide result) const;
  double exact_error(const GridPoint& point, Wide result) const;

  /// Errors at first, first + stride, ... for a stride of +-1. Returns the largest magnitude.
  double errors_of_run(Wide first, int stride, const Raw* results, std::size_t count, double* errors) const;

  double doubt() const { return doubt_; }
  bool is_slow() const { return doubt_ == 0; }

  /// The true result in raw units, to double precision. For an angle, the one nearest to `result`.
  double ideal(const Case& arguments, Wide result) const {
    return to_double(result) - exact_error(arguments, result);
  }
  bool judges(const Case& arguments) const { return !is_nan(error(arguments, 0)); }

  RealPoint real_point(const Case& arguments, Wide result, double error) const;

  /// +1 if the true function rises all the way over `inputs`, -1 if it falls, 0 if it may turn.
  int direction_over(const Range& inputs) const;

  /// A difference of results, reduced to half a turn either way if they are angles.
  double wrapped(double difference) const {
    constexpr double rounder = 0x1.8p52;  // Adding it rounds to an integer.
    return difference - result_turn_ * ((difference * per_result_turn_ + rounder) - rounder);
  }

 private:
  /// The fraction of a turn, in units of 2^-128.
  UnsignedWide phase(Wide angle) const { return static_cast<UnsignedWide>(angle) * phase_per_unit_; }
  double approximate(const Case& arguments) const;
  double error_from(double real, Wide result) const;
  double exact_error_at(mpfr_srcptr u, mpfr_srcptr v, Wide result) const;
  template <int Degree>
  double series_errors(Wide first, int stride, const Raw* results, std::size_t count, double* errors) const;

  const KindTraits& kind_;
  ValueType result_type_;
  Unit input_unit_;
  Unit result_unit_;
  double offset_;
  bool clamps_;  ///< A true value past the type's limit counts as that limit.
  double least_ = 0;
  double greatest_ = 0;
  double result_turn_ = 0;  ///< 0 unless results are angles.
  double per_result_turn_ = 0;
  double doubt_ = 0;
  UnsignedWide phase_per_unit_ = 0;
};

}  // namespace samebits
