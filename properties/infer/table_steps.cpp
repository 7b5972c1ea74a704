// Works out whether a function reads a table: how many steps, how it picks one, how entries are rounded.
#include <fmt/format.h>

#include "properties/infer/survey.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/laws/rounding_miss.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// The first input after `from` whose result differs, up to `limit`.
std::optional<Wide> next_edge(const Probe& probe, Wide from, Wide limit) {
  const std::optional<Wide> level = probe({from});
  Wide same = from;
  Wide other = from + 1;
  for (; other <= limit && probe({other}) == level; other += other - from) same = other;
  if (other > limit) return std::nullopt;
  while (other - same > 1) {
    const Wide middle = same + (other - same) / 2;
    (probe({middle}) == level ? same : other) = middle;
  }
  return other;
}

/// Step counts that fit the spacing of the edges where the curve is steep, roundest first.
std::vector<std::int64_t> likely_counts(const Subject& subject, const Probe& probe) {
  const double unit = input_unit(subject).value();
  const Wide start = subject.domain[0].clamp(subject.kind == Kind::cosine ? round_down(unit / 8) : 0);
  const Wide limit = subject.domain[0].clamp(start + round_down(unit * 0.75));
  std::vector<Wide> edges;
  for (auto edge = next_edge(probe, start, limit); edge; edge = next_edge(probe, *edge, limit)) {
    edges.push_back(*edge);
    if (edges.size() > 64 || (edges.size() > 3 && to_double(*edge - start) > unit / 6)) break;
  }
  if (edges.size() < 3) return {};
  std::vector<double> gaps;
  std::vector<double> jumps;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    gaps.push_back(to_double(edges[i] - edges[i - 1]));
    jumps.push_back(to_double(magnitude(probe({edges[i]}).value_or(0) - probe({edges[i - 1]}).value_or(0))));
  }
  // Jumps of 1 LSB are the rounding of the result, not steps of a table.
  if (percentile(jumps, 0.5) < 2) return {};
  const double span = to_double(edges.back() - edges.front());
  double steps_in_span = 0;
  for (const double gap : gaps)
    steps_in_span += to_double(std::max<Wide>(1, round_down(gap / percentile(gaps, 0.5) + 0.25)));
  const double estimate = unit * steps_in_span / span;
  if (unit / estimate < 1.99 || estimate > 1 << 24) return {};
  const Wide doubt = std::min<Wide>(round_up(1.5 * estimate / span + estimate * 0x1p-12), 1 << 12);
  std::vector<std::int64_t> counts;
  for (Wide count = std::max<Wide>(4, round_to_nearest(estimate) - doubt);
       count <= round_to_nearest(estimate) + doubt; ++count) {
    counts.push_back(static_cast<std::int64_t>(count));
  }
  std::ranges::sort(counts, {}, [](std::int64_t count) {
    return std::pair(-(count & -count) * (count % 45 == 0 ? 45 : 1), count);
  });
  counts.resize(std::min<std::size_t>(counts.size(), 4));
  return counts;
}

struct GridFit {
  Contract terms;
  int inner_misses = 0;  ///< Steps whose result changes well inside them.
  int edge_misses = 0;   ///< Steps whose result changes on their first or last input.
  double entry_error = 0;
  int steps_tried = 0;
  Wide shown = 0;  ///< An input on an edge.
};

