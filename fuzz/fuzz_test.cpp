// What the fuzzer's inputs reach, and the way of a finding from the fuzzer to a test.
#include <fmt/core.h>

#include <samebits/lockstep/body.hpp>

#include "cli/in_scratch_folder.hpp"
#include "fuzz/corpus.hpp"
#include "fuzz/mutator.hpp"
#include "properties/engines/run.hpp"
#include "properties/simulation/trace.hpp"

namespace samebits {
namespace {

Entry shipped_entry(const std::string& path) {
  const std::vector<Entry> all = load_catalogue();
  Entry entry = *std::ranges::find(all, path, [](const Entry& any) { return any.subject.path(); });
  survey_all({&entry, 1}, 1);
  return entry;
}

/// Counts, in percent, the inputs that the mutator makes from nothing, with no help from libFuzzer.
class FreshInputs {
 public:
  explicit FreshInputs(const std::string& path) : entry(shipped_entry(path)) {}

  void draw(int count, const std::function<void(const std::vector<Wide>&)>& look) {
    FuzzCase fuzz_case(entry, {});
    Mutator mutator(fuzz_case, [](std::uint8_t*, std::size_t size, std::size_t) { return size; });
    share_ = 100.0 / count;
    for (int seed = 0; seed < count; ++seed) {
      std::vector<std::uint8_t> bytes(Mutator::capacity(entry.subject));
      bytes.resize(mutator(bytes, 1, seed));
      fuzz_case.run_bytes(bytes);
      look(fuzz_case.decode(bytes));
    }
    for (const auto& [what, share] : percent) fmt::print("{:7.3f}% {}\n", share, what);
  }

  void note(const std::string& what, bool is_so) { percent[what] += is_so ? share_ : 0; }

  Entry entry;
  std::map<std::string, double> percent;

 private:
  double share_ = 0;
};

// Each floor is a rate at which a second of fuzzing still meets the case many times.
TEST(NearAtHand, TiesAndLimitsOfAProduct) {
  FreshInputs inputs("q31/multiply");
  inputs.draw(100'000, [&](const std::vector<Wide>& x) {
    const Quotient exact = scaled_product(x[0], x[1], Wide{1} << 31);
    inputs.note("negative tie", exact.is_tie() && exact.floor < 0);
    inputs.note("limit", std::min(x[0], x[1]) == INT32_MIN || std::max(x[0], x[1]) == INT32_MAX);
    inputs.note("result at a limit", magnitude(exact.floor) >= INT32_MAX - 1);
  });
  EXPECT_GT(inputs.percent["negative tie"], 1);
  EXPECT_GT(inputs.percent["limit"], 0.1);
  EXPECT_GT(inputs.percent["result at a limit"], 0.005);
}

TEST(NearAtHand, EdgesOfATablesSteps) {
  FreshInputs inputs("q31/sine");
  inputs.draw(100'000, [&](const std::vector<Wide>& x) {
    inputs.note("step edge", (x[0] + (1 << 18) + 1) % (1 << 19) < 2);
  });
  EXPECT_GT(inputs.percent["step edge"], 1);
}

TEST(NearAtHand, LongScriptsAndTheLimitsOfMovement) {
  FreshInputs inputs("lockstep/movement");
  const Simulation& simulation = *inputs.entry.simulation;
  inputs.draw(20'000, [&](const std::vector<Wide>& encoded) {
    const Script script = decode_script(encoded, inputs.entry.subject.arity());
    std::any state = simulation.starts[script.start]();
    const auto& body = std::any_cast<const lockstep::Body&>(state);
    bool meets_speed_limit = false;
    bool meets_wall = false;
    for (const Raw* input : inputs_of(script)) {
      const lockstep::Body before = body;
      simulation.step(state, input);
      const auto meets = [](auto from, auto to, int limit) {
        return from != to && magnitude<int>(to.raw) == limit;
      };
      meets_speed_limit |= meets(before.vx, body.vx, lockstep::speed_limit) ||
                           meets(before.vz, body.vz, lockstep::speed_limit);
      meets_wall |= meets(before.x, body.x, lockstep::position_limit);
    }
    inputs.note("1,000 ticks", tick_count(script) >= 1000);
    inputs.note("8,000 ticks", tick_count(script) >= 8000);
    inputs.note("speed limit", meets_speed_limit);
    inputs.note("wall", meets_wall);
  });
  EXPECT_GT(inputs.percent["1,000 ticks"], 0.1);
  EXPECT_GT(inputs.percent["8,000 ticks"], 0.01);
  EXPECT_GT(inputs.percent["speed limit"], 0.1);
  EXPECT_GT(inputs.percent["wall"], 1);
}

