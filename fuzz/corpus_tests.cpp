#include "fuzz/corpus_tests.hpp"

#include <fmt/format.h>

#include "fuzz/corpus.hpp"
#include "fuzz/trial.hpp"
#include "properties/engines/run.hpp"
#include "properties/gtest/law_tests.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

/// Runs `replay` in a worker whose target is set up, and returns its failures.
std::string replay_in_worker(const Entry& entry, const Accepted& accepted,
                             const std::function<std::string(const std::vector<Law>&)>& replay) {
  if (const std::string obstacle = fuzzing_obstacle(entry.subject, accepted); !obstacle.empty())
    return "skipped: " + obstacle;
  const auto job = [&](std::size_t) -> std::string {
    try {
      entry.target->run_set_up();
      return replay(fuzzed_laws(entry.subject, accepted));
    } catch (const std::exception& error) {
      return error.what();
    }
  };
  std::string failures;
  run_in_workers(1, 1, job, [&](std::size_t, const JobOutcome& outcome) {
    failures = outcome.first_ending ? "the worker " + outcome.first_ending->text : *outcome.output;
  });
  return failures;
}

std::string test_inputs(const Entry& entry, const Accepted& accepted, const std::filesystem::path& folder) {
  return replay_in_worker(entry, accepted, [&](const std::vector<Law>& laws) {
    FuzzCase fuzz_case(entry, laws);
    std::string failures;
    for (const FuzzFinding& finding : replay_folder(fuzz_case, folder)) failures += finding.message + "\n";
    return failures.empty() && !fuzz_case.has_reached_a_law()
               ? "skipped: no input reaches the condition of a law"
               : failures;
  });
}

std::string test_regression(const Entry& entry, const Accepted& accepted, const Regression& saved) {
  return replay_in_worker(entry, accepted, [&](const std::vector<Law>& laws) -> std::string {
    if (const auto finding = try_alone(entry, laws, saved.input))
      return fmt::format("{}: {}: {}", saved.file.string(), finding->law, finding->message);
    if (const std::string why = saved.why_unchecked(); !why.empty()) return "skipped: " + why;
    if (std::ranges::count(laws, saved.law, &Law::name) != 0) return {};
    return fmt::format("skipped: the law of {} is accepted, or no longer applies", saved.file.string());
  });
}

std::string test_regressions(const std::vector<Entry>& declared, const Accepted& accepted,
                             const std::filesystem::path& corpus) {
  const std::vector<Regression> all = load_regressions(corpus, declared);
  fmt::print("{} saved in {}\n", all.size(), (corpus / "regressions").string());
  std::string failures;
  std::string skips;
  for (const Regression& saved : all) {
    std::string outcome = "skipped: " + saved.why_unchecked();
    if (saved.obstacle.empty()) {
      Entry entry = *std::ranges::find(declared, saved.named.path(),
                                       [](const Entry& any) { return any.subject.path(); });
      survey_all({&entry, 1}, 1);
      outcome = test_regression(entry, accepted, saved);
    }
    if (!outcome.empty()) (outcome.starts_with("skipped: ") ? skips : failures) += outcome + "\n";
  }
  return failures + skips;
}

}  // namespace

void register_corpus_tests(const std::vector<Entry>& declared, const std::vector<Entry>& surveyed,
                           const Accepted& accepted, const std::filesystem::path& corpus) {
  if (corpus.empty()) return;
  for (const Entry& entry : surveyed) {
    const std::filesystem::path folder = corpus_folder(corpus, entry.subject);
    if (!std::filesystem::is_directory(folder) || std::filesystem::is_empty(folder)) continue;
    register_test(entry.subject, "corpus",
                  [&entry, &accepted, folder] { return test_inputs(entry, accepted, folder); });
  }
  // One test that reads the folder as it runs, since ctest keeps its list of tests until the next link.
  Subject all;
  all.target = "corpus";
  all.name = "regressions";
  register_test(all, "replay",
                [&declared, &accepted, corpus] { return test_regressions(declared, accepted, corpus); });
}

}  // namespace samebits
