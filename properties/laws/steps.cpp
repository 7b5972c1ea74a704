// Laws of tables: each entry is right, nothing changes inside a step, and each step is its own.
#include <fmt/format.h>

#include "properties/inputs/generator.hpp"
#include "properties/laws/law.hpp"
#include "properties/laws/own_error.hpp"
#include "properties/laws/rounding_miss.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// Code that finds its index by a rounded reciprocal puts its edges slightly off the grid's.
constexpr double edge_margin_steps = 1.0 / 16;

bool has_exact_edges(const Subject& subject) {
  return subject.declared.index_rounding && input_unit(subject).whole() != 0;
}

bool leaves_the_grid(const Subject& subject) { return inputs_on_grid(subject) != subject.domain.front(); }

void check_step_values(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Calls& calls = block.calls();
  const StepGrid& grid = *block.rig.grid;
  const Range on_grid = inputs_on_grid(subject);
  block.judge_each(tally, {calls}, [&](std::size_t i) -> std::optional<double> {
    const Wide input = calls.input(i);
    if (!on_grid.contains(input) || (!has_exact_edges(subject) && grid.depth_of(input) <= edge_margin_steps))
      return std::nullopt;
    const GridPoint point = grid.point_of(grid.step_of(input));
    const auto miss = rounding_miss(subject, *block.rig.oracle, subject.contract.rounding.value_or(half_away),
                                    point, calls.result(i));
    if (!miss || subject.claims_a_table()) return miss;
    // Where nobody promised a table of rounded values, a steep function's entries may be rough.
    const double error = block.rig.oracle->error(point, calls.result(i));
    return weighted_error(block.rig.kind, block.rig.oracle->real_point({input}, calls.result(i), error), 1) *
           *miss;
  });
}

bool step_value_fails(const Subject& subject, const Example& example, double) {
  if (!subject.claims_a_table()) {
    return !subject.declared.max_error &&
           example.size > own_error_factor * subject.habits.own_entry_error + rounding_allowance_lsb;
  }
  // A table made in single precision is up to 2^-21 off before it is rounded.
  return subject.declared.rounding ||
         example.size > std::min(result_unit(subject).value() * 0x1p-21, 1.0 / 32);
}

std::string explain_step_value(const Subject& subject, const Example& example) {
  const StepGrid grid(subject);
  const Wide step = grid.step_of(example.arguments[0]);
  const double ideal = to_double(example.got) - Oracle(subject).exact_error(grid.point_of(step), example.got);
  return fmt::format("but step {} of {} should hold {}, rounded {}", step, grid.count(),
                     result_text(subject, ideal), name_of(subject.contract.rounding.value_or(half_away)));
}

/// The size is how deep inside its step the change lies.
void check_sub_step(Block& block, Tally& tally) {
  const StepGrid& grid = *block.rig.grid;
  const Range on_grid = inputs_on_grid(block.subject);
  const Calls& own = block.calls();
  const auto depth_of_change = [&](const Pairs& pairs, std::size_t i) {
    return std::min(grid.depth_of(pairs.calls.input(i)), grid.depth_of(pairs.partners.input(i)));
  };
  const auto share_a_step = [&](const Pairs& pairs, std::size_t i) {
    return on_grid.contains(pairs.calls.input(i)) &&
           grid.step_of(pairs.calls.input(i)) == grid.step_of(pairs.partners.input(i));
  };
  const auto compare = [&](const Pairs& pairs) {
    block.judge_each(tally, pairs, [&](std::size_t i) -> std::optional<double> {
      if (!share_a_step(pairs, i)) return std::nullopt;
      return pairs.calls.results[i] == pairs.partners.results[i] ? 0 : depth_of_change(pairs, i);
    });
  };

  const Pairs next = block.neighbours();
  if (own.is_run && on_grid.contains(own.input(0)) && on_grid.contains(own.input(own.size - 1))) {
    const auto [low, high] = own.inputs();
    tally.cases += static_cast<std::uint64_t>(
        std::max<Wide>(0, own.size - (grid.step_of(high + 1) - grid.step_of(low))));
    const std::span<double> changes = block.sizes_if_any(
        own.size,
        [before = own.results, after = next.partners.results](std::size_t i) {
          return std::int64_t{before[i] != after[i]};
        },
        own.is_flat);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (changes[i] != 0) changes[i] = share_a_step(next, i) ? depth_of_change(next, i) : 0;
    }
    return block.record(tally, next, changes);
  }
  compare(next);
  // Neighbours settle a sweep. A sample must reach across the step, or it probes below the resolution.
  if (block.rig.is_sweeping) return;
  compare(block.paired([&](std::size_t i) -> std::optional<Case> {
    const Range step = grid.inputs_of(grid.step_of(own.input(i))).within(on_grid);
    const Wide middle = step.low + step.size() / 2;
    if (middle == own.input(i)) return std::nullopt;
    return Case{middle};
  }));
}

