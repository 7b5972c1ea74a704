// The samebits command, run as a user runs it, in a folder outside the checkout.
#include "cli/in_scratch_folder.hpp"
#include "properties/results/json.hpp"

namespace samebits {
namespace {

using testing::HasSubstr;
using testing::Not;

using Shipped = InScratchFolder;
using UsersCode = InScratchFolder;

TEST_F(Shipped, CheckWritesResultsThatReportReadsBack) {
  ASSERT_EQ(samebits({"check", "--only", "fix16_sin", "--json", "results.json"}), 0) << output;
  const std::string printed = output;
  EXPECT_THAT(printed, HasSubstr("74,483 of all 411,775 pairs"));
  EXPECT_THAT(printed, Not(HasSubstr("\x1b")));
  EXPECT_THAT(read_text("results.json"), HasSubstr(R"("counterexample": [168646])"));
  EXPECT_THAT(read_text("results.json"), HasSubstr(R"("turn": 411774.83)"));
  EXPECT_EQ(samebits({"report", "results.json"}), 0);
  EXPECT_EQ(output, printed);
}

TEST_F(Shipped, FaultsFailUnlessTheyAreAccepted) {
  write("none.json", R"({"format": 1, "functions": []})");
  EXPECT_EQ(samebits({"check", "--only", "fix16_sin", "--accepted", "none.json"}), 1);
  EXPECT_THAT(output, HasSubstr("--only=libfixmath/fix16_sin/range --input=102704"));
}

TEST_F(Shipped, WhatCannotRunExitsWith2) {
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{},
                                             {"chek"},
                                             {"check", "--only", "nothing"},
                                             {"check", "absent.cpp"},
                                             {"check", "--shard", "3/2"},
                                             {"check", "--seed", "-1"},
                                             {"check", "--accepted", "absent.json"},
                                             {"check", "--json", "absent/results.json"},
                                             {"report", "absent.json"},
                                             {"check", "--only", "fix16_sin", "--input", "1,2"}}) {
    EXPECT_EQ(samebits(words), 2) << output;
    EXPECT_FALSE(output.empty());
  }
}

TEST_F(Shipped, TableWriteKeepsAFileThatDiffers) {
  ASSERT_EQ(samebits({"table", "write", "game"}), 0) << output;
  EXPECT_EQ(std::filesystem::file_size("game/SINCOS.TBL"), 4U * 10'241);
  write("game/ARCTAN.TBL", "mine");
  EXPECT_EQ(samebits({"table", "write", "game"}), 2);
  EXPECT_THAT(output, HasSubstr("ARCTAN.TBL"));
  EXPECT_EQ(read_text("game/ARCTAN.TBL"), "mine");
  EXPECT_EQ(samebits({"table", "write", "game", "--force"}), 0);
  EXPECT_EQ(std::filesystem::file_size("game/ARCTAN.TBL"), 4U * 4097);
}

TEST_F(UsersCode, InitCheckAcceptAndAChangedBit) {
  write("fx.h", "int fx_mul(int a, int b);\n");
  // `class` and a main() of its own are fine in a C file.
  write("fx.c",
        "int fx_mul(int class, int b) { return (int)(((long long)class * b + BIAS) >> 12); }\nint main(void) "
        "{ return 0; }\n");
  ASSERT_EQ(samebits({"init", "fx.h", "fx.c", "--multiply", "fx_mul", "--", "-DBIAS=2048", "-std=c99"}), 0)
      << output;
  EXPECT_THAT(
      output,
      HasSubstr(
          R"(target.multiply("fx_mul", fx_mul).one(4096).rounding(samebits::half_up).overflow(samebits::wrap);)"));
  write("decl.cpp", output);
  ASSERT_EQ(samebits({"accept", "fx.c", "decl.cpp", "--", "-DBIAS=2048"}), 0) << output;
  EXPECT_TRUE(std::filesystem::exists("decl.accepted.json"));
  EXPECT_EQ(samebits({"check", "decl.cpp", "fx.c", "--json", "results.json", "--", "-DBIAS=2047"}), 1);
  const FunctionResult result = load_results("results.json").results.functions.at(0);
  EXPECT_EQ(result.finding("digest")->verdict, Verdict::failed);
  EXPECT_EQ(result.finding("rounding")->verdict, Verdict::failed);
  EXPECT_EQ(result.finding("sign-bias")->same_fault_as, "rounding");
}

TEST_F(UsersCode, CompileErrorShowsTheCompilersMessage) {
  write("decl.cpp", "#error no such sine\n");
  EXPECT_EQ(samebits({"check", "decl.cpp"}), 2);
  EXPECT_THAT(output, HasSubstr("no such sine"));
  EXPECT_EQ(samebits({"check", "decl.cpp"}, {"CXX=absent-compiler"}), 2);
  EXPECT_THAT(output, HasSubstr("cannot run absent-compiler"));
}

TEST_F(UsersCode, ReplayCommandWorksWhateverTheNameHolds) {
  declare(R"x(target.law("it's $(touch x) [a]*", [](short a) { return a != -77; });)x");
  ASSERT_EQ(samebits({"check", "decl.cpp", "--json", "results.json"}), 1) << output;
  write("replay.sh", load_results("results.json").results.functions.at(0).finding("holds")->replay);
  EXPECT_EQ(run_command({{"sh", "replay.sh"}, "output"}), 1);
  EXPECT_THAT(read_text("output"), HasSubstr("(-77) does not hold"));
  EXPECT_FALSE(std::filesystem::exists("x"));
}

TEST_F(UsersCode, SanitizeNamesTheInputAndTheLine) {
  declare(R"(target.add("add", [](int a, int b) { return a + b; });
             target.law("reads", [](unsigned char i) { static const std::vector<int> t(200); return t.data()[i] != 12345; });)");
  ASSERT_EQ(samebits({"check", "decl.cpp", "--sanitize", "--json", "results.json"}), 1) << output;
  const Results results = load_results("results.json").results;
  EXPECT_THAT(results.functions.at(0).finding("sanitizer")->message,
              testing::ContainsRegex("decl.cpp:3:.*signed integer overflow"));
  EXPECT_THAT(results.functions.at(1).finding("sanitizer")->message,
              testing::ContainsRegex("reads.200.*heap-buffer-overflow.*decl.cpp:4"));
  EXPECT_EQ(results.functions.at(0).finding("rounding")->verdict, Verdict::held);
}

TEST_F(UsersCode, BenchLeavesOutInputsThatCrash) {
  declare(R"(target.divide("div", [](int a, int b) { return static_cast<int>(a * 65536LL / b); });)");
  EXPECT_EQ(samebits({"bench", "decl.cpp"}), 0) << output;
  EXPECT_THAT(output, testing::ContainsRegex("mine/div/latency.*per_call="));
  EXPECT_THAT(output, testing::ContainsRegex("mine/div/throughput.*per_call="));
}

}  // namespace
}  // namespace samebits
