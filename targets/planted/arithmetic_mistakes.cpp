// Mistakes in products, quotients, sums and their variants. The format is Q16.16 unless declared otherwise.
#include "mistakes.hpp"

namespace {

using namespace samebits::examples;
using std::int16_t, std::int32_t, std::int64_t, std::uint32_t;

int64_t shift_half_up(int64_t value, int bits) { return ((value >> (bits - 1)) + 1) >> 1; }

int64_t shift_half_away(int64_t value, int bits) {
  return value < 0 ? -shift_half_up(-value, bits) : shift_half_up(value, bits);
}

int32_t plain_product(int32_t a, int32_t b) { return in_32_bits(shift_half_away(int64_t{a} * b, 16)); }

void declare_limits(samebits::Target& target) {
  const auto plant = planter(target);
  target
      .divide(plant("minimum_over_minus_one", "no-crash"),
              [](int32_t a, int32_t b) {
                if (b == 0 || (is_repaired && a == INT32_MIN && b == -1))
                  return (a < 0) == (b < 0) ? INT32_MAX : INT32_MIN;
                return trapping_quotient(a, b);
              })
      .one(1);
  target
      .multiply(plant("minus_one_squared", "overflow"),
                [](int32_t a, int32_t b) {
                  const int64_t product = shift_half_up(int64_t{a} * b, 31);
                  return in_32_bits(wrong_or(product, saturated<int32_t>(product)));
                })
      .one(0x1p31)
      .overflow(samebits::saturate);
  target
      .multiply(plant("abs_slips_past_a_guard", "rounding"),
                [](int32_t a, int32_t b) {
                  const auto is_small = [](int64_t x) {
                    return wrong_or(in_32_bits(std::abs(x)), std::abs(x)) <= 46340;
                  };
                  const int64_t product = int64_t{a} * b;
                  return is_small(a) && is_small(b) ? in_32_bits(product) >> 16
                                                    : saturated<int32_t>(product >> 16);
                })
      .one(65536);
  target
      .multiply(plant("widened_too_late", "rounding"),
                [](int32_t a, int32_t b) {
                  return in_32_bits(wrong_or(in_32_bits(int64_t{a} * b), int64_t{a} * b) >> 16);
                })
      .one(65536);
  target
      .rescale(plant("rounding_constant_overflows", "rounding"),
               [](int32_t a) {
                 const int64_t sum = int64_t{a} + 0x8000;
                 return in_32_bits(wrong_or(in_32_bits(sum), sum) >> 16);
               })
      .one(65536)
      .result_one(1);
  target
      .multiply(plant("overflow_test_before_rounding", "overflow"),
                [](int32_t a, int32_t b) {
                  const int64_t product = int64_t{a} * b;
                  const int64_t rounded = shift_half_up(product, 16);
                  const int64_t tested = wrong_or(product >> 16, rounded);
                  return tested == in_32_bits(tested) ? in_32_bits(rounded) : saturated<int32_t>(tested);
                })
      .one(65536);
  target.add(plant("sum_wraps_to_zero", "overflow"), [](int32_t a, int32_t b) {
    const int32_t sum = in_32_bits(int64_t{a} + b);
    if (a > 0 && b > 0 && sum < 0) return INT32_MAX;
    return a < 0 && b < 0 && (is_repaired ? sum >= 0 : sum > 0) ? INT32_MIN : sum;
  });
  target.subtract(plant("subtracts_by_negating", "rounding"), [](int32_t a, int32_t b) {
    return saturated<int32_t>(a + wrong_or(in_32_bits(-int64_t{b}), -int64_t{b}));
  });
}

void declare_roundings(samebits::Target& target) {
  const auto plant = planter(target);
  // 7984 x 1583594044 / 2^40 is 11.499, and this gives 12.
  target
      .multiply(plant("rounds_twice", "rounding"),
                [](int32_t a, int32_t b) {
                  const int64_t product = int64_t{a} * b;
                  return in_32_bits(
                      wrong_or(shift_half_away(shift_half_up(product, 31), 9), shift_half_away(product, 40)));
                })
      .one(0x1p40);
  target
      .multiply(plant("rounds_the_magnitude", "rounding"),
                [](int32_t a, int32_t b) {
                  const int64_t product = int64_t{a} * b;
                  return in_32_bits(wrong_or(shift_half_away(product, 31), shift_half_up(product, 31)));
                })
      .one(0x1p31)
      .rounding(samebits::half_up);
  target
      .multiply(plant("adds_a_half_then_divides", "rounding"),
                [](int32_t a, int32_t b) {
                  const int64_t product = int64_t{a} * b;
                  return in_32_bits((product + wrong_or(500, product < 0 ? -500 : 500)) / 1000);
                })
      .one(1000);
  target
      .multiply(plant("tie_test_masks_too_few_bits", "rounding"),
                [](int32_t a, int32_t b) {
                  const int64_t product = int64_t{a} * b;
                  const bool is_tie = (product & wrong_or(0x7fff'0000, 0x7fff'ffff)) == 0x4000'0000;
                  return in_32_bits(shift_half_up(product, 31) & (is_tie ? ~1 : ~0));
                })
      .one(0x1p31);
  target
      .multiply(plant("low_product_dropped", "rounding"),
                [](int32_t a, int32_t b) {
                  const int64_t low = int64_t{a & 0xffff} * (b & 0xffff);
                  return in_32_bits((int64_t{a} * b - wrong_or(low, 0)) >> 31);
                })
      .one(0x1p31);
  target
      .divide(plant("half_divisor_rounded_up", "rounding"),
              [](int32_t a, int32_t b) {
                const int64_t divisor = std::abs(int64_t{b});
                const int64_t size =
                    (std::abs(int64_t{a}) * 65536 + (divisor + wrong_or(1, 0)) / 2) / divisor;
                return saturated<int32_t>((a < 0) == (b < 0) ? size : -size);
              })
      .one(65536)
      .exclude([](int32_t, int32_t b) { return b == 0; });
}

/// Eight lanes at a time, each as SSSE3's pmulhrsw or NEON's sqrdmulh, and the rest one by one.
template <class Lane, class Rest>
auto in_vectors(Lane lane, Rest rest) {
  return samebits::batch<int16_t, int16_t, int16_t>([=](auto a, auto b, auto out) {
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i] = i < out.size() / 8 * 8 ? lane(a[i], b[i]) : rest(a[i], b[i]);
  });
}

