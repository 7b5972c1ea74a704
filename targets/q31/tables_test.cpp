// The tables, their look-ups and the matrices, against MPFR and the x87.
#include <samebits/q31/tables.hpp>

#include <random>
#include <span>
#include <vector>

#include <gtest/gtest.h>
#include <samebits/q31/matrix.hpp>

#include "mpfr_real.hpp"
#include "x87_reference.hpp"

namespace samebits::q31 {
namespace {

using Indices = std::vector<std::uint32_t>;
constexpr std::uint32_t step = 1U << 19;
constexpr double seven_decimals = 0.5e-7;

static_assert(sizeof(Tables) == 30'724 * sizeof(std::int32_t));
static_assert(detail::sine_entry(1) == 1'647'099);

Real recipe_sine(std::uint32_t i) { return (Real(6.28318530718) * i / 8192).apply(mpfr_sin); }
Real radians(Angle angle) { return Real::turn() * angle.raw / 0x1p32; }
Real in_angle_units(const Real& angle) { return angle / Real::turn() * 0x1p32; }

struct Worst {
  double error = 0;
  std::uint32_t index = 0;
  void see(double candidate, std::uint32_t at = 0) {
    if (candidate > error) *this = {candidate, at};
  }
};

/// Checks one entry against the value that it truncates, and that the generator's 2^-21 cannot matter.
void expect_truncation_of(const Real& value, std::int32_t entry) {
  EXPECT_EQ(entry, value.truncated());
  const double fraction = value.distance_to(entry);
  EXPECT_TRUE(fraction == 0 || (fraction > 1e-5 && fraction < 1 - 1e-5)) << entry;
}

TEST(Q31Tables, SineFollowsTheRecipeAndNeeds53BitRoundingAtThePeaksAlone) {
  Indices lifted;
  for (std::uint32_t i = 0; i <= 10'240; ++i) {
    const Real exact = recipe_sine(i);
    const std::int32_t entry = standard_tables().sine[i];
    expect_truncation_of(Real(exact.nearest_double()) * INT32_MAX, entry);
    if (entry == (exact * INT32_MAX).truncated()) continue;
    lifted.push_back(i);
    EXPECT_EQ(detail::magnitude(entry), 2'147'483'647U);
  }
  EXPECT_EQ(lifted, (Indices{2048, 6144, 10'240}));
}

TEST(Q31Tables, SineHasThePublishedWorstError) {
  Indices worst;
  for (std::uint32_t i = 0; i <= 10'240; ++i) {
    const Real exact = radians({i * step}).apply(mpfr_sin) * INT32_MAX;
    const double error = exact.distance_to(standard_tables().sine[i]);
    EXPECT_LT(error, 1.0000809 + seven_decimals);
    if (error > 1.0000809 - seven_decimals) worst.push_back(i);
  }
  EXPECT_EQ(worst, (Indices{3549, 7645}));
}

void expect_inverse_table(std::span<const std::int32_t> table, auto function, Worst expected) {
  Worst worst;
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    const Real scaled = (Real(i) / static_cast<double>(table.size() - 1)).apply(function) * UINT32_MAX;
    expect_truncation_of(scaled * 0.15915494309188485, table[i]);
    worst.see((scaled / Real::turn()).distance_to(table[i]), i);
  }
  EXPECT_NEAR(worst.error, expected.error, seven_decimals);
  EXPECT_EQ(worst.index, expected.index);
}

TEST(Q31Tables, InverseTablesFollowTheRecipeWithThePublishedWorstErrors) {
  expect_inverse_table(standard_tables().arcsine, mpfr_asin, {0.9999171, 5028});
  expect_inverse_table(standard_tables().arccosine, mpfr_acos, {0.9999981, 4051});
  expect_inverse_table(standard_tables().arctangent, mpfr_atan, {1.0000046, 1438});
}

#ifdef SAMEBITS_HAS_X87
TEST(Q31Tables, EveryEntryEqualsTheX87s) {
  const Tables& tables = standard_tables();
  for (std::uint32_t i = 0; i <= 10'240; ++i) ASSERT_EQ(tables.sine[i], x87::sine_entry(i / 8192.0)) << i;
  for (std::uint32_t i = 0; i <= 8192; ++i) {
    ASSERT_EQ(tables.arcsine[i], x87::angle_entry(i * i, 8192 * 8192 - i * i)) << i;
    ASSERT_EQ(tables.arccosine[i], x87::angle_entry(8192 * 8192 - i * i, i * i)) << i;
  }
  for (std::uint32_t i = 0; i <= 4096; ++i) {
    ASSERT_EQ(tables.arctangent[i], x87::angle_entry(i * i, 4096 * 4096)) << i;
  }
}
#endif

TEST(Q31LookUps, SineIsOddExceptOnTiesAndFourEntries) {
  const Tables& tables = standard_tables();
  const auto asymmetry = [&](std::uint32_t a) { return (sine(tables, {a}) + sine(tables, -Angle{a})).raw; };
  Indices uneven;
  for (std::uint32_t i = 0; i < 4096; ++i) {
    const std::uint32_t centre = i * step;
    EXPECT_GT(detail::magnitude(asymmetry(centre + step / 2)), 1U) << i;
    EXPECT_EQ(asymmetry(centre + step / 2 - 1), asymmetry(centre)) << i;
    EXPECT_EQ(asymmetry(centre - step / 2 + 1), asymmetry(centre)) << i;
    EXPECT_LE(detail::magnitude(asymmetry(centre)), 1U) << i;
    if (asymmetry(centre) != 0) uneven.push_back(i);
  }
  EXPECT_EQ(uneven, (Indices{448, 547, 3549, 3648}));
  EXPECT_EQ(uneven.size() * (step - 1), 2'097'148U);
  EXPECT_EQ(sine(tables, {0x0004'0000}).raw, 1'647'099);
  EXPECT_EQ(sine(tables, -Angle{0x0004'0000}).raw, 0);
}

// The bound on a matrix beyond the vertical rests on this.
TEST(Q31Tables, HalfATurnNegatesTheSineExactly) {
  const auto& entries = standard_tables().sine;
  for (std::size_t i = 4096; i < entries.size(); ++i) ASSERT_EQ(entries[i], -entries[i - 4096]) << i;
}

TEST(Q31LookUps, AnglesJustBelowATurnReadTheLastEntries) {
  Tables marked{};
  marked.sine[8192] = 1;
  marked.sine[10'240] = 2;
  EXPECT_EQ(sine_cosine(marked, {0xfffc'0000}), (SineCosine{{1}, {2}}));
  EXPECT_EQ(sine_cosine(marked, {0xfffb'ffff}), SineCosine{});
}

TEST(Q31LookUps, InverseFunctionsEndOneUnitShortAndRoundTheMagnitude) {
  const Tables& tables = standard_tables();
  EXPECT_EQ(arcsine(tables, {INT32_MAX}).raw, 0x3fff'ffffU);
  EXPECT_EQ(arcsine(tables, {INT32_MIN}).raw, 0xc000'0001U);
  EXPECT_EQ(arccosine(tables, {INT32_MAX}).raw, 0U);
  EXPECT_EQ(arccosine(tables, {0}).raw, 0x3fff'ffffU);
  EXPECT_EQ(arccosine(tables, {-1}).raw, 0x4000'0000U);
  EXPECT_EQ(arccosine(tables, {INT32_MIN}).raw, 0x7fff'ffffU);
  EXPECT_EQ(arcsine(tables, {(1 << 17) - 1}).raw, 0U);
  EXPECT_EQ(arcsine(tables, {1 << 17}).raw, 83'443U);
  EXPECT_EQ(arcsine(tables, {-(1 << 17)}), -Angle{83'443});
}

TEST(Q31LookUps, ArcsineOfSineRunsFromThousandthsOfADegreeToSixTenths) {
  std::vector<double> degrees;
  for (std::uint32_t a = 0; a < quarter_turn.raw; a += step) {
    const Angle error = arcsine(standard_tables(), sine(standard_tables(), {a})) - Angle{a};
    degrees.push_back(std::min(error.raw, (-error).raw) * 360.0 / 0x1p32);
  }
  std::sort(degrees.begin(), degrees.end());
  EXPECT_NEAR(degrees[degrees.size() / 2], 0.003, 0.0005);
  EXPECT_NEAR(degrees.back(), 0.6, 0.05);
}

TEST(Q31LookUps, HeadingIsExactOnAxesAndDiagonals) {
  constexpr std::array<std::array<int, 2>, 8> compass{
      {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
  for (const std::int32_t size : {1, 12'345, INT32_MAX}) {
    for (std::uint32_t i = 0; i < 8; ++i) {
      EXPECT_EQ(heading(standard_tables(), compass[i][0] * size, compass[i][1] * size).raw,
                i * eighth_turn.raw);
    }
  }
  EXPECT_EQ(heading(standard_tables(), 0, 0).raw, 0U);
  EXPECT_EQ(heading(standard_tables(), INT32_MIN, INT32_MIN).raw, 5 * eighth_turn.raw);
  EXPECT_EQ(heading(standard_tables(), INT32_MIN, 0).raw, 6 * eighth_turn.raw);
}

TEST(Q31LookUps, HeadingRoundsTheRatioHalfUp) {
  const Tables& tables = standard_tables();
  for (std::int32_t i = 0; i < 4096; ++i) {
    const std::int32_t tie = (2 * i + 1) << 18;
    ASSERT_EQ(heading(tables, tie - 1, INT32_MIN), half_turn - detail::as_angle(tables.arctangent[i]));
    ASSERT_EQ(heading(tables, tie, INT32_MIN), half_turn - detail::as_angle(tables.arctangent[i + 1]));
  }
}

// The upper figures are the derived bounds of docs/q31.md, which are reached to within two units.
TEST(Q31LookUps, ErrorBoundsAreTight) {
  const Tables& tables = standard_tables();
  constexpr Angle tie{0U - step / 2};
  const auto expect_tight = [](const Real& exact, double result, double bound) {
    EXPECT_NEAR(exact.distance_to(result), bound - 1, 1);
  };
  expect_tight(radians(tie).apply(mpfr_sin) * INT32_MAX, sine(tables, tie).raw, 823'550.7);
  expect_tight(in_angle_units(Real(1 - 0x1p-14).apply(mpfr_acos)), arccosine(tables, {0x7ffe'0000}).raw,
               7'552'440.4);
  expect_tight(in_angle_units(Real(0x1p-13).apply(mpfr_atan)), heading(tables, 1, 8192).raw, 83'444.2);
}

TEST(Q31Matrix, ElementsAreWithinTheDerivedBoundOfTheExactRotation) {
  std::mt19937 random(1);
  const auto sample = [&] { return Angle{static_cast<std::uint32_t>(random()) * step}; };
  for (int trial = 0; trial < 2000; ++trial) {
    const Attitude angles{sample(), sample(), sample()};
    const Real sh = radians(angles.heading).apply(mpfr_sin), ch = radians(angles.heading).apply(mpfr_cos);
    const Real sp = radians(angles.pitch).apply(mpfr_sin), cp = radians(angles.pitch).apply(mpfr_cos);
    const Real sr = radians(angles.roll).apply(mpfr_sin), cr = radians(angles.roll).apply(mpfr_cos);
    const std::array<Real, 9> exact{
        cr * ch + sh * sr * sp, ch * sr * sp - cr * sh,     0 - sr * cp, cp * sh, cp * ch, sp,
        sr * ch - sh * cr * sp, 0 - sr * sh - ch * cr * sp, cr * cp};
    const Matrix matrix = matrix_from_angles(standard_tables(), angles);
    for (std::size_t i = 0; i < 9; ++i) {
      const Q31 element = matrix[i / 3][i % 3];
      ASSERT_LE((exact[i] * 0x1p31).distance_to(element.raw), 7.9);
    }
  }
}

// With the pitch at 90 degrees and roll equal to heading, the first element is cos^2 + sin^2.
TEST(Q31Matrix, ASumThatReachesOneDoesNotWrap) {
  for (std::uint32_t i = 0; i < 8192; ++i) {
    const Matrix matrix = matrix_from_angles(standard_tables(), {{i * step}, quarter_turn, {i * step}});
    ASSERT_GE(matrix[0][0].raw, INT32_MAX - 6) << i;  // 7.9 units below 2^31.
    ASSERT_LE(matrix[0][0].raw, INT32_MAX - 1) << i;
  }
}

TEST(Q31Matrix, AMinusSignBelongsToTheFirstFactor) {
  Tables tables{};
  tables.sine[0] = 1;           // Every sine.
  tables.sine[2048] = 1 << 30;  // Every cosine.
  const Matrix matrix = matrix_from_angles(tables, {});
  EXPECT_EQ(matrix[1][0].raw, 1);  // +1/2 rounds up,
  EXPECT_EQ(matrix[0][2].raw, 0);  // and so does -1/2.
}

TEST(Q31Matrix, AtTheVerticalTheHeadingTakesTheWholeRotation) {
  const auto round_trip = [](Attitude angles) {
    return angles_from_matrix(standard_tables(), matrix_from_angles(standard_tables(), angles));
  };
  EXPECT_EQ(round_trip({quarter_turn, quarter_turn, -quarter_turn}), (Attitude{half_turn, quarter_turn, {}}));
  EXPECT_EQ(round_trip({quarter_turn, -quarter_turn, -quarter_turn}), (Attitude{{}, -quarter_turn, {}}));
}

TEST(Q31Matrix, ARowLongerThanOneKeepsItsDirection) {
  const Matrix matrix{{{}, {{{INT32_MAX}, {INT32_MAX}, {0}}}, {}}};
  EXPECT_EQ(angles_from_matrix(standard_tables(), matrix), (Attitude{eighth_turn, {}, {}}));
}

TEST(Q31Matrix, ExtremeTablesWrapWithoutOverflow) {
  Tables tables{};
  tables.sine.fill(INT32_MIN);
  EXPECT_EQ(matrix_from_angles(tables, {})[0][0].raw, 0);  // 1 + 1, modulo 2.
}

}  // namespace
}  // namespace samebits::q31
