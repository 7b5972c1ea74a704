// Scalar and batch arithmetic, the conversions, and the flight model's trig.
#include <samebits/q31/arithmetic.hpp>

#include <cfenv>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

#include <gtest/gtest.h>
#include <hwy/highway.h>
#include <samebits/q31/batch.hpp>
#include <samebits/q31/convert.hpp>
#include <samebits/q31/flight/trig.hpp>
#include <samebits/q31/trig.hpp>

#include "mpfr_real.hpp"
#include "x87_reference.hpp"

namespace samebits::q31 {
namespace {

constexpr Q31 min{INT32_MIN};
constexpr Q31 max{INT32_MAX};
constexpr Q31 half{1 << 30};
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

static_assert(!std::is_convertible_v<std::uint32_t, Angle> && !std::is_convertible_v<Q31, Angle>);
static_assert(multiply_half_up(half, half) == Q31{1 << 29} && to_q31(0.5) == half);

TEST(Q31Arithmetic, TiesGoUpAndASumOfProductsRoundsOnce) {
  EXPECT_EQ(multiply_half_up({1}, half).raw, 1);
  EXPECT_EQ(multiply_half_up({-1}, half).raw, 0);
  EXPECT_EQ(multiply_half_up({-3}, half).raw, -1);
  EXPECT_EQ(multiply_half_up({-1}, {half.raw + 1}).raw, -1);
  EXPECT_EQ(sum_of_products_half_up({1}, half, {1}, half).raw, 1);
}

TEST(Q31Arithmetic, EverythingWraps) {
  EXPECT_EQ(multiply_half_up(min, min), min);
  EXPECT_EQ(max + Q31{1}, min);
  EXPECT_EQ(min - Q31{1}, max);
  EXPECT_EQ(-min, min);
  EXPECT_EQ(half_turn + half_turn + quarter_turn, quarter_turn);
  EXPECT_EQ(quarter_turn - half_turn, -quarter_turn);
}

class Q31Batch : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  /// Half are random; the rest are ends of the range, and ties of the product and of the sine's index.
  template <class Value>
  std::vector<Value> mixed_values(std::size_t count) {
    constexpr std::array<std::int32_t, 8> edges{INT32_MIN, INT32_MAX,  -1,      1,
                                                1 << 30,   -(1 << 30), 1 << 18, -(1 << 18)};
    std::vector<Value> values(count);
    for (Value& value : values) {
      const auto bits = static_cast<std::int32_t>(random_());
      value.raw = static_cast<decltype(value.raw)>(random_() % 2 == 0 ? bits : edges[bits & 7]);
    }
    return values;
  }

  /// Calls check(offset, count) for every short span, and for a long one, at each alignment.
  static void for_each_span(const auto& check) {
    for (std::size_t offset = 0; offset < 16; ++offset) {
      for (std::size_t count = 0; count < 50; ++count) check(offset, count);
      check(offset, 2003);
    }
  }

