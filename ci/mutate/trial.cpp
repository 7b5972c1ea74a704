#include "ci/mutate/trial.hpp"

#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <ctime>

#include "ci/mutate/difference.hpp"
#include "ci/mutate/library.hpp"
#include "properties/engines/run.hpp"
#include "properties/model/names.hpp"
#include "properties/results/results.hpp"
#include "properties/workers/pool.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;

/// A mutant may take this many times as long as the original, which leaves room for no optimisation, for
/// shrinking a failure and for a busy machine.
constexpr double patience = 50;

/// Ends this process after so many seconds of `clock`, unless it is destroyed first.
class Deadline {
 public:
  Deadline(clockid_t clock, double seconds) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGKILL;
    timer_create(clock, &event, &timer_);
    const auto milliseconds = static_cast<long>(seconds * 1000);
    const itimerspec when{{}, {milliseconds / 1000, milliseconds % 1000 * 1'000'000}};
    timer_settime(timer_, 0, &when, nullptr);
  }
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline() { timer_delete(timer_); }

 private:
  timer_t timer_{};
};

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void set_up_all(const std::vector<Entry>& entries) {
  std::set<const Target*> done;
  for (const Entry& entry : entries) {
    if (done.insert(entry.target.get()).second) entry.target->run_set_up();
  }
}

/// Runs `action` in a fresh worker. If that dies, returns how.
std::pair<std::optional<std::string>, std::string> in_worker(const std::function<std::string()>& action) {
  JobOutcome outcome;
  // The pool tries a job that died again, to find the input. Here the death is the answer.
  run_in_workers(
      1, 1, [&](std::size_t) { return guard::wants_single_calls() ? std::string() : action(); },
      [&](std::size_t, const JobOutcome& ended) { outcome = ended; });
  if (outcome.first_ending) return {std::nullopt, outcome.first_ending->text};
  return {outcome.output, ""};
}

/// "match" covers "match.state" and "match.hash" too.
bool is_among(const Subject& subject, const std::vector<std::string>& paths) {
  return std::ranges::any_of(paths, [&](const std::string& path) {
    return subject.path() == path || subject.path() == path + ".state" || subject.path() == path + ".hash";
  });
}

void add_failures(const std::vector<Entry>& entries, const Accepted& accepted, const Settings& settings,
                  Trial& trial) {
  for (const FunctionResult& function :
       judge(gather_evidence(entries, accepted, settings), settings).functions) {
    const auto record = std::ranges::find_if(accepted, [&](const AcceptedFunction& one) {
      return one.target == function.target && one.name == function.name;
    });
    for (const Finding& finding : function.findings) {
      if (finding.verdict != Verdict::failed) continue;
      const bool is_golden =
          finding.law == digest_law || (record != accepted.end() && record->finding(finding.law) != nullptr);
      (is_golden ? trial.digests : trial.laws)
          .push_back(fmt::format("{}/{}/{}", function.target, function.name, finding.law));
    }
  }
}

}  // namespace

/// One trial, inside its worker.
class Referee::Bout {
 public:
  Bout(const Referee& referee, const fs::path& library, const std::vector<std::string>& independent)
      : referee_(referee), settings_(referee.settings_) {
    settings_.workers = 1;
    pass_library_on(library);
    const double start = cpu_seconds();
    originals_ = load_library(referee.original_);
    set_up_all(originals_);
    const Deadline deadline(CLOCK_PROCESS_CPUTIME_ID, 0.5 + patience * (cpu_seconds() - start));
    mutants_ = load_library(library);
    set_up_all(mutants_);
    if (!referee.accepted_.empty()) accepted_ = load_accepted(referee.accepted_, originals_);
    if (mutants_.size() != originals_.size()) throw CannotRun("it declares other functions");
    for (std::size_t i = 0; i < originals_.size(); ++i) {
      if (!is_among(originals_[i].subject, independent)) dependent_.push_back(i);
    }
    // A simulation's laws take the longest, so a function gets the first chance to kill.
    std::ranges::sort(dependent_, {},
                      [&](std::size_t i) { return std::pair(originals_[i].simulation != nullptr, i); });
    trial.is_used = !dependent_.empty();
    // --only chooses the laws that may kill. A proof still needs every function.
    std::ranges::copy_if(dependent_, std::back_inserter(selected_), [&](std::size_t i) {
      return may_be_selected(originals_[i].subject, settings_.selection);
    });
  }

  void glance() {
    for (const std::size_t i : selected_) {
      const Comparison seen = timed([&] { return compare(originals_[i], mutants_[i], Depth::glance); });
      if (seen.difference.empty()) continue;
      if (trial.difference.empty()) trial.difference = seen.difference;
      if (seen.hangs) {
        trial.laws.push_back(fmt::format("{}/{}", mutants_[i].subject.path(), incident_laws[1]));
      } else {
        check({i}, false);
      }
      if (!trial.laws.empty()) return;
    }
  }

  void check_all() { check(selected_, true); }

