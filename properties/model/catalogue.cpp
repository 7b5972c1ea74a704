#include "properties/model/catalogue.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <map>
#include <set>

#include "properties/model/validate.hpp"
#include "properties/simulation/simulation_subject.hpp"

namespace samebits {
namespace {

Subject describe(const std::string& target, const Function& function) {
  Subject subject;
  subject.target = target;
  subject.name = function.name;
  subject.kind = function.kind;
  subject.arguments = function.callable.arguments;
  subject.result = function.callable.result;
  subject.declared = subject.contract = function.contract;
  validate(subject, function);
  subject.callable_domain = declared_domain(subject);
  clip_domain(subject);
  if (subject.domain.front().empty()) {
    throw CannotRun(subject.path() + ": the function does not exist anywhere in the declared domain");
  }
  return subject;
}

/// Keeps only the entries that hold a planted fault, and expects each of those to be caught.
void keep_planted(const std::string& name, const Target& target, std::vector<Entry>& entries) {
  for (const Target::PlantedFault& fault : target.planted_faults) {
    const auto entry =
        std::ranges::find(entries, fault.function, [](const Entry& any) { return any.subject.name; });
    if (entry == entries.end())
      throw CannotRun(fmt::format("{}: planted() names {}, which is not declared", name, fault.function));
    entry->subject.is_planted = true;
    entry->subject.declared.expected_failures.push_back({fault.law, "planted"});
  }
  if (!target.planted_faults.empty())
    std::erase_if(entries, [](const Entry& entry) { return !entry.subject.is_planted; });
}

}  // namespace

std::vector<Entry> load_catalogue(std::span<const Registration> registrations) {
  // By name, because the order of registration is the linker's choice.
  std::multimap<std::string_view, Registration> sorted;
  for (const Registration& registration : registrations) sorted.emplace(registration.name, registration);

  std::vector<Entry> entries;
  for (const auto& [name, registration] : sorted) {
    const auto target = std::make_shared<Target>();
    registration.declare(*target);
    std::vector<Entry> own;
    for (const Simulation& simulation : target->simulations) {
      own.push_back({describe(registration.name, simulation), target, nullptr, &simulation});
      target->functions.splice(target->functions.end(), steering_functions(simulation));
    }
    for (Function& function : target->functions) {
      Subject subject = describe(registration.name, function);
      if (function.kind == Kind::steering && function.second.call) fuse_pair(function);
      subject.result = function.callable.result;
      own.push_back({std::move(subject), target, &function, nullptr});
    }
    keep_planted(registration.name, *target, own);
    std::ranges::move(own, std::back_inserter(entries));
  }
  std::set<std::string> paths;
  for (const Entry& entry : entries) {
    if (!paths.insert(entry.subject.path()).second) {
      throw CannotRun(fmt::format("{} is declared twice; give each its own name", entry.subject.path()));
    }
  }
  return entries;
}

bool Selection::includes(const Subject& subject, const std::string& law) const {
  if (patterns.empty()) return true;
  const std::string path = subject.path();
  const std::array runs = {subject.target,           subject.name,    law, path,
                           subject.name + "/" + law, path + "/" + law};
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return std::ranges::any_of(
        runs, [&](const std::string& run) { return fnmatch(pattern.c_str(), run.c_str(), 0) == 0; });
  });
}

std::string literal_pattern(std::string_view text) {
  std::string pattern;
  for (const char letter : text) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) pattern += '\\';
    pattern += letter;
  }
  return pattern;
}

}  // namespace samebits
