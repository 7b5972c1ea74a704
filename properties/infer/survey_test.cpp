#include "properties/engines/test_support.hpp"
#include "properties/model/names.hpp"
#include "targets/planted/series.hpp"

namespace samebits {
namespace {

using namespace testing_support;

Contract units_of(const Contract& contract) {
  Contract units = only(&Contract::turn, contract.turn);
  units.radian = contract.radian;
  units.one = contract.one;
  units.offset = contract.offset;
  units.result_one = contract.result_one;
  return units;
}

Entry redeclared(Entry entry, const Contract& contract) {
  entry.subject.declared = entry.subject.contract = contract;
  clip_domain(entry.subject);
  return entry;
}

class SoundFunction : public testing::TestWithParam<std::string> {
 protected:
  static Entry entry() {
    const std::vector<Entry> entries = registered("sound");
    return *std::ranges::find(entries, GetParam(), [](const Entry& any) { return any.subject.name; });
  }
};

TEST_P(SoundFunction, HasItsUnitsInferredAndRaisesNoAlarm) {
  const Contract truth = entry().subject.declared;
  const Results results = check({redeclared(entry(), {})});
  EXPECT_EQ(failures_of(results), "");
  const FunctionResult& result = results.functions[0];
  if (truth.result_one) {
    // Only the ratio of a rescaling shows.
    EXPECT_EQ(result.contract.one->value * truth.result_one->value,
              truth.one->value * result.contract.result_one->value);
  } else {
    EXPECT_EQ(methods_of(units_of(result.contract)), methods_of(truth));
  }
  for (const Inference& inference : result.inferences)
    EXPECT_NE(inference.witness.find(GetParam() + "("), std::string::npos);
}

TEST_P(SoundFunction, KeepsWhatWasInferredOnceThatIsDeclared) {
  std::vector<Entry> surveyed = {entry()};
  survey_all(surveyed, 1);
  Contract claims = surveyed[0].subject.contract;
  claims.samples = 1 << 16;
  EXPECT_EQ(failures_of(check({redeclared(entry(), claims)})), "");
}

std::vector<std::string> sound_names() {
  std::vector<std::string> names;
  for (const Entry& entry : registered("sound")) names.push_back(entry.subject.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Survey, SoundFunction, testing::ValuesIn(sound_names()),
                         [](const auto& test) { return test.param; });

TEST(Survey, NamesEachRoundingAndOverflowRule) {
  const std::map<std::string, std::string> rules = {
      {"floor_wrap", "floor wrap"},         {"toward_zero_saturate", "toward-zero saturate"},
      {"ceiling_wrap", "ceiling wrap"},     {"half_up_saturate", "half-up saturate"},
      {"half_even_wrap", "half-even wrap"}, {"half_away_sentinel", "half-away sentinel"},
      {"half_down_wrap", "half-down wrap"}};
  ASSERT_EQ(rules.size(), rounding_names.size());
  std::vector<Entry> entries = registered("sound");
  std::erase_if(entries, [&](const Entry& entry) { return !rules.contains(entry.subject.name); });
  ASSERT_EQ(entries.size(), rules.size());
  survey_all(entries, 2);
  for (const Entry& entry : entries) {
    const Contract& contract = entry.subject.contract;
    EXPECT_EQ(std::string(name_of(contract.rounding.value())) + " " +
                  std::string(name_of(contract.overflow.value())),
              rules.at(entry.subject.name));
  }
}

TEST(Survey, ReadsATableOfStepCentresAndAdvisesWhatMakesItPass) {
  const std::vector<Entry> entries = declared([](Target& target) {
    const auto entry = [](int i) {
      return static_cast<int>(65536 * examples::sine_of_turns((i + 0.5) / 8192));
    };
    target.sine("doom", [=](std::uint32_t angle) { return entry(static_cast<int>(angle >> 19)); });
  });
  const Results results = check(entries);
  const Contract contract = results.functions[0].contract;
  EXPECT_EQ(methods_of(units_of(contract)), ".turn(4294967296).one(65536)");
  EXPECT_EQ(finding_of(results, "odd-symmetry").remark,
            "if that is meant, declare "
            ".steps(8192).index_rounding(samebits::floor).step_centres().rounding(samebits::toward_zero)");
  EXPECT_EQ(failures_of(check({redeclared(entries[0], contract)})), "");
}

TEST(Survey, FindsTheStepsOfADeclaredIndexRuleAndEnforcesIt) {
  const Results results = check(declared([](Target& target) {
    const auto ties_up = [table = examples::sine_table(512, 16384)](std::uint16_t a) {
      return table[((a + 64) >> 7) % 512];
    };
    target.sine("right", ties_up).index_rounding(half_up);
    target.sine("wrong", ties_up).index_rounding(floor);
    target
        .sine("none",
              [](std::int16_t a) { return examples::nearest(1e6 * examples::sine_of_turns(a / 65536.0)); })
        .index_rounding(floor);
  }));
  EXPECT_EQ(results.functions[0].contract.steps, 512);
  EXPECT_EQ(failures_of({1, {results.functions[0]}}), "");
  EXPECT_EQ(results.functions[1].finding("sub-step")->verdict, Verdict::failed);
  EXPECT_EQ(results.functions[2].finding("units")->verdict, Verdict::failed);
}

TEST(Survey, SaysWhenTwoRulesFit) {
  // The one product that overflows in Q15 shows no more than that it becomes the maximum.
  const Results results = check(declared([](Target& target) {
    target.multiply("q15", [](std::int16_t a, std::int16_t b) {
      return static_cast<std::int16_t>(std::min(a * b >> 15, 32767));
    });
  }));
  const Inference& overflow = results.functions[0].inferences.back();
  EXPECT_EQ(overflow.method, ".overflow(samebits::saturate)");
  EXPECT_EQ(overflow.alternative, ".overflow(samebits::sentinel)");
}

TEST(Survey, DiagnosesWrongUnitsInsteadOfFailingEveryLaw) {
  std::vector<Entry> entries = registered("faulty_units");
  survey_all(entries, 2);
  const std::map<std::string, std::string> diagnoses = {
      {"wrong_turn", ".turn(32768).one(16384)"}, {"wrong_one", ".turn(65536).one(4096)"},
      {"is_a_cosine", "like a cosine's"},        {"is_q15", ".one(32768)"},
      {"swapped", "the arguments are swapped"},  {"constant", "set_up"},
      {"narrow", "add .turn(N).one(N)"}};
  for (Entry& entry : entries) {
    EXPECT_NE(entry.subject.unit_problem.find(diagnoses.at(entry.subject.name)), std::string::npos)
        << entry.subject.unit_problem;
    EXPECT_TRUE(
        std::ranges::none_of(laws_of(entry.subject), [](const Law& law) { return law.check != nullptr; }));
  }
}

}  // namespace
}  // namespace samebits
