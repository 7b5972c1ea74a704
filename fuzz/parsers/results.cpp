// Results files, accepted findings, and the documents of a fuzzer's corpus.
#include "ci/toolchain/process.hpp"
#include "cli/report/report.hpp"
#include "cli/terminal.hpp"
#include "fuzz/corpus.hpp"
#include "fuzz/parsers/entries.hpp"
#include "properties/results/json.hpp"

namespace samebits::parser_fuzz {
namespace {

/// A larger digest is valid, but only slow.
constexpr std::uint64_t most_digest_inputs = 1 << 14;

/// Returns whether `file` loads.
template <class Load, class Save>
bool survives_saving(const std::filesystem::path& file, Load load, Save save) {
  const std::filesystem::path first = scratch_file("first.json");
  if (!accepts([&] { save(first, load(file)); }, file)) return false;
  const std::filesystem::path second = scratch_file("second.json");
  require(accepts([&] { save(second, load(first)); }) && read_text(first) == read_text(second),
          "a file that is saved again reads the same");
  return true;
}

/// What `samebits check` does with the accepted laws and digest, but in this process.
Evidence check_against(const Entry& entry, const Accepted& accepted, const Settings& settings) {
  Evidence evidence;
  evidence.subject = entry.subject;
  evidence.accepted = accepted_for(accepted, entry.subject);
  for (const AcceptedFinding& finding : evidence.accepted.findings) {
    const auto is_long = [](const AcceptedExample& example) {
      return std::ranges::any_of(example.input, [](Wide value) { return value > 1024; });
    };
    if (!is_repeatability_law(finding.law) && std::ranges::none_of(finding.examples, is_long))
      evidence.laws.push_back(finding.law);
  }
  if (evidence.accepted.digest && evidence.accepted.digest->inputs <= most_digest_inputs)
    evidence.laws.emplace_back(digest_law);
  if (evidence.laws.empty()) return evidence;
  for (const Job& job : plan_jobs(entry, settings, evidence)) {
    JobReport report;
    job.run(report);
    job.file(decode_report(encode_report(report)));
  }
  return evidence;
}

}  // namespace

void fuzz_corpus(std::string_view text) {
  const std::filesystem::path reasons = scratch_file("corpus/unreachable.json", text);
  accepts([&] { load_unreachable(reasons.parent_path()); }, reasons);
  const std::filesystem::path file = scratch_file("corpus/regressions/finding.json", text);
  std::vector<Regression> saved;
  if (!accepts([&] { saved = load_regressions(reasons.parent_path(), small_entries()); }, file)) return;
  const auto entry = std::ranges::find(small_entries(), saved.at(0).named.path(),
                                       [](const Entry& any) { return any.subject.path(); });
  require(
      !saved[0].obstacle.empty() || (entry != small_entries().end() && can_replay(*entry, saved[0].input)),
      "a finding can be replayed, or says why not");
}

void fuzz_results(std::string_view text) {
  const std::filesystem::path file = scratch_file("fuzzed.json", text);
  if (Results results; survives_saving(file, load_results, save_results) &&
                       accepts([&] { results = merge_results({&file, 1}); }, file)) {
    output_of([&] { print_results(results); });
    for (const std::string& report : {html_report({results}), junit_report(results)})
      require(report.find("<fuzzed") == std::string::npos, "a file's text stays text in a report");
  }
  if (!survives_saving(file, load_accepted_file, save_accepted_file)) return;
  const Accepted accepted = load_accepted_file(file);
  const Settings settings;
  std::vector<Evidence> evidence;
  for (const Entry& entry : small_entries()) evidence.push_back(check_against(entry, accepted, settings));
  Results results = judge(evidence, settings);
  std::ranges::move(undeclared(accepted, small_entries(), {}), std::back_inserter(results.functions));
  output_of([&] { print_results(results); });
}

}  // namespace samebits::parser_fuzz
