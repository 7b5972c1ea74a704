#include "targets/planted/detection/detection.hpp"

namespace samebits::detection {

const std::vector<Fault>& catalogue() {
  using enum FaultKind;
  static const std::vector<Fault> faults = {
      {singular_point, "asin_of_one", "A masked index wraps, so asin(1.0) is 0"},
      {singular_point, "atan2_at_the_origin", "atan2(0, 0) divides by zero"},
      {singular_point, "atan2_straight_behind", "The angle is multiplied by sign(y), so 180 degrees is 0"},
      {singular_point, "peak_wraps", "A sine of +1.0 does not fit Q15, and becomes -1.0"},
      {singular_point, "tangent_of_a_right_angle", "sin / cos has no guard"},
      {singular_point, "root_of_one", "Bisection starts from x / 2, which is below the root from 1.0 to 4.0"},
      {singular_point, "minimum_over_minus_one", "A division guards against zero, but not MIN / -1"},
      {singular_point, "minus_one_squared", "A Q31 product is meant to saturate, but MIN x MIN wraps"},

      {intermediate_overflow, "cosine_adds_a_quarter", "cos(x) is sin(x + pi/2), which wraps near MAX"},
      {intermediate_overflow, "slope_overflows", "atan2 starts from y / x, which does not fit Q16.16"},
      {intermediate_overflow, "abs_slips_past_a_guard",
       "abs(MIN) is negative, and takes the fast path for small factors"},
      {intermediate_overflow, "abs_picks_the_wrong_octant",
       "abs(MIN) makes a vector straight down look flat"},
      {intermediate_overflow, "squares_overflow", "A length adds its squares in 32 bits"},
      {intermediate_overflow, "widened_too_late", "`int64_t(a * b)` in place of `int64_t(a) * b`"},
      {intermediate_overflow, "rounding_constant_overflows", "`(x + 0x8000) >> 16` in 32 bits"},
      {intermediate_overflow, "overflow_test_before_rounding",
       "Rounding carries a product past MAX after the test"},
      {intermediate_overflow, "sum_wraps_to_zero", "`sum > 0` in place of `sum >= 0` misses MIN + MIN"},
      {intermediate_overflow, "subtracts_by_negating", "a - b is a saturating a + (-b), and -MIN wraps"},
      {intermediate_overflow, "unsigned_shorts_promote", "Two `uint16_t` are multiplied as `int`",
       Tool::sanitize},

      {table_or_seam, "digits_swapped", "One entry is 12593 for 12539"},
      {table_or_seam, "digit_wrong_in_interpolation",
       "One entry is 23190 for 23170, and interpolation smooths it"},
      {table_or_seam, "last_entry_left_out", "An array of 257 has 256 initialisers"},
      {table_or_seam, "comma_missing", "Two negative entries become a difference, and the rest move up"},
      {table_or_seam, "interpolation_wraps",
       "A quarter table's next index is masked, so it jumps at 90 degrees"},
      {table_or_seam, "fraction_not_mirrored",
       "The falling quadrants mirror the index, but not its fraction"},
      {table_or_seam, "series_not_folded", "A Taylor series runs to 180 degrees, and jumps by 454 LSB there"},
      {table_or_seam, "quadrant_offset", "atan2 adds 180 degrees in the fourth quadrant, where 360 is due"},
      {table_or_seam, "cordic_angle_mistyped", "One CORDIC angle is 83146 for 83416"},
      {table_or_seam, "index_past_the_end",
       "Interpolation reads one entry past the table, with a weight of 0", Tool::sanitize},

      {rounding_and_sign_bias, "index_truncated", "A table's index is `angle >> 6`"},
      {rounding_and_sign_bias, "index_ties_up", "A table's index is `(angle + 32) >> 6`, for either sign"},
      {rounding_and_sign_bias, "rounds_twice", "A Q31 product is rounded, then shifted and rounded again"},
      {rounding_and_sign_bias, "rounds_the_magnitude",
       "A port rounds the magnitude where the original rounds up"},
      {rounding_and_sign_bias, "adds_a_half_then_divides", "`(p + 500) / 1000`, also for a negative p"},
      {rounding_and_sign_bias, "tie_test_masks_too_few_bits", "Half-even rounding takes near-ties for ties"},
      {rounding_and_sign_bias, "low_product_dropped", "A product of halves leaves out low x low"},
      {rounding_and_sign_bias, "half_divisor_rounded_up", "A quotient adds (b + 1) / 2 in place of b / 2"},
      {rounding_and_sign_bias, "drifts_to_the_left", "Friction is a right shift"},
      {rounding_and_sign_bias, "never_comes_to_rest",
       "Friction rounds to nearest, and sticks at a speed of 4"},
      {rounding_and_sign_bias, "faster_on_a_diagonal", "Each axis is held to the top speed by itself"},

      {composition, "acos_of_a_dot_product", "A dot product of unit vectors leaves the domain of acos"},
      {composition, "polynomial_overshoots", "A Taylor sine passes 1.0, and so leaves the domain of asin"},
      {composition, "degrees_round_trip", "An angle is truncated to degrees, and truncated back"},

      {variant_drift, "vector_does_not_saturate", "The vector lanes wrap MIN x MIN, as pmulhrsw does"},
      {variant_drift, "vector_tail_truncates", "The loop after the last whole vector does not round"},
      {variant_drift, "assembly_adds_the_carry", "imul, shrd and adc round ties up; the C rounds them away"},
      {variant_drift, "fallback_loses_a_carry",
       "The version for CPUs without 64 bits drops the rounding's carry"},

      {compiler_dependence, "signed_overflow",
       "A test for overflow itself overflows, and one compiler drops it", Tool::matrix},
      {compiler_dependence, "argument_order", "Two random draws in one argument list", Tool::matrix},
      {compiler_dependence, "fused_multiply_add", "`a * b + c` in floating point", Tool::matrix},
      {compiler_dependence, "signed_char", "`char` is taken to be signed", Tool::matrix},
      {compiler_dependence, "long_width", "`long` is taken to have 64 bits", Tool::matrix},
      {compiler_dependence, "division_in_step", "A division by zero traps on some CPUs only", Tool::matrix},
      {compiler_dependence, "libm", "A table is filled from `std::sin`", Tool::lint},
      {compiler_dependence, "random", "A seeded generator goes through a standard distribution", Tool::lint},

      {hidden_input, "cache_keyed_on_xor", "atan2 caches its results under y ^ x"},
      {hidden_input, "counts_in_a_static", "A step counts in a static variable"},
      {hidden_input, "shares_a_generator", "All matches draw from one global generator"},
      {hidden_input, "reads_fresh_memory", "A step reads memory that nothing has written"},
      {hidden_input, "orders_by_address", "A tie is broken by comparing pointers"},
      {hidden_input, "unordered-iteration", "A target is picked in the order of a hash table", Tool::lint},

      {incomplete_snapshot, "forgets_to_restore", "Loading leaves out the next id"},
      {incomplete_snapshot, "keeps_snapshots_in_memory",
       "A snapshot refers to memory that only this process has"},

      {blind_or_unportable_hash, "hashes_no_health", "A field is outside the checksum"},
      {blind_or_unportable_hash, "hashes_raw_bytes", "The checksum reads a struct's padding"},
      {blind_or_unportable_hash, "word_size", "The checksum is a `size_t`", Tool::matrix},
      {blind_or_unportable_hash, "raw_bytes", "The checksum depends on the byte order", Tool::matrix},

      {vacuous_test, "nudge_below_a_step", "A test turns by 1, and the table's step is 64"},
      {vacuous_test, "resolution_overstated", "Tests assume 4,096 directions, and the table has 1,024"},
      {vacuous_test, "generator_makes_no_tie", "A test of ties draws its own random factors"},
      {vacuous_test, "ignores_push", "The step never reads an input, so every replay test of it passes"},
  };
  return faults;
}

}  // namespace samebits::detection