class Fuzzing : public InScratchFolder {
 protected:
  void expect_output(int status, const std::vector<std::string>& words, const std::string& text,
                     const std::vector<std::string>& settings = {"-u", "CXX"}) {
    EXPECT_EQ(samebits(words, settings), status) << output;
    EXPECT_THAT(output, testing::HasSubstr(text));
  }

  /// A product that is wrong for one special first operand, unless FIXED is defined.
  static void declare_product() {
    declare(R"(target.multiply("mul", [](int a, int b) {
#ifndef FIXED
      if (a == 0x1357'9bdf) return 1;
#endif
      return static_cast<int>(1LL * a * b >> 16); }).one(65536);)");
  }
};

TEST_F(Fuzzing, AFindingIsMinimisedSavedAndCheckedUntilItIsFixed) {
  declare_product();
  expect_output(1, {"fuzz", "decl.cpp", "--time", "120"}, "mul(324508639, 0) = 1");
  EXPECT_THAT(output, testing::HasSubstr("saved as decl.corpus/regressions/mine/mul/rounding-"));
  expect_output(1, {"check", "decl.cpp"}, "mul(324508639, 0) = 1");
  expect_output(0, {"check", "decl.cpp", "--", "-DFIXED"}, "0 skipped, 0 failed");
}

TEST_F(Fuzzing, GccFindsASpecialOperandToo) {
  declare_product();
  expect_output(1, {"fuzz", "decl.cpp", "--time", "120"}, "mul(324508639, 0) = 1", {"CXX=g++"});
}

TEST_F(Fuzzing, UndefinedBehaviourThatAlreadyEndsTheSurveyIsMinimised) {
  declare(R"(target.add("add", [](int a, int b) { return a + b; });)");
  expect_output(1, {"fuzz", "decl.cpp"}, "mine/add: sanitizer");
  EXPECT_THAT(output, testing::HasSubstr("signed integer overflow: 1073741824 + 1073741824"));
}

TEST_F(Fuzzing, CoverageCountsTheCorpusAloneAndTakesReasons) {
  declare(R"(target.add("add", [](signed char a, signed char b) -> int {
    if (a == 5) return 5 + b;
    if (b > a + 999) return 0;
    return a + b; });)");
  std::filesystem::create_directories("decl.corpus/v1/mine/add");
  write("decl.corpus/v1/mine/add/zeros", "");
  write("decl.corpus/unreachable.json",
        R"({"format": 1, "unreachable": [{"file": "decl.cpp", "code": "999", "reason": "8 bits"}]})");
  expect_output(1, {"fuzz", "decl.cpp", "--coverage"}, "is never true: a == 5");
  EXPECT_THAT(output, testing::HasSubstr("4 branches: 2 reached, 1 unreachable, 1 missed"));
}

TEST_F(Fuzzing, ASavedScriptKeepsItsMeaningWhenFieldsChange) {
  std::vector<Entry> entries = {shipped_entry("lockstep/movement")};
  std::vector<std::string>& names = entries[0].subject.input_names;
  save_regression("corpus", entries[0].subject, {"rest", "", {1, 30, 9, -5, 6, 1}});
  EXPECT_TRUE((load_regressions("corpus", entries).at(0).input == std::vector<Wide>{1, 30, 9, -5, 6, 1}));
  std::swap(names[1], names[2]);
  EXPECT_TRUE((load_regressions("corpus", entries).at(0).input == std::vector<Wide>{1, 30, 9, 6, -5, 1}));
  names[0] = "heading";
  EXPECT_EQ(load_regressions("corpus", entries).at(0).obstacle, "it has no input field yaw");
  EXPECT_EQ(load_regressions("corpus", {}).at(0).obstacle, "it is not declared");
}

TEST_F(Fuzzing, ADamagedFindingIsRefusedByName) {
  const std::vector<Entry> entries = load_catalogue();
  std::filesystem::create_directories("corpus/regressions");
  const auto load = [&](const std::string& members) {
    write("corpus/regressions/a.json",
          R"({"target": "q31", "function": "add", "law": "rounding", )" + members);
    return load_regressions("corpus", entries).at(0);
  };
  EXPECT_EQ(load(R"("format": 1, "arguments": [1, 2]})").obstacle, "");
  EXPECT_EQ(load(R"("format": 1, "arguments": [1]})").obstacle, "its arguments have changed");
  EXPECT_EQ(load(R"("format": 1, "arguments": [1, 4000000000]})").obstacle,
            "it lies outside the declared domain");
  for (const char* members :
       {R"("format": 2, "arguments": [1, 2]})", R"("format": 1, "arguments": [1, 2.5]})",
        R"("format": 1, "argument": [1, 2]})", R"("format": 1, "arguments": [1,)"}) {
    EXPECT_THAT([&] { load(members); }, testing::ThrowsMessage<CannotRun>(testing::HasSubstr("a.json")));
  }
}

}  // namespace
}  // namespace samebits
