// Laws about a whole run, as opposed to one tick.
#pragma once

#include "properties/model/catalogue.hpp"
#include "properties/simulation/trace.hpp"

namespace samebits {

struct RunLaw {
  const char* name;
  bool (*applies)(const Simulation&);
  RunOutcome (*check)(const Entry&, const Script&);
};

/// The same inputs give the same run, however it is disturbed; a restored state runs on as before.
std::span<const RunLaw> replay_laws();

/// The simulation's own hash sees each field, and nothing else.
std::span<const RunLaw> hash_laws();

/// If one of these fails, no two runs can be compared, so no other law and no digest means much.
inline constexpr std::array<const char*, 4> repeatability_laws = {"repeat", "interleaved", "poisoned-memory",
                                                                  "perturbed-heap"};

/// Also true of their counterpart for functions.
inline bool is_repeatability_law(const std::string& law) {
  return law == "call-order" || std::ranges::count(repeatability_laws, law) != 0;
}

/// A sanitizer brings an allocator of its own, which these laws cannot prepare.
inline bool needs_glibc_heap(const std::string& law) {
  return law == repeatability_laws[2] || law == repeatability_laws[3];
}

/// Starts a program for each run, so it gets a smaller sample of its own, and no fuzzer runs it.
inline constexpr const char* fresh_process_law = "snapshot-fresh-process";

inline constexpr const char* inputs_matter_law = "inputs-matter";

}  // namespace samebits
