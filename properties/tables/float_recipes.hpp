// The usual ways to write a sine table's generator with floats.
#pragma once

#include "properties/tables/reading.hpp"

namespace samebits::tables {

/// Ten ways to reach the angle, each with the sine and the product in float or in double.
inline constexpr int float_recipe_count = 40;

/// Whether the recipes describe this reading's table: a sinusoid, in turns, with the true pi.
inline bool has_float_recipes(const Reading& reading) {
  const Layout& layout = reading.layout;
  return layout.kind().is_sinusoid && !layout.span->is_in_radians && reading.arithmetic.pi == 0;
}

/// scale * f at an entry, as that recipe computes it with a correctly rounded sine.
inline double float_recipe_product(const Reading& reading, int recipe, std::size_t index) {
  const auto cut = [](double value) { return static_cast<double>(static_cast<float>(value)); };
  constexpr double pi = std::numbers::pi;
  const Layout& layout = reading.layout;
  const double width = layout.span->to - layout.span->from;
  const double place = layout.numerator(index) / (2 * width);
  const auto steps = static_cast<double>(layout.steps());
  const double span = 2 * width * cut(pi);
  const double turns = layout.input(index);
  const std::array<double, float_recipe_count / 4> angles = {2 * pi * turns,
                                                             cut(2 * pi * turns),
                                                             2 * cut(pi) * turns,
                                                             cut(2 * cut(pi) * turns),
                                                             cut(cut(cut(span) * place) / steps),
                                                             cut(cut(span / steps) * place),
                                                             cut(span / steps) * place,
                                                             cut(cut(place / steps) * cut(span)),
                                                             cut(cut(cut(360 * turns) * cut(pi)) / 180),
                                                             cut(cut(360 * turns) * cut(pi / 180))};
  const double value = layout.kind().approximate(angles[recipe / 4] / (2 * pi), 0);
  const double product = reading.scale * (recipe % 2 == 0 ? cut(value) : value);
  return recipe % 4 < 2 ? cut(product + reading.offset) - reading.offset : product;
}

}  // namespace samebits::tables
