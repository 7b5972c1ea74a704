// libFuzzer's entry points. A first argument of fuzz or check runs that verb. Otherwise the program is a
// plain libFuzzer one, where an input's first byte picks the function if more than one is selected.
#include <fmt/format.h>

#include <deque>

#include "fuzz/edge_counters.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/request.hpp"
#include "fuzz/search.hpp"
#include "properties/engines/run.hpp"
#include "properties/model/built_in_paths.hpp"
#include "properties/simulation/fresh_process.hpp"
#include "properties/workers/pool.hpp"

namespace {

using namespace samebits;

std::vector<Entry> entries;
std::deque<FuzzCase> cases;
std::vector<Mutator> mutators;

/// libFuzzer ignores options that start with two dashes.
void prepare(const std::vector<std::string>& words) {
  Selection selection;
  std::filesystem::path accepted_file = built_in_accepted();
  for (const std::string& word : words) {
    const std::string value = word.substr(word.find('=') + 1);
    if (word.starts_with("--only=")) selection.patterns.push_back(value);
    if (word.starts_with("--accepted=")) accepted_file = value;
  }
  entries = load_catalogue();
  const Accepted accepted = load_accepted(accepted_file, entries);
  std::erase_if(entries, [&](const Entry& entry) {
    if (!selection.includes(entry.subject, "fuzz")) return true;
    const std::string obstacle = fuzzing_obstacle(entry.subject, accepted);
    if (!obstacle.empty()) fmt::print(stderr, "samebits: skipping {}: {}\n", entry.subject.path(), obstacle);
    return !obstacle.empty();
  });
  if (entries.empty()) throw CannotRun("there is nothing to fuzz");
  survey_all(entries, available_cores());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i == 0 || entries[i].target != entries[i - 1].target) entries[i].target->run_set_up();
    cases.emplace_back(entries[i], fuzzed_laws(entries[i].subject, accepted));
    mutators.emplace_back(cases.back(), LLVMFuzzerMutate);
  }
  Marks marks = start_counting_edges(entries.size() == 1 && entries[0].function != nullptr);
  // States lead a search, but a merge should keep only what reaches new code.
  if (std::ranges::any_of(words, [](const std::string& word) {
        return word.starts_with("-merge") || word.starts_with("-set_cover_merge");
      }))
    marks.states = {};
  for (FuzzCase& fuzz_case : cases) fuzz_case.report_reach_to(marks);
}

int run_fuzz_verb(const FuzzRequest& request, Options options) {
  return with_targets(options, [&] {
    return request.measures_coverage ? replay_for_coverage(request, options) : run_campaign(request, options);
  });
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (is_searching()) return 0;
  resume_if_asked();
  const std::vector<std::string> words(*argv, *argv + *argc);
  if (words.size() > 1 && (words[1] == "fuzz" || words[1] == "check"))
    std::exit(run_verb(words, {fuzz_verb_that(run_fuzz_verb), check_verb()}, true));
  try {
    prepare(words);
  } catch (const std::exception& error) {
    fmt::print(stderr, "samebits: {}\n", error.what());
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const bool picks = cases.size() > 1 && size != 0;
  FuzzCase& chosen = cases[picks ? data[0] % cases.size() : 0];
  if (const auto finding = chosen.run_bytes(std::span(data, size).subspan(picks ? 1 : 0))) {
    fmt::print(stderr, "samebits: {}/{}: {}\n", chosen.subject().path(), finding->law, finding->message);
    std::abort();
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  const std::span buffer(data, capacity);
  if (is_searching()) return mutate_in_search(buffer, size, seed);
  if (cases.size() == 1) return mutators[0](buffer, size, seed);
  if (size < 2 || seed % 8 == 0) return LLVMFuzzerMutate(data, size, capacity);
  return 1 + mutators[data[0] % cases.size()](buffer.subspan(1), size - 1, seed);
}
