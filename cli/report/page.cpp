// The page: the verdict, the worst findings, the sections that other verbs give, and each function.
#include "cli/report/function_card.hpp"
#include "cli/report/report.hpp"
#include "cli/report/sections.hpp"

namespace samebits::report {
namespace {

constexpr std::size_t most_leading_failures = 8;
constexpr std::size_t most_leading_accepted = 3;
constexpr std::size_t most_open_cards = 8;

struct Headline {
  std::string style;
  std::string verdict;
  std::string detail;
};

Headline headline_of(const Results& results, const std::vector<FunctionResult>& outline) {
  if (results.exit_status() == 2) return {"skipped", "Nothing was checked", "No law could run."};
  if (outline.empty() && results.mutants.empty()) return {"noted", "Benchmarks only", "No law was checked."};
  std::vector<std::string> parts;
  if (const std::size_t faults = faults_of(outline, Verdict::failed).size(); faults != 0) {
    parts.push_back(fmt::format("{} in {} of {}.", counted(faults, "fault"),
                                std::ranges::count(outline, Verdict::failed, verdict_of),
                                counted(outline.size(), "function")));
  } else if (!outline.empty()) {
    const std::size_t known = faults_of(outline, Verdict::accepted).size();
    parts.push_back(fmt::format("{} checked{}.", counted(outline.size(), "function"),
                                known == 0 ? "" : ", with " + counted(known, "accepted fault")));
  }
  if (!results.mutants.empty()) {
    const MutationScore score(results.mutants);
    const auto excused =
        std::ssize(results.mutants) - std::ranges::count(results.mutants, "", &MutantRecord::excuse);
    parts.push_back(
        fmt::format("{} of {} survived{}.", with_commas(score.survived), counted(score.killable(), "mutant"),
                    excused == 0 ? "" : fmt::format(", {} with an excuse", with_commas(excused))));
  }
  const bool has_failed = results.exit_status() == 1;
  return {has_failed ? "failed" : "held", has_failed ? "Failed" : "Passed",
          fmt::format("{}", fmt::join(parts, " "))};
}

Views totals_of(const Results& results) {
  std::size_t proofs = 0;
  for (const FunctionResult& function : results.functions) {
    for (const Finding& finding : function.findings)
      proofs += finding.verdict == Verdict::held && finding.is_exhaustive;
  }
  Views totals;
  const auto add = [&](Verdict verdict, std::size_t count, std::string_view more) {
    totals.emplace_back(Keys{{"verdict", count == 0 ? "none" : std::string(name_of(verdict))},
                             {"count", with_commas(count)},
                             {"text", fmt::format("{}{}", name_of(verdict), more)}});
  };
  for (const Verdict verdict : {Verdict::failed, Verdict::accepted, Verdict::skipped, Verdict::noted})
    add(verdict, results.count(verdict), "");
  add(Verdict::held, results.count(Verdict::held) - proofs, " on a sample");
  add(Verdict::held, proofs, " on all cases");
  return totals;
}

/// The functions that fail, then the rest under their targets.
Views card_groups(const std::vector<FunctionResult>& outline, std::span<const Fault> leading) {
  std::vector<std::pair<std::string, std::string>> groups;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const bool has_failed = verdict_of(outline[i]) == Verdict::failed;
    const std::string title = has_failed ? "With failures, worst first" : outline[i].target;
    if (groups.empty() || groups.back().first != title) groups.emplace_back(title, "");
    const bool is_open =
        outline.size() <= most_open_cards || std::ranges::count(leading, i, &Fault::function) != 0;
    groups.back().second += function_card(outline[i], i, leading, is_open);
  }
  Views views;
  for (const auto& [title, cards] : groups) views.emplace_back(Keys{{"title", title}, {"cards", cards}});
  return views;
}

std::string page_of(const ResultsFile& contents) {
  const Results& results = contents.results;
  const std::vector<FunctionResult> outline = outline_of(results);
  const bool has_failures = results.count(Verdict::failed) != 0;
  const std::vector<Fault> faults = faults_of(outline, has_failures ? Verdict::failed : Verdict::accepted);
  const auto leading = std::span(faults).first(
      std::min(faults.size(), has_failures ? most_leading_failures : most_leading_accepted));
  Views findings;
  for (const Fault& fault : leading) {
    Keys keys = finding_keys(outline[fault.function], *fault.finding);
    keys.insert({{"number", std::to_string(findings.size() + 1)},
                 {"place", std::to_string(fault.function)},
                 {"name", outline[fault.function].full_name()}});
    findings.emplace_back(keys);
  }
  const Headline headline = headline_of(results, outline);
  const Shard shard = contents.shard ? contents.shard->settings.shard : Shard{};
  return render(
      "page.html",
      Keys{{"css", render("page.css", Keys{}) + render("chart.css", Keys{})},
           {"release", SAMEBITS_VERSION},
           {"style", headline.style},
           {"headline", headline.verdict},
           {"detail", headline.detail},
           {"shard", unless_empty(shard.count > 1 ? fmt::format("{}/{}", shard.index, shard.count) : "")},
           {"has_functions", !outline.empty()},
           {"totals", totals_of(results)},
           {"worst_title", unless_empty(faults.empty() ? ""
                                        : has_failures ? "Worst findings"
                                                       : "Worst accepted findings")},
           {"findings", findings},
           {"more",
            unless_empty(faults.size() == leading.size() ? "" : with_commas(faults.size() - leading.size()))},
           {"matrix", unless_empty(matrix_section(results))},
           {"mutation", unless_empty(mutation_section(results.mutants))},
           {"ratios", unless_empty(ratio_section(results.ratios))},
           {"groups", card_groups(outline, leading)}});
}

}  // namespace
}  // namespace samebits::report

std::string samebits::html_report(const ResultsFile& contents) { return report::page_of(contents); }
