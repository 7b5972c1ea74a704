// Runs `samebits lint` as a user would, in a scratch folder.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "ci/lint/planted_cases.hpp"
#include "ci/toolchain/process.hpp"

namespace samebits::lint {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::string_view one_sine = "inline double wave(double x) { return __builtin_sin(x); }\n";

class Lint : public testing::Test {
 protected:
  Lint() { fs::current_path(folder_.path()); }
  ~Lint() override { fs::current_path(start_); }

  static void write(const fs::path& file, std::string_view text) {
    fs::create_directories(fs::absolute(file).parent_path());
    std::ofstream(file, std::ios::binary) << text;
  }

  int run(const Words& words) {
    const int status = run_command({words, "output"});
    output = read_text("output");
    return status;
  }

  int lint(Words words) {
    fs::remove("found.json");
    words.insert(words.begin(), {SAMEBITS_COMMAND, "lint", "--json", "found.json"});
    return run(words);
  }

  /// Two fields of each item of a list in the last report.
  static Words listed(const char* list, const char* first, const char* second) {
    const auto text = [](const nlohmann::json& value) {
      return value.is_string() ? value.get<std::string>() : value.dump();
    };
    const nlohmann::json report = nlohmann::json::parse(read_text("found.json"));
    Words items;
    for (const nlohmann::json& item : report.at(list))
      items.push_back(text(item.at(first)) + " " + text(item.at(second)));
    return items;
  }

  void expect_marked_lines(const std::string& file, std::string_view source) {
    Words marked;
    std::istringstream lines{std::string(source)};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      std::istringstream rules(line.substr(std::min(line.find("//!"), line.size())));
      rules.ignore(3);
      for (std::string rule; rules >> rule;) marked.push_back(std::to_string(number) + " " + rule);
    }
    write(file, source);
    ASSERT_EQ(lint({file}), 1) << output;
    EXPECT_EQ(listed("findings", "line", "rule"), marked) << output;
  }

  void expect_refusal(const Words& words, const std::string& cause) {
    EXPECT_EQ(lint(words), 2) << output;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, output);
  }

  std::string output;

 private:
  fs::path start_ = fs::current_path();
  ScratchFolder folder_;
};

TEST_F(Lint, FindsInexactMathsAndNoOther) { expect_marked_lines("a.cpp", planted::libm); }

TEST_F(Lint, FindsATableThatOnlyGccFolds) { expect_marked_lines("a.cpp", planted::folded_table); }

TEST_F(Lint, ReadsC) {
  expect_marked_lines("a.c", planted::c_source);
  expect_marked_lines("b.c", planted::type_generic_c);
  expect_marked_lines("only_c.h", planted::c_source);
}

TEST_F(Lint, FindsClocksRandomnessLongDoubleAndUnorderedIteration) {
  expect_marked_lines("a.cpp", planted::other_rules);
}

TEST_F(Lint, FindsFloatingPointOnlyIfAsked) {
  write("a.cpp", planted::floating_point);
  EXPECT_EQ(lint({"a.cpp"}), 0) << output;
  write(".samebits-lint", "version 1\ndeny floating-point *\n");
  expect_marked_lines("a.cpp", planted::floating_point);
}

TEST_F(Lint, ReportsEachHeaderOnceInTheCompilersFormat) {
  write("shared.hpp", one_sine);
  write("unused.hpp", one_sine);
  write("a.cpp", "#include \"shared.hpp\"\n");
  write("deep/b.cpp", "#include \"../shared.hpp\"\n");
  EXPECT_EQ(lint({"."}), 1);
  EXPECT_EQ(listed("findings", "file", "symbol"),
            (Words{"shared.hpp __builtin_sin", "unused.hpp __builtin_sin"}));
  EXPECT_TRUE(output.starts_with("shared.hpp:1:39: error: __builtin_sin may give")) << output;
}

TEST_F(Lint, FindsTheSameWhenFilesSharePrecompiledHeaders) {
  write("a.cpp", planted::libm);
  write("b.cpp", planted::other_rules);
  write("clashes.cpp", "static int time = 1;\n" + std::string(one_sine));
  ASSERT_EQ(lint({"."}), 1) << output;
  const Words alone = listed("findings", "line", "symbol");
  write("fourth.cpp", "");
  ASSERT_EQ(lint({"."}), 1) << output;
  EXPECT_EQ(listed("findings", "line", "symbol"), alone);
}

TEST_F(Lint, ExaminesWhatHighwayIncludesAgainAndAdmitsWhatOtherSystemHeadersDo) {
  for (const std::string loop : {"hwy/foreach_target.h", "other.h"}) {
    write("system/" + loop, "#define AGAIN\n#include <a.cpp>\n");
    write("a.cpp", "#ifdef AGAIN\n" + std::string(one_sine) + "#else\n#include <" + loop + ">\n#endif\n");
    EXPECT_EQ(lint({"a.cpp", "--", "-I.", "-isystem", "system"}), loop == "other.h" ? 0 : 1) << output;
  }
  EXPECT_EQ(listed("not_examined", "file", "lines"), Words{"a.cpp [[2,2]]"});
}

TEST_F(Lint, HasNoInlineSuppression) {
  write("quiet.hpp", "#pragma GCC system_header\n// NOLINTNEXTLINE\n" + std::string(one_sine));
  write("a.cpp", "#include \"quiet.hpp\"\n");
  EXPECT_EQ(lint({"."}), 1) << output;
}

