// The terminal's report of mutants.
#pragma once

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "properties/results/mutants.hpp"

namespace samebits {

inline void add_mutant_lines(const std::string& heading, const MutantRecord& mutant,
                             std::vector<std::string>& lines) {
  lines.push_back(
      fmt::format("{:10} {}:{}:{}: {}", heading, mutant.file, mutant.line, mutant.column, mutant.change));
  std::istringstream diff(mutant.diff);
  for (std::string line; std::getline(diff, line);) {
    std::ranges::replace(line, '\t', ' ');
    lines.push_back("    " + line);
  }
  if (!mutant.evidence.empty()) lines.push_back("    " + mutant.evidence);
  if (!mutant.excuse.empty()) lines.push_back("    excuse: " + mutant.excuse);
}

/// A line for each kill, then each other mutant with its diff, worst last, then the kills by law and the
/// scores.
inline std::vector<std::string> mutation_lines(const std::vector<MutantRecord>& mutants) {
  std::vector<std::string> lines;
  std::map<std::string, std::pair<std::size_t, std::size_t>> kills;
  for (const MutantRecord& mutant : mutants) {
    for (const std::string& law : mutant.killed_by)
      ++kills[law].first, kills[law].second += mutant.killed_by.size() == 1;
    if (mutant.status == MutantStatus::killed && !mutant.needs_digest)
      lines.push_back(fmt::format("{:10} {}:{}:{}: {}, by {}", "killed", mutant.file, mutant.line,
                                  mutant.column, mutant.change, fmt::join(mutant.killed_by, ", ")));
  }
  const auto add_group = [&](const std::string& heading, const std::string& title, auto is_member) {
    if (std::ranges::any_of(mutants, is_member)) lines.insert(lines.end(), {"", title});
    for (const MutantRecord& mutant : mutants) {
      if (is_member(mutant)) add_mutant_lines(heading, mutant, lines);
    }
  };
  add_group("equivalent", "Equivalent to the original:", [](const MutantRecord& mutant) {
    return mutant.status == MutantStatus::equivalent;
  });
  add_group("excused",
            "Survivors with an excuse:", [](const MutantRecord& mutant) { return !mutant.excuse.empty(); });
  add_group("digest", "Killed by a digest, but by no law:", std::mem_fn(&MutantRecord::needs_digest));
  add_group("survived", "Survivors:", std::mem_fn(&MutantRecord::fails_the_run));

  if (!kills.empty()) lines.insert(lines.end(), {"", " Kills  Alone  By"});
  for (const auto& [law, counts] : kills)
    lines.push_back(fmt::format("{:6} {:6}  {}", counts.first, counts.second, law));
  const MutationScore score(mutants);
  const auto excused =
      score.survived - static_cast<std::size_t>(std::ranges::count_if(mutants, &MutantRecord::fails_the_run));
  lines.insert(lines.end(),
               {"", fmt::format("{} mutants: {} killed, {} equivalent, {} survived{}", mutants.size(),
                                score.killed, score.equivalent, score.survived,
                                excused == 0 ? "" : fmt::format(" ({} with an excuse)", excused))});
  // Rounded down, so that only a perfect score reads 100%.
  const auto share = [&](std::size_t killed) {
    const std::size_t thousandths = 1000 * killed / score.killable();
    return fmt::format("{}.{}%", thousandths / 10, thousandths % 10);
  };
  if (score.killable() != 0 && kills.contains("test-command")) {
    lines.push_back("Score: " + share(score.killed));
  } else if (score.killable() != 0) {
    lines.push_back(fmt::format("Score: {} with digests, {} without", share(score.killed),
                                share(score.killed_without_digests)));
  }
  return lines;
}

}  // namespace samebits