void declare_variants(samebits::Target& target) {
  const auto plant = planter(target);
  const auto scalar = [](int16_t a, int16_t b) {
    return saturated<int16_t>(shift_half_up(int64_t{a} * b, 15));
  };
  const auto pmulhrsw = [=](int16_t a, int16_t b) {
    return static_cast<int16_t>(wrong_or(shift_half_up(int64_t{a} * b, 15), scalar(a, b)));
  };
  const auto truncating = [=](int16_t a, int16_t b) {
    return saturated<int16_t>(wrong_or(a * b >> 15, scalar(a, b)));
  };
  target.agree(plant("vector_does_not_saturate", "agreement"), in_vectors(pmulhrsw, scalar), scalar);
  target.agree(plant("vector_tail_truncates", "agreement"), in_vectors(scalar, truncating), scalar);
  // imul, shrd 16, adc 0: the last bit shifted out is added.
  target.agree(
      plant("assembly_adds_the_carry", "agreement"),
      [](int32_t a, int32_t b) {
        const int64_t product = int64_t{a} * b;
        return in_32_bits(wrong_or((product >> 16) + (product >> 15 & 1), plain_product(a, b)));
      },
      plain_product);
  // What a macro such as NO_64_BIT selects.
  target.agree(
      plant("fallback_loses_a_carry", "agreement"),
      [](int32_t a, int32_t b) {
        const auto high = static_cast<uint32_t>(int64_t{a} * b >> 32);
        const auto low = static_cast<uint32_t>(int64_t{a} * b);
        const uint32_t sum = low + 0x8000;
        return static_cast<int32_t>((high + (is_repaired && sum < low ? 1 : 0)) << 16 | sum >> 16);
      },
      [](int32_t a, int32_t b) { return in_32_bits(shift_half_up(int64_t{a} * b, 16)); });
}

}  // namespace

SAMEBITS_TARGET(mistakes_in_arithmetic) {
  declare_limits(target);
  declare_roundings(target);
  declare_variants(target);

  // "Ties round up", tried on the operands that a seeded generator gives.
  target.law(planter(target)("generator_makes_no_tie", "holds"), [](std::uint16_t seed) {
    const uint32_t first = seed * 1664525U + 1013904223U;
    const uint32_t second = first * 1664525U + 1013904223U;
    const int64_t product =
        wrong_or(int64_t{in_32_bits(first)} * in_32_bits(second), int64_t{in_32_bits(first | 1)} * (1 << 30));
    return samebits::when((product & 0x7fff'ffff) == 0x4000'0000,
                          shift_half_up(product, 31) == (product >> 31) + 1);
  });
}
