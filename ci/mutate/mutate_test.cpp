// samebits mutate, run as a user runs it.
#include <unistd.h>

#include <csignal>

#include "cli/in_scratch_folder.hpp"
#include "properties/results/json.hpp"

namespace samebits {
namespace {

using testing::HasSubstr;

class Mutate : public InScratchFolder {
 protected:
  int mutate(std::vector<std::string> words) {
    words.insert(words.begin(), {"mutate", "--json", "mutants.json"});
    const int status = samebits(words);
    mutants_ = status == 2 ? std::vector<MutantRecord>{} : load_results("mutants.json").results.mutants;
    return status;
  }

  /// The one whose new line holds `text`.
  MutantRecord mutant(const std::string& text) const {
    for (const MutantRecord& record : mutants_) {
      if (record.diff.find(text, record.diff.find("\n+")) != std::string::npos) return record;
    }
    ADD_FAILURE() << "no mutant reads " << text << '\n' << output;
    return {};
  }

  static void declare_c(const std::string& prototypes, const std::string& body) {
    write("decl.cpp", "#include <samebits/target.hpp>\nextern \"C\" {" + prototypes +
                          "}\nSAMEBITS_TARGET(mine) {\n" + body + "\n}\n");
  }

 private:
  std::vector<MutantRecord> mutants_;
};

TEST_F(Mutate, TellsKilledFromEquivalentFromSurvivingAndLeavesTheSourcesAlone) {
  const std::string code =
      "#define MUL(a, b) (((long long)(a) * (b) + 0x8000) >> 16)\n"
      "int mul(int a, int b) { return (int)MUL(a, b); }\n"
      "signed char half(signed char a) { return a > 100 + 27 ? 0 : a * a % 7 != 5 ? a / 2 : 0; }\n"
      "int unused(int a) { return a + 5; }\n";
  write("my.c", code);
  declare_c("int mul(int, int); signed char half(signed char);",
            "target.multiply(\"mul\", mul).one(65536).overflow(samebits::wrap).samples(4096);\n"
            "target.rescale(\"half\", half).one(2).result_one(1).rounding(samebits::toward_zero);");
  EXPECT_EQ(mutate({"decl.cpp", "my.c"}), 1) << output;
  EXPECT_EQ(read_text("my.c"), code);
  EXPECT_THAT(mutant("((int)(a)").killed_by, testing::Contains(testing::StartsWith("mine/mul/")));
  EXPECT_EQ(mutant(">> 17").status, MutantStatus::killed);
  // No square is 5 or 6 modulo 7. The product is sampled, but cannot depend on this line.
  EXPECT_EQ(mutant("% 7 != 6").status, MutantStatus::equivalent);
  EXPECT_THAT(mutant("% 7 != 6").evidence, HasSubstr("all 256 inputs of half"));
  EXPECT_THAT(mutant("100 + 28").evidence, HasSubstr("same machine code"));
  EXPECT_EQ(mutant("a + 6").status, MutantStatus::survived);
  EXPECT_THAT(mutant("a + 6").evidence, HasSubstr("no declared function runs"));
  // No rounding is declared, so flooring is inferred and passes.
  const MutantRecord floored = mutant("(b) ) >> 16");
  EXPECT_EQ(floored.status, MutantStatus::survived);
  EXPECT_THAT(floored.evidence, HasSubstr("where the original gives"));

  ASSERT_EQ(samebits({"accept", "decl.cpp", "my.c"}), 0) << output;
  MutantRecord excused = mutant("a + 6");
  excused.excuse = "only the editor calls it";
  save_results("decl.excuses.json", {{.functions = {}, .mutants = {excused}}});
  mutate({"decl.cpp", "my.c", "--lines", "1", "--lines", "4", "--only", "mul"});
  EXPECT_TRUE(mutant("(b) ) >> 16").needs_digest);
  EXPECT_FALSE(mutant("a + 6").fails_the_run());
  EXPECT_TRUE(mutant("a - 5").fails_the_run());
}

TEST_F(Mutate, BoundsAHangAndFindsAFieldLeftOutOfAHash) {
  write("world.hpp",
        "struct World { short x = 0, y = 0; };\n"
        "struct Input { signed char push; };\n"
        "inline void step(World& w, const Input& in) { w.x += in.push; w.y ^= w.x; }\n"
        "inline unsigned checksum(const World& w) { return w.x * 65536u +\n"
        "  (unsigned short)w.y; }\n"
        "inline short same(short a) {\n"
        "  volatile int waits = 1;\n"
        "  while (waits)\n"
        "    waits = 0;\n"
        "  return a;\n"
        "}\n");
  write(
      "decl.cpp",
      "#include <samebits/target.hpp>\n#include \"world.hpp\"\nSAMEBITS_TARGET(mine) {\n"
      "target.simulation(\"world\", World{}, step).input(\"push\", [](Input& in) -> auto& { return in.push; "
      "})\n"
      "  .state([](const World& w, auto& field) { field(\"x\", w.x); field(\"y\", w.y); }).hash(checksum);\n"
      "target.law(\"same\", [](short a) { return same(a) == a; });\n}\n");
  mutate({"decl.cpp", "--lines", "5", "--lines", "9"});
  EXPECT_EQ(mutant("(unsigned short)(short)0").change, "field-left-out");
  EXPECT_THAT(mutant("(unsigned short)(short)0").killed_by, testing::Contains(HasSubstr("mine/world/hash")));
  EXPECT_THAT(mutant("waits = 1").killed_by, testing::ElementsAre("mine/same/no-hang"));
}

TEST_F(Mutate, ATestThatNudgesYawMissesAMutantThatIgnoresIt) {
  std::filesystem::copy(SAMEBITS_SOURCE_DIR "/docs/examples/yaw_test", ".");
  const auto score = [&](const std::string& test) {
    return mutate({"steer.c", "--lines", "3", "--test-command", "cc steer.c " + test + " -o test && ./test"});
  };
  EXPECT_EQ(score("nudge_test.c"), 1) << output;
  EXPECT_EQ(mutant("yaw = 0").status, MutantStatus::survived);
  EXPECT_THAT(mutant("yaw = 0").evidence, HasSubstr("push_x(4096, "));
  EXPECT_EQ(score("step_test.c"), 0) << output;
  EXPECT_FALSE(std::filesystem::exists("test"));
}

TEST_F(Mutate, ProvesNothingOfASideEffectABranchThatNeverRunsOrAFunctionLeftOut) {
  write("my.c",
        "int clipped;\n"
        "signed char rise(signed char a) { if (a == 127) { clipped = 7; return a; } return a + 1; }\n"
        "static int floored(int a) { if (a < -200) return -300; return a; }\n"
        "signed char same(signed char a) { volatile int b = a; return floored(b); }\n"
        "signed char half(signed char a) { return a / 2; }\n");
  declare_c("signed char rise(signed char), same(signed char), half(signed char);",
            "target.law(\"rise\", [](signed char a) { return rise(a) >= a; });\n"
            "target.law(\"same\", [](signed char a) { return same(a) == a; });\n"
            "target.rescale(\"half\", half);");
  mutate({"decl.cpp", "my.c", "--lines", "2-3", "--lines", "5", "--only", "rise"});
  EXPECT_THAT(mutant("clipped = 8").evidence, HasSubstr("side effect"));
  EXPECT_THAT(mutant("-301").evidence, HasSubstr("no declared function runs"));
  EXPECT_THAT(mutant("a / 3").evidence, HasSubstr("where the original gives"));
}

/// The header has no rule in the makefile, a failed run leaves `out` behind, and `build` is the user's own.
TEST_F(Mutate, ACarelessMakefileKillsOnlyWhatItTests) {
  std::filesystem::create_directories("outside");
  std::filesystem::create_directories("project");
  std::filesystem::current_path("project");
  std::filesystem::create_directory_symlink("../outside", "build");
  write("my.h", "#define TWICE(a) (a << 1)\n#define UNTESTED(a) (a >> 4)\n");
  write("my.c", "#include \"my.h\"\nint main(void) { return TWICE(3) != 6; }\n");
  write("test.sh", "set -e; [ build/t -nt my.c ] || cc my.c -o build/t; mkdir out; build/t; rmdir out");
  EXPECT_EQ(mutate({"my.c", "--jobs", "1", "--test-command", "sh test.sh"}), 1) << output;
  EXPECT_EQ(mutant("<< 2").status, MutantStatus::killed);
  EXPECT_EQ(mutant(">> 5").status, MutantStatus::survived);
  EXPECT_TRUE(std::filesystem::is_empty("../outside"));
}

TEST_F(Mutate, LeavesNoProcessBehindAndBlamesNoMutantForWhatFailsAnyway) {
  write("my.c", "int twice(int a) { return a * 2; }\n");
  setenv("OUTSIDE", std::filesystem::current_path().c_str(), 1);
  EXPECT_EQ(mutate({"my.c", "--jobs", "1", "--test-command",
                    "setsid sleep 100 & echo $! >\"$OUTSIDE/pid\"; mkdir \"$OUTSIDE/lock\" && cc -c my.c"}),
            2);
  EXPECT_THAT(output, HasSubstr("It passed at first"));
  EXPECT_NE(kill(std::stoi(read_text("pid")), 0), 0);
}

TEST_F(Mutate, CtrlCEndsTheTestsAndRemovesTheCopy) {
  write("my.c", "int twice(int a) { return a * 2; }\n");
  setenv("OUTSIDE", std::filesystem::current_path().c_str(), 1);
  write("run.sh",
        "echo $$ >\"$OUTSIDE/pid\"; pwd >\"$OUTSIDE/copy\"; kill -TERM $SAMEBITS_PID; exec sleep 100");
  run_command({{"sh", "-c", "SAMEBITS_PID=$$ exec \"$0\" mutate my.c --jobs 1 --test-command 'sh run.sh'",
                SAMEBITS_COMMAND}});
  const std::string copy = read_text("copy").substr(0, read_text("copy").find('\n'));
  for (int tries = 0; tries < 1000 && std::filesystem::exists(copy); ++tries) usleep(10'000);
  EXPECT_FALSE(std::filesystem::exists(copy));
  EXPECT_NE(kill(std::stoi(read_text("pid")), 0), 0);
}

TEST_F(Mutate, RefusesABuildThatItCannotFollow) {
  write("my.c", "int twice(int a) {\n#ifdef FAST\n  a += 0;\n#endif\n  return a * 2;\n}\n");
  EXPECT_EQ(mutate({"my.c", "--test-command", "cc -DFAST -c my.c"}), 2);
  EXPECT_THAT(output, HasSubstr("your build defines FAST"));
  EXPECT_EQ(mutate({"my.c", "--lines", "3", "--test-command", "cc -DFAST -c my.c", "--", "-DFAST"}), 1)
      << output;
  EXPECT_EQ(mutate({"my.c", "--test-command", "cc -c " + std::filesystem::canonical("my.c").string()}), 2);
  EXPECT_THAT(output, HasSubstr("in your own folder"));
  write("CMakeCache.txt", "");
  EXPECT_EQ(mutate({"my.c", "--test-command", "cc -c my.c"}), 2);
  EXPECT_THAT(output, HasSubstr("holds a CMake build"));
}

TEST_F(Mutate, RefusesTestsThatFailOrNeverCompileTheCode) {
  write("my.c", "int twice(int a) { return a * 2; }\n");
  EXPECT_EQ(mutate({"my.c", "--test-command", "true"}), 2);
  EXPECT_THAT(output, HasSubstr("they do not compile it"));
  EXPECT_EQ(mutate({"my.c", "--test-command", "false"}), 2);
  EXPECT_THAT(output, HasSubstr("fails on the original"));
  EXPECT_EQ(mutate({"my.c"}), 2);
  EXPECT_THAT(output, HasSubstr("nothing is declared"));
}

}  // namespace
}  // namespace samebits
