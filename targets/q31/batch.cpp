#include <samebits/q31/batch.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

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

// One lane has no odd neighbour, and SSSE3 has no signed wide multiply: the plain loop is faster there.
// On WebAssembly, Highway 1.0.3's MulEven takes signed lanes as unsigned.
// The shifts take the even lane to be the low half of a pair.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SSSE3 || \
    HWY_TARGET == HWY_WASM || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__

constexpr auto& multiply_kernel = detail::multiply_each;

#else

using Lanes = hn::CappedTag<std::int32_t, detail::shortest_product_batch>;

HWY_INLINE hn::Vec<Lanes> products_at(const Q31* a, const Q31* b) {
  const Lanes lanes;
  const hn::Repartition<std::uint64_t, Lanes> pairs;
  const auto half_unit = hn::Set(pairs, detail::half_unit_q62);
  const auto x = hn::LoadU(lanes, &a->raw);
  const auto y = hn::LoadU(lanes, &b->raw);
  const auto even = hn::Add(hn::BitCast(pairs, hn::MulEven(x, y)), half_unit);
  const auto odd = hn::Add(hn::BitCast(pairs, hn::MulEven(hn::DupOdd(x), hn::DupOdd(y))), half_unit);
  return hn::OddEven(hn::BitCast(lanes, hn::Add(odd, odd)), hn::BitCast(lanes, hn::ShiftRight<31>(even)));
}

/// The last vector overlaps the one before it. It is multiplied first, since the products may replace a
/// factor.
void multiply_kernel(const Q31* a, const Q31* b, Q31* products, std::size_t count) {
  const Lanes lanes;
  const std::size_t last = count - hn::Lanes(lanes);
  const auto last_products = products_at(a + last, b + last);
#pragma GCC unroll 2
  for (std::size_t i = 0; i < last; i += hn::Lanes(lanes)) {
    hn::StoreU(products_at(a + i, b + i), lanes, &products[i].raw);
  }
  hn::StoreU(last_products, lanes, &products[last].raw);
}

#endif

}  // namespace samebits::q31::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samebits::q31 {
namespace {

#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
/// A build for one instruction set needs no libhwy.
constexpr std::size_t chosen_index() { return 0; }
#else
/// HWY_DYNAMIC_DISPATCH would ask libhwy for this on each call, which takes an eighth of a short batch's
/// time.
const hwy::ChosenTarget* const chosen_target = &hwy::GetChosenTarget();
/// Entry 0 makes the choice itself, so it serves until this file's statics are made.
std::size_t chosen_index() { return chosen_target == nullptr ? 0 : chosen_target->GetIndex(); }
#endif

HWY_EXPORT(multiply_kernel);

}  // namespace

void detail::multiply_batch(const Q31* a, const Q31* b, Q31* products, std::size_t count) {
  HWY_DISPATCH_TABLE(multiply_kernel)[chosen_index()](a, b, products, count);
}

Status detail::unequal_lengths(const char* spans, std::size_t first, std::size_t second, std::size_t third) {
  return {std::string(spans) + " must have one length, but have " + std::to_string(first) + ", " +
          std::to_string(second) + " and " + std::to_string(third) + " elements"};
}

Status detail::refusal(const char* cause) { return {cause}; }

}  // namespace samebits::q31
#endif
