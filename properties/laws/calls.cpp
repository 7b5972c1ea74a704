// Laws that need no oracle: a call returns, depends on its arguments alone, and gives what it should.
#include <fmt/format.h>

#include "properties/laws/law.hpp"

namespace samebits {
namespace {

bool always(const Subject&) { return true; }

void check_agreement(Block& block, Tally& tally) {
  const Pairs pairs =
      block.paired([&](std::size_t i) { return block.calls().at(i); }, &block.rig.function.second);
  block.judge_each(tally, pairs, [&](std::size_t i) -> std::optional<double> {
    return to_double(magnitude(pairs.calls.result(i) -
                               value_of(pairs.partners.results[i], block.rig.function.second.result)));
  });
}

void check_own_law(Block& block, Tally& tally) {
  block.judge_each(tally, {block.calls()}, [&](std::size_t i) -> std::optional<double> {
    const Raw outcome = block.calls().results[i];
    if (outcome == raw_not_reached) return std::nullopt;
    return outcome == raw_violated ? 1 : 0;
  });
}

}  // namespace

std::vector<Law> call_laws() {
  return {
      {.name = incident_laws[0], .scope = Scope::incidents, .applies = always},
      {.name = incident_laws[1], .scope = Scope::incidents, .applies = always},
      {.name = incident_laws[2], .scope = Scope::incidents, .applies = always},
      {.name = "call-order",
       .scope = Scope::experiment,
       .applies =
           [](const Subject& subject) {
             return subject.kind != Kind::law && subject.kind != Kind::simulation;
           },
       .fewest_cases = 1},
      {.name = "units",
       .scope = Scope::experiment,
       .applies = [](const Subject& subject) { return !subject.unit_problem.empty(); }},
      {.name = "agreement",
       .applies = [](const Subject& subject) { return subject.kind == Kind::agree; },
       .check = check_agreement,
       .explain =
           [](const Subject&, const Example& example) {
             return fmt::format("but the reference gives {}", example.partner_got);
           }},
      {.name = "holds",
       .applies = [](const Subject& subject) { return subject.kind == Kind::law; },
       .check = check_own_law},
  };
}

}  // namespace samebits