void check_above_step(Block& block, Tally& tally) {
  Rig& rig = block.rig;
  const Range turn{0, rig.grid->count() - 1};
  if (rig.steps_by_result.empty()) {
    for (const Case& middle : Generator(block.subject).step_middles(rig.grid->count())) {
      const std::optional<Wide> result = rig.caller(middle);
      // Two owners are enough to show that a result is shared.
      if (result && rig.steps_by_result.count(static_cast<Raw>(*result)) < 2)
        rig.steps_by_result.emplace(static_cast<Raw>(*result), middle[0]);
    }
  }
  const Calls& calls = block.calls();
  const Range on_grid = inputs_on_grid(block.subject);
  const bool is_exact = has_exact_edges(block.subject);
  // One input speaks for a flat run inside one step.
  const bool is_uniform = is_exact && calls.is_flat &&
                          rig.grid->step_of(calls.inputs().low) == rig.grid->step_of(calls.inputs().high);
  const std::uint64_t earlier_violations = tally.violations;
  for (std::size_t i = 0; i < calls.size; ++i) {
    if (is_uniform && i == 1 && tally.violations == earlier_violations && !leaves_the_grid(block.subject)) {
      tally.cases += calls.size - 1;
      return;
    }
    const Wide input = calls.input(i);
    if (!on_grid.contains(input) || (!is_exact && rig.grid->depth_of(input) <= edge_margin_steps)) continue;
    ++tally.cases;
    const Wide step = turn.wrap(rig.grid->step_of(input));
    const auto [begin, end] = rig.steps_by_result.equal_range(calls.results[i]);
    const auto twin = std::find_if(
        begin, end, [&](const auto& owner) { return turn.wrap(rig.grid->step_of(owner.second)) != step; });
    if (twin != end)
      tally.add_violation(block.subject, {{input}, calls.result(i), 1, {twin->second}, calls.result(i)});
  }
}

}  // namespace

std::vector<Law> step_laws() {
  return {
      {.name = "step-values",
       .scope = Scope::step_table,
       .applies =
           [](const Subject& subject) { return subject.contract.steps && subject.kind != Kind::steering; },
       .check = check_step_values,
       .fails = step_value_fails,
       .explain = explain_step_value,
       .counts = "steps",
       .fewest_cases = 1,
       .is_partial =
           [](const Subject& subject) {
             return leaves_the_grid(subject) ||
                    to_double(subject.domain[0].size()) / StepGrid(subject).pitch() + 2 > most_listed_steps ||
                    (!has_exact_edges(subject) && StepGrid(subject).pitch() < 2);
           }},
      {.name = "sub-step",
       .applies =
           [](const Subject& subject) { return subject.claims_a_table() && StepGrid(subject).pitch() > 1; },
       .check = check_sub_step,
       .fails = [](const Subject& subject, const Example& example,
                   double) { return has_exact_edges(subject) || example.size > edge_margin_steps; },
       .explain =
           [](const Subject& subject, const Example& example) {
             return fmt::format("but {} = {}, in the same step", call_text(subject, example.partner),
                                example.partner_got);
           },
       .counts = "pairs",
       .is_partial = leaves_the_grid},
      {.name = "above-step",
       .applies = [](const Subject& subject) { return subject.kind == Kind::steering; },
       .check = check_above_step,
       .explain =
           [](const Subject& subject, const Example& example) {
             return fmt::format("and so is {}, in another step: the change does not steer",
                                call_text(subject, example.partner));
           },
       .is_partial = leaves_the_grid},
  };
}

}  // namespace samebits
