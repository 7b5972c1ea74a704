// Chooses each operation's cases, and writes them one a line.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "properties/vectors/operation.hpp"

namespace samebits::vectors {
namespace {

constexpr int cases_for_each_fault = 16;
constexpr int most_draws = 4000;

/// A drawn case is kept if it exposes a fault that has too few. Its tags are all the faults that it exposes.
std::vector<std::string> case_lines(const Operation& operation) {
  std::vector<std::string> lines;
  std::vector<int> counts(operation.faults.size());
  std::set<Values> seen;
  Draw draw;
  for (int i = 0; i < most_draws && std::ranges::min(counts) < cases_for_each_fault; ++i) {
    const Values inputs = operation.draw(draw);
    if (!seen.insert(inputs).second) continue;
    const Values outputs = operation.answer(inputs);
    std::vector<std::size_t> exposed;
    for (std::size_t fault = 0; fault < counts.size(); ++fault) {
      if (operation.faults[fault].answer(inputs) != outputs) exposed.push_back(fault);
    }
    if (std::ranges::none_of(exposed,
                             [&](std::size_t fault) { return counts[fault] < cases_for_each_fault; }))
      continue;
    std::vector<std::string> tags;
    for (const std::size_t fault : exposed) {
      tags.push_back(operation.faults[fault].name);
      ++counts[fault];
    }
    lines.push_back(fmt::format(R"(   {{"in": [{}], "out": [{}], "exposes": ["{}"]}})",
                                fmt::join(inputs, ", "), fmt::join(outputs, ", "),
                                fmt::join(tags, R"(", ")")));
  }
  return lines;
}

std::string list_of(const std::string& names) {
  std::string list;
  for (const char letter : names) list += letter == ' ' ? R"(", ")" : std::string(1, letter);
  return names.empty() ? "[]" : fmt::format(R"(["{}"])", list);
}

}  // namespace

std::string vectors_text(const std::string& core, std::span<const Operation> operations) {
  std::vector<std::string> parts;
  for (const Operation& operation : operations) {
    std::vector<std::string> faults(operation.faults.size());
    std::ranges::transform(operation.faults, faults.begin(), [](const Fault& fault) {
      return fmt::format(R"(   "{}": "{}")", fault.name, fault.text);
    });
    parts.push_back(
        fmt::format(" {{\"name\": \"{}\",\n  \"inputs\": {},\n  \"outputs\": {},\n  \"faults\": {{\n{}}},\n  "
                    "\"cases\": [\n{}]}}",
                    operation.name, list_of(operation.inputs), list_of(operation.outputs),
                    fmt::join(faults, ",\n"), fmt::join(case_lines(operation), ",\n")));
  }
  return fmt::format("{{\"format\": 1, \"core\": \"{}\", \"operations\": [\n{}]}}\n", core,
                     fmt::join(parts, ",\n"));
}

}  // namespace samebits::vectors
