#include "properties/simulation/run.hpp"

#include <fmt/format.h>

#include <samebits/probe/split_mix.hpp>

#include "properties/model/names.hpp"
#include "properties/simulation/simulation_subject.hpp"

namespace samebits {

SimulationRun::SimulationRun(const Entry& entry, std::span<const Law> laws, std::size_t start, Log& log)
    : entry_(entry), subject_(entry.subject), simulation_(*entry.simulation), log_(log), played_{start, {}} {
  for (const Law& law : laws) watched_.emplace_back(law.name);
  if (simulation_.steering)
    grid_.emplace(Unit{simulation_.steering->turn}, contract_of(*simulation_.steering));
  ++log_.calls;
  guarded([&] {
    for (std::any* state : {&state_, &mirrored_, &nudged_}) *state = simulation_.starts[start]();
    if (simulation_.mirror_state) simulation_.mirror_state(mirrored_);
    show_to_onlooker();
  });
}

template <class Action>
void SimulationRun::guarded(Action action, std::string_view law) {
  if (has_ended_) return;
  auto incident = guard::wants_single_calls() ? guard::announce(encode_script(played_)) : std::nullopt;
  if (!incident) incident = guard::run(action);
  if (!incident) return;
  if (!law.empty())
    incident->text = fmt::format("in the further ticks of the law {}, {}", law, incident->text);
  log_.record(subject_, *incident, encode_script(played_));
  if (incident->type == Incident::Type::hang) guard::lose_patience();
  has_ended_ = incident->type != Incident::Type::sanitizer;
  log_.unchecked += has_ended_ ? 1 : 0;
}

void SimulationRun::play(const Hold& hold) {
  played_.holds.push_back({0, hold.input});
  while (!has_ended_ && played_.holds.back().ticks < hold.ticks) {
    ++played_.holds.back().ticks;
    ++ticks_;
    guarded([&] { tick(hold.input); });
  }
}

void SimulationRun::finish() {
  for (const std::span<const RunLaw> family : {replay_laws(), hash_laws()}) {
    for (const RunLaw& law : family) {
      if (watches(law.name) && law.applies(simulation_))
        guarded([&] { count(law.name, law.check(entry_, played_)); }, law.name);
    }
  }
  if (watches("rest") && simulation_.is_at_rest) guarded([&] { count("rest", check_rest()); }, "rest");
}

void SimulationRun::tick(const std::vector<Raw>& input) {
  const auto at_this_tick = [&](RunOutcome outcome) {
    if (outcome && !outcome->empty()) outcome = fmt::format("after tick {} {}", ticks_, *outcome);
    return outcome;
  };
  const std::any before = simulation_.invariants.empty() ? std::any() : state_;
  simulation_.step(state_, input.data());
  for (const Simulation::Invariant& invariant : simulation_.invariants) {
    if (!watches(invariant.name)) continue;
    const Outcome outcome = invariant.check(before, input.data(), state_);
    if (outcome.reached) count(invariant.name, at_this_tick(outcome.holds ? "" : "it does not hold"));
  }
  if (watches("mirror") && simulation_.mirror_input) count("mirror", at_this_tick(check_mirror(input)));
  if (watches("sub-step") && simulation_.steering) count("sub-step", at_this_tick(check_sub_step(input)));
  show_to_onlooker();
}

void SimulationRun::show_to_onlooker() const {
  if (entry_.onlooker == nullptr) return;
  entry_.onlooker->see(0, ticks_, state_);
  if (watches("sub-step") && simulation_.steering) entry_.onlooker->see(1, ticks_, nudged_);
  if (!watches("mirror") || !simulation_.mirror_state) return;
  std::any image = mirrored_;
  simulation_.mirror_state(image);
  entry_.onlooker->see(1, ticks_, image);
}

RunOutcome SimulationRun::check_mirror(std::vector<Raw> input) {
  simulation_.mirror_input(input.data());
  simulation_.step(mirrored_, input.data());
  std::any image = state_;
  simulation_.mirror_state(image);
  const std::vector<Raw> wanted = observe(simulation_, image, false);
  if (const std::string fault = difference(simulation_, mirrored_, wanted, false); !fault.empty())
    return "of the mirrored run, " + fault;
  // A state that is its own mirror image shows nothing.
  return wanted == observe(simulation_, state_, false) ? std::nullopt : RunOutcome("");
}

RunOutcome SimulationRun::check_sub_step(std::vector<Raw> input) {
  const bool is_pushing = simulation_.is_pushing(input.data());
  const std::size_t field = steering_field(simulation_);
  const Wide angle = value_of(input[field], subject_.arguments[field]);
  const Range step = grid_->inputs_of(grid_->step_of(angle)).within(subject_.domain[field]);
  const std::array<Wide, 3> choices = {step.low, step.high, step.wrap(probe::mix(ticks_))};
  const Wide moved = choices[ticks_ % choices.size()];
  input[field] = static_cast<Raw>(moved);
  simulation_.step(nudged_, input.data());
  if (const std::string fault = difference(simulation_, nudged_, observe(simulation_, state_));
      !fault.empty()) {
    return fmt::format("with {} moved within its step, to {}, {}", simulation_.steering->input, moved, fault);
  }
  return is_pushing && moved != angle ? RunOutcome("") : std::nullopt;
}

RunOutcome SimulationRun::check_rest() const {
  const std::vector<Raw> idle = idle_input(simulation_);
  std::any state = state_;
  int ticks = 0;
  for (; ticks < simulation_.rest_within_ticks && !simulation_.is_at_rest(state); ++ticks)
    step(simulation_, state, idle.data());
  if (!simulation_.is_at_rest(state)) return fmt::format("it is still moving {} idle ticks later", ticks);
  for (int more = 0; more < 8; ++more) {
    step(simulation_, state, idle.data());
    if (!simulation_.is_at_rest(state)) return "it comes to rest, and then moves again with no input";
  }
  return ticks == 0 ? std::nullopt : RunOutcome("");
}

void SimulationRun::count(const std::string& law, const RunOutcome& outcome) {
  if (!outcome) return;
  Tally& tally = log_.tallies[law];
  ++tally.cases;
  if (outcome->empty() || entry_.onlooker != nullptr) return;
  std::erase(watched_, law);
  tally.add_violation(subject_, {.arguments = encode_script(played_), .size = 1, .note = *outcome});
}

std::string difference(const Simulation& simulation, const std::any& state, const std::vector<Raw>& wanted,
                       bool with_hash) {
  const std::vector<Raw> seen = observe(simulation, state, with_hash);
  if (seen == wanted) return {};
  if (seen.size() != wanted.size())
    return fmt::format("there are {} fields, not {}", seen.size() - 1, wanted.size() - 1);
  const Fields fields = details_of(simulation, state);
  const auto i = static_cast<std::size_t>(std::ranges::mismatch(seen, wanted).in1 - seen.begin());
  if (i >= fields.names.size()) return "the hash differs, though no field does";
  const auto text = [&](Raw raw) { return value_text(value_of(raw, fields.types[i]), fields.types[i]); };
  return fmt::format("{} is {}, not {}", fields.names[i], text(seen[i]), text(wanted[i]));
}

std::vector<Raw> idle_input(const Simulation& simulation) {
  std::vector<Raw> input(simulation.inputs.size());
  simulation.idle_input(input.data());
  return input;
}

void check_script(const Entry& entry, std::span<const Law> laws, const Script& script, Log& log) {
  SimulationRun run(entry, laws, script.start, log);
  for (const Hold& hold : script.holds) run.play(hold);
  run.finish();
}

}  // namespace samebits
