#include "properties/simulation/simulation_subject.hpp"

#include <set>

#include "properties/model/validate.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {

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
  for (const char* taken :
       {"units", "digest", "call-order", "max-error", "no-crash", "no-hang", "sanitizer"}) {
    if (std::ranges::count(laws, taken) != 0)
      throw CannotRun(subject.path() + ": a built-in law is named " + taken +
                      "; give the invariant another name");
  }
  require(!simulation.inputs.empty(), "a simulation needs at least one .input()");
  require(simulation.fields != nullptr, "a simulation needs .state()");
  require(simulation.contract.samples.value_or(1) >= 1, ".samples() must be at least 1");
  require(std::set(laws.begin(), laws.end()).size() == laws.size(), "two of its laws have the same name");
  require(!simulation.steering || steering_field(simulation) < subject.arity(),
          ".steering() names no input field");
  return subject;
}

}  // namespace samebits
