// JUnit XML, in the schema of Jenkins' xUnit plugin: a suite for each target, and a case for each law.
#include "cli/report/report.hpp"
#include "cli/report/view.hpp"

namespace samebits::report {
namespace {

struct TestCase {
  std::string class_name;
  std::string name;
  std::string outcome;  ///< The element "failure", "error" or "skipped". Empty for a pass.
  std::string message;
  std::vector<std::string> lines;
};

using Suites = std::map<std::string, std::vector<TestCase>>;

TestCase case_of(const FunctionResult& function, const Finding& finding) {
  std::vector<std::string> lines = finding_lines(finding);
  if (!finding.same_fault_as.empty()) lines = {"the same fault as " + finding.same_fault_as};
  if (lines.empty()) lines = {std::string(name_of(finding.verdict))};
  const std::string message = lines.front();
  const char* outcome = finding.verdict == Verdict::failed    ? "failure"
                        : finding.verdict == Verdict::skipped ? "skipped"
                                                              : "";
  if (*outcome == '\0') lines.front() = fmt::format("{}: {}", name_of(finding.verdict), message);
  return {function.target + "." + function.name, finding.law, outcome, message, lines};
}

TestCase case_of(const MutantRecord& mutant) {
  std::string message(mutant_status_names[static_cast<std::size_t>(mutant.status)]);
  if (!mutant.killed_by.empty()) message += fmt::format(" by {}", fmt::join(mutant.killed_by, ", "));
  std::vector<std::string> lines = mutant_lines(mutant);
  lines.insert(lines.begin(), message);
  return {"mutants", mutant_title(mutant), mutant.fails_the_run() ? "failure" : "", message, lines};
}

Suites suites_of(const Results& results) {
  Suites suites;
  for (const FunctionResult& function : results.functions) {
    for (const Finding& finding : function.findings)
      suites[function.target].push_back(case_of(function, finding));
  }
  for (const MutantRecord& mutant : results.mutants) suites["mutants"].push_back(case_of(mutant));
  for (const RatioRecord& row : results.ratios) {
    suites["benchmarks"].push_back(
        {"benchmarks", row.name, "", "", {ratio_text(row) + (row.is_short() ? "; short" : "")}});
  }
  // A CI system shows a file of skipped cases as green.
  if (results.exit_status() == 2)
    suites["samebits"].push_back(
        {"samebits", "checked", "error", "nothing was checked", {"nothing was checked"}});
  return suites;
}

Keys counts_of(const std::vector<TestCase>& cases) {
  const auto count = [&](const char* outcome) {
    return std::to_string(std::ranges::count(cases, outcome, &TestCase::outcome));
  };
  return {{"tests", std::to_string(cases.size())},
          {"failures", count("failure")},
          {"errors", count("error")},
          {"skipped", count("skipped")}};
}

std::string junit_of(const Results& results) {
  Views suites;
  std::vector<TestCase> all;
  // Merged runs may judge one law twice, and CI systems keep only one case of a name.
  std::map<std::pair<std::string, std::string>, int> uses;
  for (const auto& [name, cases] : suites_of(results)) {
    Views views;
    for (const TestCase& one : cases) {
      const int use = ++uses[{one.class_name, one.name}];
      views.emplace_back(Keys{{"class_name", one.class_name},
                              {"name", use == 1 ? one.name : fmt::format("{} ({})", one.name, use)},
                              {"outcome", unless_empty(one.outcome)},
                              {"message", one.message},
                              {"lines", views_of(one.lines)}});
    }
    Keys suite = counts_of(cases);
    suite.insert({{"name", name}, {"cases", views}});
    suites.emplace_back(suite);
    all.insert(all.end(), cases.begin(), cases.end());
  }
  Keys whole = counts_of(all);
  whole.emplace("suites", suites);
  return render("junit.xml", whole);
}

}  // namespace
}  // namespace samebits::report

std::string samebits::junit_report(const Results& results) { return report::junit_of(results); }
