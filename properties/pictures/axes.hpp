// What a function's errors are plotted against.
#pragma once

#include "properties/kinds/kind.hpp"

namespace samebits {

/// Raw units in a turn or in 1.0, along the axis. 1 if it has no unit.
inline double axis_unit(const Subject& subject) {
  return (subject.arity() == 1 ? input_unit(subject) : result_unit(subject)).value();
}

inline bool is_axis_an_angle(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  return (subject.arity() == 1 ? kind.input : kind.result) == Quantity::angle;
}

/// Those of a function of two arguments whose result is no angle, as far as they fit its type.
inline Range true_results(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  const Range type = range_of(subject.result);
  const Range& first = subject.domain[0];
  const Range& second = subject.domain[1];
  if (kind.quotient == nullptr) {
    const double unit = input_unit(subject).value();
    const double longest = kind.approximate(to_double(first.largest_magnitude()) / unit,
                                            to_double(second.largest_magnitude()) / unit);
    return {0, type.clamp(round_up(std::min(longest * result_unit(subject).value(), 0x1p64)))};
  }
  // The extremes are at the domain's corners, or at the divisors nearest to zero.
  Range results{type.clamp(0), type.clamp(0)};
  for (const Wide a : {first.low, first.high}) {
    for (const Wide b : {second.low, second.clamp(-1), second.clamp(1), second.high}) {
      const Wide result = type.clamp(kind.quotient({a, b}, ones_of(subject)).floor);
      results = {std::min(results.low, result), std::max(results.high, result)};
    }
  }
  return results;
}

/// The whole axis; then the part near zero, if the whole is too long to show its shape.
inline std::vector<Range> axes_of(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  const Wide unit = round_up(axis_unit(subject));
  if (subject.arity() > 1) {
    if (kind.result == Quantity::angle)
      return {Range{-unit / 2, (unit - 1) / 2}.within(range_of({64, true}))};
    return {true_results(subject)};
  }
  const Range& domain = subject.domain.front();
  const Wide reach = kind.input == Quantity::angle ? unit : std::max<Wide>(4 * unit, 256);
  const Range near_zero = domain.within({-reach, reach});
  if (kind.approximate == nullptr || near_zero.empty() || domain.size() < 4 * near_zero.size())
    return {domain};
  return {domain, near_zero};
}

/// Cuts an axis into 256 equal slices, or one for each value if there are fewer.
class Columns {
 public:
  explicit Columns(const Range& axis)
      : count_(to_double(std::min<Wide>(256, axis.size()))),
        per_unit_(count_ / to_double(axis.size())),
        width_(to_double(axis.size()) / count_) {}

  int count() const { return static_cast<int>(count_); }
  /// Of the place that lies `offset` above the axis' low end: -1 before the axis, and count() after it.
  int at(double offset) const {
    return static_cast<int>(std::clamp((offset + 0.5) * per_unit_, -1.0, count_) + 1) - 1;
  }
  double width() const { return width_; }

 private:
  double count_;
  double per_unit_;
  double width_;
};

/// Finds a call's place on an axis: its argument if it has one, and otherwise its true result.
class Placer {
 public:
  Placer(const Subject& subject, const Range& axis)
      : low_(axis.low),
        is_by_input_(subject.arity() == 1),
        turn_(is_axis_an_angle(subject) ? axis_unit(subject) : 0) {}

  /// From the low end of the axis, in raw units. `value` is the only argument, or else the result.
  double offset_of(Wide value, double error) const {
    if (is_by_input_) return to_double(value - low_);
    const double offset = to_double(value - low_) - error;
    const bool is_on_axis = turn_ == 0 || (offset >= 0 && offset < turn_);
    return is_on_axis ? offset : offset - turn_ * to_double(round_down(offset / turn_));
  }

 private:
  Wide low_;
  bool is_by_input_;
  double turn_;  ///< 0 unless the axis is an angle.
};

}  // namespace samebits
