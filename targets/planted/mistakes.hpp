// What the catalogue's faulty functions share. Each holds its own repair, so that a test can show that it
// fails for its mistake and for nothing else. detection/catalogue.cpp says what each mistake is.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <limits>

#include <samebits/target.hpp>

#include "series.hpp"

namespace samebits::examples {

/// Set before the targets are declared.
inline bool is_repaired = false;

template <class Wrong, class Right>
std::int64_t wrong_or(Wrong wrong, Right right) {
  return is_repaired ? static_cast<std::int64_t>(right) : static_cast<std::int64_t>(wrong);
}

/// What 32-bit code makes of a result that does not fit, without the undefined behaviour.
constexpr std::int32_t in_32_bits(std::int64_t value) { return static_cast<std::int32_t>(value); }

template <class Narrow>
constexpr Narrow saturated(std::int64_t value) {
  return static_cast<Narrow>(std::clamp<std::int64_t>(value, std::numeric_limits<Narrow>::min(),
                                                      std::numeric_limits<Narrow>::max()));
}

/// A division that ends the program on every CPU where it would on x86.
template <class Integer>
Integer trapping_quotient(Integer dividend, Integer divisor) {
  if (divisor == 0 || (divisor == -1 && dividend == std::numeric_limits<Integer>::min())) std::abort();
  return dividend / divisor;
}

/// `target.sine(plant("name", "law"), ...)` declares a function and names the law that is meant to catch it.
inline auto planter(Target& target) {
  return [&target](const char* name, const char* law) { return target.planted(name, law), name; };
}

}  // namespace samebits::examples
