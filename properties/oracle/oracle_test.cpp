#include "properties/engines/test_support.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/oracle/big_float.hpp"

namespace samebits {
namespace {

using namespace testing_support;

TEST(Oracle, FilterStaysWithinItsStatedDoubtOfMpfr) {
  int compared = 0;
  for (const Entry& entry : registered("sound")) {
    if (traits_of(entry.subject.kind).approximate == nullptr) continue;
    const Oracle oracle(entry.subject);
    const Generator generator(entry.subject);
    Entropy entropy(std::uint64_t{7});
    for (int i = 0; i < 1000; ++i) {
      const Case arguments = generator.draw(entropy);
      const double exact = oracle.exact_error(arguments, 1);
      ASSERT_EQ(is_nan(exact), is_nan(oracle.error(arguments, 1)));
      if (is_nan(exact)) continue;
      ASSERT_LE(magnitude(oracle.wrapped(oracle.error(arguments, 1) - exact)), oracle.doubt())
          << entry.subject.name;
      ++compared;
    }
  }
  EXPECT_GT(compared, 20'000);
}

TEST(Oracle, SeriesOverRunsStaysWithinTheSameDoubt) {
  for (const Entry& entry : registered("sound")) {
    if (!traits_of(entry.subject.kind).is_sinusoid) continue;
    const Oracle oracle(entry.subject);
    const std::vector<Raw> results(2048, 3);
    std::vector<double> errors(results.size());
    for (const int stride : {1, -1}) {
      const Wide first = entry.subject.domain[0].high / 3;
      oracle.errors_of_run(first, stride, results.data(), results.size(), errors.data());
      for (std::size_t i = 0; i < errors.size(); i += 23) {  // 23 divides 2047, so both ends are included.
        ASSERT_NEAR(errors[i], oracle.exact_error(Case{first + Wide{i} * stride}, 3), oracle.doubt())
            << entry.subject.name;
      }
    }
  }
}

TEST(Oracle, DecidesARootThatADoubleCannot) {
  const Subject subject = declared([](Target& target) {
                            target.square_root("root", [](std::uint64_t) { return std::uint64_t{}; }).one(1);
                          })[0]
                              .subject;
  const Wide root = UINT32_MAX;
  EXPECT_EQ(Oracle(subject).exact_error(Case{root * root}, root - 1), -1);
  EXPECT_GT(Oracle(subject).exact_error(Case{root * root - 1}, root - 1), -1);
}

TEST(Quotient, RoundsAsMpfrDoes) {
  Entropy entropy(std::uint64_t{7});
  int ties = 0;
  for (int i = 0; i < 20'000; ++i) {
    const auto draw = [&](int bits) {
      return Wide{static_cast<Raw>(entropy.take(8)) >> (64 - bits + entropy.pick(bits))};
    };
    const Wide a = draw(48);
    const Wide b = draw(48);
    const Wide divisor = draw(i % 2 == 0 ? 4 : 64);
    if (divisor == 0) continue;
    const Quotient quotient = scaled_product(a, b, divisor);
    ties += quotient.is_tie() ? 1 : 0;
    BigFloat exact(a * b);
    mpfr_div(exact, exact, BigFloat(divisor), MPFR_RNDN);
    for (const auto& [rule, mode] : {std::pair(floor, MPFR_RNDD),
                                     {ceiling, MPFR_RNDU},
                                     {toward_zero, MPFR_RNDZ},
                                     {half_even, MPFR_RNDN},
                                     {half_away, MPFR_RNDNA}}) {
      BigFloat rounded;
      mpfr_rint(rounded, exact, mode);
      ASSERT_NE(mpfr_equal_p(rounded, BigFloat(quotient.rounded(rule))), 0);
    }
    ASSERT_TRUE(quotient.rounded(half_up) == scaled_product(2 * a * b + divisor, 1, 2 * divisor).floor);
    ASSERT_TRUE(quotient.rounded(half_down) == -quotient.negated().rounded(half_up));
  }
  EXPECT_GT(ties, 100);
}

TEST(StepGrid, StepsTileTheInputsUnderEveryRule) {
  for (const Unit& unit : {Unit{360}, Unit{64}, Unit{100, true}}) {
    for (std::size_t rule = 0; rule <= static_cast<std::size_t>(half_down); ++rule) {
      for (const bool folded : {false, true}) {
        Contract contract = only(&Contract::steps, 16);
        contract.index_rounding = static_cast<Rounding>(rule);
        contract.folded = folded;
        const StepGrid grid(unit, contract);
        for (Wide input = -700; input < 700; ++input) {
          const Range step = grid.inputs_of(grid.step_of(input));
          ASSERT_TRUE(step.contains(input) && grid.step_of(step.low - 1) < grid.step_of(input) &&
                      grid.step_of(step.high + 1) > grid.step_of(input));
        }
      }
    }
  }
}

}  // namespace
}  // namespace samebits
