// Inputs where faults hide: limits, axes, step edges, ties, and results on the edge of overflow.
#pragma once

#include "properties/inputs/entropy.hpp"
#include "properties/oracle/step_grid.hpp"

namespace samebits {

class Generator {
 public:
  explicit Generator(const Subject& subject);

  /// A case in the domain. Stored fuzz inputs depend on how this reads its bytes: see docs/fuzzing.md.
  Case draw(Entropy& entropy) const;

  /// One argument, or one input field of a simulation.
  Wide draw_value(std::size_t argument, Entropy& entropy) const;

  /// Every combination of landmarks, and each step's edges, simplest first.
  std::vector<Case> hard_cases() const;

  /// Landmarks that may be passed but where the function does not exist, such as the root of -1.
  std::vector<Case> cases_outside_domain() const;

  /// The inputs nearest to the kind's singular points.
  std::vector<Case> singular_cases() const;

  /// The middle of each step; of the `most` nearest to zero, if there are more.
  std::vector<Case> step_middles(Wide most) const;

 private:
  Range steps_near_zero(Wide most) const;

  const Subject& subject_;
  const KindTraits& kind_;
  Ones ones_;
  std::optional<StepGrid> grid_;
  std::vector<std::vector<Wide>> landmarks_;  ///< For each argument.
};

/// Orders inputs by length, then largest magnitude, then total magnitude, then positive before negative.
bool is_simpler(std::span<const Wide> a, std::span<const Wide> b);

/// Also drops repeats.
void sort_simplest_first(std::vector<Case>& cases);

/// At most `most` of the cases, in their order.
std::vector<Case> thinned(std::vector<Case> cases, std::size_t most);

}  // namespace samebits