GridFit fit_grid(const Subject& subject, const Probe& probe, const std::optional<Oracle>& oracle,
                 const Contract& terms) {
  const StepGrid grid(input_unit(subject), terms);
  const Wide turn = round_up(input_unit(subject).value());
  const Range inputs = subject.domain[0].within({-turn, turn});
  GridFit fit{terms};
  if (inputs.empty()) return fit;
  Entropy entropy(std::uint64_t{0x5eed});
  std::vector<double> errors;
  for (int i = 0; i < 128; ++i) {
    const Wide step = grid.step_of(inputs.wrap(entropy.take(8)));
    const Range members = grid.inputs_of(step);
    const std::optional<Wide> entry = probe({members.low + members.size() / 2});
    if (!entry || members.within(inputs) != members) continue;
    const auto differs = [&](Wide inset) {
      return probe({members.low + inset}) != entry || probe({members.high - inset}) != entry;
    };
    ++fit.steps_tried;
    fit.inner_misses += differs(members.size() / 6) ? 1 : 0;
    fit.edge_misses += differs(0) ? 1 : 0;
    if (const double error = oracle ? oracle->error(grid.point_of(step), *entry) : 0; !is_nan(error))
      errors.push_back(magnitude(error));
  }
  fit.entry_error = percentile(errors, 0.9);
  fit.shown = inputs.clamp(grid.inputs_of(grid.step_of(subject.kind == Kind::cosine ? turn / 4 : 0) + 1).low);
  return fit;
}

/// The index rule that best explains the results under `count` steps, if any does that agrees with `given`.
std::optional<GridFit> best_grid(const Subject& subject, const Probe& probe,
                                 const std::optional<Oracle>& oracle, std::int64_t count,
                                 const Contract& given) {
  std::vector<GridFit> fits;
  const auto consider = [&](Rounding rule, bool folded, bool centres) {
    if ((folded && (count % 4 != 0 || !traits_of(subject.kind).has_term("folded"))) ||
        (given.step_centres && !centres) || (given.folded && !folded) ||
        given.index_rounding.value_or(rule) != rule)
      return;
    Contract terms = only(&Contract::steps, count);
    terms.index_rounding = rule;
    terms.folded = folded;
    terms.step_centres = centres;
    const GridFit fit = fit_grid(subject, probe, oracle, terms);
    if (fit.steps_tried >= 16 && fit.inner_misses <= fit.steps_tried / 32) fits.push_back(fit);
  };
  for (const bool centres : {false, true}) {
    for (const Rounding rule : {floor, toward_zero, ceiling}) consider(rule, false, centres);
    consider(floor, true, centres);
  }
  for (const Rounding rule : {half_up, half_away, half_even, half_down}) consider(rule, false, false);
  for (const Rounding rule : {half_up, half_down}) consider(rule, true, false);
  if (fits.empty()) return std::nullopt;
  const double least_error = std::ranges::min(fits, {}, &GridFit::entry_error).entry_error;
  std::erase_if(fits, [&](const GridFit& fit) { return fit.entry_error > 1.25 * least_error + 0.25; });
  return std::ranges::min(fits, {}, &GridFit::edge_misses);
}

struct EntryFit {
  Rounding rule = half_away;
  std::vector<double> misses;

  std::ptrdiff_t miss_count() const {
    return std::ranges::count_if(misses, [](double miss) { return miss > 0; });
  }
};

EntryFit fit_entries(const Subject& subject, std::span<const Sample> entries) {
  const Oracle oracle(subject);
  const StepGrid grid(subject);
  std::vector<EntryFit> fits = {{half_away, {}}, {toward_zero, {}}, {floor, {}}, {ceiling, {}}};
  for (EntryFit& fit : fits) {
    for (const Sample& entry : entries) {
      fit.misses.push_back(rounding_miss(subject, oracle, fit.rule,
                                         grid.point_of(grid.step_of(entry.arguments[0])), entry.result)
                               .value_or(0));
    }
  }
  return std::ranges::min(fits, {}, &EntryFit::miss_count);
}

