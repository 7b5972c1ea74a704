// Times the entrants of a contest with Google Benchmark, and turns the times into ratios.
#pragma once

#include <alloca.h>
#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "contest.hpp"
#include "row.hpp"

namespace samebits::bench {

/// Keeps the least CPU time of each benchmark. Other load on the machine only ever adds time.
class FastestRepetition : public benchmark::BenchmarkReporter {
 public:
  std::map<std::string, double> nanoseconds;

  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& least =
          nanoseconds.try_emplace(run.run_name.function_name, run.GetAdjustedCPUTime()).first->second;
      least = std::min(least, run.GetAdjustedCPUTime());
    }
  }
};

/// Three times the last cache.
inline std::size_t bytes_beyond_caches() {
  std::size_t largest = 16 << 20;
  for (const auto& cache : benchmark::CPUInfo::Get().caches)
    largest = std::max<std::size_t>(largest, cache.size);
  return 3 * largest;
}

struct Entrant {
  std::string name;
  const Work& work;
  std::int64_t calls;     ///< In one repetition.
  int extra_percent = 0;  ///< Of calls that it makes and is not credited with.
};

/// The least nanoseconds for one call of each entrant, over repetitions in a random order.
inline std::map<std::string, double> race(const std::vector<Entrant>& entrants, int repetitions,
                                          std::size_t count, std::size_t length) {
  // Entrants may share arrays, so they share the place too: none finds what another has just cached.
  std::size_t place = 0, turns = 0;
  for (const Entrant& entrant : entrants) {
    const auto loop = [&place, &turns, &entrant, count, length](benchmark::State& state) {
      // A spill that straddles two pages is slow, so each repetition moves the stack.
      benchmark::DoNotOptimize(alloca(16 + ++turns * 592 % 4096));
      while (state.KeepRunningBatch(entrant.calls)) {
        std::size_t first = place;
        for (auto calls = (entrant.calls * (100 + entrant.extra_percent) + 99) / 100; calls > 0; --calls) {
          entrant.work(first, count);
          first = first + 2 * count <= length ? first + count : 0;
        }
        place = first;
      }
    };
    benchmark::RegisterBenchmark(entrant.name.c_str(), loop)
        ->Repetitions(repetitions)
        ->Iterations(entrant.calls);
  }
  FastestRepetition fastest;
  benchmark::RunSpecifiedBenchmarks(&fastest, "all");
  benchmark::ClearRegisteredBenchmarks();
  return fastest.nanoseconds;
}

/// Our side makes `planted_percent` more calls than it is credited with.
inline Row run_contest(const Contest& contest, const Workload& workload, int planted_percent) {
  constexpr int repetitions = 31, trial_repetitions = 3;
  constexpr double ns_per_repetition = 500'000;
  constexpr std::size_t elements_per_trial = 16384;
  const std::size_t count = workload.count;
  const std::size_t length =
      workload.length != 0 ? workload.length : bytes_beyond_caches() / contest.bytes_per_element;
  use_instruction_set(contest.instruction_set);
  columns_made = 0;
  const Entrants prepared = contest.prepare(length, workload.measure);

  const auto trial_calls = static_cast<std::int64_t>(std::max<std::size_t>(elements_per_trial / count, 1));
  std::vector<Entrant> entrants{{"ours", prepared.ours, trial_calls, planted_percent}};
  for (const Peer& peer : prepared.peers) entrants.push_back({peer.name, peer.work, trial_calls});
  // Google Benchmark would size the repetitions from a single trial. If that is interrupted it settles on one
  // call each, and then times little but its own clock.
  const auto trial = race(entrants, trial_repetitions, count, length);
  for (Entrant& entrant : entrants)
    entrant.calls = 1 + static_cast<std::int64_t>(ns_per_repetition / trial.at(entrant.name));

  const auto least = race(entrants, repetitions, count, length);
  const auto ns = [&](const std::string& name) { return least.at(name) / static_cast<double>(count); };
  Row row{contest.name, workload.name, {}};
  for (const Peer& peer : prepared.peers) {
    row.ratios.push_back({peer.name, ns("ours"), ns(peer.name), peer.goal,
                          peer.is_beaten_anywhere && row.workload == in_l1.name});
  }
  return row;
}

}  // namespace samebits::bench
