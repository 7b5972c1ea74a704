// Yaw-relative movement: ground friction, shortfall acceleration, gravity and a jump.
#pragma once

#include <cstdint>

#include <samebits/lockstep/body.hpp>
#include <samebits/lockstep/detail/scalar_lanes.hpp>
#include <samebits/lockstep/trig.hpp>

namespace samebits::lockstep {

namespace detail {

/// One tick under the rules `R`. Flattened, since calls between the stages would double its time.
template <class R>
[[gnu::flatten]] constexpr void step_under(Body& body, const Input& input) noexcept {
  const auto wish =
      R::wish(static_cast<std::int32_t>(step_of(input.yaw)), input.forward.raw, input.strafe.raw);
  const SineCosine& direction = turn_table[wish.step & (steps_per_turn - 1)];
  typename R::State state{body.x.raw, body.y.raw, body.z.raw, body.vx.raw, body.vy.raw, body.vz.raw};
  R::tick(state, direction.cosine.raw, direction.sine.raw, wish.half_speed, input.jump);
  body.x.raw = state.x;
  body.y.raw = state.y;
  body.z.raw = state.z;
  body.vx.raw = static_cast<std::int16_t>(state.vx);
  body.vy.raw = static_cast<std::int16_t>(state.vy);
  body.vz.raw = static_cast<std::int16_t>(state.vz);
}

}  // namespace detail

/// Advances `body` by one tick of 1/64 s. Every body and input is valid; the result is within the limits.
constexpr void step(Body& body, const Input& input) noexcept {
  detail::step_under<detail::Rules<detail::ScalarLanes>>(body, input);
}

}  // namespace samebits::lockstep
