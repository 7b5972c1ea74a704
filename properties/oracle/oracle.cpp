#include "properties/oracle/oracle.hpp"

#include <limits>

#include "properties/oracle/big_float.hpp"
#include "properties/oracle/vectorised.hpp"

namespace samebits {
namespace {

constexpr double not_judged = std::numeric_limits<double>::quiet_NaN();

/// Relative to the largest result. SLEEF's 1 ULP and the rounding of its argument come to under 2^-49 at
/// every slope that a kind leaves to it; the series over runs of angles adds under 2^-48.
constexpr double relative_doubt = 0x1p-46;

/// Past this doubt, in LSB, doubles would blur the reported errors, so MPFR computes every value.
constexpr double most_doubt = 0x1p-6;

double turns_of(UnsignedWide phase) {
  return static_cast<double>(static_cast<std::int64_t>(phase >> 64)) * 0x1p-64;
}

/// 2^128 / turn, modulo 2^128. Its rounding moves a 64-bit angle by at most 2^-64 turn.
UnsignedWide phase_per_unit(const Unit& turn) {
  BigFloat rest(1);
  mpfr_div(rest, rest, BigFloat(turn), MPFR_RNDN);
  UnsignedWide phase = 0;
  for (int half = 0; half < 2; ++half) {
    mpfr_frac(rest, rest, MPFR_RNDN);
    mpfr_mul_2ui(rest, rest, 64, MPFR_RNDN);
    phase = phase << 64 | mpfr_get_ui(rest, MPFR_RNDZ);
  }
  return phase;
}

double rounded_to_odd(BigFloat& value) {
  const double cut = mpfr_get_d(value, MPFR_RNDZ);
  if (mpfr_cmp_d(value, cut) == 0) return cut;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(cut) | 1);
}

}  // namespace

Oracle::Oracle(const Subject& subject)
    : kind_(traits_of(subject.kind)),
      result_type_(subject.result),
      input_unit_(input_unit(subject)),
      result_unit_(result_unit(subject)),
      offset_(subject.contract.offset.value_or(0)),
      clamps_(kind_.is_sinusoid || subject.declared.overflow),
      least_(to_double(range_of(result_type_).low)),
      greatest_(to_double(range_of(result_type_).high)) {
  if (kind_.input == Quantity::angle) phase_per_unit_ = phase_per_unit(input_unit_);
  double largest_result = result_unit_.value();
  if (kind_.result == Quantity::angle) {
    result_turn_ = result_unit_.value();
    per_result_turn_ = 1 / result_turn_;
  } else if (kind_.has_poles) {
    largest_result = greatest_;
  } else if (kind_.is_scale_free) {
    const double u = to_double(subject.domain.front().largest_magnitude()) / input_unit_.value();
    const double v = to_double(subject.domain.back().largest_magnitude()) / input_unit_.value();
    largest_result *= kind_.approximate(u, v);
  }
  doubt_ = relative_doubt * (largest_result + magnitude(offset_));
  if (doubt_ > most_doubt) doubt_ = 0;
}

double Oracle::approximate(const Case& arguments) const {
  if (kind_.input == Quantity::angle) {
    constexpr UnsignedWide low_bits = (UnsignedWide{1} << 75) - 1;  // All but the 53 that a double holds.
    const UnsignedWide whole = phase(arguments[0]);
    const auto rest = static_cast<double>(static_cast<std::int64_t>((whole & low_bits) >> 12)) * 0x1p-116;
    return kind_.has_poles ? kind_.approximate(turns_of(whole & ~low_bits), rest)
                           : kind_.approximate(turns_of(whole), 0);
  }
  return kind_.approximate(to_double(arguments[0]) / input_unit_.value(),
                           to_double(arguments[1]) / input_unit_.value());
}

/// NaN also where doubles cannot tell whether the value fits.
double Oracle::error_from(double real, Wide result) const {
  const double ideal = real * result_unit_.value() + offset_;
  if (result_turn_ != 0) return wrapped(to_double(result) - ideal);
  const bool fits = clamps_ || (ideal > least_ - 1 + doubt_ && ideal < greatest_ + 1 - doubt_);
  return fits ? to_double(result) - std::clamp(ideal, least_, greatest_) : not_judged;
}

double Oracle::error(const Case& arguments, Wide result) const {
  const double quick = is_slow() ? not_judged : error_from(approximate(arguments), result);
  return is_nan(quick) ? exact_error(arguments, result) : quick;
}

double Oracle::error(const GridPoint& point, Wide result) const {
  const Wide numerator =
      kind_.input == Quantity::angle ? point.numerator % point.denominator : point.numerator;
  const double u = to_double(numerator) / to_double(point.denominator);
  const double quick =
      is_slow() || kind_.has_poles ? not_judged : error_from(kind_.approximate(u, 0), result);
  return is_nan(quick) ? exact_error(point, result) : quick;
}

double Oracle::exact_error(const Case& arguments, Wide result) const {
  BigFloat unit(input_unit_);
  BigFloat u(arguments[0]);
  BigFloat v(arguments[1]);
  mpfr_div(u, u, unit, MPFR_RNDN);
  mpfr_div(v, v, unit, MPFR_RNDN);
  return exact_error_at(u, v, result);
}

double Oracle::exact_error(const GridPoint& point, Wide result) const {
  BigFloat u(point.numerator);
  mpfr_div(u, u, BigFloat(point.denominator), MPFR_RNDN);
  return exact_error_at(u, BigFloat(), result);
}

