// samebits matrix, replay and diff, and the recording header.
#include <samebits/probe/program.hpp>

#include "ci/matrix/compare.hpp"
#include "cli/in_scratch_folder.hpp"
#include "properties/results/json.hpp"

namespace samebits::matrix {
namespace {

using testing::HasSubstr;

/// Stands for what differs between two machines.
std::int32_t skew = 0;

SAMEBITS_TARGET(far) {
  target.add("add", [](std::int16_t a, std::int16_t b) { return a + b + (a == 70 && b >= 5 ? skew : 0); })
      .domain(0, 99);
}

class Matrix : public InScratchFolder {
 protected:
  void expect_run(const Words& words, int status, const std::string& text) {
    EXPECT_EQ(samebits(words), status) << output;
    EXPECT_THAT(output, HasSubstr(text));
  }

  /// A match in which unit 7 is off by `error` from tick 6.
  static void record(const std::string& file, int error, int yaw_error = 0, int ticks = 10) {
    Recorder trace(file, "game/my match");
    for (int tick = 0; tick <= ticks; ++tick) {
      if (tick > 0) trace.input("yaw", static_cast<std::int16_t>(tick < 6 ? -tick : yaw_error));
      if (tick > 2) trace.state("unit", 3, "speed", 0.5F);
      trace.state("unit", 7, "x", tick < 6 ? tick : tick + error);
      trace.commit(UINT64_MAX);
    }
    ASSERT_TRUE(trace.finish());
  }

  /// Adds to `file` what an exported probe would print.
  void add_output(const std::string& file, std::int32_t its_skew, Words words = {}) const {
    skew = its_skew;
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    testing::internal::CaptureStdout();
    probe::answer(item.task, pointers);
    std::ofstream(file, std::ios::app) << "a log line with no end" << testing::internal::GetCapturedStdout();
  }

  std::vector<Finding> compare() const {
    std::array builds = {import_build("a", {&item, 1}), import_build("b", {&item, 1})};
    return compare_builds({&item, 1}, builds, Probes(1, 1)).functions[0].findings;
  }

