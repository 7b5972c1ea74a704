// The first stage of working out a table: which function and span it follows, roughly.
#pragma once

#include "properties/tables/curve.hpp"

namespace samebits::tables {

/// entry = scale * f + offset, fitted so that a fifth of the entries may be anything.
struct Shape {
  View view;
  Layout layout;
  double scale = 0;
  double offset = 0;
  double spread = 0;  ///< Three entries in four lie this near.
  double peak = 0;    ///< The largest |f| that was fitted.
};

/// Every index of a small table, or 256 spread over a large one, in order.
std::vector<std::size_t> first_sample(std::size_t entries);

/// The nearest shapes, all of one of the `ways`. Empty if none is near enough to be that function.
std::vector<Shape> find_shapes(std::span<const Series> ways, const Demands& demands);

}  // namespace samebits::tables
