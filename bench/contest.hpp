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
  bool is_beaten_anywhere = false;  ///< In L1, by so much that losing to it is a fault on any CPU.
};

struct Entrants {
  Work ours;
  std::vector<Peer> peers;
};

/// With latency, each call waits for the result of the one before.
enum class Measure { throughput, latency };

/// Each call takes the next `count` elements of the arrays, and starts again at their end.
struct Workload {
  const char* name;
  std::size_t count;
  std::size_t length;  ///< Of the arrays. 0 for three times the last cache.
  Measure measure = Measure::throughput;
};

inline constexpr Workload in_l1{"L1", 1021, 1021};
inline constexpr Workload sixteen_elements{"16 elements", 16, in_l1.length};
inline constexpr Workload in_memory{"memory", 16381, 0};
/// Too many inputs for a CPU to learn their branches.
inline constexpr Workload latency{"latency", 16381, 16 * std::size_t{16381}, Measure::latency};

inline const std::vector scalar_workloads{sixteen_elements, in_l1, in_memory, latency};
inline const std::vector batch_workloads{sixteen_elements, in_l1, in_memory};

struct Contest {
  std::string name;
  /// Read and written by the entrant with the smallest formats. It sizes the arrays that outgrow the caches.
  std::size_t bytes_per_element = 0;
  /// Makes the entrants, each with arrays of `length` elements.
  std::function<Entrants(std::size_t length, Measure)> prepare;
  std::vector<Workload> workloads = scalar_workloads;
  /// For a batch form, the Highway target that both sides run on. 0 for the best that the CPU has.
  std::int64_t instruction_set = 0;
};

/// By the contest that is being prepared.
inline std::size_t columns_made = 0;

struct InstructionSet {
  const char* name;
  std::int64_t highway_target;
};

/// AVX-512 and AVX2, where the CPU has them.
std::vector<InstructionSet> vector_instruction_sets();
/// Holds the cores and the vector peers to one Highway target. 0 lets them choose the best again.
void use_instruction_set(std::int64_t highway_target);

Contest sweep_contest();
std::vector<Contest> all_contests();

}  // namespace samebits::bench
