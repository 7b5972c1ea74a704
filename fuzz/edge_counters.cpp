// The code under test is compiled with -fsanitize-coverage=trace-pc-guard under clang and trace-pc under g++,
// and linked with --wrap for the callbacks below.
#include "fuzz/edge_counters.hpp"

#include "fuzz/comparisons.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);

namespace samebits {
namespace {

constexpr std::uint32_t law_counter_count = 64;
/// Edges beyond these share counters, which blurs the guidance and hides no finding.
constexpr std::uint32_t function_edge_count = 1 << 11;
constexpr std::uint32_t simulation_edge_count = 1 << 16;

alignas(4096) std::array<std::uint8_t, law_counter_count + simulation_edge_count> edge_counters;
std::uint32_t edge_count = 0;  ///< 0 until counting starts.
std::uint32_t edges_seen = 0;

}  // namespace

std::span<std::uint8_t> start_counting_edges(bool is_one_function) {
  comparisons = {};
  edge_count = is_one_function ? function_edge_count : simulation_edge_count;
  __sanitizer_cov_8bit_counters_init(edge_counters.data(),
                                     edge_counters.data() + law_counter_count + edge_count);
  return std::span(edge_counters).first(law_counter_count);
}

extern "C" {

void __wrap___sanitizer_cov_trace_pc_guard_init(std::uint32_t*, std::uint32_t*) {}

void __wrap___sanitizer_cov_trace_pc_guard(std::uint32_t* guard) {
  if (*guard == 0) {
    if (edge_count == 0) return;
    *guard = law_counter_count + edges_seen++ % edge_count;
  }
  ++edge_counters[*guard];
}

void __wrap___sanitizer_cov_trace_pc() {
  // Relative to this program, so that address randomisation does not move the counters.
  const std::uint64_t place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) -
                              reinterpret_cast<std::uintptr_t>(edge_counters.data());
  ++edge_counters[law_counter_count + ((place * 0x9e3779b97f4a7c15 >> 32) * edge_count >> 32)];
}

void __wrap___sanitizer_cov_trace_const_cmp2(std::uint16_t constant, std::uint16_t value) {
  comparisons.note(static_cast<std::int16_t>(constant), static_cast<std::int16_t>(value));
}
void __wrap___sanitizer_cov_trace_const_cmp4(std::uint32_t constant, std::uint32_t value) {
  comparisons.note(static_cast<std::int32_t>(constant), static_cast<std::int32_t>(value));
}
void __wrap___sanitizer_cov_trace_const_cmp8(std::uint64_t constant, std::uint64_t value) {
  comparisons.note(static_cast<std::int64_t>(constant), static_cast<std::int64_t>(value));
}

// g++ traces comparisons of floats too, for which libFuzzer has no use.
void __sanitizer_cov_trace_cmpf(float, float) {}
void __sanitizer_cov_trace_cmpd(double, double) {}
}

}  // namespace samebits
// NOLINTEND(bugprone-reserved-identifier)
