#include "properties/oracle/step_grid.hpp"

namespace samebits {
namespace {

/// The rule as it acts on values of one sign.
Rounding for_sign(Rounding rule, bool negative) {
  if (rule == toward_zero) return negative ? ceiling : floor;
  if (rule == half_away) return negative ? half_down : half_up;
  return rule;
}

/// The rule as it acts through a mirror: -rule(-x).
Rounding mirrored(Rounding rule) {
  switch (rule) {
    case Rounding::floor:
      return ceiling;
    case Rounding::ceiling:
      return floor;
    case Rounding::half_up:
      return half_down;
    case Rounding::half_down:
      return half_up;
    default:
      return rule;
  }
}

}  // namespace

StepGrid::StepGrid(const Unit& unit, const Contract& contract)
    : count_(*contract.steps),
      spread_(unit.whole() != 0 ? 1 : Wide{1} << std::clamp(60 - bit_count(round_up(unit.value())), 0, 32)),
      unit_(unit.whole() != 0 ? unit.whole() : round_to_nearest(unit.value() * to_double(spread_))),
      pitch_(unit.value() / to_double(count_)),
      rule_(contract.index_rounding.value_or(contract.step_centres ? floor : half_up)),
      folded_(contract.folded),
      centres_(contract.step_centres) {}

Wide StepGrid::step_of(Wide input) const {
  const Quotient position = scaled_product(input, count_ * spread_, unit_);
  Rounding rule = for_sign(rule_, !folded_ && input < 0);
  if (folded_ && (scaled_product(position.floor, 4, count_).floor & 1) != 0) rule = mirrored(rule);
  return position.rounded(rule) - (centres_ && rule == ceiling ? 1 : 0);
}

Wide StepGrid::first_input_of(Wide step) const {
  // Under any rule a step begins on or just after a multiple of half a step.
  for (Wide halves = 2 * step - 2;; ++halves) {
    const Wide edge = scaled_product(halves, unit_, 2 * count_ * spread_).floor;
    if (step_of(edge) >= step) return edge;
    if (step_of(edge + 1) >= step) return edge + 1;
  }
}

double StepGrid::depth_of(Wide input) const {
  const Range inputs = inputs_of(step_of(input));
  return (to_double(std::min(input - inputs.low, inputs.high - input)) + 0.5) / pitch_;
}

Range inputs_on_grid(const Subject& subject) {
  const Unit unit = input_unit(subject);
  if (unit.whole() != 0 && traits_of(subject.kind).input == Quantity::angle) return subject.domain.front();
  // Past 1.0 an arctangent reads its table by the reciprocal.
  return subject.domain.front().within({-round_up(unit.value()), round_up(unit.value())});
}

}  // namespace samebits
