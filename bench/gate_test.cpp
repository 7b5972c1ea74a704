#include "gate.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "report.hpp"

namespace samebits::bench {
namespace {

/// Against peers "a", "b" and so on.
Row row_of(const std::vector<double>& ratios, const std::string& workload = "L1") {
  Row row{"sine", workload, {}};
  for (const double ratio : ratios) {
    row.ratios.push_back({std::string(1, static_cast<char>('a' + row.ratios.size())), 1, ratio, 2});
  }
  return row;
}

const Committed committed{{{"sine, L1", "a"}, 2}, {{"sine, L1", "b"}, 4}, {{"sine, L1", "c"}, 8}};

Verdict verdict_of(const std::vector<double>& ratios) { return judge(row_of(ratios), committed).verdict; }

TEST(BenchGate, FailsThirtyPercentAndPassesTenDespiteAsMuchNoise) {
  EXPECT_EQ(verdict_of({2 / 1.3 * 1.1}), Verdict::failed);
  EXPECT_EQ(verdict_of({2 / 1.1}), Verdict::held);
  EXPECT_EQ(verdict_of({20}), Verdict::held);
  EXPECT_EQ(verdict_of({std::numeric_limits<double>::quiet_NaN()}), Verdict::failed);
}

TEST(BenchGate, OnePeerDoesNotDecide) {
  EXPECT_EQ(verdict_of({1, 4}), Verdict::held);
  EXPECT_EQ(verdict_of({2, 4, 1}), Verdict::held);
  EXPECT_EQ(verdict_of({1.5, 3, 80}), Verdict::failed);
}

TEST(BenchGate, WithoutCommittedRatiosOnlyFloorsAreJudged) {
  Row row = row_of({0.9});
  const Judged unknown = judge(row, {});
  EXPECT_EQ(unknown.verdict, Verdict::skipped);
  EXPECT_EQ(exit_status({unknown}), 2);

  row.ratios[0].must_exceed_one = true;
  const Judged slow = judge(row, {});
  EXPECT_EQ(exit_status({unknown, slow}), 1);
  row.ratios[0].peer_ns = 1.1;
  const Judged quick = judge(row, {});
  EXPECT_EQ(exit_status({unknown, quick}), 0);
  EXPECT_EQ(as_summary({unknown, slow, quick}),
            "FAILED sine, L1: no faster than the scalar loop, in the last of 1 attempts\n"
            "3 rows: 0 compared with committed ratios, 2 only with the scalar loop, 1 skipped. 0 timed "
            "again, 1 failed.\n");
}

TEST(BenchGate, OnlySuspectsAreTimedAgainAndOnlyALastingFallFails) {
  const std::vector<int> slow_attempts{0, most_attempts - 1, most_attempts};
  std::vector<int> calls(3), pauses;
  const auto measure = [&](std::size_t i) { return row_of({++calls[i] <= slow_attempts[i] ? 1.0 : 2.0}); };
  const std::vector<Judged> all =
      run_gate(3, measure, committed, [&](int attempt) { pauses.push_back(attempt); });
  EXPECT_EQ(calls, (std::vector{1, most_attempts, most_attempts}));
  EXPECT_EQ(pauses, (std::vector{2, 3, 4, 5}));
  EXPECT_EQ(exit_status({all[0], all[1]}), 0);
  EXPECT_EQ(exit_status(all), 1);
  EXPECT_EQ(as_summary(all),
            "FAILED sine, L1: 100% slower than its committed ratios, in the last of 5 attempts\n"
            "3 rows: 3 compared with committed ratios, 0 only with the scalar loop, 0 skipped. 2 timed "
            "again, 1 failed.\n");
}

TEST(BenchGate, RecordsTheMedianOfEachRatio) {
  const std::vector<std::vector<double>> passes{{9, 4}, {2, 1}, {1, 9}, {3, 5}, {4, 6}};
  std::size_t pass = 0;
  const Row row = typical_rows(1, [&](std::size_t) { return row_of(passes.at(pass++)); }).at(0);
  EXPECT_EQ(row.ratios[0].value(), 3);
  EXPECT_EQ(row.ratios[1].value(), 5);
}

TEST(BenchReport, StarsWhatFallsShortAndReplacesOneBlockOfAPage) {
  Row other = row_of({5}, "memory");
  other.path = "step";
  EXPECT_EQ(as_table({judge(row_of({1.5}, "memory"), {}), judge(row_of({3}), {}), judge(other, {})}),
            "| Path | Peer | Goal | memory | L1 | Ours, ns | Peer, ns |\n"
            "| --- | --- | ---: | ---: | ---: | ---: | ---: |\n"
            "| sine | a | 2 | 1.50\\* | 3.00 | 1.000 | 3.000 |\n"
            "| step | a | 2 | 5.00 | | 1.000 | 5.000 |\n");
  EXPECT_EQ(with_block("<!-- a -->1<!-- end --><!-- b -->2<!-- end -->", "b", "3\n"),
            "<!-- a -->1<!-- end --><!-- b -->\n\n3\n\n<!-- end -->");
  EXPECT_THROW(with_block("<!-- a -->1<!-- end -->", "b", ""), std::runtime_error);
}

}  // namespace
}  // namespace samebits::bench
