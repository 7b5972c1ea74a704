// How far a result may stray before it is far outside the function's own error. See docs/laws.md.
#pragma once

#include "properties/oracle/oracle.hpp"

namespace samebits {

/// An error that grows toward the end of a range like x^n is 0.9^-n times its 90th percentile there.
/// 8 admits series of up to the 19th degree.
inline constexpr double own_error_factor = 8;
/// Two roundings of up to 1 LSB each are never a spike.
inline constexpr double rounding_allowance_lsb = 2;

/// Inputs are grouped by magnitude into bands, each twice as wide as the last.
class Bands {
 public:
  explicit Bands(const Subject& subject)
      : width_(traits_of(subject.kind).is_scale_free ? 256 : round_up(input_unit(subject).value())),
        reach_(
            std::max(subject.domain.front().largest_magnitude(), subject.domain.back().largest_magnitude())) {
    // The last band takes in a remainder too thin to have an error of its own.
    while (3 * (width_ << last_) <= 2 * reach_) ++last_;
  }

  int count() const { return last_ + 1; }

  int band_of(const Case& arguments) const {
    const Wide size = std::max(magnitude(arguments[0]), magnitude(arguments[1]));
    const int band = std::max(0, bit_count(size) - bit_count(width_));
    return std::min(last_, size > width_ << band ? band + 1 : band);
  }

  Range magnitudes_of(int band) const {
    return {band == 0 ? 0 : (width_ << (band - 1)) + 1, band == last_ ? reach_ : width_ << band};
  }

 private:
  Wide width_;
  Wide reach_;
  int last_ = 0;
};

/// The largest own error of a band and its two neighbours, in LSB.
inline double own_error_near(const Subject& subject, int band) {
  const std::vector<double>& own = subject.habits.own_error;
  return *std::max_element(own.begin() + std::max(0, band - 1),
                           own.begin() + std::min<std::ptrdiff_t>(band + 2, std::ssize(own)));
}

/// The error's magnitude in LSB, discounted where the function is steep.
inline double weighted_error(const KindTraits& kind, const RealPoint& point, double error) {
  return magnitude(error) * (kind.weight != nullptr ? kind.weight(point) : 1);
}

/// The weighted error, in LSB, past which a result is a spike.
inline double spike_threshold(const Subject& subject, int band, const RealPoint& point) {
  const KindTraits& kind = traits_of(subject.kind);
  const double per_input_unit =
      kind.input == Quantity::angle ? 2 * std::numbers::pi : std::numbers::inv_pi / 2;
  const double one_step =
      subject.contract.steps ? per_input_unit / static_cast<double>(*subject.contract.steps) : 0;
  const double gross = (kind.gross_error(point) + one_step) * result_unit(subject).value();
  // Half an LSB of any error is the final rounding, which does not grow.
  const double own = 0.5 + own_error_factor * std::max(0.0, own_error_near(subject, band) - 0.5);
  return std::min(own, gross) + rounding_allowance_lsb;
}

}  // namespace samebits
