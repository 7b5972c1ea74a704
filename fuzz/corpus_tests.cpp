#include "fuzz/corpus_tests.hpp"

#include <fmt/format.h>

#include <fstream>

#include "fuzz/fuzz_case.hpp"
#include "properties/gtest/law_tests.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

std::string replay_folder(const Entry& entry, const Accepted& accepted, const std::filesystem::path& folder) {
  for (const auto& action : entry.target->set_up_actions) action();
  FuzzCase fuzz_case(entry, accepted);
  if (!fuzz_case.obstacle().empty()) return "skipped: " + fuzz_case.obstacle();
  std::string failures;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    std::ifstream stream(file.path(), std::ios::binary);
    if (!stream || !file.is_regular_file()) return "cannot read " + file.path().string();
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(stream), {});
    if (const auto finding = fuzz_case.run(bytes))
      failures += fmt::format("{}: {}: {}\n", file.path().string(), finding->law, finding->message);
  }
  return failures.empty() && !fuzz_case.has_reached_a_law()
             ? "skipped: no input reaches the condition of a law"
             : failures;
}

}  // namespace

void register_corpus_tests(const std::vector<Entry>& surveyed, const Accepted& accepted,
                           const std::filesystem::path& corpus) {
  for (const Entry& entry : surveyed) {
    const std::filesystem::path folder = corpus_folder(corpus, entry.subject.target, entry.subject.name);
    if (!std::filesystem::is_directory(folder) || std::filesystem::is_empty(folder)) continue;
    register_test(entry.subject, "corpus", [&entry, &accepted, folder] {
      std::string failures;
      run_in_workers(
          1, 1, [&](std::size_t) { return replay_folder(entry, accepted, folder); },
          [&](std::size_t, const JobOutcome& outcome) {
            failures = outcome.output ? *outcome.output : "the worker " + outcome.deaths.back().text;
          });
      return failures;
    });
  }
}

}  // namespace samebits
