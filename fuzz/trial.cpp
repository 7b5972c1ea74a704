#include "fuzz/trial.hpp"

#include "properties/results/json.hpp"
#include "properties/results/verdict.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {

Trial in_worker(const Attempt& attempt) {
  const auto job = [&](std::size_t) {
    JobReport report;
    // The pool tries a job again after a death, to learn its input. That is known here.
    const std::optional<FuzzFinding> found = guard::wants_single_calls() ? std::nullopt : attempt();
    if (found) report.log.tallies[found->law].first = {.arguments = found->input, .note = found->message};
    return encode_report(report);
  };
  Trial trial;
  run_in_workers(1, 1, job, [&](std::size_t, const JobOutcome& outcome) {
    trial.ending = outcome.first_ending;
    if (trial.ending) return;
    for (const auto& [law, tally] : decode_report(*outcome.output).log.tallies)
      trial.finding = {law, tally.first->note, tally.first->arguments};
  });
  return trial;
}

FuzzFinding finding_of_ending(const Subject& subject, const Incident& ending, std::span<const Wide> input) {
  Incident incident = ending;
  // A sanitizer that does not recover ends the process as any other exit does.
  if (incident.text.find("runtime error:") != std::string::npos ||
      incident.text.find("AddressSanitizer") != std::string::npos) {
    incident = {Incident::Type::sanitizer,
                "tripped a sanitizer" + incident.text.substr(incident.text.find(": "))};
  }
  const Law law{.name = incident_laws[static_cast<std::size_t>(incident.type)]};
  const Example example{.arguments = {input.begin(), input.end()}, .note = incident.text};
  return {law.name, describe_violation(subject, law, example), example.arguments};
}

std::optional<FuzzFinding> try_alone(const Entry& entry, const std::vector<Law>& laws,
                                     std::span<const Wide> input) {
  const Trial trial = in_worker([&] { return FuzzCase(entry, laws).run(input); });
  return trial.ending ? finding_of_ending(entry.subject, *trial.ending, input) : trial.finding;
}

}  // namespace samebits
