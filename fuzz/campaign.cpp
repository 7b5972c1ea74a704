// One run of samebits fuzz. Each function has a worker: it surveys, replays, searches, minimises and saves.
#include <fmt/format.h>

#include <fstream>

#include "fuzz/corpus.hpp"
#include "fuzz/minimise.hpp"
#include "fuzz/prepared_workers.hpp"
#include "fuzz/request.hpp"
#include "fuzz/saved_findings.hpp"
#include "fuzz/search.hpp"
#include "fuzz/trial.hpp"
#include "properties/model/names.hpp"
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

using Clock = std::chrono::steady_clock;

/// Each planted fault must be found in this much CPU time, survey and set-up included.
constexpr double planted_goal_seconds = 10;
/// A longer script is left to its saved file, since a command line is limited.
constexpr std::size_t most_values_in_command = 1024;

class Campaign {
 public:
  Campaign(const FuzzRequest& request, const Options& options)
      : request_(request), options_(options), corpus_(project_corpus(options)) {
    if (corpus_.empty()) corpus_ = "samebits.corpus";
    const std::vector<Entry> declared = load_catalogue();
    accepted_ = load_accepted(accepted_place(options), declared);
    saved_ = load_regressions(corpus_, declared);
    for (const Entry& entry : selected_entries(declared, options)) list(entry);
  }