/// The steps hide whether a table's scale is 2^k or 2^k - 1, but its entries show it.
void settle_scale(Subject& subject, std::span<const Sample> entries, EntryFit& fit) {
  const std::uint64_t one = subject.contract.one->whole;
  const auto inference =
      std::ranges::find(subject.inferences, methods_of(only(&Contract::one, one)), &Inference::method);
  if (inference == subject.inferences.end() || inference->alternative.empty() ||
      !traits_of(subject.kind).is_sinusoid)
    return;
  Subject rival = subject;
  rival.contract.one = std::has_single_bit(one) ? one - 1 : one + 1;
  EntryFit rival_fit = fit_entries(rival, entries);
  if (2 * rival_fit.miss_count() < fit.miss_count()) {
    subject.contract.one = rival.contract.one;
    std::swap(fit, rival_fit);
    std::swap(inference->method, inference->alternative);
  }
  if (2 * fit.miss_count() < rival_fit.miss_count()) inference->alternative.clear();
}

void infer_entry_rounding(Subject& subject, const Probe& probe) {
  const std::vector<Sample> entries =
      sample(probe, thinned(Generator(subject).step_middles(2 * Wide{*subject.contract.steps}), 8192));
  if (entries.empty()) return;
  EntryFit fit = fit_entries(subject, entries);
  settle_scale(subject, entries, fit);
  subject.contract.rounding = fit.rule;
  subject.habits.own_entry_error = std::max(0.0, percentile(fit.misses, 0.9));
  const auto worst = std::ranges::max_element(fit.misses);
  Contract terms = only(&Contract::rounding, fit.rule);
  if (*worst > 0 && !subject.declared.entry_slack)
    terms.entry_slack = to_double(round_up(*worst * 1000)) / 1000;
  const Sample& shown = entries[worst - fit.misses.begin()];
  subject.inferences.push_back(
      {methods_of(terms), call_text(subject, shown.arguments, shown.result), "", true});
}

void adopt_grid(Subject& subject, const Probe& probe, const GridFit& fit, bool is_rule_usable) {
  Contract& contract = subject.contract;
  const Contract& declared = subject.declared;
  contract.steps = fit.terms.steps;
  Contract news = only(&Contract::steps, declared.steps ? std::nullopt : contract.steps);
  // A rule that is only roughly right serves the laws, but would fail if it were declared.
  const bool is_exact = fit.edge_misses == 0 || input_unit(subject).whole() == 0;
  if (is_rule_usable && (is_exact || !declared.index_rounding)) {
    contract.index_rounding = fit.terms.index_rounding;
    contract.folded = fit.terms.folded;
    contract.step_centres = fit.terms.step_centres;
  }
  if (is_exact) {
    if (!declared.index_rounding) news.index_rounding = contract.index_rounding;
    news.folded = contract.folded && !declared.folded;
    news.step_centres = contract.step_centres && !declared.step_centres;
  }
  if (const std::string methods = methods_of(news); !methods.empty()) {
    subject.inferences.push_back({methods,
                                  fmt::format("{}, {}", witness(subject, probe, {fit.shown - 1}),
                                              witness(subject, probe, {fit.shown})),
                                  "", true});
  }
}

}  // namespace

void infer_steps(Subject& subject, const Probe& probe) {
  std::optional<Oracle> oracle;
  if (subject.kind != Kind::steering) oracle.emplace(subject);
  const Contract& contract = subject.contract;
  for (const std::int64_t count :
       contract.steps ? std::vector{*contract.steps} : likely_counts(subject, probe)) {
    std::optional<GridFit> fit = best_grid(subject, probe, oracle, count, subject.declared);
    const bool is_rule_usable = fit.has_value();
    // A table that breaks its declared rule still shows its steps, and the laws then say how it breaks it.
    if (!fit && !contract.steps && subject.claims_a_table())
      fit = best_grid(subject, probe, oracle, count, {});
    if (!fit) continue;
    adopt_grid(subject, probe, *fit, is_rule_usable);
    break;
  }
  if (!contract.steps && subject.claims_a_table())
    subject.unit_problem = ".index_rounding() is declared, but its results show no table. Add .steps(N)";
  if (contract.steps && oracle && !contract.rounding) infer_entry_rounding(subject, probe);
}

}  // namespace samebits