 private:
  std::mt19937 random_{1};
};

// Outputs are compared whole, so a write before or after the span shows too.
TEST_P(Q31Batch, ProductsEqualTheScalarOnesAlsoInPlace) {
  for_each_span([&](std::size_t offset, std::size_t count) {
    auto a = mixed_values<Q31>(offset + count + 1);
    const auto b = mixed_values<Q31>(count);
    auto products = a;
    auto expected = a;
    for (std::size_t i = 0; i < count; ++i) expected[offset + i] = multiply_half_up(a[offset + i], b[i]);
    const auto factors = std::span(a).subspan(offset, count);
    ASSERT_TRUE(multiply_half_up(factors, b, std::span(products).subspan(offset, count)).ok());
    ASSERT_TRUE(multiply_half_up(factors, b, factors).ok());
    ASSERT_TRUE(products == expected && a == expected) << count << " at " << offset;
  });
}

TEST_P(Q31Batch, SinesAndCosinesEqualTheScalarOnes) {
  Tables numbered{};  // Unlike the standard table, this tells entry 8192 from entry 0.
  for (std::int32_t i = 0; i <= 10'240; ++i) numbered.sine[i] = i;
  for_each_span([&](std::size_t offset, std::size_t count) {
    const auto angles = mixed_values<Angle>(offset + count);
    auto results = mixed_values<Q31>(offset + 2 * count + 2);
    auto expected = results;
    const std::size_t cosines = offset + count + 1;
    for (std::size_t i = 0; i < count; ++i) {
      expected[offset + i] = sine(numbered, angles[offset + i]);
      expected[cosines + i] = cosine(numbered, angles[offset + i]);
    }
    ASSERT_TRUE(sine_cosine(numbered, std::span(angles).subspan(offset),
                            std::span(results).subspan(offset, count),
                            std::span(results).subspan(cosines, count))
                    .ok());
    ASSERT_TRUE(results == expected) << count << " at " << offset;
  });
}

INSTANTIATE_TEST_SUITE_P(On, Q31Batch, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& instruction_set) { return hwy::TargetName(instruction_set.param); });

/// Runs before the library's own statics are made, since this file is linked first.
const bool works_before_main = [] {
  std::vector<Q31> values(40, half);
  return multiply_half_up(values, values, values).ok() && values.back() == Q31{1 << 29};
}();

TEST(Q31BatchDispatch, WorksInAStaticInitialiser) { EXPECT_TRUE(works_before_main); }

TEST(Q31BatchRefusal, OverlapEndsExactlyWhereSpansTouch) {
  std::vector<Q31> values(12);
  const std::vector<Q31> other(4);
  for (std::size_t first = 0; first <= 8; ++first) {
    const auto moving = std::span(values).subspan(first, 4), fixed = std::span(values).subspan(4, 4);
    EXPECT_EQ(multiply_half_up(moving, other, fixed).ok(), first % 4 == 0) << first;
    EXPECT_EQ(multiply_half_up(other, moving, fixed).ok(), first % 4 == 0) << first;
    EXPECT_EQ(sine_cosine(standard_tables(), std::vector<Angle>(4), moving, fixed).ok(), first % 8 == 0)
        << first;
  }
}

TEST(Q31BatchRefusal, NamesTheCauseAndWritesNothing) {
  const std::vector<Angle> angles(3, eighth_turn);
  std::vector<Q31> values(8, half);
  const auto part = [&](std::size_t offset, std::size_t count) {
    return std::span(values).subspan(offset, count);
  };
  EXPECT_EQ(multiply_half_up(part(0, 2), part(0, 3), part(4, 2)).error,
            "multiply_half_up: a, b and products must have one length, but have 2, 3 and 2 elements");
  EXPECT_EQ(sine_cosine(standard_tables(), angles, part(0, 3), part(4, 4)).error,
            "sine_cosine: angles, sines and cosines must have one length, but have 3, 3 and 4 elements");
  EXPECT_FALSE(multiply_half_up(part(0, 2), part(0, 2), part(4, 3)).ok());
  EXPECT_FALSE(sine_cosine(standard_tables(), angles, part(0, 2), part(4, 3)).ok());
  EXPECT_FALSE(multiply_half_up(part(0, 2), part(4, 2), part(1, 2)).ok());
  EXPECT_FALSE(multiply_half_up(part(0, 2), part(4, 2), part(3, 2)).ok());
  EXPECT_FALSE(sine_cosine(standard_tables(), angles, part(0, 3), part(2, 3)).ok());
  EXPECT_TRUE(values == std::vector<Q31>(8, half));
}

/// Both signs of every exponent, with fractions at the ends, in the middle and at random.
std::vector<double> doubles_of_every_size() {
  std::mt19937_64 random(1);
  constexpr std::uint64_t next = std::uint64_t{1} << 52;
  std::vector<double> values;
  for (std::uint64_t top = 0; top < 4096; ++top) {
    for (const std::uint64_t fraction :
         std::array<std::uint64_t, 5>{0, 1, next / 2, next - 1, random() % next}) {
      values.push_back(std::bit_cast<double>(top * next + fraction));
    }
  }
  return values;
}

#ifdef SAMEBITS_HAS_X87
TEST(Q31Convert, TruncationEqualsFrndintUnderAnyRoundingModeAndKeepsTheMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fesetround(mode);
    for (const double x : doubles_of_every_size()) {
      EXPECT_EQ(std::bit_cast<std::uint64_t>(truncate_toward_zero(x)),
                std::bit_cast<std::uint64_t>(x87::truncate(x)))
          << x;
    }
    EXPECT_EQ(std::fegetround(), mode);
  }
}
#endif

TEST(Q31Convert, FiniteValuesAgreeWithMpfr) {
  const auto saturated = [](const Real& x) {
    return std::clamp<std::int64_t>(x.truncated(), INT32_MIN, INT32_MAX);
  };
  for (const double x : doubles_of_every_size()) {
    if (!(x > -infinity && x < infinity)) continue;
    ASSERT_EQ(truncate_toward_zero(x), Real(x).apply(mpfr_rint_trunc).nearest_double()) << x;
    ASSERT_EQ(to_position(x), saturated(x)) << x;
    ASSERT_EQ(to_q31(x).raw, saturated(Real(x) * 0x1p31)) << x;
    const Real part_of_turn = (Real(x) * 0x1.45f306dc9c883p-3).apply(mpfr_frac);
    ASSERT_EQ(to_angle(x).raw, static_cast<std::uint32_t>((part_of_turn * 0x1p32).truncated())) << x;
  }
}

TEST(Q31Convert, SpecialValuesHaveTheirStatedResults) {
  EXPECT_EQ(to_position(infinity), INT32_MAX);
  EXPECT_EQ(to_position(-infinity), INT32_MIN);
  EXPECT_EQ(to_position(not_a_number), 0);
  EXPECT_EQ(to_q31(1.0), max);
  EXPECT_EQ(to_q31(infinity), max);
  EXPECT_EQ(to_q31(-infinity), min);
  EXPECT_EQ(to_q31(-not_a_number), Q31{});
  for (const double x : {infinity, -infinity, not_a_number}) EXPECT_EQ(to_angle(x), Angle{});
  EXPECT_EQ(to_angle(std::numbers::pi / 2), quarter_turn);
  EXPECT_EQ(to_angle(-std::numbers::pi / 2), -quarter_turn);
}

TEST(Q31Flight, TrigIsNotQuantised) {
  constexpr double nudge = 1e-9;  // About a millionth of a table step.
  // 2^-40 lies between the 2^-31 of a table entry and the few parts in 2^53 of a maths library.
  const auto expect_exact = [](auto function, auto exact, double x) {
    EXPECT_NE(function(x), function(x + nudge));
    EXPECT_LT((function(x) / Real(x).apply(exact)).distance_to(1), 0x1p-40);
  };
  for (const double x : {0.1, 0.7, 2.0, -4.0}) {
    ASSERT_EQ(sine_index(to_angle(x)), sine_index(to_angle(x + nudge)));
    expect_exact(flight::sine, mpfr_sin, x);
    expect_exact(flight::cosine, mpfr_cos, x);
    expect_exact(flight::tangent, mpfr_tan, x);
  }
}

}  // namespace
}  // namespace samebits::q31