  Results run() {
    in_prepared_workers(
        entries_, options_.settings.workers,
        [&](const Entry& entry, std::size_t i) {
          Results own{0, {results_.functions[tasks_[i].function]}};
          own.functions[0].findings = {tasks_[i].planted_law.empty() ? fuzz(entry, i)
                                                                     : hunt(entry, tasks_[i].planted_law)};
          save_results(scratch_.path() / std::to_string(i), {own});
          return std::string();
        },
        [&](std::size_t i, const std::string& error) {
          if (!error.empty()) errors_ += fmt::format("\n{}: {}", entries_[i].subject.path(), error);
          tasks_[i].error = error;
        });
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      results_.functions[tasks_[i].function].findings.push_back(
          tasks_[i].error.empty()
              ? load_results(scratch_.path() / std::to_string(i)).results.functions[0].findings[0]
              : Finding{.law = "fuzz", .verdict = Verdict::skipped, .remark = tasks_[i].error});
    }
    list_unchecked_findings(saved_, options_.settings, results_);
    return results_;
  }

  const std::string& errors() const { return errors_; }

 private:
  struct Task {
    std::size_t function = 0;  ///< In the results.
    std::string planted_law;   ///< Empty unless a planted fault is sought.
    std::string error{};
  };

  void list(const Entry& entry) {
    const Subject& subject = entry.subject;
    results_.functions.push_back({subject.target, subject.name, std::string(traits_of(subject.kind).name)});
    const auto add = [&](const std::string& planted_law, const std::string& obstacle) {
      if (obstacle.empty()) {
        entries_.push_back(entry);
        tasks_.push_back({results_.functions.size() - 1, planted_law});
      } else {
        results_.functions.back().findings.push_back({.law = planted_law.empty() ? "fuzz" : planted_law,
                                                      .verdict = Verdict::skipped,
                                                      .remark = obstacle});
      }
    };
    if (!subject.is_planted) return add("", fuzzing_obstacle(subject, accepted_));
    for (const ExpectedFailure& fault : subject.declared.expected_failures) {
      const std::string_view why = hidden_from_fuzzer(fault.law);
      add(fault.law, why.empty() ? "" : fmt::format("a fuzzer cannot see this fault: {}", why));
    }
  }

  /// Task i shares the time that is left with those after it, so that neither an early finding nor a slow
  /// start moves the end.
  SearchPlan plan_for(const Subject& subject, std::size_t i) const {
    const auto workers = static_cast<std::size_t>(options_.settings.workers);
    const auto rounds_left = static_cast<int>((tasks_.size() - i + workers - 1) / workers);
    const Clock::time_point now = Clock::now();
    SearchPlan plan{{corpus_folder(request_.new_inputs.empty() ? corpus_ : request_.new_inputs, subject)},
                    options_.settings.seed,
                    request_.runs.value_or(UINT64_MAX),
                    now + (deadline_ - now) / rounds_left};
    // Slow functions get no more than an even share, or they would take all the time that --runs saves.
    const auto rounds = static_cast<int>((tasks_.size() + workers - 1) / workers);
    if (request_.runs) plan.deadline = std::min(plan.deadline, now + (deadline_ - start_) / rounds);
    std::filesystem::create_directories(plan.folders[0]);
    const std::filesystem::path kept = corpus_folder(corpus_, subject);
    if (std::filesystem::is_directory(kept) && !std::filesystem::equivalent(kept, plan.folders[0]))
      plan.folders.push_back(kept);
    // libFuzzer would start from an input of its own, and never save it.
    if (plan.folders.size() == 1 && std::filesystem::is_empty(plan.folders[0]))
      std::ofstream(plan.folders[0] / "zeros") << '\0';
    return plan;
  }

  Finding fuzz(const Entry& entry, std::size_t i) const {
    const std::vector<Law> laws = fuzzed_laws(entry.subject, accepted_);
    for (const Regression& saved : saved_) {
      if (saved.named.path() != entry.subject.path() || !saved.obstacle.empty()) continue;
      if (const auto again = in_full(entry, laws, saved.input))
        return failure(entry.subject, *again, {}, "found earlier, and saved as " + saved.file.string());
    }
    const SearchResult result = search(entry, laws, plan_for(entry.subject, i));
    if (!result.finding) return without_finding(result);

    const std::optional<FuzzFinding> smallest = smallest_of(entry, laws, *result.finding);
    if (!smallest) {
      Finding finding = failure(entry.subject, *result.finding, result,
                                "it does not fail in a fresh process, so it depends on earlier calls or on "
                                "chance, and is not saved");
      finding.replay = replay_command(entry.subject, "", {}, options_.settings);
      return finding;
    }
    std::string remark;
    try {
      remark = "saved as " + save_regression(corpus_, entry.subject, *smallest).string();
    } catch (const std::exception& error) {
      remark = fmt::format("not saved: {}", error.what());
    }
    return failure(entry.subject, *smallest, result, remark);
  }

  /// Seeks one planted fault, from no corpus. It may show as a crash or as undefined behaviour first.
  Finding hunt(const Entry& entry, const std::string& planted_law) const {
    std::vector<Law> laws = laws_of(entry.subject, true);
    std::erase_if(laws,
                  [&](const Law& law) { return law.name != planted_law && law.scope != Scope::incidents; });
    SearchPlan plan{{}, options_.settings.seed};
    plan.most_cpu_seconds = planted_goal_seconds - cpu_seconds_so_far();
    const SearchResult result = search(entry, laws, plan);
    const double seconds = cpu_seconds_so_far();
    Finding finding = counted(result);
    finding.remark = fmt::format("planted, but not found in {} CPU-seconds", planted_goal_seconds);
    if (result.finding) {
      finding = failure(entry.subject, smallest_of(entry, laws, *result.finding).value_or(*result.finding),
                        result, fmt::format("planted, and found in {:.2f} CPU-seconds", seconds));
    }
    finding.law = planted_law;
    finding.verdict = result.finding && seconds <= planted_goal_seconds ? Verdict::accepted : Verdict::failed;
    if (!result.finding && !result.has_reached_a_law && planted_law == "holds") {
      finding.verdict = Verdict::skipped;
      finding.remark = "a fuzzer cannot see this fault: the law is vacuous, so no input breaks it";
    }
    return finding;
  }

  static std::optional<FuzzFinding> in_full(const Entry& entry, const std::vector<Law>& laws,
                                            std::span<const Wide> input) {
    cuts_reports_short = false;
    std::optional<FuzzFinding> finding = try_alone(entry, laws, input);
    cuts_reports_short = true;
    return finding;
  }

  static std::optional<FuzzFinding> smallest_of(const Entry& entry, const std::vector<Law>& laws,
                                                const FuzzFinding& found) {
    const std::optional<FuzzFinding> alone = try_alone(entry, laws, found.input);
    if (!alone) return std::nullopt;
    return in_full(entry, laws, minimise(entry, laws, *alone)).value_or(*alone);
  }

  Finding counted(const SearchResult& result) const {
    return {
        .law = "fuzz", .cases = result.executions, .counts = "executions", .seed = options_.settings.seed};
  }

  Finding without_finding(const SearchResult& result) const {
    Finding finding = counted(result);
    const auto rate = [&](std::uint64_t count) {
      return with_commas(round_down(static_cast<double>(count) / std::max(result.cpu_seconds, 1e-3)));
    };
    finding.message = fmt::format("{} executions{} a CPU-second", rate(result.executions),
                                  result.ticks == 0 ? "" : " and " + rate(result.ticks) + " ticks");
    if (result.has_reached_a_law) return finding;
    finding.verdict = Verdict::skipped;
    finding.remark = "nothing crashed, but no input reached the condition of a law; samebits check says why";
    return finding;
  }

  Finding failure(const Subject& subject, const FuzzFinding& found, const SearchResult& result,
                  const std::string& remark) const {
    Finding finding = counted(result);
    finding.law = found.law;
    finding.verdict = Verdict::failed;
    finding.violations = result.executions == 0 ? 0 : 1;
    finding.counterexample = found.input;
    finding.message = found.message;
    finding.remark = remark;
    // Where check lets a sanitizer go on, the same call may end in a crash instead.
    const bool is_incident = std::ranges::count(incident_laws, found.law) != 0;
    finding.replay = replay_command(
        subject, is_incident ? "" : found.law,
        found.input.size() <= most_values_in_command ? found.input : std::vector<Wide>{}, options_.settings);
    return finding;
  }

  const FuzzRequest& request_;
  const Options& options_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = start_ + std::chrono::seconds(request_.seconds);
  ScratchFolder scratch_;
  std::filesystem::path corpus_;
  Accepted accepted_;
  std::vector<Regression> saved_;
  std::vector<Entry> entries_;  ///< One for each task.
  std::vector<Task> tasks_;
  Results results_{options_.settings.seed, {}};
  std::string errors_;
};

}  // namespace

int run_campaign(const FuzzRequest& request, Options options) {
  // A program that CMake built checks with its own sanitizers.
  options.sanitizes = command_name(options) != options.words.front();
  set_replay_words(options);
  cuts_reports_short = true;
  Campaign campaign(request, options);
  const int status = conclude(options, {campaign.run()});
  if (status == 0 && !campaign.errors().empty())
    throw CannotRun("the fuzzer could not run" + campaign.errors());
  return status;
}

}  // namespace samebits
