// A path of one of the cores, and the peers that do the same work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace samebits::bench {

/// Processes `count` elements of its own arrays, from element `first`.
using Work = std::function<void(std::size_t first, std::size_t count)>;

struct Peer {
  std::string name;
  double goal = 1;  ///< The ratio of its time to ours that we aim for.
  Work work;
};

struct Entrants {
  Work ours;
  std::vector<Peer> peers;
};

/// With latency, each call waits for the result of the one before.
enum class Measure { throughput, latency };

struct Contest {
  std::string name;
  /// Read and written by the entrant with the smallest formats. It sizes the arrays that outgrow the caches.
  std::size_t bytes_per_element = 0;
  /// Makes the entrants, each with arrays of `length` elements.
  std::function<Entrants(std::size_t length, Measure)> prepare;
  /// For a batch form, the Highway target that both sides run on. 0 for a scalar form.
  std::int64_t instruction_set = 0;
};

struct InstructionSet {
  const char* name;
  std::int64_t highway_target;
};

/// AVX-512 and AVX2, where the CPU has them.
std::vector<InstructionSet> vector_instruction_sets();
/// Holds the cores and the vector peers to one Highway target. 0 lets them choose the best again.
void use_instruction_set(std::int64_t highway_target);

std::vector<Contest> all_contests();

}  // namespace samebits::bench
