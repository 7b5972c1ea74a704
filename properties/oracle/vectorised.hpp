// Compiles a plain loop for each vector instruction set, and runs the best that the CPU has.
#pragma once

#include <bit>
#include <cstdint>

namespace samebits {

#if defined(__x86_64__) && !defined(SAMEBITS_PLAIN_LOOPS)

namespace detail {

template <class Loop>
[[gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma"), gnu::flatten]] auto with_avx512(Loop loop) {
  return loop();
}

template <class Loop>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(Loop loop) {
  return loop();
}

}  // namespace detail

/// `loop` should capture by value, so that the compiler can see that its stores change no capture.
template <class Loop>
auto vectorised(Loop loop) {
  if (__builtin_cpu_supports("avx512vl")) return detail::with_avx512(loop);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return detail::with_avx2(loop);
  return loop();
}

#else

template <class Loop>
auto vectorised(Loop loop) {
  return loop();
}

#endif

/// Orders doubles by magnitude, with NaN above all. Compilers vectorise a maximum of integers only.
constexpr std::int64_t magnitude_bits(double value) { return std::bit_cast<std::int64_t>(value) & INT64_MAX; }

}  // namespace samebits
