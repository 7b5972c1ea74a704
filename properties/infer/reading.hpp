// Reads a function's units from its results alone.
#pragma once

#include "properties/infer/survey.hpp"

namespace samebits {

struct Reading {
  Contract units;     ///< `turn` or `radian`, `one`, `result_one` and `offset`, as far as the kind has them.
  Contract rivals{};  ///< Those for which another value fits as well.
  Case angle_witness{};
  Case scale_witness{};
  bool is_customary = true;  ///< Every unit is one that people choose on purpose.
  std::string objection{};   ///< The results are those of another function.
};

/// Each is empty if no units fit.
std::optional<Reading> read_curve(const Subject& subject, const Probe& probe);
std::optional<Reading> read_atan2(const Subject& subject, const Probe& probe);
std::optional<Reading> read_scale(const Subject& subject, const Probe& probe);

/// The customary units within `tolerance`, a ratio, of `estimate`. Powers of two come first.
std::vector<Unit> customary_turns(double estimate, double tolerance);
std::vector<Unit> customary_ones(double estimate, double tolerance);

inline void set_turn(Contract& contract, const Unit& turn) {
  (turn.per_radian ? contract.radian : contract.turn) = turn.scale;
}

/// The integer nearest to `estimate`, as a unit.
inline Unit whole_unit(double estimate) {
  return {to_double(std::clamp<Wide>(round_to_nearest(estimate), 1, Wide{1} << 64))};
}

/// Sets the result's turn to the customary one nearest to `estimate`, if one is within `tolerance`.
void read_result_turn(Reading& reading, double estimate, double tolerance);

}  // namespace samebits
