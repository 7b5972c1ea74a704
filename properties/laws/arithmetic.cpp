// Laws of exact arithmetic: the rounding rule, the sign bias that follows from it, and overflow.
#include <fmt/format.h>

#include "properties/laws/law.hpp"
#include "properties/laws/overflow_value.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

bool is_rational(const Subject& subject) { return traits_of(subject.kind).quotient != nullptr; }
Rounding rule_of(const Subject& subject) { return subject.contract.rounding.value_or(floor); }

bool has_ties(const Subject& subject) { return traits_of(subject.kind).has_ties(subject, ones_of(subject)); }

Quotient exact_of(const Subject& subject, const Example& example) {
  return traits_of(subject.kind).quotient(example.as_case(), ones_of(subject));
}

std::string exact_text(const Quotient& exact) {
  if (exact.floor < 0) return fmt::format("-{}", exact_text(exact.negated()));
  if (exact.floor >> 100 != 0) return "over 2^100";
  if (exact.remainder == 0) return fmt::format("{}", exact.floor);
  // Cut, not rounded, so that a near tie never looks like a tie.
  std::string digits = fmt::format("{:09}", exact.remainder * 1'000'000'000 / exact.divisor);
  if (exact.remainder * 1'000'000'000 % exact.divisor != 0)
    return fmt::format("{}.{}...", exact.floor, digits);
  return fmt::format("{}.{}", exact.floor, digits.erase(digits.find_last_not_of('0') + 1));
}

/// Code may test for overflow before it rounds, and may keep its range symmetric.
bool may_count_as_overflow(const Subject& subject, const Quotient& exact, Wide result) {
  const Range range{subject.habits.saturated_low, range_of(subject.result).high};
  const bool is_past_limit = exact.floor < range.low || exact.rounded(ceiling) > range.high;
  return is_past_limit && subject.contract.overflow &&
         result == overflow_value(subject, *subject.contract.overflow, exact.floor);
}

void check_rounding(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Calls& calls = block.calls();
  const Range representable = range_of(subject.result);
  block.judge_each(
      tally, {calls},
      [&, exact = block.quotients(), rule = rule_of(subject)](std::size_t i) -> std::optional<double> {
        const Wide wanted = exact[i].rounded(rule);
        if (!exact[i].exists() || !representable.contains(wanted)) return std::nullopt;
        tally.hits += exact[i].is_tie() ? 1 : 0;
        if (calls.result(i) == wanted || may_count_as_overflow(subject, exact[i], calls.result(i))) return 0;
        return to_double(magnitude(calls.result(i) - wanted));
      });
  sketch_rounding(block, tally.sketch, tally.violations != 0);
}

std::string explain_rounding(const Subject& subject, const Example& example) {
  const Quotient exact = exact_of(subject, example);
  std::string text =
      fmt::format("wanted {}: the exact result is {}", exact.rounded(rule_of(subject)), exact_text(exact));
  if (exact.remainder == 0) return text;
  return fmt::format("{}, and {} {}", text,
                     subject.declared.rounding ? "the declared rule is" : "the rule that fits best is",
                     name_of(rule_of(subject)));
}

/// Compares each negative result with the one for the arguments' magnitudes.
void check_sign_bias(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Pairs pairs = block.paired([&, exact = block.quotients()](std::size_t i) -> std::optional<Case> {
    if (!exact[i].exists() || exact[i].floor >= 0 || -exact[i].floor > range_of(subject.result).high)
      return std::nullopt;
    const Case arguments = block.calls().at(i);
    return Case{magnitude(arguments[0]), magnitude(arguments[1])};
  });
  block.judge_each(tally, pairs, [&, rule = rule_of(subject)](std::size_t i) -> std::optional<double> {
    const Quotient exact = block.rig.kind.quotient(pairs.calls.at(i), block.rig.ones);
    tally.hits += exact.is_tie() ? 1 : 0;
    const Wide wanted_bias = exact.rounded(rule) + exact.negated().rounded(rule);
    return to_double(magnitude(pairs.calls.result(i) + pairs.partners.result(i) - wanted_bias));
  });
}

std::string explain_sign_bias(const Subject& subject, const Example& example) {
  const Quotient exact = exact_of(subject, example);
  const Rounding rule = rule_of(subject);
  return fmt::format("and {} = {}; under {} the two add up to {}", call_text(subject, example.partner),
                     example.partner_got, name_of(rule), exact.rounded(rule) + exact.negated().rounded(rule));
}

void check_overflow(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Calls& calls = block.calls();
  const Range representable = range_of(subject.result);
  // An approximation may be on the other side of the limit, or wrap to a slightly different value.
  const Wide slack = subject.declared.rounding ? 0 : round_up(subject.declared.max_error.value_or(0));
  block.judge_each(
      tally, {calls},
      [&, exact = block.quotients(), rule = rule_of(subject)](std::size_t i) -> std::optional<double> {
        const Wide rounded = exact[i].rounded(rule);
        if (!exact[i].exists() ||
            Range{representable.low - slack, representable.high + slack}.contains(rounded))
          return std::nullopt;
        if (!subject.contract.overflow) return 1;
        const Wide gap = calls.result(i) - overflow_value(subject, *subject.contract.overflow, rounded);
        if (subject.contract.overflow != wrap) return to_double(magnitude(gap));
        return to_double(magnitude(range_of({subject.result.bits, true}).wrap(gap)) - slack);
      });
}

std::string explain_overflow(const Subject& subject, const Example& example) {
  const Quotient exact = exact_of(subject, example);
  if (!subject.contract.overflow)
    return fmt::format("for {}; results that do not fit follow no one rule", exact_text(exact));
  return fmt::format("wanted {}: the exact result is {}, and the rule is {}",
                     overflow_value(subject, *subject.contract.overflow, exact.rounded(rule_of(subject))),
                     exact_text(exact), name_of(*subject.contract.overflow));
}

bool has_sign_bias_law(const Subject& subject) {
  const bool rounds =
      subject.kind == Kind::multiply || subject.kind == Kind::divide || subject.kind == Kind::rescale;
  const auto has_both_signs = [](const Range& range) { return range.low < 0 && range.high > 0; };
  return rounds && subject.declared.rounding && subject.result.is_signed &&
         has_both_signs(subject.domain.front());
}

}  // namespace

std::vector<Law> arithmetic_laws() {
  return {
      {.name = "rounding",
       .applies = is_rational,
       .check = check_rounding,
       .fails = [](const Subject& subject, const Example&,
                   double) { return subject.declared.rounding || !subject.declared.max_error; },
       .explain = explain_rounding,
       .advise =
           [](const Subject& subject, const Example& example) {
             return std::string(subject.declared.rounding || example.size > 2
                                    ? ""
                                    : "if it is meant as an approximation, declare .max_error()");
           },
       .needs_hits =
           [](const Subject& subject) { return std::string_view(has_ties(subject) ? "ties" : ""); }},
      {.name = "sign-bias",
       .applies = has_sign_bias_law,
       .check = check_sign_bias,
       .explain = explain_sign_bias,
       .counts = "negative results",
       .needs_hits =
           [](const Subject& subject) { return std::string_view(has_ties(subject) ? "negative ties" : ""); }},
      {.name = "overflow",
       .applies =
           [](const Subject& subject) {
             return is_rational(subject) && (subject.habits.overflows || subject.declared.overflow);
           },
       .check = check_overflow,
       .fails = [](const Subject& subject, const Example&,
                   double) { return subject.contract.overflow.has_value(); },
       .explain = explain_overflow,
       .counts = "overflows",
       .fewest_cases = 1},  // Q31 has only MIN x MIN.
  };
}

}  // namespace samebits
