#include "properties/model/subject.hpp"

#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

Unit angle_unit(const Contract& contract) {
  return contract.radian ? Unit{*contract.radian, true} : Unit{contract.turn.value_or(1)};
}

Wide raw_of(double real, const Unit& unit) {
  return unit.whole() != 0 ? static_cast<Wide>(real) * unit.whole() : static_cast<Wide>(real * unit.value());
}

}  // namespace

Unit input_unit(const Subject& subject) {
  if (traits_of(subject.kind).input == Quantity::angle) return angle_unit(subject.contract);
  return {subject.contract.one.value_or(1)};
}

Unit result_unit(const Subject& subject) {
  const Contract& contract = subject.contract;
  if (traits_of(subject.kind).result == Quantity::angle) return angle_unit(contract);
  return {contract.result_one.value_or(contract.one.value_or(1))};
}

bool has_units(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  const Contract& contract = subject.contract;
  if (kind.uses(Quantity::angle) && !contract.turn && !contract.radian) return false;
  if (subject.kind == Kind::rescale && !contract.result_one) return false;
  return !kind.uses(Quantity::scaled) || contract.one;
}

void clip_domain(Subject& subject) {
  subject.domain = subject.callable_domain;
  const KindTraits& kind = traits_of(subject.kind);
  Range& range = subject.domain.front();
  if (kind.least_input == 0) range.low = std::max<Wide>(range.low, 0);
  if (kind.greatest_input && subject.contract.one) {
    const Unit unit = input_unit(subject);
    range = range.within({raw_of(*kind.least_input, unit), raw_of(*kind.greatest_input, unit)});
  }
}

}  // namespace samebits
