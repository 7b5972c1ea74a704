#include "properties/simulation/simulation_subject.hpp"

#include <set>

#include <samebits/probe/split_mix.hpp>

#include "properties/model/validate.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {
namespace {

/// `measure` turns the state after the push into the function's result.
Function steering_function(const Simulation& simulation, const std::string& suffix,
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

}  // namespace

Subject describe(const std::string& target, const Simulation& simulation) {
  Subject subject;
  subject.target = target;
  subject.name = simulation.name;
  subject.kind = Kind::simulation;
  subject.declared = simulation.contract;
  for (const Simulation::Input& input : simulation.inputs) {
    if (input.domain)
      subject.declared.domain.push_back({subject.arity(), input.domain->low, input.domain->high});
    subject.arguments.push_back(input.type);
    subject.input_names.push_back(input.name);
  }
  subject.contract = subject.declared;
  subject.domain = subject.callable_domain = declared_domain(subject);

  std::vector<std::string>& laws = subject.simulation_laws;
  for (const std::span<const RunLaw> family : {replay_laws(), hash_laws()}) {
    for (const RunLaw& law : family) {
      if (law.applies(simulation)) laws.emplace_back(law.name);
    }
  }
  laws.emplace_back(inputs_matter_law);
  if (simulation.is_at_rest) laws.emplace_back("rest");
  subject.run_law_count = laws.size();
  if (simulation.mirror_input) laws.emplace_back("mirror");
  if (simulation.steering) laws.emplace_back("sub-step");
  for (const Simulation::Invariant& invariant : simulation.invariants) laws.push_back(invariant.name);

  const auto require = [&](bool condition, const char* cause) {
    if (!condition) throw CannotRun(subject.path() + ": " + cause);
  };
  require(!simulation.inputs.empty(), "a simulation needs at least one .input()");
  require(simulation.fields != nullptr, "a simulation needs .state()");
  require(simulation.contract.samples.value_or(1) >= 1, ".samples() must be at least 1");
  require(std::set(laws.begin(), laws.end()).size() == laws.size(), "two of its laws have the same name");
  require(!simulation.steering || steering_field(simulation) < subject.arity(),
          ".steering() names no input field");
  return subject;
}

std::list<Function> steering_functions(const Simulation& simulation) {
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

Contract contract_of(const Steering& steering) {
  Contract contract;
  contract.turn = steering.turn;
  contract.steps = steering.steps;
  contract.index_rounding = steering.index_rounding;
  contract.folded = steering.folded;
  return contract;
}

std::size_t steering_field(const Simulation& simulation) {
  return std::ranges::find(simulation.inputs, simulation.steering->input, &Simulation::Input::name) -
         simulation.inputs.begin();
}

}  // namespace samebits
