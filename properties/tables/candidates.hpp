// The readings that are worth trying for a shape, each with a cost for how unusual it is.
#pragma once

#include "properties/tables/shapes.hpp"

namespace samebits::tables {

template <class Choice>
struct Costed {
  Choice choice;
  double cost = 0;
};

/// Each scale, offset and rounding rule. `curve` is the shape's, with the true pi.
std::vector<Costed<Reading>> plain_readings(const Shape& shape, const Curve& curve, const Demands& demands);

std::vector<Costed<Limit>> limits_for(const Reading& reading, const Curve& curve, const Demands& demands);

/// The cheapest first.
std::vector<Costed<Arithmetic>> arithmetics_for(const Demands& demands);

}  // namespace samebits::tables