  Item item = plan_item(load_catalogue().front().subject, {});
};

using Compiles = Matrix;

TEST_F(Matrix, DiffNamesTheFirstTickAndField) {
  record("a", 0), record("same", 0), record("state", 1), record("input", 1, 9), record("short", 0, 0, 8);
  expect_run({"diff", "a", "same"}, 0, "all 11 states");
  expect_run({"diff", "a", "state"}, 1,
             "first at tick 6, in field unit[7].x\n    unit[7].x = 6: a\n    unit[7].x = 7: state");
  expect_run({"diff", "a", "input"}, 1, "first at tick 6, in input yaw");
  expect_run({"diff", "a", "short"}, 1, "until short ends, but a goes on with tick 9");
}

TEST_F(Matrix, ADamagedTraceIsAnErrorAndNotADifference) {
  record("a", 0), record("state", 1);
  const std::string text = read_text("a");
  const std::size_t place = text.find("tick 8");
  write("cut", text.substr(0, place + 9));
  expect_run({"diff", "a", "cut"}, 2, "cut is cut after tick 7");
  expect_run({"diff", "cut", "cut"}, 2, "cut is cut after tick 7");
  expect_run({"diff", "state", "cut"}, 1, "first at tick 6");
  write("changed", std::string(text).replace(text.find(" 8 ", place + 6), 3, " 9 "));
  expect_run({"diff", "a", "changed"}, 2, "it is corrupt");
  write("gap", text.substr(0, place) + text.substr(text.find("tick 9")));
  expect_run({"diff", "a", "gap"}, 2, "it is corrupt");
  write("later", "samebits-trace 2\n");
  expect_run({"diff", "a", "later"}, 2, "needs a later samebits");
}

TEST_F(Matrix, ATraceSurvivesPowerShell) {
  record("a", 0);
  std::string wide = "\xff\xfe";
  for (const char letter : read_text("a"))
    wide += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
  write("wide", wide);
  expect_run({"diff", "a", "wide"}, 0, "all 11 states");
}

TEST_F(Matrix, ARecorderSaysThatItCannotWrite) {
  EXPECT_FALSE(Recorder("absent/trace", "game/match").finish());
}

TEST_F(Matrix, ImportedOutputLeadsToTheFirstInput) {
  add_output("a", 0), add_output("b", 1);
  EXPECT_THAT(compare()[0].remark, HasSubstr(fmt::format("\"probe {} window 6\" to b", item.task.key())));
  add_output("a", 0, {"window", "6"}), add_output("b", 1, {"window", "6"});
  const Finding finding = compare()[0];
  EXPECT_EQ(finding.message, "first at add(70, 5)");
  EXPECT_TRUE(finding.groups[0].outcome == "75" && finding.groups[0].is_right);
  EXPECT_TRUE(finding.groups[1].outcome == "76" && !finding.groups[1].is_right);
}

TEST_F(Matrix, BuildsThatChangeTogetherFailAgainstTheAcceptedDigest) {
  add_output("a", 0), add_output("b", 0);
  const std::vector<std::uint64_t> digests = import_build("a", {&item, 1}).answers[item.task.key()].digests;
  item.accepted.digest = item.digest;
  for (std::size_t i = 0; i < item.digest.interval_count(); ++i) item.accepted.digest->values[i] = digests[i];
  EXPECT_EQ(compare()[1].verdict, Verdict::held);
  add_output("a", 1), add_output("b", 1);
  EXPECT_EQ(compare()[0].verdict, Verdict::held);
  EXPECT_EQ(compare()[1].verdict, Verdict::failed);
  EXPECT_TRUE((compare()[1].intervals == std::vector<Range>{{64, 71}}));
}

TEST_F(Matrix, ProbesThatStopAlikeDoNotPass) {
  add_output("a", 0);
  write("a", read_text("a").substr(0, 500));
  write("b", read_text("a"));
  EXPECT_EQ(compare()[0].verdict, Verdict::failed);
}

TEST_F(Matrix, WhatCannotBeComparedExitsWith2) {
  write("mine.json", R"({"format": 1, "toolchains": {
    "absent": {"compiler": ["no-such-compiler"], "packages": ["its-package"]},
    "refuses": {"compiler": ["false"]},
    "hangs": {"compiler": ["true"], "runner": ["sh", "-c", "exec sleep 60"]}}})");
  const auto on = [](const std::string& names) {
    return Words{"matrix", "--configurations=mine.json", "--only=lockstep/sin", "--timeout=1",
                 "--on=" + names};
  };
  expect_run(on("native-gcc-O2"), 2, "needs two builds");
  expect_run(on("native-gcc-O2,typo"), 2, "no configuration matches typo");
  expect_run(on("native-gcc-O*,absent-O2"), 2, "apt install its-package");
  expect_run(on("refuses-O2,hangs-O2"), 2, "does not compile");
  EXPECT_THAT(output, HasSubstr("it hangs"));
  write("mine.json", R"({"format": 1, "toolchains": {"native-gcc": {"flag": []}}})");
  expect_run(on("all"), 2, "unknown key \"flag\"");
}

TEST_F(Matrix, TheFullSetHas36ConfigurationsAndFastMathIsOptIn) {
  ASSERT_EQ(samebits({"matrix", "--list", "--on", "all"}), 0);
  EXPECT_GE(std::ranges::count(output, '\n'), 36);
  EXPECT_THAT(output, testing::Not(HasSubstr("fast-math")));
}

