// Laws of the parts of the core that a call on one value does not reach: whole spans.
#pragma once

#include <samebits/probe/split_mix.hpp>

#include "../instruction_set_laws.hpp"
#include "declaration.hpp"

namespace samebits::lockstep {
namespace laws {

template <class Core>
bool sincos_takes_spans(std::size_t count, probe::SplitMix random) {
  std::vector<Angle> angles(count);
  for (Angle& angle : angles) angle.raw = static_cast<std::uint16_t>(random.next());
  std::vector<Q14> sines(count), cosines(count), longer(count + 1);
  if (Core::sincos_all(angles, longer, cosines).ok() || Core::sincos_all(angles, sines, longer).ok() ||
      !Core::sincos_all(angles, sines, cosines).ok())
    return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (SineCosine{sines[i], cosines[i]} != Core::sincos(angles[i])) return false;
  }
  return true;
}

template <class Core>
bool step_takes_spans(std::size_t count, probe::SplitMix random) {
  BodyArrays arrays, stepped;
  for (std::size_t i = 0; i < count; ++i) {
    const auto any = [&]<class Integer>(Integer) { return static_cast<Integer>(random.next()); };
    contract::Case one{any(std::int32_t{}),  any(std::int16_t{}), any(std::int16_t{}),
                       any(std::uint16_t{}), any(std::int8_t{}),  any(std::int8_t{})};
    arrays.push_back(one.body, one.input);
    Core::step(one.body, one.input);
    stepped.push_back(one.body, one.input);
  }
  BodySpans bodies = arrays.bodies();
  InputSpans inputs = arrays.inputs();
  // A refused call writes nothing, or the step after it would not be the first.
  const auto are_refused_if_short = [&](auto&... spans) {
    return ([&] {
      const auto whole = std::exchange(spans, spans.first(count - 1));
      const bool is_refused = !Core::step_all(bodies, inputs).ok();
      spans = whole;
      return is_refused;
    }() && ...);
  };
  if (count != 0 && !are_refused_if_short(bodies.x, bodies.y, bodies.z, bodies.vx, bodies.vy, bodies.vz,
                                          inputs.yaw, inputs.forward, inputs.strafe, inputs.jump))
    return false;
  return Core::step_all(bodies, inputs).ok() && arrays == stepped;
}

}  // namespace laws

/// On each instruction set, spans of one length give the scalar bits, and any others are refused.
template <class Core>
void declare_batch_spans(Target& target) {
  const auto law = [](std::uint8_t set, std::uint16_t length, std::uint32_t seed) {
    const std::size_t count = length % 600;  // Over two chunks of the widest vectors.
    return on_instruction_set(set, [&] {
      return laws::sincos_takes_spans<Core>(count, {seed}) && laws::step_takes_spans<Core>(count, {seed});
    });
  };
  target.law("batch_spans", law).samples(2048);
}

}  // namespace samebits::lockstep
