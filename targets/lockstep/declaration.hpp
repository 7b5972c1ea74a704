// The contract of the lockstep core, in parts. Each part takes the implementation as `Core`, so that a
// planted fault meets the very same contract. docs/lockstep.md derives the figures.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <samebits/lockstep/batch.hpp>
#include <samebits/lockstep/scripted_run.hpp>
#include <samebits/target.hpp>

#include "body_arrays.hpp"
#include "movement_laws.hpp"
#include "stage_laws.hpp"

namespace samebits::lockstep {

/// The shipped core. A variant derives from it and hides a member.
struct Shipped {
  using State = Body;

  static SineCosine sincos(Angle angle) { return lockstep::sincos(angle); }
  static Q14 sin(Angle angle) { return lockstep::sin(angle); }
  static Angle add(Angle a, Angle b) { return a + b; }
  static bool is_at_rest(const Body& body) { return lockstep::is_at_rest(body); }
  static void step(Body& body, const Input& input) { lockstep::step(body, input); }
  static std::uint64_t hash(const Body& body) { return lockstep::hash(body); }
  static Input scripted_input(std::int32_t tick) { return lockstep::scripted_input(tick); }

  static Status sincos_all(std::span<const Angle> angles, std::span<Q14> sines, std::span<Q14> cosines) {
    return lockstep::sincos(angles, sines, cosines);
  }
  static Status step_all(const BodySpans& bodies, const InputSpans& inputs) {
    return lockstep::step(bodies, inputs);
  }
};

namespace contract {

/// In LSB: half a step at the steepest point, 16384 pi / 4096, and half an LSB for the entry.
inline constexpr double trig_error = 12.5664 + 0.5;

/// For laws that are exact, and so fail on the first input that reaches a fault.
inline constexpr std::int64_t stage_samples = 1 << 16;

inline Declaration stepped_angle(Declaration function) {
  return function.turn(angles_per_turn).steps(steps_per_turn).folded().index_rounding(half_up);
}

inline void wave(Declaration function) {
  stepped_angle(function)
      .one(Q14::one)
      .rounding(half_away)
      .max_error(trig_error)
      .symmetric()
      .monotonic()
      .exact_axes();
}

template <class Core>
constexpr auto raw_sine = [](std::uint16_t angle) { return Core::sincos({angle}).sine.raw; };
template <class Core>
constexpr auto raw_cosine = [](std::uint16_t angle) { return Core::sincos({angle}).cosine.raw; };

/// A sine and a cosine as one result.
constexpr std::int32_t packed(SineCosine pair) { return pair.sine.raw * 65536 + pair.cosine.raw; }

/// A whole body and input from six arguments, which is as many as a function may have.
struct Case {
  Body body;
  Input input;

  constexpr Case(std::int32_t place, std::int16_t vx, std::int16_t vy, std::uint16_t yaw, std::int8_t forward,
                 std::int8_t strafe)
      : body{{place}, {~place}, {place}, {vx}, {vy}, laws::speed_of(vx ^ vy)},
        input{{yaw}, {forward}, {strafe}, (yaw ^ forward) % 2 != 0} {}
};

/// High enough for a fall to reach the speed limit.
inline constexpr Coordinate drop_height{40 * Coordinate::metre};
inline constexpr Coordinate near_wall{position_limit - Coordinate::metre};
inline constexpr Body other_starts[] = {
    {.x = near_wall, .y = {-near_wall.raw}, .vx = {speed_limit}, .vy = {-speed_limit}},
    {.x = {-position_limit}, .y = near_wall, .z = drop_height, .vx = {-speed_limit}, .vy = {run_speed}},
    {.z = drop_height, .vx = {speed_limit - 1}, .vy = {speed_limit - 1}},
};

/// Takes pointers, so that the many variants of one `State` share this code.
template <class State>
void movement(Target& target, laws::Step<State> step_body, std::uint64_t (*hash_body)(const State&)) {
  auto simulation =
      target.simulation("movement", State{}, step_body)
          .input("yaw", [](Input& in) -> auto& { return in.yaw.raw; })
          .input("forward", [](Input& in) -> auto& { return in.forward.raw; })
          .input("strafe", [](Input& in) -> auto& { return in.strafe.raw; })
          .input("jump", [](Input& in) -> auto& { return in.jump; })
          .state([](const State& body, auto& field) {
            field("x", body.x.raw);
            field("y", body.y.raw);
            field("z", body.z.raw);
            field("vx", body.vx.raw);
            field("vy", body.vy.raw);
            field("vz", body.vz.raw);
          })
          .hash(hash_body)
          .snapshot([](const State& body) { return body; }, [](const State& saved) { return saved; })
          .mirror([](const Input& input) { return laws::mirrored(input); },
                  [](const State& body) { return laws::mirrored(body); })
          .rest([](const State& body) { return is_at_rest(body); }, laws::ticks_to_rest(drop_height))
          .steering({.input = "yaw",
                     .turn = angles_per_turn,
                     .steps = steps_per_turn,
                     .index_rounding = half_up,
                     .folded = true},
                    laws::full_push({}),
                    [](const Input& input) { return input.forward.raw != 0 || input.strafe.raw != 0; });
  for (const Body& start : other_starts) simulation.start(State{start});

  const auto declare_law = [&](const char* name,
                               bool (*holds)(laws::Step<State>, const State&, const Input&)) {
    simulation.invariant(name, [=](const State& before, const Input& input, const State&) {
      return holds(step_body, before, input);
    });
  };
  declare_law("no-gain-along", laws::gains_nothing_along);
  declare_law("shortfall", laws::adds_the_shortfall);
  declare_law("full-effect-across", laws::has_full_effect_across);
  declare_law("diagonal", laws::diagonal_is_no_faster);
  declare_law("jump-arc", laws::jumps_a_parabola);
  declare_law("speed-limit", laws::keeps_the_speed_limit);
  declare_law("position-limit", laws::keeps_the_position_limit);
}

}  // namespace contract

template <class Core>
void declare_trig(Target& target) {
  contract::wave(target.sine("sin", contract::raw_sine<Core>));
  contract::wave(target.cosine("cos", contract::raw_cosine<Core>));
  contract::stepped_angle(target.steering("sincos", contract::raw_sine<Core>, contract::raw_cosine<Core>));
}

template <class Core>
void declare_batch_sincos(Target& target) {
  const auto all = [](std::span<const std::uint16_t> raw, std::span<std::int32_t> results) {
    std::vector<Angle> angles;
    angles.reserve(raw.size());
    for (const std::uint16_t angle : raw) angles.push_back({angle});
    std::vector<Q14> sines(raw.size()), cosines(raw.size());
    if (!Core::sincos_all(angles, sines, cosines).ok()) return;
    for (std::size_t i = 0; i < raw.size(); ++i) results[i] = contract::packed({sines[i], cosines[i]});
  };
  target.agree("batch_sincos", batch<std::int32_t, std::uint16_t>(all),
               [](std::uint16_t angle) { return contract::packed(Core::sincos({angle})); });
}

template <class Core>
void declare_batch_step(Target& target) {
  using std::int16_t, std::int32_t, std::int8_t, std::uint16_t, std::uint64_t;
  const auto all = [](auto place, auto vx, auto vy, auto yaw, auto forward, auto strafe,
                      std::span<uint64_t> hashes) {
    BodyArrays arrays;
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      const contract::Case one(place[i], vx[i], vy[i], yaw[i], forward[i], strafe[i]);
      arrays.push_back(one.body, one.input);
    }
    const BodySpans bodies = arrays.bodies();
    if (!Core::step_all(bodies, arrays.inputs()).ok()) return;
    for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash(bodies.get(i));
  };
  target.agree("batch_step", batch<uint64_t, int32_t, int16_t, int16_t, uint16_t, int8_t, int8_t>(all),
               [](int32_t place, int16_t vx, int16_t vy, uint16_t yaw, int8_t forward, int8_t strafe) {
                 contract::Case one(place, vx, vy, yaw, forward, strafe);
                 Core::step(one.body, one.input);
                 return hash(one.body);
               });
}

