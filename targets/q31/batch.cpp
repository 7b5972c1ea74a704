#include <samebits/q31/batch.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include <samebits/q31/trig.hpp>

// AVX3_DL adds nothing here, and Highway 1.0.3 does not compile where -march makes it the baseline.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS HWY_AVX3_DL
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "q31/batch.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace samebits::q31::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void sine_cosine_kernel(const Tables& tables, const Angle* angles, Q31* sines, Q31* cosines,
                        std::size_t count) {
  const hn::ScalableTag<std::uint32_t> unsigned_lanes;
  const hn::ScalableTag<std::int32_t> lanes;
  const std::size_t width = hn::Lanes(lanes);
  const std::int32_t* const table = tables.sine.data();
  std::size_t i = 0;
  for (; i + width <= count; i += width) {
    const auto half_steps =
        hn::ShiftRight<detail::sine_step_bits - 1>(hn::LoadU(unsigned_lanes, &angles[i].raw));
    const auto index = hn::ShiftRight<1>(hn::Add(hn::BitCast(lanes, half_steps), hn::Set(lanes, 1)));
    hn::StoreU(hn::GatherIndex(lanes, table, index), lanes, &sines[i].raw);
    hn::StoreU(hn::GatherIndex(lanes, table + sine_steps / 4, index), lanes, &cosines[i].raw);
  }
  for (; i < count; ++i) {
    const SineCosine pair = sine_cosine(tables, angles[i]);
    sines[i] = pair.sine;
    cosines[i] = pair.cosine;
  }
}

void multiply_kernel(const Q31* a, const Q31* b, Q31* products, std::size_t count) {
  std::size_t i = 0;
// One lane has no odd neighbour, and SSSE3 has no signed wide multiply: the plain loop is faster there.
// On WebAssembly, Highway 1.0.3's MulEven takes signed lanes as unsigned.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_SSSE3 && HWY_TARGET != HWY_WASM
  const hn::ScalableTag<std::int32_t> lanes;
  const hn::ScalableTag<std::uint64_t> pairs;
  const std::size_t width = hn::Lanes(lanes);
  const auto half_unit = hn::Set(pairs, detail::half_unit_q62);
  // The shifts take the even lane to be the low half of a pair.
  for (; std::endian::native == std::endian::little && i + width <= count; i += width) {
    const auto x = hn::LoadU(lanes, &a[i].raw);
    const auto y = hn::LoadU(lanes, &b[i].raw);
    const auto even = hn::Add(hn::BitCast(pairs, hn::MulEven(x, y)), half_unit);
    const auto odd = hn::Add(hn::BitCast(pairs, hn::MulEven(hn::DupOdd(x), hn::DupOdd(y))), half_unit);
    hn::StoreU(
        hn::OddEven(hn::BitCast(lanes, hn::ShiftLeft<1>(odd)), hn::BitCast(lanes, hn::ShiftRight<31>(even))),
        lanes, &products[i].raw);
  }
#endif
  for (; i < count; ++i) products[i] = multiply_half_up(a[i], b[i]);
}

}  // namespace samebits::q31::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samebits::q31 {
namespace {

HWY_EXPORT(sine_cosine_kernel);
HWY_EXPORT(multiply_kernel);

HWY_NOINLINE Status unequal_lengths(const char* spans, std::size_t first, std::size_t second,
                                    std::size_t third) {
  return {std::string(spans) + " must have one length, but have " + std::to_string(first) + ", " +
          std::to_string(second) + " and " + std::to_string(third) + " elements"};
}

/// For spans of one length. Results over overlapping spans would depend on the vector width.
template <class A, class B>
bool overlap(std::span<A> a, std::span<B> b) {
  const auto distance =
      reinterpret_cast<std::uintptr_t>(a.data()) - reinterpret_cast<std::uintptr_t>(b.data());
  return distance < a.size_bytes() || 0 - distance < a.size_bytes();
}

bool overlap_in_part(std::span<const Q31> a, std::span<const Q31> b) {
  return a.data() != b.data() && overlap(a, b);
}

}  // namespace

Status sine_cosine(const Tables& tables, std::span<const Angle> angles, std::span<Q31> sines,
                   std::span<Q31> cosines) {
  if (sines.size() != angles.size() || cosines.size() != angles.size()) {
    return unequal_lengths("sine_cosine: angles, sines and cosines", angles.size(), sines.size(),
                           cosines.size());
  }
  if (overlap(sines, cosines) || overlap(angles, sines) || overlap(angles, cosines)) {
    return {"sine_cosine: angles, sines and cosines must not overlap"};
  }
  HWY_DYNAMIC_DISPATCH(sine_cosine_kernel)(tables, angles.data(), sines.data(), cosines.data(),
                                           angles.size());
  return {};
}

Status multiply_half_up(std::span<const Q31> a, std::span<const Q31> b, std::span<Q31> products) {
  if (b.size() != a.size() || products.size() != a.size()) {
    return unequal_lengths("multiply_half_up: a, b and products", a.size(), b.size(), products.size());
  }
  if (overlap_in_part(a, products) || overlap_in_part(b, products)) {
    return {"multiply_half_up: products must be the same span as a factor, or not overlap it"};
  }
  HWY_DYNAMIC_DISPATCH(multiply_kernel)(a.data(), b.data(), products.data(), a.size());
  return {};
}

}  // namespace samebits::q31
#endif
