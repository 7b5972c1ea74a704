// The pictures' data, the page and the JUnit file. ci/test-report looks at the page in a browser.
#include "cli/report/report.hpp"

#include <sleef.h>

#include <pugixml.hpp>

#include <samebits/record.hpp>

#include "cli/in_scratch_folder.hpp"
#include "properties/engines/test_support.hpp"
#include "properties/results/bytes.hpp"
#include "targets/planted/arena.hpp"
#include "targets/planted/series.hpp"

namespace samebits {
namespace {

using namespace testing_support;
using std::int16_t, std::int32_t;
using testing::HasSubstr, testing::Not;

using Report = InScratchFolder;
using UsersReport = InScratchFolder;

constexpr const char* sample_results = SAMEBITS_SOURCE_DIR "/cli/report/sample_results.json";

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// Its index is cut, so its errors lie to one side. It is wrong by 400 at one input, on the other side.
int32_t cut_sine(int32_t angle) {
  static const std::vector<std::int64_t> table = examples::sine_table(256, 16384);
  return static_cast<int32_t>(table[(angle >> 14) & 255]) + (angle == 123'457 ? 400 : 0);
}

TEST(Pictures, EachColumnHasTheExtremesOfItsInputs) {
  const std::vector<Entry> entries = declared([](Target& target) {
    target.sine("sin", cut_sine).turn(1 << 22).one(16384).domain(-(1 << 21), (1 << 21) + 1000);
  });
  const Results results = check(entries, settings_for({"max-error"}));
  const ErrorPlot& plot = results.functions.at(0).error_plots.at(0);
  EXPECT_TRUE(plot.is_exhaustive);
  ASSERT_EQ(plot.profile.columns.size(), 256);

  constexpr std::int64_t size = (1 << 22) + 1001;
  std::vector<ErrorColumn> wanted(256, {0, 1e9, -1e9});
  for (std::int64_t offset = 0; offset < size; ++offset) {
    const auto angle = static_cast<int32_t>(offset - (1 << 21));
    // Only the ends of a step or a column, and the spike, can be extremes.
    const auto column_of = [](std::int64_t any) { return (2 * any + 1) * 128 / size; };
    const bool is_an_end =
        ((angle + 1) & 16383) < 2 || column_of(offset - 1) != column_of(offset + 1) || offset == size - 1;
    if (!is_an_end && angle != 123'457) continue;
    const double error = cut_sine(angle) - 16384 * examples::sine_of_turns(angle * 0x1p-22);
    ErrorColumn& column = wanted[column_of(offset)];
    column = {0, std::min(column.low, error), std::max(column.high, error)};
  }
  for (const ErrorColumn& column : plot.profile.columns) {
    // Five digits are kept, of errors below 1,000.
    EXPECT_NEAR(column.low, wanted[column.index].low, 0.006) << column.index;
    EXPECT_NEAR(column.high, wanted[column.index].high, 0.006) << column.index;
  }
}

TEST(Pictures, Atan2IsPlottedAgainstTheTrueAngle) {
  // Results run from 0 to a turn. The wrong one belongs at -135 degrees, an eighth of the way along.
  const Results results = check(
      declared([](Target& target) {
        target
            .atan2("atan2",
                   [](int16_t y, int16_t x) {
                     const double turns = Sleef_atan2_u10(y, x) / examples::tau;
                     return (examples::nearest(65536 * turns) + (y == -77 && x == -77 ? 9000 : 0)) & 0xffff;
                   })
            .turn(65536)
            .domain(-200, 200);
      }),
      settings_for({"max-error"}));
  const std::vector<ErrorColumn>& columns = results.functions.at(0).error_plots.at(0).profile.columns;
  ASSERT_EQ(columns.size(), 256);
  for (const ErrorColumn& column : columns) {
    EXPECT_GE(column.low, -0.5);
    EXPECT_NEAR(column.high, column.index == 32 ? 9000 : 0, 0.5) << column.index;
  }
}

TEST(Pictures, ALongDomainIsASampleWithASweptPartNearZero) {
  const Results results =
      check(declared([](Target& target) {
              target.sine("sin", [](int32_t angle) { return cut_sine((angle & 0xffff) << 6); })
                  .turn(65536)
                  .one(16384);
            }),
            settings_for({"max-error"}));
  const std::vector<ErrorPlot>& plots = results.functions.at(0).error_plots;
  ASSERT_EQ(plots.size(), 2);
  EXPECT_FALSE(plots[0].is_exhaustive);
  EXPECT_TRUE(plots[1].is_exhaustive);
  const std::string page = html_report({results});
  EXPECT_THAT(page, HasSubstr("Error against input <span class=\"coverage\">a sample of"));
  EXPECT_THAT(page, HasSubstr("Error near zero <span class=\"coverage\">all 131,073 inputs"));
}

TEST(Pictures, BiasTellsRoundingRulesApartBySign) {
  const Results results = check(
      declared([](Target& target) {
        target.multiply("cut", [](int16_t a, int16_t b) { return a * b / 256; }).one(256).samples(20'000);
        target.multiply("half_up", [](int16_t a, int16_t b) { return (a * b + 128) >> 8; })
            .one(256)
            .samples(20'000);
      }),
      settings_for({"rounding"}));
  const std::string cut = html_report({{1, {results.functions.at(0)}}});
  EXPECT_EQ(occurrences(cut, "bias −0.5 LSB"), 2);
  EXPECT_EQ(occurrences(cut, "bias +0.5 LSB"), 2);
  EXPECT_LT(cut.find("bias −0.5 LSB"), cut.find("positive × negative"));
  const std::string half_up = html_report({{1, {results.functions.at(1)}}});
  EXPECT_EQ(occurrences(half_up, "bias 0 LSB"), 4);
  EXPECT_EQ(occurrences(half_up, "ties +0.5 LSB"), 4);
}

struct LosesAPush : examples::ArenaRules {
  static void load(examples::Arena& arena, const std::vector<int32_t>& words) {
    ArenaRules::load(arena, words);
    if (arena.fighters.begin()->second.x > 500) arena.fighters.begin()->second.x -= 3;
  }
};

TEST(Pictures, AFailingRunStandsBesideItsTwin) {
  Settings settings = settings_for({"snapshot"});
  settings.draws_paths = true;
  settings.input = {0, 20, 100, 0};
  const Results results =
      check(declared([](Target& target) { declare_arena(target, "arena", examples::code_of<LosesAPush>); }),
            settings);
  const Path path = finding_of(results, "snapshot").path.value();
  EXPECT_EQ(path.field, "fighter[0].x");
  EXPECT_EQ(path.marked_tick, 10);
  ASSERT_EQ(path.tracks.size(), 2);
  EXPECT_EQ(path.tracks[0].points.at(10).value, 1000);
  EXPECT_EQ(path.tracks[1].points.at(9).gap, 0);
  EXPECT_EQ(path.tracks[1].points.at(10).gap, -3);
  EXPECT_THAT(html_report({results}), HasSubstr("snapshot: they part at tick 10"));
}

TEST(Bytes, AnyPairSurvivesJsonAndIsPrintable) {
  for (int pair = 0; pair < 65536; pair += 7) {
    for (const char* before : {"", "\xee", "\xed", "\xef", "\xf4\x90"}) {
      const std::string text = before + std::string{static_cast<char>(pair >> 8), static_cast<char>(pair)};
      ASSERT_EQ(from_unicode(to_unicode(text)), text);
      ASSERT_EQ(printable(printable(text)), printable(text));
      // So a replay command is the same for any reader of the JSON.
      ASSERT_EQ(to_unicode(shell_word(text)), shell_word(text));
    }
  }
  EXPECT_EQ(printable("é\xe9\n\u009b\uffff\xed\xa0\x80\xc0\xaf😀"),
            R"(é\xe9\x0a\xc2\x9b\xef\xbf\xbf\xed\xa0\x80\xc0\xaf😀)");
}

TEST_F(Report, MergedRunsShowAFaultOnce) {
  write("none.json", R"({"format": 1, "functions": []})");
  for (const char* seed : {"1", "2"}) {
    ASSERT_EQ(
        samebits({"check", "--only=fix16_sin/range", "--accepted=none.json", "--seed", seed, "--json", seed}),
        1);
  }
  ASSERT_EQ(samebits({"report", "1", "2", "--html=page.html"}), 1) << output;
  EXPECT_EQ(occurrences(read_text("page.html"), "--input=102704"), 1);
  EXPECT_THAT(read_text("page.html"), HasSubstr("1 fault in 1 of 1 function."));
}

TEST_F(Report, DiffDrawsWhereLongTracesPart) {
  for (const int slip : {0, 1}) {
    Recorder trace(std::to_string(slip), "game/match");
    for (std::int64_t tick = 0; tick < 2000; ++tick) {
      trace.state("x", tick);
      trace.state("y", (std::int64_t{1} << 60) + 1000 * tick + (tick >= 1500 ? slip : 0));
      trace.commit();
    }
  }
  ASSERT_EQ(samebits({"diff", "0", "1", "--json=results.json", "--html=page.html"}), 1) << output;
  const Path path = finding_of(load_results("results.json").results, "same-trace").path.value();
  EXPECT_EQ(path.plane, (std::vector<std::string>{"x", "y"}));
  EXPECT_EQ(path.tracks.at(1).points.front().tick, 1500 - 256);
  EXPECT_EQ(path.tracks.at(1).points.back().gap, 1);
  EXPECT_THAT(read_text("page.html"), HasSubstr("they part at tick 1500"));
}

TEST_F(Report, ShowsTheMatrixTheMutantsAndTheRatios) {
  ASSERT_EQ(samebits({"report", sample_results, "--html=page.html", "--junit=junit.xml"}), 1) << output;
  EXPECT_THAT(output,
              HasSubstr("2 of 4 killed (50.0%), 1 without digests (25.0%); 2 survived, 1 equivalent"));
  const std::string page = read_text("page.html");
  for (const char* part : {"2 functions compared on 3 of 4 builds. 1 with a difference.", "<b>50.0%</b>",
                           "<b>25.0%</b>", R"(digest</th><td class="number">2</td><td class="number">1</td>)",
                           "+ if (a &lt;= limit &amp;&amp; b &gt; 0)", "1 of 2 ratios short of the goal."})
    EXPECT_THAT(page, HasSubstr(part));
  // The oracle sides with the smaller group.
  EXPECT_EQ(occurrences(page, R"(<td class="odd")"), 2);

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file("junit.xml"));
  const auto number = [&](const char* query) { return pugi::xpath_query(query).evaluate_number(junit); };
  EXPECT_EQ(number("count(//testcase)"), 10);
  EXPECT_EQ(number("/testsuites/@tests"), 10);
  EXPECT_EQ(number("/testsuites/@failures"), 2);
  EXPECT_EQ(number("count(//testcase/skipped)"), 1);
  EXPECT_EQ(number("count(//testsuite[@tests != count(testcase) or @failures != count(testcase/failure) or "
                   "@skipped != count(testcase/skipped)])"),
            0);
  EXPECT_EQ(number("count(//system-out[contains(., 'excuse: only a hint')])"), 1);
}

TEST_F(Report, ReadsOtherVerbsFilesOrSaysWhyNot) {
  write(
      "bench.json",
      R"({"format": 1, "cpu": "any", "ratios": [{"name": "a", "peer": "b", "ratio": 0.5, "goal": 2, "spread": [1]}]})");
  EXPECT_EQ(samebits({"report", "bench.json"}), 0) << output;
  EXPECT_THAT(output, HasSubstr("short     a: 0.50 against b, goal 2"));

  write("skipped.json",
        R"({"format": 1, "functions": [{"name": "f", "laws": [{"law": "range", "verdict": "skipped"}]}]})");
  EXPECT_EQ(samebits({"report", "bench.json", "skipped.json", "--junit=junit.xml"}), 2);
  EXPECT_THAT(read_text("junit.xml"), HasSubstr(R"(<error message="nothing was checked">)"));

  write("lint.json", R"({"format": 1, "files": ["a.c", "b.c"], "not_examined": [], "errors": [], "findings": [
      {"file": "a.c", "line": 3, "rule": "libm", "reason": "sin varies", "replacement": "use a table"}]})");
  EXPECT_EQ(samebits({"report", "lint.json"}), 1);
  EXPECT_THAT(output, HasSubstr("lint/a.c: libm at line 3"));

  write("timings.json", R"({"context": {}, "benchmarks": []})");
  EXPECT_EQ(samebits({"report", "timings.json"}), 2);
  EXPECT_THAT(output, HasSubstr("timings of samebits bench"));
}

TEST_F(Report, RefusesABadPathBeforeTheRun) {
  write("checks.cpp", "// mine");
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"check", "--html=absent/page.html"},
                                             {"fuzz", "--junit=."},
                                             {"matrix", "--html=checks.cpp/page.html"},
                                             {"check", "--html", "checks.cpp"},
                                             {"check", "--html=same", "--junit=./same"}}) {
    EXPECT_EQ(samebits(words), 2);
    EXPECT_THAT(output, testing::StartsWith("samebits: --"));
  }
  EXPECT_EQ(read_text("checks.cpp"), "// mine");
}

