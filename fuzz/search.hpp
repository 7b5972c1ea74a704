// Runs libFuzzer on one subject, in a worker, until it finds something or its time is up.
#pragma once

#include <chrono>

#include "fuzz/fuzz_case.hpp"

namespace samebits {

struct SearchPlan {
  std::vector<std::filesystem::path> folders;  ///< Of inputs to start from. New ones go to the first.
  std::uint64_t seed = 1;
  std::uint64_t most_executions = UINT64_MAX;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::optional<double> most_cpu_seconds{};
};

struct SearchResult {
  std::optional<FuzzFinding> finding;
  std::uint64_t executions = 0;
  std::uint64_t ticks = 0;
  double cpu_seconds = 0;
  bool has_reached_a_law = false;
};

/// The target has been set up. Every input in the folders is run, however short the time.
SearchResult search(const Entry& entry, const std::vector<Law>& laws, const SearchPlan& plan);

/// Whether this process is such a worker.
bool is_searching();

/// The next input of the search.
std::size_t mutate_in_search(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed);

/// The CPU time of this process and of its children that have ended.
double cpu_seconds_so_far();

/// AddressSanitizer takes most of a second to find line numbers. While this is set, a report is one line.
inline bool cuts_reports_short = false;

}  // namespace samebits

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);
