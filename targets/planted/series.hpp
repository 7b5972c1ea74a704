// Reference values for building example tables, in plain double arithmetic with no libm.
#pragma once

#include <cstdint>
#include <numbers>
#include <vector>

namespace samebits::examples {

inline constexpr double tau = 2 * std::numbers::pi;

constexpr std::int64_t down(double x) {
  const auto cut = static_cast<std::int64_t>(x);
  return static_cast<double>(cut) > x ? cut - 1 : cut;
}
constexpr std::int64_t nearest(double x) { return x < 0 ? -down(0.5 - x) : down(x + 0.5); }

constexpr double sine_of_turns(double turns) {
  turns -= static_cast<double>(nearest(turns));
  if (turns > 0.25 || turns < -0.25) turns = (turns > 0 ? 0.5 : -0.5) - turns;
  const double x = tau * turns;
  double sum = 1;
  for (int n = 23; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return x * sum;
}

constexpr double root(double x) {
  double scale = 1;
  for (; x > 4; x /= 4) scale *= 2;
  for (; x > 0 && x < 1; x *= 4) scale /= 2;
  double guess = 1.5;
  for (int i = 0; i < 6; ++i) guess = (guess + x / guess) / 2;
  return x > 0 ? guess * scale : 0;
}

/// From -1/2 to 1/2.
constexpr double turns_of_vector(double y, double x) {
  if (y == 0) return x < 0 ? 0.5 : 0;
  if (x < 0) return (y < 0 ? -0.5 : 0.5) - turns_of_vector(y, -x);
  // Three halvings bring the slope below 0.2.
  for (int i = 0; i < 3; ++i) x += root(x * x + y * y);
  const double slope = y / x;
  double sum = 0;
  for (int n = 25; n > 0; n -= 2) sum = 1.0 / n - sum * slope * slope;
  return 8 * slope * sum / tau;
}

template <class Entry>
std::vector<std::int64_t> table_of(int count, Entry entry) {
  std::vector<std::int64_t> table(count);
  for (int i = 0; i < count; ++i) table[i] = entry(i);
  return table;
}

/// A whole turn of correctly rounded sines.
inline std::vector<std::int64_t> sine_table(int steps, double one) {
  return table_of(steps, [=](int i) { return nearest(one * sine_of_turns(1.0 * i / steps)); });
}

}  // namespace samebits::examples
