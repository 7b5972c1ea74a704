// Batch forms. They give the bits of the scalar forms.
// Spans may have any length and alignment. If the lengths differ, or an output overlaps another span, the
// call fails and writes nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <samebits/q31/arithmetic.hpp>
#include <samebits/q31/status.hpp>
#include <samebits/q31/trig.hpp>

namespace samebits::q31 {

namespace detail {

/// Below this length the scalar loop is the quicker.
inline constexpr std::size_t shortest_product_batch = 16;

/// On the best instruction set of the machine.
void multiply_batch(const Q31* a, const Q31* b, Q31* products, std::size_t count);

inline void multiply_each(const Q31* a, const Q31* b, Q31* products, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) products[i] = multiply_half_up(a[i], b[i]);
}

/// Plain loads are quicker than a gather. The gain over the scalar loop is one store for four results.
inline void look_up_four(const Tables& tables, const Angle* angles, Q31* sines, Q31* cosines) {
#ifdef __GNUC__
  using Four [[gnu::vector_size(16)]] = std::int32_t;  // clang would store an array one element at a time.
#else
  using Four = std::int32_t[4];
#endif
  const auto at = [&](std::size_t i) { return sine_cosine(tables, angles[i]); };
  const SineCosine a = at(0), b = at(1), c = at(2), d = at(3);
  const Four four_sines{a.sine.raw, b.sine.raw, c.sine.raw, d.sine.raw};
  const Four four_cosines{a.cosine.raw, b.cosine.raw, c.cosine.raw, d.cosine.raw};
  std::memcpy(&sines->raw, &four_sines, sizeof four_sines);
  std::memcpy(&cosines->raw, &four_cosines, sizeof four_cosines);
}

[[gnu::cold]] Status unequal_lengths(const char* spans, std::size_t first, std::size_t second,
                                     std::size_t third);
[[gnu::cold]] Status refusal(const char* cause);

/// For spans of one length. Results over overlapping spans would depend on the vector width.
template <class A, class B>
bool overlap(std::span<A> a, std::span<B> b) {
  const auto distance =
      reinterpret_cast<std::uintptr_t>(a.data()) - reinterpret_cast<std::uintptr_t>(b.data());
  // -size < distance < size, in one comparison.
  return !a.empty() && distance + (a.size_bytes() - 1) < 2 * a.size_bytes() - 1;
}

inline bool overlap_in_part(std::span<const Q31> a, std::span<const Q31> b) {
  return overlap(a, b) && a.data() != b.data();
}

}  // namespace detail

// These two are inline, since returning a Status from a call takes as long as the work on a short span.

[[gnu::always_inline]] inline Status sine_cosine(const Tables& tables, std::span<const Angle> angles,
                                                 std::span<Q31> sines, std::span<Q31> cosines) {
  using namespace detail;
  const std::size_t count = angles.size();
  if (sines.size() != count || cosines.size() != count) {
    return unequal_lengths("sine_cosine: angles, sines and cosines", count, sines.size(), cosines.size());
  }
  if (overlap(sines, cosines) || overlap(angles, sines) || overlap(angles, cosines)) {
    return refusal("sine_cosine: angles, sines and cosines must not overlap");
  }
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) look_up_four(tables, &angles[i], &sines[i], &cosines[i]);
  for (; i < count; ++i) {
    const SineCosine pair = sine_cosine(tables, angles[i]);
    sines[i] = pair.sine;
    cosines[i] = pair.cosine;
  }
  return {};
}

/// Works in place too: `products` may be the very same span as `a` or `b`.
[[gnu::always_inline]] inline Status multiply_half_up(std::span<const Q31> a, std::span<const Q31> b,
                                                      std::span<Q31> products) {
  using namespace detail;
  const std::size_t count = a.size();
  if (b.size() != count || products.size() != count) {
    return unequal_lengths("multiply_half_up: a, b and products", count, b.size(), products.size());
  }
  if (overlap_in_part(a, products) || overlap_in_part(b, products)) {
    return refusal("multiply_half_up: products must be the same span as a factor, or not overlap it");
  }
  (count < shortest_product_batch ? multiply_each : multiply_batch)(a.data(), b.data(), products.data(),
                                                                    count);
  return {};
}

}  // namespace samebits::q31
