// The benchmark's figures and verdicts as Markdown.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "gate.hpp"

namespace samebits::bench {

/// One line for each path and peer, and one column for each workload. The times are those in L1, or in a
/// path's first workload if it has no such row.
inline std::string as_table(const std::vector<Judged>& all) {
  std::vector<std::string> paths, workloads;
  const auto add = [](std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  };
  for (const Judged& judged : all) {
    add(paths, judged.row.path);
    add(workloads, judged.row.workload);
  }
  const auto find = [&](const std::string& path, const std::string& workload) -> const Row* {
    const auto found =
        std::ranges::find(all, path + ", " + workload, [](const Judged& each) { return each.row.name(); });
    return found == all.end() ? nullptr : &found->row;
  };

  std::string text = "| Path | Peer | Goal |", rule = "| --- | --- | ---: |";
  for (const std::string& workload : workloads) {
    text += " " + workload + " |";
    rule += " ---: |";
  }
  text += " Ours, ns | Peer, ns |\n" + rule + " ---: | ---: |\n";
  for (const std::string& path : paths) {
    const Row* timed = find(path, "L1");
    for (auto workload = workloads.begin(); timed == nullptr; ++workload) timed = find(path, *workload);
    for (std::size_t peer = 0; peer < timed->ratios.size(); ++peer) {
      const Ratio& times = timed->ratios[peer];
      text += fmt::format("| {} | {} | {} |", path, times.peer, times.goal);
      for (const std::string& workload : workloads) {
        if (const Row* row = find(path, workload)) {
          const double ratio = row->ratios[peer].value();
          text += fmt::format(" {:.2f}{}", ratio, ratio < times.goal ? "\\*" : "");
        }
        text += " |";
      }
      text += fmt::format(" {:.3f} | {:.3f} |\n", times.our_ns, times.peer_ns);
    }
  }
  return text;
}

/// Names each failure, and counts what was and was not compared.
inline std::string as_summary(const std::vector<Judged>& all) {
  std::string text;
  std::size_t compared = 0, skipped = 0, failed = 0, retimed = 0;
  for (const auto& [row, verdict, share, attempts] : all) {
    compared += share.has_value();
    skipped += verdict == Verdict::skipped;
    retimed += attempts > 1;
    if (verdict != Verdict::failed) continue;
    ++failed;
    const std::string cause =
        share && *share < least_share
            ? fmt::format("{:.0f}% slower than its committed ratios", 100 / *share - 100)
            : "no faster than the scalar loop";
    text += fmt::format("FAILED {}: {}, in the last of {} attempts\n", row.name(), cause, attempts);
  }
  return text + fmt::format(
                    "{} rows: {} compared with committed ratios, {} only with the scalar loop, {} skipped. "
                    "{} timed again, {} failed.\n",
                    all.size(), compared, all.size() - compared - skipped, skipped, retimed, failed);
}

/// `page` with `block` between the lines "<!-- NAME -->" and "<!-- end -->".
inline std::string with_block(std::string page, const std::string& name, const std::string& block) {
  const std::string opening = "<!-- " + name + " -->", closing = "<!-- end -->";
  const std::size_t start = page.find(opening), end = page.find(closing, start);
  if (end == std::string::npos)
    throw std::runtime_error("the page has no " + opening + " followed by " + closing);
  return page.replace(start, end - start, opening + "\n\n" + block + "\n");
}

}  // namespace samebits::bench
