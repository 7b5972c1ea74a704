// Fills in the units that a declaration left out, and diagnoses those that it got wrong.
#include <fmt/format.h>

#include "properties/infer/reading.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/laws/own_error.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// A typical error below this share of full scale leaves no doubt about the units.
constexpr double plainly_right = 0.005;
/// One above this is no approximation at all.
constexpr double plainly_wrong = 0.125;

std::vector<Unit> multiples_near(double estimate, double tolerance,
                                 std::span<const std::pair<Unit, int>> series) {
  std::vector<Unit> found;
  for (const auto& [first, factor] : series) {
    for (Unit unit = first; unit.scale.value <= 0x1p64; unit.scale = unit.scale.value * factor) {
      if (magnitude(unit.value() / estimate - 1) <= tolerance) found.push_back(unit);
    }
  }
  return found;
}

/// The typical error under the contract's units, as a share of full scale.
double typical_error(const Subject& subject, const Probe& probe) {
  const KindTraits& kind = traits_of(subject.kind);
  std::vector<double> errors;
  if (kind.approximate != nullptr) {
    const Oracle oracle(subject);
    const int band = kind.is_scale_free ? std::min(4, Bands(subject).count() - 1) : 0;
    for (const Sample& call : sample_band(subject, probe, band, 128)) {
      const double error = oracle.error(call.arguments, call.result);
      if (is_nan(error)) continue;
      const RealPoint point = oracle.real_point(call.arguments, call.result, error);
      const double full_scale = kind.result == Quantity::angle ? std::numbers::inv_pi / 2
                                : kind.is_scale_free           ? magnitude(point.ideal)
                                                               : 1;
      errors.push_back(std::max(0.0, weighted_error(kind, point, error) - 1) /
                       (1 + full_scale * result_unit(subject).value()));
    }
    return percentile(errors, 0.5);
  }
  // Small results, and the better quarter of them, since an intermediate overflow may spoil the rest.
  const Generator generator(subject);
  Entropy entropy(std::uint64_t{0x5eed});
  for (int i = 0; i < 4096 && errors.size() < 128; ++i) {
    const Case arguments = generator.draw(entropy);
    const Quotient exact = kind.quotient(arguments, ones_of(subject));
    if (!exact.exists() || !Range{16, 1 << 20}.within(range_of(subject.result)).contains(exact.floor))
      continue;
    if (const auto result = probe(arguments))
      errors.push_back(std::max(0.0, to_double(magnitude(*result - exact.floor)) - 1) /
                       to_double(exact.floor));
  }
  return percentile(errors, 0.25);
}

std::optional<Reading> read(const Subject& subject, const Probe& probe) {
  if (subject.kind == Kind::atan2) return read_atan2(subject, probe);
  if (traits_of(subject.kind).solve_scale != nullptr) return read_scale(subject, probe);
  return traits_of(subject.kind).uses(Quantity::angle) ? read_curve(subject, probe) : std::nullopt;
}

double turn_of(const Contract& contract) {
  return contract.radian ? Unit{*contract.radian, true}.value() : contract.turn->value;
}

Contract angle_terms(const Contract& from) {
  Contract terms = only(&Contract::turn, from.turn);
  terms.radian = from.radian;
  return terms;
}

/// Whether a declared unit is too far from the one that was read to be the same.
bool contradicts(const Contract& declared, const Reading& reading) {
  const Contract& read = reading.units;
  const double tolerance = reading.is_customary ? 2 * plainly_right : plainly_wrong;
  const auto differ = [&](double a, double b) { return magnitude(a - b) > 1 + tolerance * b; };
  if ((declared.turn || declared.radian) && (read.turn || read.radian) &&
      differ(turn_of(declared), turn_of(read)))
    return true;
  if (declared.result_one && read.result_one && differ(declared.result_one->value, read.result_one->value))
    return true;
  if (declared.offset &&
      magnitude(*declared.offset - read.offset.value_or(0)) > 1 + tolerance * read.one->value)
    return true;
  return declared.one && read.one && differ(declared.one->value, read.one->value);
}

