// Feeds libFuzzer from g++'s -fsanitize-coverage=trace-pc,trace-cmp. Link with
// --wrap=__sanitizer_cov_trace_pc.
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, modernize-avoid-c-arrays)
namespace {

constexpr int counter_bits = 12;
[[gnu::section("__libfuzzer_extra_counters"), gnu::used,
  gnu::aligned(64)]] std::uint8_t counters[1 << counter_bits];

}  // namespace

extern "C" {

void __wrap___sanitizer_cov_trace_pc() {
  // Relative to this program, so that address randomisation does not move the counters.
  const auto place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) -
                     reinterpret_cast<std::uintptr_t>(counters);
  ++counters[std::uint64_t{place} * 0x9e3779b97f4a7c15 >> (64 - counter_bits)];
}

// libFuzzer has no use for comparisons of floats.
void __sanitizer_cov_trace_cmpf(float, float) {}
void __sanitizer_cov_trace_cmpd(double, double) {}
}
// NOLINTEND(bugprone-reserved-identifier, modernize-avoid-c-arrays)
