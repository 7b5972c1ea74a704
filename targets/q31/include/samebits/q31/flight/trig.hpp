// The flight model's trig: the platform's own, in radians, with no table and no steps.
// NOT deterministic across machines. Nothing else in the core includes this folder.
#pragma once

#include <cmath>

namespace samebits::q31::flight {

inline double sine(double radians) noexcept { return std::sin(radians); }
inline double cosine(double radians) noexcept { return std::cos(radians); }
inline double tangent(double radians) noexcept { return std::tan(radians); }

}  // namespace samebits::q31::flight
