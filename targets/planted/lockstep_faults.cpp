// Faulty variants of the lockstep core. Each meets the shipped contract, and names the law that must catch
// it.
#include "lockstep_variants.hpp"

using namespace samebits::lockstep;
using namespace samebits::lockstep::variants;

SAMEBITS_TARGET(lockstep_truncate_then_fold) {
  declare_trig<TruncateThenFold>(target);
  target.planted("sin", "odd-symmetry");
  target.planted("sin", "max-error");
}

SAMEBITS_TARGET(lockstep_round_then_fold) {
  declare_trig<RoundThenFold>(target);
  target.planted("sin", "odd-symmetry");
  target.planted("cos", "even-symmetry");
}

SAMEBITS_TARGET(lockstep_fold_then_truncate) {
  declare_trig<FoldThenTruncate>(target);
  target.planted("sin", "max-error");
  target.planted("sincos", "sub-step");
}

SAMEBITS_TARGET(lockstep_shorter_polynomial) {
  declare_trig<OtherTable<shorter_polynomial>>(target);
  target.planted("sin", "step-values");
}

SAMEBITS_TARGET(lockstep_one_entry_off) {
  declare_trig<OtherTable<one_entry_off>>(target);
  target.planted("sin", "step-values");
  target.planted("cos", "step-values");
}

SAMEBITS_TARGET(lockstep_short_of_one) {
  declare_trig<OtherTable<short_of_one>>(target);
  target.planted("sin", "exact-axes");
}

SAMEBITS_TARGET(lockstep_above_one) {
  declare_trig<OtherTable<above_one>>(target);
  target.planted("sin", "range");
}

SAMEBITS_TARGET(lockstep_entries_swapped) {
  declare_trig<OtherTable<entries_swapped>>(target);
  target.planted("sin", "monotonicity");
}

SAMEBITS_TARGET(lockstep_half_the_steps) {
  declare_trig<OtherTable<half_the_steps>>(target);
  target.planted("sincos", "above-step");
}

SAMEBITS_TARGET(lockstep_batch_ties) {
  declare_batch_sincos<BatchRoundsThenFolds>(target);
  target.planted("batch_sincos", "agreement");
}

SAMEBITS_TARGET(lockstep_floor_rounding) {
  declare_movement<OtherLanes<FloorRounding>>(target);
  target.planted("movement", "mirror");
}

SAMEBITS_TARGET(lockstep_sticky_friction) {
  declare_movement<OtherLanes<StickyFriction>>(target);
  target.planted("movement", "rest");
}

SAMEBITS_TARGET(lockstep_no_speed_limit) {
  declare_movement<OtherLanes<NoSpeedLimit>>(target);
  target.planted("movement", "speed-limit");
}

SAMEBITS_TARGET(lockstep_no_walls) {
  declare_movement<OtherLanes<NoWalls>>(target);
  target.planted("movement", "position-limit");
}

SAMEBITS_TARGET(lockstep_add_then_clamp) {
  declare_movement<OtherAcceleration<add_then_clamp>>(target);
  target.planted("movement", "no-gain-along");
}

SAMEBITS_TARGET(lockstep_all_or_nothing) {
  declare_movement<OtherAcceleration<all_or_nothing>>(target);
  target.planted("movement", "shortfall");
}

SAMEBITS_TARGET(lockstep_no_air_control) {
  declare_movement<OtherAcceleration<no_air_control>>(target);
  target.planted("movement", "full-effect-across");
}

SAMEBITS_TARGET(lockstep_fast_diagonals) {
  declare_movement<FastDiagonals>(target);
  target.planted("movement", "diagonal");
}

SAMEBITS_TARGET(lockstep_jumps_in_mid_air) {
  declare_movement<JumpsInMidAir>(target);
  target.planted("movement", "jump-arc");
}

SAMEBITS_TARGET(lockstep_yaw_ignored) {
  declare_movement<YawIgnored>(target);
  target.planted("movement.state", "above-step");
}

SAMEBITS_TARGET(lockstep_raw_yaw_in_hash) {
  declare_movement<RawYawInHash>(target);
  target.planted("movement", "sub-step");
  target.planted("movement.hash", "sub-step");
}

SAMEBITS_TARGET(lockstep_blind_hash) {
  declare_movement<HashOfHeightAlone>(target);
  target.planted("movement.hash", "above-step");
}

SAMEBITS_TARGET(lockstep_batch_rounds_down) {
  declare_batch_step<BatchRoundsDown>(target);
  target.planted("batch_step", "agreement");
}

SAMEBITS_TARGET(lockstep_strafes_left) {
  declare_scripted_run<StrafesLeft>(target);
  target.planted("scripted_run", "holds");
}

namespace {

/// A fault in each stage of a tick, and in each helper.
struct EveryStageWrong : Shipped {
  static Q14 sin(Angle angle) { return samebits::lockstep::sin(angle + Angle{1}); }
  static Angle add(Angle a, Angle b) { return {static_cast<std::uint16_t>(std::min(a.raw + b.raw, 65535))}; }
  static bool is_at_rest(const Body& body) { return body.vx.raw == 0 && body.vy.raw == 0; }
  static std::uint64_t hash(const Body& body) { return HashOfHeightAlone::hash(body); }
  static void step(Body& body, Input input) {
    input.forward.raw = static_cast<std::int8_t>(input.forward.raw & ~1);
    body.z.raw -= body.z.raw == 1 ? 1 : 0;
    OtherLanes<NoWalls>::step(body, input);
  }
};

}  // namespace

SAMEBITS_TARGET(lockstep_every_stage) {
  declare_lone_sin_and_cos<EveryStageWrong>(target);
  target.planted("sin_and_cos", "agreement");
  declare_angle_sums<EveryStageWrong>(target);
  declare_stages<EveryStageWrong>(target);
  for (const char* name :
       {"angle_sums", "friction", "gravity", "position", "wish", "push", "hash", "is_at_rest"})
    target.planted(name, "holds");
}
