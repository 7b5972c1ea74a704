// The functions that follow from a steering declaration. The checker and the probe digest the same ones.
#pragma once

#include <list>

#include <samebits/declaration/function.hpp>
#include <samebits/declaration/simulation.hpp>
#include <samebits/probe/split_mix.hpp>

namespace samebits {

/// Replaces a (sine, cosine) pair by one function, whose result is equal exactly when both are.
/// Results wider than 32 bits are mixed instead of packed, and collide once in 2^64.
inline void fuse_pair(Function& function) {
  const bool fits = function.callable.result.bits <= 32 && function.second.result.bits <= 32;
  const std::uint64_t spread = fits ? std::uint64_t{1} << 32 : 0x9e3779b97f4a7c15;
  function.callable.call = [sine = function.callable.call, cosine = function.second.call, spread](
                               const Raw* const* angles, Raw* results, std::size_t count) {
    std::vector<Raw> cosines(count);
    sine(angles, results, count);
    cosine(angles, cosines.data(), count);
    for (std::size_t i = 0; i < count; ++i) {
      results[i] = static_cast<Raw>(static_cast<std::uint64_t>(results[i]) * spread + cosines[i]);
    }
  };
  function.callable.result = {64, false, false};
  function.callable.chain = nullptr;
  function.callable.scan = nullptr;
  function.second = {};
}

inline Contract contract_of(const Steering& steering) {
  Contract contract;
  contract.turn = steering.turn;
  contract.steps = steering.steps;
  contract.index_rounding = steering.index_rounding;
  contract.folded = steering.folded;
  return contract;
}

/// The number of inputs if none has the name.
inline std::size_t steering_field(const Simulation& simulation) {
  std::size_t field = 0;
  while (field < simulation.inputs.size() && simulation.inputs[field].name != simulation.steering->input)
    ++field;
  return field;
}

/// `measure` turns the state after the push into the function's result.
inline Function steering_function(const Simulation& simulation, const std::string& suffix,
                                  const std::function<std::uint64_t(const std::any&)>& measure) {
  const std::size_t field = steering_field(simulation);
  Function function{simulation.name + suffix, Kind::steering, {}, {}, {}, contract_of(*simulation.steering)};
  if (const auto& domain = simulation.inputs[field].domain) function.contract.domain = {*domain};
  function.callable.arguments = {simulation.inputs[field].type};
  function.callable.result = {64, false, false};
  // A run is far slower than a sine, so only a 16-bit angle or the like is swept by default.
  function.contract.samples = simulation.contract.samples.value_or(1 << 17);
  function.callable.call = [&simulation, field, measure](const Raw* const* angles, Raw* results,
                                                         std::size_t count) {
    std::vector<Raw> input(simulation.inputs.size());
    simulation.full_push(input.data());
    for (std::size_t i = 0; i < count; ++i) {
      input[field] = angles[0][i];
      std::any state = simulation.starts.front()();
      for (int tick = 0; tick < simulation.steering->ticks; ++tick) simulation.step(state, input.data());
      results[i] = static_cast<Raw>(measure(state));
    }
  };
  return function;
}

/// "NAME.state" and "NAME.hash", if the simulation declares its steering.
inline std::list<Function> steering_functions(const Simulation& simulation) {
  std::list<Function> functions;
  if (!simulation.steering) return functions;
  functions.push_back(steering_function(simulation, ".state", [&simulation](const std::any& state) {
    Fields fields;
    simulation.fields(state, fields);
    std::uint64_t digest = 0;
    for (const Raw value : fields.values) digest = probe::absorb(digest, value);
    return digest;
  }));
  if (simulation.hash) functions.push_back(steering_function(simulation, ".hash", simulation.hash));
  return functions;
}

}  // namespace samebits