TEST_F(Compiles, EachPlantedFaultIsFound) {
  write("mine.json", R"({"format": 1, "sets": {"default": ["native-*-O2", "aarch64-gcc-O2", "s390x-gcc-O2",
    "wasm32-clang-O2", "armhf-gcc-O2"]}, "toolchains": {"armhf-gcc": {"needs": ["no-such-program"]}}})");
  const std::string faults = SAMEBITS_SOURCE_DIR "/targets/planted/portability/faults.cpp";
  ASSERT_EQ(samebits({"matrix", faults, "--configurations=mine.json", "--json=results.json"}), 1) << output;
  EXPECT_THAT(output, HasSubstr("no-such-program. To add it: apt install g++-arm-linux-gnueabihf"));
  const Results results = load_results("results.json").results;
  ASSERT_EQ(results.configurations.size(), 6);
  EXPECT_EQ(results.count(Verdict::skipped), 1) << output;
  EXPECT_EQ(results.count(Verdict::held), 3) << output;
  EXPECT_EQ(results.count(Verdict::noted), 1);

  // Each fault, two builds that it parts, and where.
  for (const auto& [name, one, other, place] : std::vector<std::array<std::string, 4>>{
           {"libm", "native-gcc-O2", "wasm32-clang-O2", "in field wind"},
           {"argument_order", "native-gcc-O2", "native-clang-O2",
            "tick 1 of fixed run 0, in field unit[7].x"},
           {"fused_multiply_add", "wasm32-clang-O2", "aarch64-gcc-O2", "in field wind"},
           {"raw_bytes", "native-gcc-O2", "s390x-gcc-O2", "in field (hash)"},
           {"word_size", "native-gcc-O2", "wasm32-clang-O2", "in field (hash)"},
           {"division_in_step", "native-gcc-O2", "aarch64-gcc-O2", "first at tick"},
           {"signed_char", "wasm32-clang-O2", "aarch64-gcc-O2", "(-128, -128)"},
           {"long_width", "native-gcc-O2", "wasm32-clang-O2", "sides with the group of native-gcc-O2"},
           {"long_argument", "native-gcc-O2", "wasm32-clang-O2", "argument 1 is i32 in wasm32-clang-O2"},
           {"signed_overflow", "native-gcc-O2", "native-clang-O2", "the declared rules give 2147483647"},
           {"division", "native-gcc-O2", "aarch64-gcc-O2", "(-128, 0)"}}) {
    const Finding& finding =
        std::ranges::find(results.functions, name, &FunctionResult::name)->findings.front();
    EXPECT_EQ(finding.verdict, Verdict::failed) << name;
    EXPECT_THAT(finding.message + finding.remark, HasSubstr(place));
    for (const BuildGroup& group : finding.groups)
      EXPECT_LT(std::ranges::count(group.builds, one) + std::ranges::count(group.builds, other), 2) << name;
  }
  expect_run({"report", "results.json"}, 1, "-256 [oracle]: native-gcc-O2");
}

TEST_F(Compiles, ABigEndianReplayIsTheGoldenTrace) {
  const std::string golden = SAMEBITS_SOURCE_DIR "/corpus/traces/lockstep-movement.trace";
  expect_run({"replay", "--recording", golden, "--on=s390x-gcc-O2", "--output=trace"}, 0, "256 ticks");
  EXPECT_EQ(read_text("trace"), read_text(golden));
}

TEST_F(Compiles, AnExportedProbeBuildsAlone) {
  ASSERT_EQ(samebits({"matrix", "--only=lockstep/movement", "--export=out"}), 0) << output;
  ASSERT_EQ(run_command({{"cmake", "-S", "out", "-B", "built"}, "log"}), 0) << read_text("log");
  ASSERT_EQ(run_command({{"cmake", "--build", "built"}, "log"}), 0) << read_text("log");
  for (const char* file : {"a", "b"}) ASSERT_EQ(run_command({{"built/probe"}, file}), 0);
  expect_run({"matrix", "--only=lockstep/movement", "--on=none", "--compare=a", "--compare=b"}, 0,
             "same-bits (2 builds), digest");
  expect_run({"matrix", "--only=lockstep/sin", "--on=none", "--compare=a", "--compare=b"}, 2,
             "other declarations");
}

}  // namespace
}  // namespace samebits::matrix
