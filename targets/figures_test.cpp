// Figures that the checker must arrive at from declarations alone. Those for Debian 12's libraries were also
// measured by plain loops against double precision.
#include "properties/engines/test_support.hpp"

namespace samebits {
namespace {

using namespace testing_support;
using Input = std::vector<std::int64_t>;

Results checked(const std::string& target, const std::string& function,
                std::optional<std::vector<Wide>> input = {}) {
  Settings settings = settings_for({function});
  settings.input = std::move(input);
  return check(registered(target), settings);
}

void expect_violations(const Results& results, std::string_view law, std::uint64_t count,
                       const Input& first) {
  EXPECT_EQ(finding_of(results, law).violations, count) << law;
  EXPECT_EQ(narrow(finding_of(results, law).counterexample), first) << law;
  EXPECT_TRUE(finding_of(results, law).is_exhaustive) << law;
}

/// The figures are given to three decimals.
void expect_worst_error(const Results& results, double lsb) {
  EXPECT_NEAR(results.functions[0].max_error.value(), lsb, 0.0005);
}

TEST(Libfixmath, Sine) {
  const Results results = checked("libfixmath", "fix16_sin");
  expect_worst_error(results, 508.416);
  EXPECT_EQ(narrow(results.functions[0].max_error_at), Input{-205914});
  expect_violations(results, "odd-symmetry", 74'483, {168646});
  expect_violations(results, "range", 252, {102704});
}

TEST(Libfixmath, SineInTheFirstQuarter) {
  std::vector<Entry> entries = registered("libfixmath");
  entries.resize(1);
  entries[0].subject.domain = entries[0].subject.callable_domain = {{0, 102'943}};
  EXPECT_EQ(finding_of(check(entries), "monotonicity").violations, 1197U);
}

TEST(Libfixmath, Cosine) {
  const Results results = checked("libfixmath", "fix16_cos");
  expect_worst_error(results, 509.124);
  EXPECT_EQ(narrow(results.functions[0].max_error_at), Input{-308857});
  expect_violations(results, "even-symmetry", 320'437, {1});
}

TEST(Libfixmath, ArcsineOfOne) {
  const Results results = checked("libfixmath", "fix16_asin");
  expect_violations(results, "singular-points", 2, {65536});
  EXPECT_TRUE(finding_of(results, "singular-points").got == 1);
}

TEST(Libfixmath, Atan2) {
  const Finding memory = finding_of(checked("libfixmath", "fix16_atan2"), "call-order");
  EXPECT_TRUE(
      memory.message.starts_with("fix16_atan2(0, 0) gives 0 in a fresh process, but 1686685967 after"))
      << memory.message;
  const Finding overflow =
      finding_of(checked("libfixmath", "fix16_atan2", {{20000 << 16, 15000 << 16}}), "spikes");
  EXPECT_TRUE(overflow.got == 40993);
  EXPECT_NE(overflow.message.find("wanted 60771."), std::string::npos) << overflow.message;
}

TEST(Libfixmath, Divide) {
  const Results results = checked("libfixmath", "fix16_div", {{57, 1'067'301}});
  EXPECT_EQ(results.functions[0].contract.rounding, half_away);
  EXPECT_TRUE(finding_of(results, "rounding").got == 4);
  EXPECT_NE(finding_of(results, "rounding").message.find("3.4999985"), std::string::npos);
}

TEST(Allegro, Sine) {
  const Results results = checked("allegro", "al_fixsin");
  EXPECT_EQ(results.functions[0].contract.steps, 512);
  EXPECT_EQ(results.functions[0].contract.index_rounding, half_up);
  expect_worst_error(results, 402.304);
  expect_violations(results, "odd-symmetry", 256, {16384});
}

TEST(Allegro, Multiply) {
  const Results results = checked("allegro", "al_fixmul");
  EXPECT_EQ(results.functions[0].contract.rounding, floor);
  EXPECT_EQ(results.functions[0].contract.overflow, saturate);
}

TEST(Lockstep, NoticesAYawChangeOf17AndCanMissOneOf16) {
  const Resolution yaw = checked("lockstep", "inputs-matter").functions[0].resolutions.at(0);
  EXPECT_EQ(yaw.input, "yaw");
  EXPECT_TRUE(yaw.is_exhaustive);
  EXPECT_EQ(narrow({yaw.unnoticed, yaw.noticed}), (Input{16, 17}));
}

}  // namespace
}  // namespace samebits
