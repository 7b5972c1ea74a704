#include "properties/engines/run.hpp"

#include <fmt/format.h>
#include <sys/time.h>

#include <csignal>

#include "properties/engines/plan.hpp"
#include "properties/infer/survey.hpp"
#include "properties/pictures/path_jobs.hpp"
#include "properties/results/json.hpp"
#include "properties/results/verdict.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

/// CPU time after which a set-up call has hung.
constexpr time_t set_up_limit_seconds = 60;

void set_up(const Target& target) {
  itimerval limit{.it_interval = {}, .it_value = {.tv_sec = set_up_limit_seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  target.run_set_up();
  limit = {};
  setitimer(ITIMER_PROF, &limit, nullptr);
}

void run_jobs(const std::vector<Job>& jobs, int workers, const Progress& progress) {
  double total = 0;
  double done = 0;
  for (const Job& job : jobs) total += job.weight;
  const auto work = [&](std::size_t i) {
    set_up(*jobs[i].entry->target);
    JobReport report;
    jobs[i].run(report);
    return encode_report(report);
  };
  run_in_workers(jobs.size(), workers, work, [&](std::size_t i, const JobOutcome& outcome) {
    JobReport report = outcome.output ? decode_report(*outcome.output) : JobReport{};
    if (!outcome.output) {
      report.log.unchecked = outcome.deaths.size() + 1;
      for (const Death& death : outcome.deaths)
        report.log.record(jobs[i].entry->subject, {Incident::Type::crash, death.text}, death.input);
    }
    const auto holds_an_incident = [](const auto& named) {
      return named.second.first && !named.second.first->note.empty();
    };
    if (outcome.first_ending && std::ranges::none_of(report.log.tallies, holds_an_incident)) {
      report.log.record(jobs[i].entry->subject,
                        {outcome.first_ending->type,
                         outcome.first_ending->text + ", but not when its calls were made one at a time"},
                        {});
    }
    jobs[i].file(report);
    done += jobs[i].weight;
    if (progress) progress(done / total);
  });
}

/// Whether a law needs a sanitizer that this build lacks, or the reverse.
bool is_for_another_build(const std::string& law) {
  return guard::has_sanitizer() ? needs_glibc_heap(law) : law == incident_laws[2];
}

/// The verdict on an asymmetry rests on the function's worst error, which one replayed input cannot show.
void measure_usual_error(const Entry& entry, Settings settings, Evidence& evidence) {
  const auto is_asymmetry = [](const auto& named) {
    return named.first.ends_with("-symmetry") && named.second.violations != 0;
  };
  if (entry.function == nullptr || std::ranges::none_of(evidence.sampled.tallies, is_asymmetry)) return;
  settings.input.reset();
  settings.selection.patterns = {"max-error"};
  if (const auto peak = peak_error(gather_evidence({entry}, {}, settings).front()))
    evidence.usual_worst_error = peak->size;
}

}  // namespace

bool may_be_selected(const Subject& subject, const Selection& selection) {
  const auto includes = [&](const std::string& law) { return selection.includes(subject, law); };
  return includes(digest_law) || std::ranges::any_of(subject.simulation_laws, includes) ||
         std::ranges::any_of(all_laws(), includes, &Law::name);
}

std::vector<Log> survey_all(std::span<Entry> entries, int workers) {
  std::vector<Log> logs(entries.size());
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    jobs.push_back({&entry, 1, [&entry](JobReport& report) { report.surveyed = survey(entry, report.log); },
                    [&entry, &log = logs[i]](const JobReport& report) {
                      log = report.log;
                      if (report.surveyed) {
                        entry.subject = *report.surveyed;
                      } else {
                        entry.subject.unit_problem = "it ends its process before its results can be read";
                      }
                    }});
  }
  run_jobs(jobs, workers, {});
  return logs;
}

std::vector<std::string> law_names(const Subject& subject, const AcceptedFunction& accepted) {
  std::vector<std::string> names;
  for (const Law& law : laws_of(subject)) {
    if (!subject.is_planted) names.push_back(law.name);
  }
  // A law that is expected to fail is reported even if it no longer applies, as a finding that has gone.
  const auto add = [&](const std::string& name) {
    if (!is_for_another_build(name) && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const AcceptedFinding& finding : accepted.findings) add(finding.law);
  for (const ExpectedFailure& expected : subject.declared.expected_failures) add(expected.law);
  if (accepted.digest) add(digest_law);
  return names;
}

std::vector<Evidence> gather_evidence(std::vector<Entry> entries, const Accepted& accepted,
                                      const Settings& settings, const Progress& progress) {
  if (entries.empty())
    throw CannotRun("nothing is declared: no SAMEBITS_TARGET holds a function or a simulation");
  std::erase_if(entries,
                [&](const Entry& entry) { return !may_be_selected(entry.subject, settings.selection); });
  if (settings.input &&
      std::erase_if(entries, [&](const Entry& entry) { return !can_replay(entry, *settings.input); }) != 0 &&
      entries.empty()) {
    throw CannotRun(
        "--input has the wrong number of values for the selected function, or one outside its domain");
  }
  const std::vector<Entry> unsurveyed = settings.input ? entries : std::vector<Entry>{};
  const std::vector<Log> survey_logs = survey_all(entries, settings.workers);

  std::vector<Evidence> all(entries.size());
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Evidence& evidence = all[i];
    const Subject& subject = evidence.subject = entries[i].subject;
    if (!settings.input) {
      evidence.accepted = accepted_for(accepted, subject);
      evidence.stray = survey_logs[i];
    }
    evidence.laws = law_names(subject, evidence.accepted);
    const bool has_outputs = subject.kind != Kind::law;
    if (settings.records_digests && has_outputs && !evidence.selects(digest_law))
      evidence.laws.emplace_back(digest_law);
    // Wrong units leave the other laws unchecked, which whoever asks for one of those must hear.
    std::erase_if(evidence.laws, [&](const std::string& law) {
      return law != "units" && !settings.selection.includes(subject, law);
    });
    if (evidence.laws.empty()) continue;
    std::ranges::move(plan_jobs(entries[i], settings, evidence), std::back_inserter(jobs));
  }
  run_jobs(jobs, settings.workers, progress);
  run_jobs(plan_path_jobs(entries, all, settings), settings.workers, {});
  for (std::size_t i = 0; i < unsurveyed.size(); ++i) measure_usual_error(unsurveyed[i], settings, all[i]);
  std::erase_if(all, [](const Evidence& evidence) { return evidence.laws.empty(); });
  if (all.empty())
    throw CannotRun(fmt::format("nothing matches --only {}", fmt::join(settings.selection.patterns, ", ")));
  return all;
}

}  // namespace samebits
