// A finding in words.
#include <fmt/format.h>

#include <sstream>

#include "properties/model/names.hpp"
#include "properties/results/results.hpp"

namespace samebits {
namespace {

std::string intervals_text(const std::vector<Range>& intervals) {
  constexpr std::size_t most_shown = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(most_shown, intervals.size()); ++i) {
    const Range& range = intervals[i];
    text += (i == 0 ? "" : ", ") +
            (range.size() == 1 ? fmt::format("{}", range.low) : fmt::format("{}..{}", range.low, range.high));
  }
  if (intervals.size() > most_shown) text += fmt::format(" and {} more", intervals.size() - most_shown);
  return text;
}

}  // namespace

std::string coverage_text(const Finding& finding) {
  const std::string_view counts(
      finding.counts.data(),
      finding.counts.size() - (finding.cases == 1 && finding.counts.ends_with('s') ? 1 : 0));
  if (finding.is_exhaustive) return fmt::format("all {} {}", with_commas(finding.cases), counts);
  return fmt::format("{} {}sampled, {}", with_commas(finding.cases),
                     finding.counts == "inputs" ? "" : std::string(counts) + " ",
                     finding.seed ? fmt::format("seed {}", *finding.seed) : "fixed set");
}

std::vector<std::string> finding_lines(const Finding& finding) {
  std::vector<std::string> lines;
  if (!finding.message.empty()) lines.push_back(finding.message);
  for (const BuildGroup& group : finding.groups) {
    if (group.outcome.empty()) continue;
    lines.push_back(fmt::format("  {}{}{}: {}", group.outcome, group.is_right ? " [oracle]" : "",
                                group.is_accepted ? " [accepted]" : "", fmt::join(group.builds, ", ")));
  }
  if (!finding.worst_message.empty()) lines.push_back("worst: " + finding.worst_message);
  std::string extent = finding.violations == 0 ? "" : fmt::format("{} of ", with_commas(finding.violations));
  if (finding.cases != 0) extent += coverage_text(finding);
  if (!finding.intervals.empty()) {
    const bool has_more_arguments = finding.counterexample.size() > 1;
    const char* what = finding.counts == "ticks"                         ? "fixed runs"
                       : has_more_arguments || finding.law == digest_law ? "first argument in"
                                                                         : "inputs in";
    extent += fmt::format("; {} {}", what, intervals_text(finding.intervals));
  }
  if (!extent.empty()) lines.push_back(extent);
  if (!finding.remark.empty()) lines.push_back(finding.remark);
  if (!finding.replay.empty()) lines.push_back("replay: " + finding.replay);
  return lines;
}

std::vector<HeldLaws> held_laws(const FunctionResult& function) {
  std::vector<HeldLaws> groups;
  for (const Finding& finding : function.findings) {
    if (finding.verdict != Verdict::held) continue;
    const std::string coverage = coverage_text(finding);
    auto group = std::ranges::find(groups, coverage, &HeldLaws::coverage);
    if (group == groups.end()) group = groups.insert(group, {coverage, {}});
    group->laws.push_back(finding.message.empty() ? finding.law
                                                  : fmt::format("{} ({})", finding.law, finding.message));
  }
  return groups;
}

std::string law_with_followers(const FunctionResult& function, const Finding& finding) {
  std::vector<std::string> followers;
  for (const Finding& other : function.findings) {
    if (other.same_fault_as == finding.law) followers.push_back(other.law);
  }
  return followers.empty() ? finding.law
                           : fmt::format("{} (and through it {})", finding.law, fmt::join(followers, ", "));
}

std::string resolution_text(const Resolution& resolution) {
  const std::string blind =
      resolution.unnoticed == 0 ? "" : fmt::format("a change of {} can go unnoticed; ", resolution.unnoticed);
  return fmt::format("{}: {}a change of {} {} ({})", resolution.input, blind, resolution.noticed,
                     resolution.is_exhaustive ? "always has an effect" : "had an effect wherever sampled",
                     resolution.setting);
}

std::string mutant_title(const MutantRecord& mutant) {
  return fmt::format("{}:{}:{}: {}", mutant.file, mutant.line, mutant.column, mutant.change);
}

std::vector<std::string> mutant_lines(const MutantRecord& mutant) {
  std::vector<std::string> lines;
  std::istringstream diff(mutant.diff);
  for (std::string line; std::getline(diff, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    lines.push_back(line);
  }
  if (!mutant.evidence.empty()) lines.push_back(mutant.evidence);
  if (!mutant.excuse.empty()) lines.push_back("excuse: " + mutant.excuse);
  return lines;
}

std::string percent_text(std::size_t part, std::size_t whole) {
  const std::size_t permille = 1000 * part / std::max<std::size_t>(whole, 1);
  return whole == 0 ? "no score" : fmt::format("{}.{}%", permille / 10, permille % 10);
}

std::string mutation_summary(const std::vector<MutantRecord>& mutants) {
  const MutationScore score(mutants);
  return fmt::format("{} mutant{}: {} of {} killed ({}), {} without digests ({}); {} survived, {} equivalent",
                     mutants.size(), mutants.size() == 1 ? "" : "s", score.killed, score.killable(),
                     percent_text(score.killed, score.killable()), score.killed_without_digests,
                     percent_text(score.killed_without_digests, score.killable()), score.survived,
                     score.equivalent);
}

std::string ratio_text(const RatioRecord& row) {
  return fmt::format("{}{}: {:.2f} against {}{}", row.name,
                     row.compiler.empty() ? "" : " (" + row.compiler + ")", row.ratio, row.peer,
                     row.goal ? fmt::format(", goal {}", *row.goal) : "");
}

}  // namespace samebits
