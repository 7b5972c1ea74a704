// Times the entrants of a contest with Google Benchmark, and turns the times into ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "contest.hpp"

namespace samebits::bench {

/// Each call takes the next `count` elements of the arrays, and starts again at their end.
struct Workload {
  const char* name;
  std::size_t count;
  bool outgrows_caches;
  Measure measure = Measure::throughput;
};

inline constexpr std::size_t l1_length = 1021;
inline constexpr Workload workloads[] = {
    {"16 elements", 16, false},
    {"L1", l1_length, false},
    {"memory", 16381, true},
    {"latency", 16381, true, Measure::latency},
};

inline std::string row_name(const Contest& contest, const Workload& workload) {
  return contest.name + ", " + workload.name;
}

struct Ratio {
  std::string name;
  std::string peer;
  double our_ns;  ///< For one element, as is `peer_ns`.
  double peer_ns;
  double goal;

  double ratio() const { return peer_ns / our_ns; }
};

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

inline std::vector<Ratio> run_contest(const Contest& contest, const Workload& workload) {
  constexpr int repetitions = 31;
  constexpr double seconds_per_repetition = 0.003;
  const std::size_t count = workload.count;
  const std::size_t length =
      workload.outgrows_caches ? bytes_beyond_caches() / contest.bytes_per_element : l1_length;
  const Entrants entrants = contest.prepare(length, workload.measure);

  // Entrants may share arrays, so they share the place too: none finds what another has just cached.
  std::size_t first = 0;
  const auto enter = [&](const std::string& name, const Work& work) {
    const auto loop = [&](benchmark::State& state) {
      for ([[maybe_unused]] auto call : state) {
        work(first, count);
        first = first + 2 * count <= length ? first + count : 0;
      }
    };
    benchmark::RegisterBenchmark(name.c_str(), loop)
        ->Repetitions(repetitions)
        ->MinTime(seconds_per_repetition);
  };
  enter("ours", entrants.ours);
  for (const Peer& peer : entrants.peers) enter(peer.name, peer.work);

  FastestRepetition fastest;
  use_instruction_set(contest.instruction_set);
  benchmark::RunSpecifiedBenchmarks(&fastest, "all");
  benchmark::ClearRegisteredBenchmarks();

  const auto ns = [&](const std::string& name) {
    return fastest.nanoseconds.at(name) / static_cast<double>(count);
  };
  std::vector<Ratio> ratios;
  ratios.reserve(entrants.peers.size());
  for (const Peer& peer : entrants.peers) {
    ratios.push_back({row_name(contest, workload), peer.name, ns("ours"), ns(peer.name), peer.goal});
  }
  return ratios;
}

}  // namespace samebits::bench