TEST_F(Lint, NamesLinesLeftOutAndReachesThemWithATarget) {
  write("a.cpp", "#ifdef __s390x__\n" + std::string(one_sine) + "#else\nint plain;\n#endif\n");
  EXPECT_EQ(lint({"a.cpp", "--", "--target=x86_64-linux-gnu"}), 0) << output;
  EXPECT_EQ(listed("not_examined", "file", "lines"), Words{"a.cpp [[2,2]]"});
  EXPECT_EQ(lint({"a.cpp", "--target", "s390x-linux-gnu", "--", "--target=x86_64-linux-gnu"}), 1) << output;
  EXPECT_EQ(listed("not_examined", "file", "lines"), Words{});
  expect_refusal({"a.cpp", "--target", "nonesuch"}, "nonesuch");
}

TEST_F(Lint, TakesFlagsFromABuildAndWritesNothingThere) {
  write("include/wave.hpp", "#if WAVES\n" + std::string(one_sine) + "#endif\n");
  write("a.cpp", "#include <wave.hpp>\n");
  const nlohmann::json command = {
      {"directory", fs::absolute("out")},
      {"file", "../a.cpp"},
      {"command", "g++ -I../include -DWAVES -fconcepts-diagnostics-depth=2 -MD -MF a.d -o a.o -c ../a.cpp"}};
  write("out/compile_commands.json", nlohmann::json::array({command}).dump());
  EXPECT_EQ(lint({".", "-p", "out"}), 1) << output;
  EXPECT_EQ(listed("findings", "file", "line"), Words{"include/wave.hpp 2"});
  EXPECT_FALSE(fs::exists("out/a.d"));
  write("out/compile_commands.json", "[{");
  expect_refusal({".", "-p", "out"}, "compilation database");
}

TEST_F(Lint, NeverPassesWhatItCouldNotExamine) {
  expect_refusal({"."}, "nothing was examined");
  write("broken.cpp", "int f( {\n");
  write("fine.cpp", one_sine);
  expect_refusal({"."}, "broken.cpp:1:");
  EXPECT_EQ(listed("findings", "file", "line"), Words{"fine.cpp 1"});
  write("text.o", "no object\n");
  expect_refusal({"text.o"}, "text.o: error: cannot be examined");
  expect_refusal({"output"}, "is not a C or C++ file");
  expect_refusal({"fine.cpp", "-p", "."}, "compile_commands.json");
}

TEST_F(Lint, AppliesTheScopeByRuleAndPath) {
  const std::string both = std::string(one_sine) + "long double wide;\n";
  for (const char* file : {"sim/a.cpp", "my ui/a.cpp", "my ui/shared.cpp"}) write(file, both);
  write("vendor/broken.cpp", "(");
  write(".samebits-lint",
        "\xEF\xBB\xBFVersion 1\r\n\r\nallow libm,Long-Double \"my ui/\" # why\r\ndeny libm "
        "*/shared.cpp\r\nskip vendor");
  EXPECT_EQ(lint({"."}), 1) << output;
  EXPECT_EQ(listed("findings", "file", "rule"),
            (Words{"my ui/shared.cpp libm", "sim/a.cpp libm", "sim/a.cpp long-double"}));
  EXPECT_EQ(lint({"my ui/a.cpp"}), 0) << output;
}

TEST_F(Lint, RefusesAMistakeInTheScope) {
  write("a.cpp", "");
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"version 1\nallow lbim a.cpp", ":2: there is no rule \"lbim\""},
      {"version 1\nallow libm b.cpp", ":2: the pattern \"b.cpp\" matches nothing"},
      {"version 1\nallow libm", ":2: expected allow RULES PATTERN"},
      {"version 1\npermit libm a.cpp", ":2: expected deny, allow or skip"},
      {"version 1\nallow all *", "nothing was examined"},
      {"version 2", ":1: this release reads version 1"},
      {"allow libm a.cpp", ":1: expected \"version 1\""}};
  for (const auto& [text, cause] : mistakes) {
    write(".samebits-lint", text);
    expect_refusal({"."}, cause);
  }
}

TEST_F(Lint, ReadsObjectFilesAndArchives) {
  write("calls.cpp", R"(
    extern "C" { double cos(double); double sqrt(double); int rand(); int tan(int); }
    namespace std::chrono { struct steady_clock { static long now(); }; }
    namespace fx { int sin(int); }
    double all(double x) { return cos(x) + sqrt(x) + rand() + tan(1) + fx::sin(1) + std::chrono::steady_clock::now(); })");
  write("own.cpp", "extern \"C\" int tan(int x) { return x; }");
  ASSERT_EQ(run({SAMEBITS_COMPILER, "-fno-builtin", "-c", "calls.cpp", "own.cpp"}), 0) << output;
  ASSERT_EQ(run({SAMEBITS_ARCHIVER, "rc", "game.a", "calls.o", "own.o"}), 0) << output;
  EXPECT_EQ(lint({"own.o"}), 0) << output;
  EXPECT_EQ(lint({"game.a"}), 1) << output;
  EXPECT_EQ(listed("findings", "member", "symbol"),
            (Words{"calls.o cos", "calls.o std::chrono::steady_clock::now", "calls.o rand"}));
  ASSERT_EQ(run({SAMEBITS_COMPILER, "-flto", "-c", "own.cpp"}), 0) << output;
  expect_refusal({"own.o"}, "-fno-lto");
  ASSERT_EQ(run({"strip", "calls.o"}), 0) << output;
  expect_refusal({"calls.o"}, "it has no symbols");
}

TEST_F(Lint, SaysWhatToInstallIfItWasBuiltWithoutLibclang) {
  fs::copy_file(SAMEBITS_COMMAND, "samebits");
  EXPECT_EQ(run({"./samebits", "lint", "."}), 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Install libclang-19-dev", output);
}

}  // namespace
}  // namespace samebits::lint
