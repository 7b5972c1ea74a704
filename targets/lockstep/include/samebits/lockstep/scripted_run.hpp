// A fixed run of 1,000 ticks. A build that reproduces its hashes moves bodies as every other build does.
#pragma once

#include <array>
#include <cstdint>

#include <samebits/lockstep/hash.hpp>
#include <samebits/lockstep/movement.hpp>

namespace samebits::lockstep {

inline constexpr std::int32_t scripted_ticks = 1000;

namespace detail {

struct ScriptPhase {
  std::int32_t ticks;
  std::int32_t first_yaw;
  std::int32_t yaw_per_tick;
  std::int8_t forward;
  std::int8_t strafe;
  std::int32_t jump_every;  ///< Counted from the phase's first tick; 0 for never.
};

inline constexpr std::array<ScriptPhase, 12> script{{
    {60, 0, 0, 127, 0, 0},            // run from rest
    {120, 0, 411, 127, 0, 0},         // turn left
    {60, 49320, -8, 0, -128, 0},      // strafe, with every other yaw on a tie
    {80, 48840, -263, 127, 127, 0},   // turn right on a diagonal
    {50, 27800, 0, 127, 0, 50},       // jump and land
    {160, 27800, 190, 0, -127, 1},    // hop, gaining speed by strafing
    {110, 58200, 0, 0, 0, 0},         // stop
    {40, 58200, 1021, 1, 0, 0},       // the smallest push
    {80, 33500, -97, -23, 9, 0},      // walk backward
    {90, 25740, 1777, -90, -61, 45},  // spin in the air
    {90, 54600, 16, 5, -3, 0},        // slow to a creep
    {60, 56040, -350, 101, 77, 44},   // end in mid-air, so that no field is zero
}};

}  // namespace detail

/// The input of tick 0 to 999. Any other tick is idle.
constexpr Input scripted_input(std::int32_t tick) noexcept {
  if (tick < 0) return {};
  for (const detail::ScriptPhase& phase : detail::script) {
    if (tick < phase.ticks) {
      return {{static_cast<std::uint16_t>(phase.first_yaw + phase.yaw_per_tick * tick)},
              {phase.forward},
              {phase.strafe},
              phase.jump_every != 0 && tick % phase.jump_every == 0};
    }
    tick -= phase.ticks;
  }
  return {};
}

struct RunResult {
  Body end;
  std::uint64_t end_hash = 0;
  std::uint64_t trace_hash = 0;  ///< Of the hashes after every tick, in order.

  friend constexpr bool operator==(const RunResult&, const RunResult&) = default;
};

/// Plays the script from a body at rest at the origin, through `step_body(Body&, const Input&)`.
/// The default type picks the scalar `step` from among its overloads.
template <class Step = void (*)(Body&, const Input&)>
constexpr RunResult scripted_run(Step step_body) {
  Body body;
  Hasher trace;
  for (std::int32_t tick = 0; tick < scripted_ticks; ++tick) {
    step_body(body, scripted_input(tick));
    trace.add(hash(body));
  }
  return {body, hash(body), trace.value()};
}

/// What `scripted_run(step)` gives on every platform.
inline constexpr RunResult pinned_run{
    .end = {.x = {443368},   //   6.77 m
            .y = {-720516},  // -10.99 m
            .z = {61440},    //   0.94 m
            .vx = {-9555},   //  -9.33 m/s
            .vy = {-4129},   //  -4.03 m/s
            .vz = {1440}},   //   1.41 m/s
    .end_hash = 0x7697961cac1dfc6f,
    .trace_hash = 0x75f6e5c5e8fc3b6c,
};

}  // namespace samebits::lockstep
