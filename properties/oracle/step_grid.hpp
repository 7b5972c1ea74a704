// Which step of a table an input falls in.
#pragma once

#include "properties/oracle/oracle.hpp"

namespace samebits {

/// Steps are numbered from the one at input 0, and go on past a turn. The number never falls as the
/// input rises.
class StepGrid {
 public:
  /// The contract needs `steps`. Without `index_rounding`, the index is rounded half up.
  StepGrid(const Unit& unit, const Contract& contract);
  explicit StepGrid(const Subject& subject) : StepGrid(input_unit(subject), subject.contract) {}

  Wide step_of(Wide input) const;
  Range inputs_of(Wide step) const { return {first_input_of(step), first_input_of(step + 1) - 1}; }

  /// The point whose value the step's entry holds.
  GridPoint point_of(Wide step) const { return {2 * step + (centres_ ? 1 : 0), 2 * count_}; }

  /// Whether the two inputs read entries whose points mirror each other, modulo a turn.
  bool reads_mirrored_entries(Wide input, Wide mirror) const {
    return (point_of(step_of(input)).numerator + point_of(step_of(mirror)).numerator) % (2 * count_) == 0;
  }

  /// From `input` to the nearer edge of its step, in steps. Never 0.
  double depth_of(Wide input) const;

  Wide count() const { return count_; }
  double pitch() const { return pitch_; }

 private:
  Wide first_input_of(Wide step) const;

  // A step is count_ * spread_ / unit_ inputs. A unit that is no integer is scaled up by spread_ to one.
  Wide count_;
  Wide spread_;
  Wide unit_;
  double pitch_;
  Rounding rule_;
  bool folded_;
  bool centres_;
};

/// The inputs for which the grid predicts the steps. A turn that is no integer is rounded in the code
/// under test, so its steps drift from the grid's after the first turn.
Range inputs_on_grid(const Subject& subject);

}  // namespace samebits
