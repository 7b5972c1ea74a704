// Yaw-relative movement: ground friction, shortfall acceleration, gravity and a jump.
#pragma once

#include <cstdint>
#include <type_traits>

#include <samebits/lockstep/body.hpp>
#include <samebits/lockstep/detail/scalar_lanes.hpp>
#include <samebits/lockstep/trig.hpp>

#ifdef __SSE4_1__
#include <samebits/lockstep/detail/paired_lanes.hpp>
#endif

namespace samebits::lockstep {

namespace detail {

struct Push {
  const SineCosine& direction;
  std::int32_t half_speed;
};

template <class R>
constexpr Push push_under(const Input& input) noexcept {
  const auto wish =
      R::wish(static_cast<std::int32_t>(unwrapped_step_of(input.yaw)), input.forward.raw, input.strafe.raw);
  return {turn_table[wish.step & (steps_per_turn - 1)], wish.half_speed};
}

/// One tick under the rules `R`. Flattened, since calls between the stages would double its time.
template <class R>
[[gnu::flatten]] constexpr void step_under(Body& body, const Input& input) noexcept {
  const auto [direction, half_speed] = push_under<R>(input);
  typename R::State state{body.x.raw, body.y.raw, body.z.raw, body.vx.raw, body.vy.raw, body.vz.raw};
  R::tick(state, direction.cosine.raw, direction.sine.raw, half_speed, input.jump);
  body.x.raw = state.x;
  body.y.raw = state.y;
  body.z.raw = state.z;
  body.vx.raw = static_cast<std::int16_t>(state.vx);
  body.vy.raw = static_cast<std::int16_t>(state.vy);
  body.vz.raw = static_cast<std::int16_t>(state.vz);
}

}  // namespace detail

/// Advances `body` by one tick of 1/64 s. Every body and input is valid; the result is within the limits.
[[gnu::flatten]] constexpr void step(Body& body, const Input& input) noexcept {
  using Rules = detail::Rules<detail::ScalarLanes>;
#ifdef __SSE4_1__
  if (!std::is_constant_evaluated()) {
    const auto [direction, half_speed] = detail::push_under<Rules>(input);
    return detail::paired_tick(body, direction, half_speed, input.jump);
  }
#endif
  detail::step_under<Rules>(body, input);
}

}  // namespace samebits::lockstep
