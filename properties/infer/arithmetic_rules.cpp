// Works out the rounding and overflow rules of exact arithmetic.
#include "properties/infer/survey.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/laws/overflow_value.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

struct Observed {
  Sample call;
  Quotient exact;
};

/// Simplest first, so that witnesses are easy to check by hand.
std::vector<Observed> observe(const Subject& subject, const Probe& probe) {
  const Generator generator(subject);
  const std::size_t budget = std::min<std::size_t>(4096, subject.declared.samples.value_or(4096));
  std::vector<Case> cases = thinned(generator.hard_cases(), budget);
  Entropy entropy(std::uint64_t{0x5eed});
  for (std::size_t i = 0; i < budget; ++i) cases.push_back(generator.draw(entropy));
  // The largest results lie at the corners, or for a quotient beside a zero divisor.
  const Range& last = subject.domain.back();
  for (const Wide a : {subject.domain[0].low, subject.domain[0].high}) {
    for (const Wide b : {last.low, last.high, last.clamp(1), last.clamp(-1)})
      cases.push_back({a, subject.arity() == 2 ? b : 0});
  }
  sort_simplest_first(cases);
  std::vector<Observed> observed;
  for (const Sample& call : sample(probe, cases)) {
    const Quotient exact = traits_of(subject.kind).quotient(call.arguments, ones_of(subject));
    if (exact.exists()) observed.push_back({call, exact});
  }
  return observed;
}

/// Picks the rule that predicts most results, and notes it if it misses few. Earlier rules win ties.
template <class Rule, class Predict>
std::pair<Rule, bool> choose(Subject& subject, std::optional<Rule> Contract::* term, std::vector<Rule> rules,
                             std::span<const Observed> calls, Predict predict) {
  const auto misses = [&](Rule rule) {
    return std::ranges::count_if(
        calls, [&](const Observed& seen) { return predict(rule, seen) != seen.call.result; });
  };
  for (auto place = rules.begin(); place != rules.begin() + 2; ++place) {
    const auto best = std::ranges::min_element(place, rules.end(), {}, misses);
    std::rotate(place, best, best + 1);
  }
  // Two rounding rules agree on half of all results by chance. Two overflow rules almost never do.
  const bool fits = misses(rules[0]) * (std::is_same_v<Rule, Rounding> ? 10 : 2) < std::ssize(calls);
  if (!fits) return {rules[0], false};
  const auto telling = std::ranges::find_if(calls, [&](const Observed& seen) {
    return predict(rules[0], seen) == seen.call.result && predict(rules[1], seen) != seen.call.result;
  });
  const Sample& shown = (telling != calls.end() ? *telling : calls.front()).call;
  subject.inferences.push_back(
      {methods_of(only(term, rules[0])), call_text(subject, shown.arguments, shown.result),
       misses(rules[1]) == misses(rules[0]) ? methods_of(only(term, rules[1])) : ""});
  return {rules[0], true};
}

void infer_rounding(Subject& subject, std::vector<Observed> calls) {
  const Range representable = range_of(subject.result);
  std::erase_if(calls, [&](const Observed& seen) {
    return seen.exact.remainder == 0 || seen.exact.floor < representable.low ||
           seen.exact.floor >= representable.high;
  });
  // A result far from the truth says nothing about rounding, and is the law's to report.
  std::erase_if(calls,
                [](const Observed& seen) { return magnitude(seen.call.result - seen.exact.floor) > 2; });
  if (calls.empty()) return;
  // Rules that the domain cannot tell apart are one rule, not an ambiguity.
  const bool has_negatives =
      std::ranges::any_of(calls, [](const Observed& seen) { return seen.exact.floor < 0; });
  const bool has_ties = std::ranges::any_of(calls, [](const Observed& seen) { return seen.exact.is_tie(); });
  std::vector<Rounding> rules = {floor, half_away, ceiling};
  if (has_negatives) rules.push_back(toward_zero);
  if (has_ties) rules.insert(rules.end(), {half_even, half_down});
  if (has_ties && has_negatives) rules.push_back(half_up);
  subject.contract.rounding =
      choose(subject, &Contract::rounding, rules, calls, [](Rounding rule, const Observed& seen) {
        return seen.exact.rounded(rule);
      }).first;
}

Wide commonest(const std::map<Wide, int>& counts) {
  return std::ranges::max_element(counts, {}, &std::pair<const Wide, int>::second)->first;
}

void infer_overflow(Subject& subject, std::vector<Observed> calls) {
  const Range representable = range_of(subject.result);
  const Rounding rounding = subject.contract.rounding.value_or(floor);
  std::erase_if(calls,
                [&](const Observed& seen) { return representable.contains(seen.exact.rounded(rounding)); });
  subject.habits.saturated_low = subject.habits.sentinel = representable.low;
  subject.habits.overflows = !calls.empty();
  if (calls.empty()) return;

  std::map<Wide, int> results;
  for (const Observed& seen : calls) ++results[seen.call.result];
  subject.habits.sentinel = commonest(results);
  const bool is_symmetric = subject.result.is_signed &&
                            results[-representable.high] >
                                std::max<std::ptrdiff_t>(results[representable.low], std::ssize(calls) / 8);
  if (is_symmetric) subject.habits.saturated_low = -representable.high;
  if (subject.declared.overflow) return;
  const auto [rule, fits] = choose(subject, &Contract::overflow, std::vector{wrap, saturate, sentinel}, calls,
                                   [&](Overflow candidate, const Observed& seen) {
                                     return overflow_value(subject, candidate, seen.exact.rounded(rounding));
                                   });
  if (fits) subject.contract.overflow = rule;
}

}  // namespace

void infer_arithmetic_rules(Subject& subject, const Probe& probe) {
  const std::vector<Observed> calls = observe(subject, probe);
  if (!subject.declared.rounding) infer_rounding(subject, calls);
  infer_overflow(subject, calls);
}

}  // namespace samebits