  void search() {
    const bool may_prove =
        std::ranges::all_of(dependent_, [&](std::size_t i) { return can_sweep(originals_[i].subject); });
    std::map<std::size_t, Comparison> seen;
    for (const Depth depth : {Depth::glance, Depth::sample, Depth::sweep}) {
      for (const std::size_t i : dependent_) {
        if (!trial.difference.empty()) return;
        if (seen[i].is_whole || (depth == Depth::sweep && !may_prove)) continue;
        seen[i] = compare(originals_[i], mutants_[i], depth);
        trial.difference = seen[i].difference;
      }
    }
    std::vector<std::string> parts;
    std::uint64_t total = 0;
    trial.is_proved = trial.difference.empty();
    for (const auto& [i, comparison] : seen) {
      const Subject& subject = originals_[i].subject;
      trial.is_proved = trial.is_proved && comparison.is_whole;
      total += comparison.inputs;
      parts.push_back(fmt::format("{}{} {} of {}", comparison.is_whole ? "all " : "",
                                  with_commas(comparison.inputs),
                                  comparison.is_whole                ? "inputs"
                                  : subject.kind == Kind::simulation ? "sampled ticks"
                                                                     : "sampled inputs",
                                  subject.name));
    }
    trial.sameness = trial.is_proved || parts.size() <= 3
                         ? fmt::format("{}", fmt::join(parts, ", "))
                         : fmt::format("{} inputs and ticks of {} functions, not all swept",
                                       with_commas(total), parts.size());
  }

  Trial trial;

 private:
  template <class Action>
  std::invoke_result_t<Action> timed(const Action& action) const {
    const Deadline deadline(CLOCK_MONOTONIC, patience * (1 + referee_.check_seconds_));
    return action();
  }

  void check(const std::vector<std::size_t>& indices, bool has_digests) {
    if (indices.empty()) return;
    std::vector<Entry> entries(indices.size());
    std::ranges::transform(indices, entries.begin(), [&](std::size_t i) { return mutants_[i]; });
    Accepted accepted = accepted_;
    Settings settings = settings_;
    if (!has_digests) {
      for (AcceptedFunction& function : accepted) function.digest.reset();
      settings.is_exhaustive = false;
    }
    timed([&] { add_failures(entries, accepted, settings, trial); });
  }

  const Referee& referee_;
  Settings settings_;
  std::vector<Entry> originals_, mutants_;
  Accepted accepted_;
  std::vector<std::size_t> dependent_, selected_;
};

Referee::Referee(fs::path original, fs::path accepted, Settings settings)
    : original_(std::move(original)), accepted_(std::move(accepted)), settings_(std::move(settings)) {}

void Referee::try_original(const fs::path& unoptimised) {
  const auto start = std::chrono::steady_clock::now();
  const auto [output, ending] = in_worker([&] {
    Trial trial;
    trial.difference = refusal_of([&] {
      pass_library_on(original_);
      const std::vector<Entry> entries = load_library(original_);
      const Accepted accepted = load_accepted(accepted_, entries);
      add_failures(entries, accepted, settings_, trial);
      trial.is_proved = std::ranges::any_of(
          accepted, [](const AcceptedFunction& function) { return function.digest.has_value(); });
    });
    return packed(trial);
  });
  if (!output) throw CannotRun("the original " + ending);
  auto trial = unpacked<Trial>(*output);
  if (!trial.difference.empty()) throw CannotRun(trial.difference);
  trial.laws.insert(trial.laws.end(), trial.digests.begin(), trial.digests.end());
  if (!trial.laws.empty())
    throw CannotRun(fmt::format(
        "the original already fails {}, so every mutant would. Mend that, or record it with samebits accept",
        fmt::join(trial.laws, ", ")));
  has_digests_ = trial.is_proved;
  check_seconds_ =
      settings_.workers * std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (unoptimised.empty()) return;
  if (const std::string difference = try_mutant(unoptimised, {}, Rigour::quick).difference;
      !difference.empty())
    throw CannotRun(fmt::format(
        "without optimisation the original gives other results: {}. samebits check --sanitize may say why",
        difference));
}

void Referee::try_loading_original() {
  can_load_ = in_worker([&] { return set_up_all(load_library(original_)), std::string(); }).first.has_value();
}

Trial Referee::try_mutant(const fs::path& library, const std::vector<std::string>& independent,
                          Rigour rigour) const {
  if (!can_load_) return {.is_used = false};
  const auto [output, ending] = in_worker([&] {
    Bout bout(*this, library, independent);
    if (rigour != Rigour::search_only) bout.glance();
    if (rigour == Rigour::full && bout.trial.laws.empty()) bout.check_all();
    if (rigour != Rigour::quick && bout.trial.laws.empty()) bout.search();
    return packed(bout.trial);
  });
  if (output) return unpacked<Trial>(*output);
  const bool is_late = ending.find("SIGKILL") != std::string::npos;
  return {.laws = {is_late ? "time-limit" : "set-up"},
          .digests = {},
          .difference = is_late ? "it ran out of time" : "it " + ending,
          .sameness = {}};
}

}  // namespace samebits::mutate
