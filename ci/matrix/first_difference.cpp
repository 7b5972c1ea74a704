// Where groups of builds first part, and which of them the oracle sides with.
#include <sstream>

#include <samebits/record.hpp>

#include "ci/matrix/compare.hpp"
#include "ci/matrix/trace_path.hpp"
#include "properties/laws/overflow_value.hpp"
#include "properties/model/names.hpp"
#include "properties/oracle/oracle.hpp"

namespace samebits::matrix {
namespace {

/// What the oracle says of one input.
struct Ruling {
  std::string text;
  std::function<double(Wide result)> distance{};  ///< In LSB. Empty if it has no view.
  bool wants_exact = false;                       ///< Only a distance of 0 is right.
};

/// Only declared rules count: an inferred one is just the native build's habit.
Ruling rational_ruling(const Subject& subject, const Case& arguments) {
  const Quotient exact = traits_of(subject.kind).quotient(arguments, ones_of(subject));
  if (!exact.exists()) return {"the exact result does not exist"};
  const Contract& declared = subject.declared;
  Wide wanted = exact.rounded(declared.rounding.value_or(half_even));
  if (!range_of(subject.result).contains(wanted)) {
    if (!declared.overflow) return {"the exact result does not fit, and no .overflow() is declared"};
    wanted = overflow_value(subject, *declared.overflow, wanted);
  } else if (!declared.rounding) {
    return {exact.remainder == 0
                ? fmt::format("the exact result is {}", exact.floor)
                : fmt::format("the exact result is {} + {:.6g}", exact.floor, exact.fraction()),
            [=](Wide result) { return magnitude(to_double(result - exact.floor) - exact.fraction()); }};
  }
  return {fmt::format("the declared rules give {}", wanted),
          [=](Wide result) { return to_double(magnitude(result - wanted)); }, true};
}

Ruling ruling_on(const Subject& subject, const Case& arguments) {
  const KindTraits& kind = traits_of(subject.kind);
  if (subject.kind == Kind::law)
    return {"the law should hold", [](Wide result) { return result == raw_violated ? 1.0 : 0.0; }, true};
  if (!kind.has_oracle() || !subject.unit_problem.empty()) return {"there is no exact result to go by"};
  if (kind.quotient != nullptr) return rational_ruling(subject, arguments);
  const auto oracle = std::make_shared<Oracle>(subject);
  if (!oracle->judges(arguments)) return {"the exact result does not exist, or does not fit"};
  return {fmt::format("the exact result is {:.4f}", oracle->ideal(arguments, 0)),
          [=](Wide result) { return magnitude(oracle->exact_error(arguments, result)); }};
}

/// Marks the groups whose results are nearest to the truth. Returns the ruling in words.
std::string side_with(const Ruling& ruling, std::span<const std::optional<Wide>> results,
                      std::span<Group> groups) {
  if (!ruling.distance) return fmt::format("the oracle takes no side: {}", ruling.text);
  std::vector<double> distances;
  for (const std::optional<Wide>& result : results)
    distances.push_back(result ? ruling.distance(*result) : std::numeric_limits<double>::infinity());
  const auto [least, most] = std::ranges::minmax(distances);
  if (least == most || (ruling.wants_exact && least != 0))
    return fmt::format("the oracle takes no side: {}", ruling.text);
  Words nearest;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    groups[g].shown.is_right = distances[g] == least;
    if (groups[g].shown.is_right) nearest.push_back(groups[g].shown.builds.front());
  }
  return fmt::format("the oracle sides with the group of {}: {}", fmt::join(nearest, " and "), ruling.text);
}

std::string result_text(const Subject& subject, Wide result, ValueType type) {
  if (subject.kind != Kind::law) return exact_text(result, type);
  return result == raw_violated ? "violated" : result == raw_holds ? "holds" : "not reached";
}

/// The input at `place` in the order of the digest.
Case input_at(const Item& item, std::uint64_t place) {
  Case found{};
  probe::for_each_task_input(item.task, [&](const probe::Arguments& arguments) {
    if (place-- != 0) return;
    for (std::size_t k = 0; k < item.subject.arity(); ++k)
      found[k] = value_of(arguments[k], item.subject.arguments[k]);
  });
  return found;
}

}  // namespace

