// A finding in words.
#include <fmt/format.h>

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

}  // namespace samebits