void adopt(Subject& subject, const Probe& probe, const Reading& reading) {
  Contract& contract = subject.contract;
  const auto note = [&](const Contract& terms, const Contract& rival, const Case& shown) {
    if (methods_of(terms).empty()) return;
    subject.inferences.push_back({methods_of(terms), witness(subject, probe, shown), methods_of(rival)});
  };
  if (!contract.turn && !contract.radian) {
    contract.turn = reading.units.turn;
    contract.radian = reading.units.radian;
    note(angle_terms(reading.units), angle_terms(reading.rivals), reading.angle_witness);
  }
  const auto fill = [&](auto member) {
    if (contract.*member) return;
    contract.*member = reading.units.*member;
    note(only(member, reading.units.*member), only(member, reading.rivals.*member), reading.scale_witness);
  };
  fill(&Contract::one);
  fill(&Contract::result_one);
  fill(&Contract::offset);
  clip_domain(subject);
}

std::string missing_methods(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  std::string methods;
  if (kind.uses(Quantity::angle) && !subject.contract.turn && !subject.contract.radian) methods += ".turn(N)";
  if (kind.uses(Quantity::scaled) && !subject.contract.one) methods += ".one(N)";
  if (subject.kind == Kind::rescale && !subject.contract.result_one) methods += ".result_one(N)";
  return methods;
}

}  // namespace

std::vector<Unit> customary_turns(double estimate, double tolerance) {
  static const std::array<std::pair<Unit, int>, 7> series = {
      {{{4}, 2}, {{1, true}, 2}, {{360}, 2}, {{3600}, 10}, {{100}, 10}, {{10, true}, 10}, {{400}, 16}}};
  return multiples_near(estimate, tolerance, series);
}

std::vector<Unit> customary_ones(double estimate, double tolerance) {
  static const std::array<std::pair<Unit, int>, 2> series = {{{{1}, 2}, {{10}, 10}}};
  std::vector<Unit> found = multiples_near(estimate, tolerance, series);
  for (int bits = 3; bits <= 64; ++bits) {
    const Unit all_ones{~std::uint64_t{0} >> (64 - bits)};
    if (magnitude(all_ones.value() / estimate - 1) <= tolerance) found.push_back(all_ones);
  }
  return found;
}

void read_result_turn(Reading& reading, double estimate, double tolerance) {
  std::vector<Unit> turns = customary_turns(estimate, tolerance);
  std::ranges::sort(turns, {}, [&](const Unit& turn) { return magnitude(turn.value() - estimate); });
  reading.is_customary = reading.is_customary && !turns.empty();
  set_turn(reading.units, turns.empty() ? whole_unit(estimate) : turns[0]);
  if (turns.size() > 1) set_turn(reading.rivals, turns[1]);
}

void infer_units(Subject& subject, const Probe& probe) {
  const bool is_declared = has_units(subject);
  const double declared_error = is_declared ? typical_error(subject, probe) : 0;
  if (is_declared && declared_error <= plainly_right) return;

  const std::string_view kind = traits_of(subject.kind).name;
  if (const std::optional<Reading> reading = read(subject, probe)) {
    if (!reading->objection.empty()) {
      subject.unit_problem =
          fmt::format("{}: {}", reading->objection, witness(subject, probe, reading->scale_witness));
    } else if (contradicts(subject.declared, *reading)) {
      subject.unit_problem =
          fmt::format("the declared units do not fit, but {} does: {}", methods_of(reading->units),
                      witness(subject, probe, reading->scale_witness));
    } else {
      adopt(subject, probe, *reading);
    }
    return;
  }
  const Probe swapped = [&](const Case& arguments) { return probe({arguments[1], arguments[0]}); };
  const bool may_be_swapped = subject.arity() == 2 && (!is_declared || declared_error > plainly_wrong);
  if (may_be_swapped &&
      (read(subject, swapped) || (is_declared && typical_error(subject, swapped) <= plainly_right))) {
    subject.unit_problem =
        fmt::format("the arguments are swapped: the kind {} takes {}. Reorder them in a lambda", kind,
                    subject.kind == Kind::atan2 ? "(y, x)" : "them the other way round");
  } else if (!is_declared) {
    subject.unit_problem = fmt::format(
        "no units make its results those of the kind {}. Check the kind, and that any tables are filled in "
        "target.set_up(). If the domain is too narrow to infer from, add {}",
        kind, missing_methods(subject));
  } else if (declared_error > 2 * plainly_wrong && traits_of(subject.kind).approximate != nullptr &&
             !subject.declared.max_error) {
    subject.unit_problem = fmt::format(
        "most results are far from those of the kind {}, under the declared units or any others", kind);
  }
}

}  // namespace samebits
