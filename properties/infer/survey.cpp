#include "properties/infer/survey.hpp"

#include "properties/inputs/generator.hpp"
#include "properties/laws/own_error.hpp"
#include "properties/laws/rounding_miss.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// Where every result is correctly rounded, a declared rule is a far tighter check than a bound.
void suggest_exact_rounding(Subject& subject, const Probe& probe, const Oracle& oracle,
                            std::span<const Sample> samples) {
  if (subject.declared.rounding || subject.contract.steps || samples.size() < 256) return;
  for (const Rounding rule : {half_away, floor, toward_zero, ceiling}) {
    const auto misses = [&](const Sample& call) {
      return rounding_miss(subject, oracle, rule, call.arguments, call.result) > 0;
    };
    if (std::ranges::any_of(samples, misses)) continue;
    const Rounding rival = rule == half_away ? floor : half_away;
    const auto shown = std::ranges::find_if(samples, [&](const Sample& call) {
      return rounding_miss(subject, oracle, rival, call.arguments, call.result) > 0;
    });
    if (shown == samples.end()) return;
    subject.contract.rounding = rule;
    subject.inferences.push_back(
        {methods_of(only(&Contract::rounding, rule)), witness(subject, probe, shown->arguments)});
    return;
  }
}

}  // namespace

std::vector<Sample> sample(const Probe& probe, std::span<const Case> cases) {
  std::vector<Sample> samples;
  for (const Case& arguments : cases) {
    if (const auto result = probe(arguments)) samples.push_back({arguments, *result});
  }
  return samples;
}

std::vector<Sample> sample_band(const Subject& subject, const Probe& probe, int band, int count) {
  Entropy entropy(std::uint64_t{0x5eed} + band);
  const Range magnitudes = Bands(subject).magnitudes_of(band);
  const bool is_log_uniform = band == 0 && traits_of(subject.kind).is_scale_free;
  std::vector<Case> cases;
  for (int i = 0; i < count; ++i) {
    const std::size_t longer = entropy.pick(subject.arity());
    const Range positive = magnitudes.within(subject.domain[longer]);
    const Range negative = Range{-magnitudes.high, -magnitudes.low}.within(subject.domain[longer]);
    const Range side =
        positive.empty() || (negative.size() > 1 && entropy.pick(2) == 0) ? negative : positive;
    if (side.empty()) continue;
    Case arguments{};
    arguments[longer] = side.clamp(side.wrap(entropy.take(8)) >> (is_log_uniform ? entropy.pick(8) : 0));
    if (subject.arity() == 2) {
      const Wide reach = magnitude(arguments[longer]);
      const Range shorter = Range{-reach, reach}.within(subject.domain[1 - longer]);
      if (shorter.empty()) continue;
      arguments[1 - longer] = shorter.wrap(entropy.take(8));
    }
    cases.push_back(arguments);
  }
  return sample(probe, cases);
}

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

std::string witness(const Subject& subject, const Probe& probe, const Case& arguments) {
  const std::optional<Wide> result = probe(arguments);
  return result ? call_text(subject, arguments, *result) : "the shape of the whole curve";
}

void measure_own_error(Subject& subject, const Probe& probe) {
  constexpr double unknown = 1e30;  // Leaves only the gross limit.
  const Oracle oracle(subject);
  const KindTraits& kind = traits_of(subject.kind);
  const bool is_frugal = oracle.is_slow() || subject.declared.samples;
  std::vector<Sample> all;
  for (int band = 0; band < Bands(subject).count(); ++band) {
    std::vector<double> errors;
    for (const Sample& call :
         sample_band(subject, probe, band, (band == 0 ? 2048 : 256) / (is_frugal ? 4 : 1))) {
      const double error = oracle.error(call.arguments, call.result);
      if (is_nan(error)) continue;
      errors.push_back(weighted_error(kind, oracle.real_point(call.arguments, call.result, error), error));
      all.push_back(call);
    }
    subject.habits.own_error.push_back(errors.size() < 8 ? unknown : percentile(errors, 0.9));
  }
  if (subject.kind == Kind::atan2) {
    const double turn = result_unit(subject).value();
    const auto count_beyond = [&](double low, double high) {
      return std::ranges::count_if(all, [&](const Sample& call) {
        return low < to_double(call.result) && to_double(call.result) < high;
      });
    };
    subject.habits.negative_angles =
        subject.result.is_signed && count_beyond(-turn, -turn / 16) >= count_beyond(turn * 9 / 16, turn);
  }
  std::ranges::move(sample(probe, Generator(subject).singular_cases()), std::back_inserter(all));
  suggest_exact_rounding(subject, probe, oracle, all);
}

Subject survey(const Entry& entry, Log& log) {
  Subject subject = entry.subject;
  if (entry.function == nullptr) return subject;
  Caller caller(entry, log);
  const Probe probe = [&](const Case& arguments) -> std::optional<Wide> {
    for (std::size_t i = 0; i < subject.arity(); ++i) {
      if (!subject.callable_domain[i].contains(arguments[i])) return std::nullopt;
    }
    return caller(arguments);
  };
  const KindTraits& kind = traits_of(subject.kind);
  if (kind.has_oracle()) infer_units(subject, probe);
  if (subject.unit_problem.empty()) {
    if (kind.has_term("steps")) infer_steps(subject, probe);
    if (kind.quotient != nullptr) infer_arithmetic_rules(subject, probe);
    if (kind.approximate != nullptr) measure_own_error(subject, probe);
  }
  subject.habits.hangs = log.tallies.contains(incident_laws[1]);
  return subject;
}

}  // namespace samebits
