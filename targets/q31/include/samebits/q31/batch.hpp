// Batch forms, on the best instruction set of the machine. They give the bits of the scalar forms.
// Spans may have any length and alignment. If the lengths differ, or an output overlaps another span, the
// call fails and writes nothing.
#pragma once

#include <span>

#include <samebits/q31/arithmetic.hpp>
#include <samebits/q31/status.hpp>
#include <samebits/q31/tables.hpp>

namespace samebits::q31 {

Status sine_cosine(const Tables& tables, std::span<const Angle> angles, std::span<Q31> sines,
                   std::span<Q31> cosines);

/// Works in place too: `products` may be the very same span as `a` or `b`.
Status multiply_half_up(std::span<const Q31> a, std::span<const Q31> b, std::span<Q31> products);

}  // namespace samebits::q31
