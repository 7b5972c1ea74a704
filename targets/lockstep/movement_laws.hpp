// The laws of the movement model. docs/lockstep.md derives each bound.
// Random runs seldom meet these conditions, so each law builds its case from a body and an input of the run.
#pragma once

#include <algorithm>
#include <cstdint>

#include <samebits/lockstep/movement.hpp>

namespace samebits::lockstep::laws {

template <class State>
using Step = void (*)(State&, const Input&);

/// In raw speed: 2 for the dot product, 0.71 for the components and 0.02 for the direction's length.
inline constexpr std::int64_t shortfall_slack = 3;
/// In raw speed: the same three terms at the run speed, and the sideways speed, come to 3.3.
inline constexpr std::int64_t run_speed_slack = 4;
inline constexpr int ticks_to_run_speed = 10;
inline constexpr int ticks_of_a_jump = 2 * take_off_speed / gravity;

/// Ticks that a body takes to land from `height` and stop, if it is not rising faster than in a jump.
constexpr int ticks_to_rest(Coordinate height) {
  constexpr int ticks_to_stop = 105;  // 30720 * (29/32)^105 < 1
  return (height.raw + speed_limit - 1) / speed_limit + speed_limit / gravity + ticks_to_stop;
}

constexpr Speed speed_of(std::int64_t raw) { return {static_cast<std::int16_t>(raw)}; }
constexpr bool is_within(std::int64_t value, std::int64_t bound) { return -bound <= value && value <= bound; }
constexpr Input full_push(Angle yaw) { return {.yaw = yaw, .forward = {Axis::full}}; }

constexpr Input mirrored(Input input) {
  input.yaw = -input.yaw;
  input.strafe.raw = static_cast<std::int8_t>(std::min(-input.strafe.raw, Axis::full));
  return input;
}

template <class State>
constexpr State mirrored(State body) {
  body.y.raw = -body.y.raw;
  body.vy = speed_of(-body.vy.raw);
  return body;
}

/// The velocity along `yaw`, in Q14 raw speed.
constexpr std::int64_t along_q14(const Body& body, Angle yaw) {
  return std::int64_t{body.vx.raw} * cos(yaw).raw + std::int64_t{body.vy.raw} * sin(yaw).raw;
}

/// A number from `low` to `high` that varies from tick to tick.
constexpr std::int64_t varied(const Body& body, const Input& input, std::int64_t low, std::int64_t high) {
  const std::uint32_t mixed = static_cast<std::uint32_t>(body.x.raw ^ body.y.raw) + input.yaw.raw;
  return low + mixed % (high - low + 1);
}

/// `body` in the air, moving at about `speed` toward `direction`.
template <class State>
constexpr State flying(State body, Angle direction, std::int64_t speed) {
  body.z.raw = std::max(body.z.raw, 1);
  body.vx = speed_of(speed * cos(direction).raw / Q14::one);
  body.vy = speed_of(speed * sin(direction).raw / Q14::one);
  return body;
}

template <class State>
State after_step(Step<State> step_body, State body, const Input& input) {
  step_body(body, input);
  return body;
}

template <class State>
bool gains_nothing_along(Step<State> step_body, const State& body, const Input& input) {
  // Building the velocity loses less than 3 along the yaw.
  const State before = flying(body, input.yaw, varied(body, input, run_speed + 3, speed_limit));
  const State after = after_step(step_body, before, full_push(input.yaw));
  return after.vx == before.vx && after.vy == before.vy;
}

/// Tries speeds on both sides of the window in which the shortfall is less than the acceleration.
template <class State>
bool adds_the_shortfall(Step<State> step_body, const State& body, const Input& input) {
  const std::int64_t speed =
      varied(body, input, run_speed - 2 * air_acceleration, run_speed + air_acceleration);
  const State before = flying(body, input.yaw, speed);
  const State after = after_step(step_body, before, full_push(input.yaw));
  const std::int64_t along = along_q14(before, input.yaw);
  const auto wanted = std::clamp<std::int64_t>(run_speed * std::int64_t{Q14::one} - along, 0,
                                               air_acceleration * std::int64_t{Q14::one});
  return is_within(along_q14(after, input.yaw) - along - wanted, shortfall_slack * Q14::one);
}

template <class State>
bool has_full_effect_across(Step<State> step_body, const State& body, const Input& input) {
  constexpr std::int64_t fastest = speed_limit - air_acceleration;
  const State before = flying(body, input.yaw + quarter_turn, varied(body, input, -fastest, fastest));
  const State after = after_step(step_body, before, full_push(input.yaw));
  const auto is_rounded_gain = [](std::int64_t gain, Q14 component) {
    return is_within(gain * Q14::one - std::int64_t{air_acceleration} * component.raw, Q14::one / 2);
  };
  return is_rounded_gain(after.vx.raw - before.vx.raw, cos(input.yaw)) &&
         is_rounded_gain(after.vy.raw - before.vy.raw, sin(input.yaw));
}

/// Straight ahead, and with any strafe added, a body settles at the run speed.
template <class State>
bool diagonal_is_no_faster(Step<State> step_body, const State&, const Input& input) {
  const auto settles = [&](Axis strafe) {
    Input push = full_push(input.yaw);
    push.strafe = strafe;
    State body{};
    for (int tick = 0; tick < ticks_to_run_speed; ++tick) step_body(body, push);
    const std::int64_t square =
        std::int64_t{body.vx.raw} * body.vx.raw + std::int64_t{body.vy.raw} * body.vy.raw;
    constexpr std::int64_t least = run_speed - run_speed_slack, most = run_speed + run_speed_slack;
    return least * least <= square && square <= most * most;
  };
  return settles({}) && settles(input.strafe);
}

/// The input stays held in the air, its jump included.
template <class State>
bool jumps_a_parabola(Step<State> step_body, const State& start, const Input& input) {
  State body = start;
  body.z = {};
  Input take_off = input;
  take_off.jump = true;
  for (std::int32_t tick = 1; tick <= ticks_of_a_jump; ++tick) {
    step_body(body, tick == 1 ? take_off : input);
    if (body.z.raw != take_off_speed * tick - gravity / 2 * tick * tick) return false;
  }
  return true;
}

/// Tries `body`, and `body` falling and flying outward at the limit.
template <class State>
bool keeps_the_speed_limit(Step<State> step_body, const State& body, const Input& input) {
  const auto keeps = [&](const State& before) {
    const State after = after_step(step_body, before, input);
    return is_within(after.vx.raw, speed_limit) && is_within(after.vy.raw, speed_limit) &&
           is_within(after.vz.raw, speed_limit);
  };
  State fastest = body;
  fastest.z.raw = std::max(body.z.raw, 1);
  fastest.vx = speed_of(body.vx.raw < 0 ? -speed_limit : speed_limit);
  fastest.vy = speed_of(body.vy.raw < 0 ? -speed_limit : speed_limit);
  fastest.vz = speed_of(-speed_limit);
  return keeps(body) && keeps(fastest);
}

/// Tries `body`, and `body` in the top corner that it is heading for.
template <class State>
bool keeps_the_position_limit(Step<State> step_body, const State& body, const Input& input) {
  const auto moves = [](Coordinate from, Speed speed, std::int64_t low, Coordinate to) {
    return to.raw == std::clamp<std::int64_t>(std::int64_t{from.raw} + speed.raw, low, position_limit);
  };
  const auto keeps = [&](const State& before) {
    const State after = after_step(step_body, before, input);
    return moves(before.x, after.vx, -position_limit, after.x) &&
           moves(before.y, after.vy, -position_limit, after.y) && moves(before.z, after.vz, 0, after.z);
  };
  State cornered = body;
  cornered.x.raw = body.vx.raw < 0 ? -position_limit : position_limit;
  cornered.y.raw = body.vy.raw < 0 ? -position_limit : position_limit;
  cornered.z.raw = position_limit;
  return keeps(body) && keeps(cornered);
}

}  // namespace samebits::lockstep::laws