template <class Core>
void declare_movement(Target& target) {
  contract::movement<typename Core::State>(target, Core::step, Core::hash);
}

template <class Core>
void declare_lone_sin_and_cos(Target& target) {
  target.agree(
      "sin_and_cos", [](std::uint16_t angle) { return contract::packed({Core::sin({angle}), cos({angle})}); },
      [](std::uint16_t angle) {
        return contract::packed(Core::sincos({static_cast<std::uint16_t>(16 * step_of({angle}))}));
      });
}

template <class Core>
void declare_angle_sums(Target& target) {
  target
      .law("angle_sums",
           [](std::uint16_t a, std::uint16_t b) {
             return Core::add({a}, {b}).raw == (a + b) % 65536 &&
                    (Angle{a} - Angle{b}).raw == (65536 + a - b) % 65536 &&
                    Core::add(-Angle{a}, {a}).raw == 0 && quarter_turn.raw == 16384;
           })
      .samples(contract::stage_samples);
}

template <class Core>
void declare_stages(Target& target) {
  target.law("friction", laws::friction_is_exact<Core>).samples(contract::stage_samples);
  target.law("gravity", laws::gravity_is_exact<Core>).samples(contract::stage_samples);
  target.law("position", laws::position_is_exact<Core>).samples(contract::stage_samples);
  target.law("wish", laws::wish_is_exact<Core>);
  target.law("push", laws::push_is_exact<Core>).samples(contract::stage_samples);
  target.law("hash", laws::hash_is_fnv1a<Core>).samples(contract::stage_samples);
  target.law("is_at_rest", laws::rest_is_exact<Core>).samples(contract::stage_samples);
}

template <class Core>
void declare_angles(Target& target) {
  declare_trig<Core>(target);
  declare_lone_sin_and_cos<Core>(target);
}

template <class Core>
void declare_bodies(Target& target) {
  declare_angle_sums<Core>(target);
  declare_stages<Core>(target);
  declare_movement<Core>(target);
}

/// Its two cases are the end of the run, and the hash of every tick on the way.
template <class Core>
void declare_scripted_run(Target& target) {
  target.law("scripted_run", [](bool whole_trace) {
    const RunResult run = scripted_run(Core::step);
    if (whole_trace) return run.trace_hash == pinned_run.trace_hash;
    return run.end == pinned_run.end && Core::hash(run.end) == pinned_run.end_hash;
  });
}

/// The script is idle outside its 1,000 ticks.
template <class Core>
void declare_idle_script(Target& target) {
  target.law("idle_script", [](std::uint16_t ticks) {
    return Core::scripted_input(-1 - ticks) == Input{} && Core::scripted_input(1000 + ticks) == Input{};
  });
}

}  // namespace samebits::lockstep