TEST_F(UsersReport, NamesStayTextAndReplay) {
  declare(
      R"x(target.law("<script>]]>'\"$(touch ran) [a]*?\\ %s\n\x01 caf\xe9", [](short a) { return a != -77; });)x");
  ASSERT_EQ(samebits({"check", "decl.cpp", "--json=results.json", "--html=page.html", "--junit=junit.xml"}),
            1)
      << output;
  const FunctionResult result = load_results("results.json").results.functions.at(0);
  EXPECT_EQ(result.name, "<script>]]>'\"$(touch ran) [a]*?\\ %s\n\x01 caf\xe9");
  EXPECT_THAT(read_text("page.html"), Not(HasSubstr("<script>")));
  EXPECT_THAT(read_text("page.html"), HasSubstr("&lt;script&gt;]]&gt;"));

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file("junit.xml"));
  const pugi::xml_node failure = junit.select_node("//failure").node();
  EXPECT_STREQ(failure.parent().attribute("classname").value(),
               R"x(mine.<script>]]>'"$(touch ran) [a]*?\ %s\x0a\x01 caf\xe9)x");

  const std::string text = failure.text().get();
  write("replay.sh", text.substr(text.find("replay: ") + 8));
  EXPECT_EQ(run_command({{"sh", "replay.sh"}, "output"}), 1);
  EXPECT_THAT(read_text("output"), HasSubstr("(-77) does not hold"));
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

}  // namespace
}  // namespace samebits
