// The batch forms of an implementation `Core`, on whole spans.
#pragma once

#include <samebits/probe/split_mix.hpp>

#include "../../instruction_set_laws.hpp"
#include "../declaration.hpp"

namespace samebits::q31 {
namespace laws {

template <class Core>
bool multiply_takes_spans(std::size_t count, probe::SplitMix random) {
  std::vector<Q31> a(count + 1), b(count + 1), wanted(count), products(count);
  for (std::size_t i = 0; i < count; ++i) {
    a[i] = detail::wrap(random.next());
    b[i] = detail::wrap(random.next());
    wanted[i] = Core::multiply(a[i], b[i]);
  }
  const auto x = std::span(a).first(count), y = std::span(b).first(count);
  const auto later_x = std::span(a).last(count), later_y = std::span(b).last(count);
  if (Core::multiply_all(x, b, products).ok() || Core::multiply_all(x, y, b).ok()) return false;
  if (count >= 2 && (Core::multiply_all(x, y, later_x).ok() || Core::multiply_all(x, later_y, y).ok()))
    return false;
  return Core::multiply_all(x, y, products).ok() && products == wanted && Core::multiply_all(x, y, x).ok() &&
         std::ranges::equal(x, wanted);
}

template <class Core>
bool sine_cosine_takes_spans(std::size_t count, probe::SplitMix random) {
  std::vector<Angle> angles(count);
  for (Angle& angle : angles) angle.raw = static_cast<std::uint32_t>(random.next());
  std::vector<Q31> sines(count), cosines(count), longer(count + 1);
  // Never written through, since the call is refused.
  const std::span over_angles(reinterpret_cast<Q31*>(angles.data()), count);
  const auto takes = [&](std::span<Q31> first, std::span<Q31> second) {
    return Core::sine_cosine_all(angles, first, second).ok();
  };
  if (takes(longer, cosines) || takes(sines, longer)) return false;
  if (count != 0 && (takes(sines, sines) || takes(over_angles, cosines) || takes(sines, over_angles)))
    return false;
  if (!takes(sines, cosines)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if ((angles[i] + half_turn).raw != (angles[i].raw ^ half_turn.raw)) return false;  // Sums wrap.
    if (SineCosine{sines[i], cosines[i]} != SineCosine{Core::sine(angles[i]), Core::cosine(angles[i])})
      return false;
  }
  return true;
}

}  // namespace laws

/// On each instruction set, spans of one length give the scalar bits. Other lengths and overlaps are refused.
template <class Core>
void declare_batch_spans(Target& target) {
  const auto law = [](std::uint8_t set, std::uint8_t count, std::uint32_t seed) {
    return on_instruction_set(set, [&] {
      return laws::multiply_takes_spans<Core>(count, {seed}) &&
             laws::sine_cosine_takes_spans<Core>(count, {seed});
    });
  };
  target.law("batch_spans", law).samples(2048);
}

}  // namespace samebits::q31
