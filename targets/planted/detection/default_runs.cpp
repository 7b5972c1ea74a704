// Runs the checker, or the command, with no option set.
#include "ci/toolchain/process.hpp"
#include "properties/engines/run.hpp"
#include "properties/results/json.hpp"
#include "properties/workers/pool.hpp"
#include "targets/planted/detection/detection.hpp"
#include "targets/planted/mistakes.hpp"

namespace samebits::detection {

std::multimap<std::string, Ordinary> ordinary_declarations(bool repaired) {
  examples::is_repaired = repaired;
  std::multimap<std::string, Ordinary> declarations;
  for (Entry& entry : load_catalogue()) {
    Subject& subject = entry.subject;
    const std::string law = subject.is_planted ? subject.declared.expected_failures.front().law : "";
    subject.is_planted = false;
    subject.declared.expected_failures.clear();
    declarations.emplace(subject.name, Ordinary{entry, law});
  }
  return declarations;
}

DefaultRun check_by_default(const Entry& entry, std::uint64_t seed) {
  Settings settings;
  settings.workers = available_cores();
  settings.seed = seed;
  const std::vector<Evidence> evidence = gather_evidence({entry}, {}, settings);
  return {evidence.front(), judge(evidence, settings)};
}

std::vector<std::string> caught_by_command(Tool tool) {
  const std::filesystem::path sources = SAMEBITS_SOURCE_DIR "/targets/planted/portability";
  const ScratchFolder folder;
  const std::filesystem::path json = folder.path() / "results.json";
  Command command{{SAMEBITS_COMMAND, "matrix", sources / "faults.cpp", "--json", json},
                  folder.path() / "output"};
  if (tool == Tool::sanitize) {
    command.words = {SAMEBITS_COMMAND, "check", "--sanitize", sources / "undefined.cpp", "--json", json};
  } else if (tool == Tool::lint) {
    // A copy, out of reach of this project's scope file.
    std::filesystem::copy(sources / "denied.cpp", folder.path());
    command.words = {SAMEBITS_COMMAND, "lint", folder.path() / "denied.cpp"};
  }
  const int status = run_command(command);
  const std::string output = read_text(command.output);
  if (status != 1)
    throw CannotRun("samebits " + command.words[1] + " found nothing, or could not run:\n" + output);

  std::vector<std::string> caught;
  if (tool == Tool::lint) {
    for (const Fault& fault : catalogue()) {
      if (output.find("[" + fault.name + "]") != std::string::npos) caught.push_back(fault.name);
    }
    return caught;
  }
  const Results results = load_results(json).results;
  for (const FunctionResult& function : results.functions) {
    const Finding* finding = function.finding(law_of(tool));
    if (finding != nullptr && finding->verdict == Verdict::failed) caught.push_back(function.name);
  }
  return caught;
}

}  // namespace samebits::detection