bool find_first_call(const Item& item, std::uint64_t window, std::span<Group> groups, Finding& finding) {
  const Subject& subject = item.subject;
  const auto line_of = [&](const Group& group, std::size_t call) {
    const std::vector<std::string>& lines = group.answer->details.at(window);
    return call < lines.size() ? std::string_view(lines[call]) : "";
  };
  std::size_t call = 0;
  const auto is_as_first = [&](const Group& group) {
    return line_of(group, call) == line_of(groups[0], call);
  };
  while (!line_of(groups[0], call).empty() && std::ranges::all_of(groups, is_as_first)) ++call;
  const std::uint64_t first = window * item.task.window_inputs();
  if (call >= std::min(item.task.window_inputs(), item.task.inputs - first)) return false;

  std::vector<std::optional<Wide>> results(groups.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const std::string_view line = line_of(groups[g], call);
    std::string& outcome = groups[g].shown.outcome;
    if (line.empty() && groups[g].answer->is_done()) return false;
    if (line.empty() || line == "crash" || line == "excluded") {
      outcome = line.empty() ? groups[g].answer->ending : line == "crash" ? "it crashes" : "excluded";
      continue;
    }
    const ValueType type =
        groups[g].answer->types.empty() ? subject.result : groups[g].answer->types.back().second;
    results[g] = value_of(static_cast<Raw>(number_in(line, 16)), type);
    outcome = result_text(subject, *results[g], type);
  }
  const Case arguments = input_at(item, first + call);
  finding.counterexample.assign(arguments.begin(), arguments.begin() + std::ssize(subject.arguments));
  finding.message = "first at " + call_text(subject, finding.counterexample);
  if (groups.size() > 1) finding.remark = side_with(ruling_on(subject, arguments), results, groups);
  return true;
}

bool find_first_tick(std::uint64_t window, std::span<Group> groups, Finding& finding) {
  std::vector<TraceReader> traces;
  std::vector<TraceReader> unread;
  Words names;
  for (const Group& group : groups) {
    const std::string text = fmt::format("{}\n", fmt::join(group.answer->details.at(window), "\n"));
    if (text.size() == 1) return false;
    names.push_back(group.speaker->record.name);
    for (auto* list : {&traces, &unread})
      list->emplace_back(std::make_unique<std::istringstream>(text), "of " + names.back());
  }
  const std::optional<Parting> parting = first_parting(traces);
  const std::uint64_t tick = parting ? parting->tick : traces[0].ticks;
  const bool has_stopped = !parting || parting->cause == Parting::Cause::length;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const bool is_going = traces[g].ticks > tick;
    if (!is_going && groups[g].answer->is_done()) return false;
    groups[g].shown.outcome = !has_stopped ? parting->rows[0].values[g]
                              : is_going   ? "it goes on"
                                           : groups[g].answer->ending;
  }
  finding.counterexample = {window, tick};
  finding.path = path_of_traces(unread, names, finding.law, tick);
  finding.message = fmt::format("first at tick {} of fixed run {}", tick, window);
  if (has_stopped) return true;
  finding.message += fmt::format(", in {} {}", parting->cause == Parting::Cause::input ? "input" : "field",
                                 parting->rows[0].field);
  if (parting->rows.size() > 1) finding.message += fmt::format(" and {} more", parting->rows.size() - 1);
  if (tick > 0) finding.message += "; the input was " + fields_text(traces[0].inputs);
  if (parting->rows[0].field == hash_field)
    finding.remark =
        "every named field agrees, so the hash reads something else: raw bytes, or a field not named";
  return true;
}

}  // namespace samebits::matrix
