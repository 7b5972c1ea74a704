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