double Oracle::exact_error_at(mpfr_srcptr u, mpfr_srcptr v, Wide result) const {
  BigFloat ideal;
  BigFloat unit(result_unit_);
  kind_.exact(ideal, u, v);
  if (mpfr_number_p(ideal) == 0) return not_judged;
  mpfr_mul(ideal, ideal, unit, MPFR_RNDN);
  // An argument such as 1/12 turn was rounded. Dropping the last bits makes an exact value exact again.
  mpfr_add_d(ideal, ideal, 0x1p90, MPFR_RNDN);
  mpfr_sub_d(ideal, ideal, 0x1p90, MPFR_RNDN);
  mpfr_add_d(ideal, ideal, offset_, MPFR_RNDN);
  if (result_turn_ == 0) {
    // A value fits if it can be rounded to one that does.
    const Range range = range_of(result_type_);
    const bool fits = mpfr_greater_p(ideal, BigFloat(range.low - 1)) != 0 &&
                      mpfr_less_p(ideal, BigFloat(range.high + 1)) != 0;
    if (!clamps_ && !fits) return not_judged;
    mpfr_max(ideal, ideal, BigFloat(range.low), MPFR_RNDN);
    mpfr_min(ideal, ideal, BigFloat(range.high), MPFR_RNDN);
  }
  BigFloat error(result);
  mpfr_sub(error, error, ideal, MPFR_RNDN);
  if (result_turn_ != 0) mpfr_remainder(error, error, unit, MPFR_RNDN);
  return rounded_to_odd(error);
}

/// The Taylor series of a sinusoid about the run's middle.
template <int Degree>
double Oracle::series_errors(Wide first, int stride, const Raw* results, std::size_t count,
                             double* errors) const {
  const auto middle = static_cast<int>(count / 2);
  const UnsignedWide anchor = phase(first + Wide{middle} * stride);
  const double radians_per_input = stride * 2 * std::numbers::pi / input_unit_.value();
  std::array<double, Degree + 1> terms{};
  terms[0] = result_unit_.value() * kind_.approximate(turns_of(anchor), 0);
  terms[1] = result_unit_.value() * radians_per_input *
             kind_.approximate(turns_of(anchor + (UnsignedWide{1} << 126)), 0);
  for (int n = 2; n <= Degree; ++n)
    terms[n] = -terms[n - 2] * radians_per_input * radians_per_input / (n * (n - 1));
  terms[0] += offset_;
  return std::bit_cast<double>(vectorised([=, least = least_, greatest = greatest_] {
    std::int64_t largest = 0;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const double distance = i - middle;
      double ideal = terms[Degree];
#pragma GCC unroll 12
      for (int n = Degree - 1; n >= 0; --n) ideal = ideal * distance + terms[n];
      ideal = ideal > least ? ideal : least;
      ideal = ideal < greatest ? ideal : greatest;
      const double error = static_cast<double>(results[i]) - ideal;
      errors[i] = error;
      largest = std::max(largest, magnitude_bits(error));
    }
    return largest;
  }));
}

double Oracle::errors_of_run(Wide first, int stride, const Raw* results, std::size_t count,
                             double* errors) const {
  const bool results_are_signed = result_type_.is_signed || result_type_.bits < 64;
  if (kind_.is_sinusoid && !is_slow() && results_are_signed && count >= 8) {
    // The first term left out is reach^(n + 1) / (n + 1)!, which is below 2^-48 in both series.
    const double reach_radians = std::numbers::pi * static_cast<double>(count) / input_unit_.value();
    if (reach_radians <= 0x1p-11) return series_errors<3>(first, stride, results, count, errors);
    if (reach_radians <= 0.25) return series_errors<11>(first, stride, results, count, errors);
    const std::size_t half = count / 2;
    return std::max(
        errors_of_run(first, stride, results, half, errors),
        errors_of_run(first + Wide{half} * stride, stride, results + half, count - half, errors + half));
  }
  double largest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    errors[i] = error(Case{first + Wide{i} * stride}, value_of(results[i], result_type_));
    largest = std::max(largest, magnitude(errors[i]));
  }
  return largest;
}

int Oracle::direction_over(const Range& inputs) const {
  if (kind_.input != Quantity::angle) return kind_.direction;
  if (4 * to_double(inputs.size() - 1) > input_unit_.value()) return 0;
  // A sliver comes off each end, so that an end may lie on a turning point.
  const UnsignedWide sliver = phase_per_unit_ >> 10;
  const UnsignedWide origin = static_cast<UnsignedWide>(static_cast<int>(4 * kind_.turns_at)) << 126;
  const auto half = static_cast<int>((phase(inputs.low) + sliver - origin) >> 127);
  if (half != static_cast<int>((phase(inputs.high) - sliver - origin) >> 127)) return 0;
  return half == 0 || kind_.has_poles ? kind_.direction : -kind_.direction;
}

RealPoint Oracle::real_point(const Case& arguments, Wide result, double error) const {
  const double input_lsb = 1 / input_unit_.value();
  return {.u = to_double(arguments[0]) * input_lsb,
          .v = to_double(arguments[1]) * input_lsb,
          .ideal = (to_double(result) - error - offset_) / result_unit_.value(),
          .error = error / result_unit_.value(),
          .input_lsb = input_lsb};
}

}  // namespace samebits
