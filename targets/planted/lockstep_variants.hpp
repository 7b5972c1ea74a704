// Faulty variants of the lockstep core, for the planted faults and the test vectors.
#pragma once

#include <algorithm>
#include <cstdint>

#include "../lockstep/declaration.hpp"

namespace samebits::lockstep::variants {

namespace core = samebits::lockstep::detail;

constexpr Q14 q14(std::int64_t raw) { return {static_cast<std::int16_t>(raw)}; }

// Trig

constexpr Angle step_at_or_below(std::int32_t raw) {
  return {static_cast<std::uint16_t>(raw - raw % angles_per_step)};
}

struct TruncateThenFold : Shipped {
  static SineCosine sincos(Angle angle) { return Shipped::sincos(step_at_or_below(angle.raw)); }
};

struct RoundThenFold : Shipped {
  static SineCosine sincos(Angle angle) {
    return Shipped::sincos(step_at_or_below(angle.raw + angles_per_step / 2));
  }
};

struct FoldThenTruncate : Shipped {
  static SineCosine sincos(Angle angle) {
    const bool is_reflected = angle.raw / quarter_turn.raw % 2 != 0;
    return Shipped::sincos(step_at_or_below(angle.raw + (is_reflected ? angles_per_step - 1 : 0)));
  }
};

/// The shipped index rule on another quarter table.
template <std::int64_t (*Entry)(std::int32_t index)>
struct OtherTable : Shipped {
  static SineCosine sincos(Angle angle) {
    const auto step = static_cast<std::int32_t>(step_of(angle));
    return {wave(step), wave(step + steps_per_quarter)};
  }

