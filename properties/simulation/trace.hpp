// The states of a run, tick by tick, for comparing one run with another.
#pragma once

#include <samebits/declaration/simulation.hpp>

#include "properties/simulation/script.hpp"
#include "properties/workers/guard.hpp"

namespace samebits {

/// Each tick's input.
using Inputs = std::vector<const Raw*>;

inline Inputs inputs_of(const Script& script) {
  Inputs inputs;
  for (const Hold& hold : script.holds) inputs.insert(inputs.end(), hold.ticks, hold.input.data());
  return inputs;
}

/// One tick of many in a guarded call. Each tick has the whole time limit to itself.
inline void step(const Simulation& simulation, std::any& state, const Raw* input) {
  guard::restart_clock();
  simulation.step(state, input);
}

inline std::any state_after(const Simulation& simulation, const Script& script) {
  std::any state = simulation.starts[script.start]();
  for (const Raw* input : inputs_of(script)) step(simulation, state, input);
  return state;
}

/// A state's fields, then its own hash, or 0.
inline void observe_into(Fields& fields, const Simulation& simulation, const std::any& state,
                         bool with_hash = true) {
  fields.values.clear();
  simulation.fields(state, fields);
  fields.values.push_back(with_hash && simulation.hash ? static_cast<Raw>(simulation.hash(state)) : 0);
}

inline std::vector<Raw> observe(const Simulation& simulation, const std::any& state, bool with_hash = true) {
  Fields fields;
  fields.values.reserve(16);
  observe_into(fields, simulation, state, with_hash);
  return std::move(fields.values);
}

inline Fields details_of(const Simulation& simulation, const std::any& state) {
  Fields fields;
  fields.wants_details = true;
  simulation.fields(state, fields);
  return fields;
}

/// Names the first field in which `state` differs from what was observed of another. Empty if none does.
std::string difference(const Simulation& simulation, const std::any& state, const std::vector<Raw>& wanted,
                       bool with_hash = true);

/// What a law about whole runs found. Empty if the run did not reach its condition; "" if the law held.
using RunOutcome = std::optional<std::string>;

}  // namespace samebits
