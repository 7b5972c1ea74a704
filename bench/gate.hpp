// Tells a real slowdown from noise. docs/benchmarks.md gives the reasons for each figure.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "row.hpp"

namespace samebits::bench {

/// By a row's name and a peer's.
using Committed = std::map<std::pair<std::string, std::string>, double>;

/// 1 / sqrt(1.3): as far from unchanged code as from the 30% slowdown that must fail.
inline constexpr double least_share = 0.877;
inline constexpr int most_attempts = 5;
inline constexpr int passes_to_record = 5;

enum class Verdict { held, failed, skipped };

struct Judged {
  Row row;
  Verdict verdict = Verdict::skipped;
  std::optional<double> share;  ///< Of the committed ratios. Empty if the row has none.
  int attempts = 1;
};

/// Times the row of this index afresh.
using MeasureRow = std::function<Row(std::size_t index)>;

/// The upper one, where there are two.
template <class T, class Key = std::identity>
T median(std::vector<T> values, Key key = {}) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle, {}, key);
  return *middle;
}

/// Slower code lowers the ratio to every peer, so the median ignores one peer that has become quicker.
inline Judged judge(Row row, const Committed& committed) {
  std::vector<double> shares;
  bool has_floor = false, is_below_floor = false;
  for (const Ratio& ratio : row.ratios) {
    const auto found = committed.find({row.name(), ratio.peer});
    if (found != committed.end()) shares.push_back(ratio.value() / found->second);
    has_floor |= ratio.must_exceed_one;
    is_below_floor |= ratio.must_exceed_one && !(ratio.value() > 1);
  }
  if (shares.empty() && !has_floor) return {std::move(row), Verdict::skipped, {}};
  const std::optional<double> share = shares.empty() ? std::nullopt : std::optional(median(shares));
  const bool fails = is_below_floor || (share && !(*share >= least_share));
  return {std::move(row), fails ? Verdict::failed : Verdict::held, share};
}

/// A row fails only if it fails every attempt. `pause(attempt)` comes before each further round of attempts,
/// so that one burst of load cannot spoil them all.
inline std::vector<Judged> run_gate(std::size_t rows, const MeasureRow& measure, const Committed& committed,
                                    const std::function<void(int attempt)>& pause) {
  const auto has_failed = [](const Judged& judged) { return judged.verdict == Verdict::failed; };
  std::vector<Judged> all;
  all.reserve(rows);
  for (std::size_t i = 0; i < rows; ++i) all.push_back(judge(measure(i), committed));
  for (int attempt = 2; attempt <= most_attempts && std::ranges::any_of(all, has_failed); ++attempt) {
    pause(attempt);
    for (std::size_t i = 0; i < rows; ++i) {
      if (!has_failed(all[i])) continue;
      all[i] = judge(measure(i), committed);
      all[i].attempts = attempt;
    }
  }
  return all;
}

/// Each ratio is the median of several passes over all rows, so that no lucky run becomes the standard.
inline std::vector<Row> typical_rows(std::size_t rows, const MeasureRow& measure) {
  std::vector<std::vector<Row>> passes(rows);
  for (int pass = 0; pass < passes_to_record; ++pass) {
    for (std::size_t i = 0; i < rows; ++i) passes[i].push_back(measure(i));
  }
  std::vector<Row> typical;
  for (const std::vector<Row>& measured : passes) {
    Row& row = typical.emplace_back(measured.front());
    for (std::size_t peer = 0; peer < row.ratios.size(); ++peer) {
      row.ratios[peer] =
          median(measured, [peer](const Row& each) { return each.ratios[peer].value(); }).ratios[peer];
    }
  }
  return typical;
}

/// 1 if a row failed, 2 if none could be judged, and otherwise 0.
inline int exit_status(const std::vector<Judged>& all) {
  const auto any = [&](Verdict verdict) { return std::ranges::count(all, verdict, &Judged::verdict) > 0; };
  if (any(Verdict::failed)) return 1;
  return any(Verdict::held) ? 0 : 2;
}

}  // namespace samebits::bench
