#include "cli/report/sections.hpp"

#include <set>

#include "ci/matrix/compare.hpp"
#include "cli/report/view.hpp"

namespace samebits::report {
namespace {

View grid_cell(const Finding& finding, const std::string& build) {
  const auto group = std::ranges::find_if(
      finding.groups, [&](const BuildGroup& any) { return std::ranges::count(any.builds, build) != 0; });
  if (group == finding.groups.end()) return Keys{{"style", "absent"}, {"text", "–"}};
  if (finding.verdict == Verdict::held) return Keys{{"style", "same"}, {"text", "="}};
  // The groups to trust: those that the oracle sides with, or else the accepted one, or else the largest.
  const bool is_trusted = std::ranges::any_of(finding.groups, &BuildGroup::is_right) ? group->is_right
                          : std::ranges::any_of(finding.groups, &BuildGroup::is_accepted)
                              ? group->is_accepted
                              : group == finding.groups.begin();
  const auto number = group - finding.groups.begin();
  return Keys{
      {"style", is_trusted && !group->digest.empty() ? "trusted" : "odd"},
      {"text", number < 26 ? std::string(1, static_cast<char>('A' + number)) : std::to_string(number + 1)},
      {"hint", unless_empty(build + ": " + group->outcome)}};
}

View mutant_view(const MutantRecord& mutant) {
  Views diff;
  MutantRecord change_alone = mutant;
  change_alone.evidence = change_alone.excuse = "";
  for (const std::string& line : mutant_lines(change_alone))
    diff.emplace_back(Keys{{"style", line.starts_with('+') ? "added" : "removed"}, {"text", line}});
  const std::string status = !mutant.excuse.empty() ? "excused"
                             : mutant.needs_digest
                                 ? "digest"
                                 : std::string(mutant_status_names[static_cast<std::size_t>(mutant.status)]);
  return Keys{{"verdict", mutant.fails_the_run() ? "failed"
                          : status == "excused"  ? "accepted"
                                                 : "noted"},
              {"status", status},
              {"title", mutant_title(mutant)},
              {"diff", diff},
              {"evidence", unless_empty(mutant.evidence)},
              {"excuse", unless_empty(mutant.excuse)}};
}

Views kills_by_law(const std::vector<MutantRecord>& mutants, std::size_t killed) {
  struct Kills {
    std::size_t all = 0;
    std::size_t alone = 0;
  };
  std::map<std::string, Kills> by_law;
  for (const MutantRecord& mutant : mutants) {
    std::set<std::string> laws;
    for (const std::string& killer : mutant.killed_by) laws.insert(killer.substr(killer.rfind('/') + 1));
    for (const std::string& law : laws) {
      ++by_law[law].all;
      by_law[law].alone += laws.size() == 1 ? 1 : 0;
    }
  }
  std::multimap<std::size_t, std::string, std::greater<>> most_first;
  for (const auto& [law, kills] : by_law) most_first.emplace(kills.all, law);
  Views rows;
  for (const auto& [all, law] : most_first) {
    rows.emplace_back(Keys{{"law", law},
                           {"kills", with_commas(all)},
                           {"alone", with_commas(by_law[law].alone)},
                           {"share", percent_text(all, std::max(all, killed))}});
  }
  return rows;
}

/// Along a bar with 1 in the middle, and with a ratio and its inverse equally far from that.
double ratio_place(double ratio) { return ratio > 0 ? 100 * ratio / (1 + ratio) : 0; }

}  // namespace

std::string matrix_section(const Results& results) {
  if (results.configurations.empty()) return {};
  Views builds;
  std::size_t compared = 0;
  for (const BuildRecord& build : results.configurations) {
    const char* verdict = build.status == "broken"    ? "failed"
                          : build.status == "skipped" ? "skipped"
                                                      : "held";
    compared += std::string_view(verdict) == "held" ? 1 : 0;
    builds.emplace_back(Keys{{"name", build.name},
                             {"verdict", verdict},
                             {"status", build.status},
                             {"command", unless_empty(build.command)},
                             {"reason", unless_empty(build.reason)}});
  }
  Views rows;
  std::ptrdiff_t differing = 0;
  for (const FunctionResult& function : results.functions) {
    const Finding* finding = function.finding(matrix::same_bits_law);
    if (finding == nullptr) continue;
    Views cells;
    for (const BuildRecord& build : results.configurations) cells.push_back(grid_cell(*finding, build.name));
    const bool differs = finding->verdict == Verdict::failed;
    rows.insert(differs ? rows.begin() + differing++ : rows.end(),
                Keys{{"name", function.full_name()}, {"cells", cells}});
  }
  const std::string summary = fmt::format(
      "{} compared on {} of {}. {} with a difference.", counted(rows.size(), "function"), compared,
      counted(builds.size(), "build"), differing == 0 ? "None" : with_commas(differing));
  return render("matrix.html", Keys{{"summary", summary}, {"builds", builds}, {"rows", rows}});
}

std::string mutation_section(const std::vector<MutantRecord>& mutants) {
  if (mutants.empty()) return {};
  const MutationScore score(mutants);
  const auto score_view = [&](const char* title, std::size_t killed) {
    return Keys{
        {"title", title},
        {"score", percent_text(killed, score.killable())},
        {"share", percent_text(killed, std::max<std::size_t>(score.killable(), 1))},
        {"count", fmt::format("{} of {} killed", with_commas(killed), with_commas(score.killable()))}};
  };
  Views lists;
  const auto add_list = [&](const char* title, auto is_member) {
    Views members;
    for (const MutantRecord& mutant : mutants) {
      if (is_member(mutant)) members.push_back(mutant_view(mutant));
    }
    if (members.empty()) return;
    lists.emplace_back(Keys{{"title", fmt::format("{}: {}", title, with_commas(members.size()))},
                            {"open", std::string_view(title) == "Survivors"},
                            {"mutants", members}});
  };
  add_list("Survivors", std::mem_fn(&MutantRecord::fails_the_run));
  add_list("Killed by a digest, but by no law", std::mem_fn(&MutantRecord::needs_digest));
  add_list("Survivors with an excuse", [](const MutantRecord& mutant) { return !mutant.excuse.empty(); });
  add_list("Equivalent to the original",
           [](const MutantRecord& mutant) { return mutant.status == MutantStatus::equivalent; });
  const bool scores_a_command =
      score.killed != 0 && std::ranges::all_of(mutants, [](const MutantRecord& mutant) {
        return mutant.killed_by.empty() || mutant.killed_by.front() == "test-command";
      });
  const Views scores = scores_a_command ? Views(1, score_view("The test command", score.killed))
                                        : Views{score_view("With digests", score.killed),
                                                score_view("Without digests", score.killed_without_digests)};
  return render("mutation.html", Keys{{"summary", counted(mutants.size(), "mutant")},
                                      {"scores", scores},
                                      {"has_laws", score.killed != 0 && !scores_a_command},
                                      {"laws", kills_by_law(mutants, score.killed)},
                                      {"lists", lists}});
}

std::string ratio_section(const std::vector<RatioRecord>& ratios) {
  if (ratios.empty()) return {};
  Views rows;
  for (const RatioRecord& row : ratios) {
    const double place = ratio_place(row.ratio);
    rows.emplace_back(Keys{{"name", row.name},
                           {"compiler", unless_empty(row.compiler)},
                           {"peer", row.peer},
                           {"ratio", fmt::format("{:.2f}", row.ratio)},
                           {"goal", row.goal ? View(fmt::format("{}", *row.goal)) : View(false)},
                           {"short", row.is_short()},
                           {"left", fmt::format("{:.1f}%", std::min(place, 50.0))},
                           {"width", fmt::format("{:.1f}%", magnitude(place - 50))},
                           {"goal_at", fmt::format("{:.1f}%", ratio_place(row.goal.value_or(1)))}});
  }
  const std::string summary =
      fmt::format("{} of {} short of the goal.", std::ranges::count_if(ratios, &RatioRecord::is_short),
                  counted(ratios.size(), "ratio"));
  return render("ratios.html", Keys{{"summary", summary}, {"rows", rows}});
}

}  // namespace samebits::report