  static Q14 wave(std::int32_t step) {
    constexpr std::int32_t half_turn = 2 * steps_per_quarter;
    const std::int64_t entry = Entry(std::min(step % half_turn, half_turn - step % half_turn));
    return q14(step / half_turn % 2 == 0 ? entry : -entry);
  }
};

/// The Taylor polynomial only up to x^9. It is within 0.06 LSB, so no entry moves by more than 1.
inline std::int64_t shorter_polynomial(std::int32_t index) {
  return (core::taylor_sine_q30(core::radians_q30(index), 9) + (1 << 15)) >> 16;
}

inline std::int64_t one_entry_off(std::int32_t index) {
  return quarter_table[index].raw + (index == 700 ? 1 : 0);
}
inline std::int64_t short_of_one(std::int32_t index) {
  return std::min(+quarter_table[index].raw, Q14::one - 1);
}
inline std::int64_t above_one(std::int32_t index) {
  return quarter_table[index].raw + index / steps_per_quarter;
}
inline std::int64_t entries_swapped(std::int32_t index) {
  return quarter_table[index / 2 == 500 ? index ^ 1 : index].raw;
}
inline std::int64_t half_the_steps(std::int32_t index) { return quarter_table[index - index % 2].raw; }

struct BatchRoundsThenFolds : Shipped {
  static Status sincos_all(std::span<const Angle> angles, std::span<Q14> sines, std::span<Q14> cosines) {
    for (std::size_t i = 0; i < angles.size(); ++i) {
      sines[i] = RoundThenFold::sincos(angles[i]).sine;
      cosines[i] = RoundThenFold::sincos(angles[i]).cosine;
    }
    return {};
  }
};

// Movement

/// The shipped rules on other arithmetic.
template <class Lanes>
struct OtherLanes : Shipped {
  static void step(Body& body, const Input& input) { core::step_under<core::Rules<Lanes>>(body, input); }
};

struct FloorRounding : core::ScalarLanes {
  static constexpr Value scale_away(Value magnitude, Component b) { return (magnitude * b) >> 15; }
};

/// Rounding to nearest never takes the last 5 units away.
struct StickyFriction : core::ScalarLanes {
  static constexpr Value after_friction(Value speed) {
    return (speed * friction_keeps_32nds + (speed < 0 ? -16 : 16)) / 32;
  }
};

struct NoSpeedLimit : core::ScalarLanes {
  static constexpr Value add_within(Value a, Value b, std::int32_t) {
    return ScalarLanes::add_within(a, b, INT16_MAX);
  }
};

struct NoWalls : core::ScalarLanes {
  static constexpr Wide advance(Wide from, Value distance, std::int32_t low, std::int32_t) {
    return ScalarLanes::advance(from, distance, low == 0 ? 0 : -INT32_MAX, INT32_MAX);
  }
};

using ShippedRules = core::Rules<core::ScalarLanes>;

/// The shipped stages, with `Accelerate(state, x, y, half_speed, on_floor)` in place of one.
template <auto Accelerate>
struct OtherAcceleration : Shipped {
  struct OtherRules : ShippedRules {
    static void tick(State& state, Component x, Component y, Value half_speed, Mask jump) {
      const Mask on_floor = state.z <= 0;
      brake(state, on_floor);
      Accelerate(state, x, y, half_speed, on_floor);
      jump_or_fall(state, jump, on_floor);
      move(state);
    }
  };
  static void step(Body& body, const Input& input) { core::step_under<OtherRules>(body, input); }
};

/// Adds what a body at rest would gain.
inline void add_regardless(ShippedRules::State& state, int x, int y, int half_speed, bool on_floor) {
  ShippedRules::State still{};
  ShippedRules::accelerate(still, x, y, half_speed, on_floor);
  state.vx += still.vx;
  state.vy += still.vy;
}

inline void add_then_clamp(ShippedRules::State& state, int x, int y, int half_speed, bool on_floor) {
  add_regardless(state, x, y, half_speed, on_floor);
  const std::int64_t square = std::int64_t{state.vx} * state.vx + std::int64_t{state.vy} * state.vy;
  if (square <= std::int64_t{run_speed} * run_speed) return;
  std::int64_t length = speed_limit;
  for (int pass = 0; pass < 6; ++pass) length = (length + square / length) / 2;
  state.vx = static_cast<int>(std::int64_t{state.vx} * run_speed / length);
  state.vy = static_cast<int>(std::int64_t{state.vy} * run_speed / length);
}

/// Below the wished speed, adds the whole acceleration and overshoots.
inline void all_or_nothing(ShippedRules::State& state, int x, int y, int half_speed, bool on_floor) {
  if (state.vx * x + state.vy * y < 2 * half_speed * Q14::one)
    add_regardless(state, x, y, half_speed, on_floor);
}

inline void no_air_control(ShippedRules::State& state, int x, int y, int half_speed, bool on_floor) {
  if (on_floor) ShippedRules::accelerate(state, x, y, half_speed, on_floor);
}

struct FastDiagonals : Shipped {
  struct UncappedRules : ShippedRules {
    /// A full diagonal comes to 1.41 times the run speed.
    static constexpr Wish wish(Value yaw_step, Value forward, Value strafe) {
      const Wish capped = ShippedRules::wish(yaw_step, forward, strafe);
      const Value extra = std::min(core::ScalarLanes::push(forward), core::ScalarLanes::push(strafe)) * 13;
      return {capped.step, capped.half_speed + extra};
    }
  };
  static void step(Body& body, const Input& input) { core::step_under<UncappedRules>(body, input); }
};

struct JumpsInMidAir : Shipped {
  static void step(Body& body, const Input& input) {
    if (input.jump && body.vz.raw < 0) body.vz = {take_off_speed};
    Shipped::step(body, input);
  }
};

struct YawIgnored : Shipped {
  static void step(Body& body, const Input& input) {
    Shipped::step(body, {.forward = input.forward, .strafe = input.strafe, .jump = input.jump});
  }
};

struct RawYawInHash : Shipped {
  struct State : Body {
    Angle yaw{};
  };
  static void step(State& body, const Input& input) {
    Shipped::step(body, input);
    body.yaw = input.yaw;
  }
  static std::uint64_t hash(const State& body) { return Hasher{}.add(body).add(body.yaw.raw).value(); }
};

struct HashOfHeightAlone : Shipped {
  static std::uint64_t hash(const Body& body) { return Shipped::hash({.z = body.z, .vz = body.vz}); }
};

struct BatchRoundsDown : Shipped {
  static Status step_all(const BodySpans& bodies, const InputSpans& inputs) {
    for (std::size_t i = 0; i < bodies.x.size(); ++i) {
      bodies.set(i, laws::after_step<Body>(OtherLanes<FloorRounding>::step, bodies.get(i), inputs.get(i)));
    }
    return {};
  }
};

/// Obeys every other law, since it is the shipped model with the axes' sides exchanged.
struct StrafesLeft : Shipped {
  static void step(Body& body, const Input& input) {
    Shipped::step(body, {input.yaw, input.forward, laws::mirrored(input).strafe, input.jump});
  }
};

}  // namespace samebits::lockstep::variants
