// The first stage of working out a table: which function and span it follows, roughly.
#pragma once

#include "properties/tables/curve.hpp"

namespace samebits::tables {

/// What a fit makes allowance for.
struct Damage {
  Slip slip{};
  bool is_heavy = false;

  /// Of the entries, those that must follow the curve. The rest may be anything. Heavy damage leaves under a
  /// half, so that either side of a slip is enough.
  double sound_share() const { return is_heavy ? 0.4 : 0.75; }
};

/// entry = scale * f + offset, fitted to the sound entries.
struct Shape {
  View view;
  Layout layout;
  double scale = 0;
  double offset = 0;
  double spread = 0;  ///< The sound share of the entries lies this near.
  double peak = 0;    ///< The largest |f| that was fitted.
};

/// Every index of a small table, or `most` spread over a large one, in order.
std::vector<std::size_t> first_sample(std::size_t entries, std::size_t most = 256);

/// Whether it is `period` lists that take turns, as the columns of a sheet do.
bool takes_turns(const Series& series, std::size_t period);

/// Empty if the curve has too few points, or runs the wrong way.
std::optional<Shape> fit_shape(const View& view, const Curve& curve, const Damage& damage);

/// The nearest shapes, all of one of the `ways`. Empty if none is near enough to be that function.
std::vector<Shape> find_shapes(std::span<const Series> ways, const Demands& demands, const Damage& damage);

}  // namespace samebits::tables
