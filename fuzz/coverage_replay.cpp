// The half of samebits fuzz --coverage that runs inside the instrumented program.
#include <fmt/core.h>

#include "fuzz/corpus.hpp"
#include "fuzz/prepared_workers.hpp"
#include "fuzz/request.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __llvm_profile_write_file();

namespace samebits {

int replay_for_coverage(const FuzzRequest& request, const Options& options) {
  if (__llvm_profile_write_file == nullptr) throw CannotRun("--coverage is for the samebits command");
  const std::vector<Entry> declared = load_catalogue();
  const Accepted accepted = load_accepted(accepted_place(options), declared);
  const std::filesystem::path corpus = project_corpus(options);
  const std::vector<Regression> saved = load_regressions(corpus, declared);
  // Workers write no profile unless they ask to, so the survey's calls count for nothing.
  const auto replay = [&](const Entry& entry, std::size_t) {
    std::string failures;
    if (!fuzzing_obstacle(entry.subject, accepted).empty()) return failures;
    FuzzCase fuzz_case(entry, fuzzed_laws(entry.subject, accepted));
    for (const std::filesystem::path& place : {corpus, request.new_inputs}) {
      if (place.empty()) continue;
      for (const FuzzFinding& finding : replay_folder(fuzz_case, corpus_folder(place, entry.subject)))
        failures += finding.message + "\n";
    }
    for (const Regression& regression : saved) {
      if (regression.named.path() != entry.subject.path() || !regression.obstacle.empty()) continue;
      if (const auto finding = fuzz_case.run(regression.input)) failures += finding->message + "\n";
    }
    __llvm_profile_write_file();
    return failures;
  };
  int status = 0;
  const std::vector<Entry> entries = selected_entries(declared, options);
  in_prepared_workers(entries, options.settings.workers, replay,
                      [&](std::size_t i, const std::string& failures) {
                        if (failures.empty()) return;
                        fmt::print(stderr, "failed    {}: {}\n", entries[i].subject.path(), failures);
                        status = 1;
                      });
  return status;
}

}  // namespace samebits
