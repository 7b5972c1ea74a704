// The code under test is compiled with -fsanitize-coverage=trace-pc-guard under clang and trace-pc under g++,
// and linked with --wrap for the callbacks below.
#include "fuzz/edge_counters.hpp"

#include <bit>

#include "fuzz/comparisons.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);

namespace samebits {
namespace {

constexpr std::uint32_t law_counter_count = 64;
constexpr std::uint32_t state_counter_count = 1 << 11;
/// Edges beyond these share counters, which blurs the guidance and hides no finding.
constexpr std::uint32_t function_edge_count = 1 << 11;
constexpr std::uint32_t simulation_edge_count = 1 << 15;

alignas(4096)
    std::array<std::uint8_t, law_counter_count + simulation_edge_count + state_counter_count> edge_counters;
std::uint32_t edge_count = 0;  ///< 0 until counting starts.
std::uint32_t edges_seen = 0;

/// A count that wrapped would make every length of a long script look new.
void count_edge(std::size_t index) {
  if (edge_counters[index] != UINT8_MAX) ++edge_counters[index];
}

}  // namespace

Marks start_counting_edges(bool is_one_function) {
  comparisons = {};
  edge_count = is_one_function ? function_edge_count : simulation_edge_count;
  const auto states = std::span(edge_counters)
                          .subspan(law_counter_count + edge_count, is_one_function ? 0 : state_counter_count);
  __sanitizer_cov_8bit_counters_init(edge_counters.data(), states.data() + states.size());
  return {std::span(edge_counters).first(law_counter_count), states};
}

extern "C" {

void __wrap___sanitizer_cov_trace_pc_guard_init(std::uint32_t*, std::uint32_t*) {}

void __wrap___sanitizer_cov_trace_pc_guard(std::uint32_t* guard) {
  if (*guard == 0) {
    if (edge_count == 0) return;
    *guard = law_counter_count + edges_seen++ % edge_count;
  }
  count_edge(*guard);
}

void __wrap___sanitizer_cov_trace_pc() {
  // Relative to this program, so that address randomisation does not move the counters.
  const std::uint64_t place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) -
                              reinterpret_cast<std::uintptr_t>(edge_counters.data());
  count_edge(law_counter_count + ((place * 0x9e3779b97f4a7c15 >> 32) * edge_count >> 32));
}

void __wrap___sanitizer_cov_trace_const_cmp2(std::uint16_t constant, std::uint16_t value) {
  comparisons.note(static_cast<std::int16_t>(constant), static_cast<std::int16_t>(value));
}
void __wrap___sanitizer_cov_trace_const_cmp4(std::uint32_t constant, std::uint32_t value) {
  comparisons.note(static_cast<std::int32_t>(constant), static_cast<std::int32_t>(value));
}
void __wrap___sanitizer_cov_trace_const_cmp8(std::uint64_t constant, std::uint64_t value) {
  comparisons.note(static_cast<std::int64_t>(constant), static_cast<std::int64_t>(value));
  // A field of a small struct is often compared where it lies in the register, with the rest masked out.
  if (constant == 0 || (constant | value) % 256 != 0) return;
  const int below = std::countr_zero(constant | value) / 8 * 8;
  comparisons.note(static_cast<std::int64_t>(constant) >> below, static_cast<std::int64_t>(value) >> below);
}

// g++ traces comparisons of floats too, for which libFuzzer has no use.
void __sanitizer_cov_trace_cmpf(float, float) {}
void __sanitizer_cov_trace_cmpd(double, double) {}
}

}  // namespace samebits
// NOLINTEND(bugprone-reserved-identifier)
