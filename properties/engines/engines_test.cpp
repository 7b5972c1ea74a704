#include <set>

#include "properties/engines/sweep.hpp"
#include "properties/engines/test_support.hpp"
#include "properties/simulation/script.hpp"
#include "targets/planted/arena.hpp"
#include "targets/planted/series.hpp"

namespace samebits {
namespace {

using namespace testing_support;
using std::int16_t, std::int32_t, std::uint16_t;

TEST(Laws, EachHasAPlantedFault) {
  std::set<std::string> planted = {"sanitizer"};  // Needs a build of its own: see the command's tests.
  for (const Entry& entry : load_catalogue()) {
    for (const ExpectedFailure& fault : entry.subject.declared.expected_failures) planted.insert(fault.law);
  }
  for (const Law& law : all_laws()) EXPECT_TRUE(planted.contains(law.name)) << law.name;
  for (const Entry& entry : load_catalogue()) {
    for (const std::string& law : entry.subject.simulation_laws) EXPECT_TRUE(planted.contains(law)) << law;
  }
}

TEST(Laws, FailAsVacuousIfTooFewCasesReachThem) {
  const Results results = check(declared([](Target& target) {
    target.law("rare", [](int32_t a) { return when(a == 0x1357'9bdf, true); });
    target
        .multiply("no_ties",
                  [](int32_t a, int32_t b) { return static_cast<int32_t>(std::int64_t{a} * b >> 16); })
        .one(65536)
        .exclude([](int32_t a, int32_t b) { return (std::int64_t{a} * b & 0xffff) == 0x8000; });
    target.sine("nothing_left", [](uint16_t) { return int16_t{}; })
        .turn(65536)
        .one(100)
        .exclude([](uint16_t) { return true; });
  }));
  EXPECT_TRUE(results.functions[0].finding("holds")->is_vacuous);
  EXPECT_EQ(results.functions[1].finding("rounding")->remark,
            "vacuous: only 0 ties were reached, and it needs 32");
  EXPECT_EQ(results.functions[2].finding("no-crash")->verdict, Verdict::failed);
}

TEST(Laws, AnExpectedFailureThatHoldsFailsTheRun) {
  const Results results = check(declared(
      [](Target& target) { target.law("fine", [](bool) { return true; }).expect_failure("holds", "why"); }));
  EXPECT_EQ(failures_of(results),
            "holds: expected to fail (why), but it does not; remove .expect_failure()\n");
}

std::vector<int> visits;

TEST(Sweep, GivesEachInputOneTurn) {
  const std::vector<Entry> entries = declared([](Target& target) {
    const auto count = [](int32_t angle) { return ++visits[angle + 100'000], 0; };
    target.sine("lopsided", count).turn(4096).one(100).domain(-70'000, 90'001);
    target.sine("mostly_negative", count).turn(4096).one(100).domain(-90'000, 5);
    target.sine("not_negative", count).turn(3000).one(100).domain(17, 70'000);
    target.add("pairs", [=](int32_t a, int32_t b) { return count(300 * a + b); })
        .domain(0, -100, 200)
        .domain(1, 0, 299);
  });
  for (const Entry& entry : entries) {
    visits.assign(200'000, 0);
    Log log;
    Checker checker(entry, {}, log);
    const Sweep sweep(entry.subject);
    for (std::size_t chunk = 0; chunk < sweep.chunk_count(); ++chunk) sweep.run_chunk(chunk, checker, log);
    const auto inputs = static_cast<std::int64_t>(entry.subject.input_count());
    EXPECT_EQ(log.calls, inputs) << entry.subject.name;
    EXPECT_EQ(std::ranges::count_if(visits, [](int times) { return times != 0; }), inputs)
        << entry.subject.name;
    // Only the neighbour at the end of each block is called twice.
    EXPECT_LE(std::ranges::count_if(visits, [](int times) { return times > 1; }), inputs / 1000)
        << entry.subject.name;
  }
}

TEST(Sweep, FindsOneBadInputThatTheSampleMisses) {
  const std::vector<Entry> entries = declared([](Target& target) {
    target.law("needle", [](int32_t a) { return a != 23'456'789; }).domain(0, 1 << 25);
  });
  Settings settings = settings_for({"holds"});
  const Finding sampled = finding_of(check(entries, settings), "holds");
  EXPECT_EQ(sampled.verdict, Verdict::held);
  EXPECT_FALSE(sampled.is_exhaustive);
  settings.is_exhaustive = true;
  const Finding swept = finding_of(check(entries, settings), "holds");
  EXPECT_EQ(narrow(swept.counterexample), std::vector<std::int64_t>{23'456'789});
  EXPECT_EQ(coverage_text(swept), "all 33,554,433 inputs");
}

TEST(Workers, ReportEachCrashAndGoOn) {
  const Results results = check(declared([](Target& target) {
    target.law("picky", [](int16_t a) { return a % 1000 == -7 ? std::abort(), false : a != 30'000; });
  }));
  const Finding crashes = finding_of(results, "no-crash");
  EXPECT_EQ(crashes.violations, 33U);
  EXPECT_EQ(crashes.message, "picky(-7) crashed with SIGABRT");
  const Finding rest = finding_of(results, "holds");
  EXPECT_EQ(narrow(rest.counterexample), std::vector<std::int64_t>{30'000});
  EXPECT_EQ(rest.cases, 65'536U - 33);
  EXPECT_FALSE(rest.is_exhaustive);
}

TEST(Workers, ReportAHangThatOnlyTheSweepMeets) {
  const Results results = check(declared([](Target& target) {
    target
        .law("stuck",
             [](int32_t a) {
               for (volatile bool is_stuck = a == 712'345; is_stuck;) {
               }
               return true;
             })
        .domain(0, 1'000'000);
  }));
  const Finding hang = finding_of(results, "no-hang");
  EXPECT_EQ(narrow(hang.counterexample), std::vector<std::int64_t>{712'345});
  EXPECT_EQ(hang.violations, 1U);
}

TEST(Workers, SayThatCallsCrashedEvenIfOnlyAnotherLawIsSelected) {
  const std::vector<Entry> entries = declared([](Target& target) {
    target.law("picky", [](int16_t a) { return a == 20'001 ? std::abort(), false : true; });
  });
  EXPECT_TRUE(
      finding_of(check(entries, settings_for({"holds"})), "holds").remark.starts_with("some calls crashed"));
}

TEST(Laws, CheckADeclaredOverflowRuleThatTheSurveyNeverMeets) {
  const Results results = check(declared([](Target& target) {
    using std::int8_t;
    target.add("add", [](int8_t a, int8_t b) { return static_cast<int8_t>(a + b); })
        .overflow(saturate)
        .exclude(
            [](int8_t a, int8_t b) { return static_cast<int8_t>(a + b) != a + b && (a != 101 || b != 77); });
  }));
  EXPECT_EQ(narrow(finding_of(results, "overflow").counterexample), (std::vector<std::int64_t>{101, 77}));
}

TEST(Replay, GivesTheVerdictOfTheWholeRunAndChecksNothingElse) {
  const std::vector<Entry> entries = declared([](Target& target) {
    const auto sine = [](int16_t a) {
      const std::int64_t exact = examples::nearest(16000 * examples::sine_of_turns(a / 65536.0));
      return exact * 63 / 64 + (a == 20 || a == -20 ? 4 : 0);
    };
    target.sine("sin", sine).turn(65536).one(16000).exclude([](int16_t a) { return a == 5; });
  });
  Settings settings = settings_for({"odd-symmetry"});
  EXPECT_EQ(finding_of(check(entries, settings), "odd-symmetry").verdict, Verdict::noted);
  settings.input = {20};
  EXPECT_EQ(finding_of(check(entries, settings), "odd-symmetry").verdict, Verdict::noted);
  settings = settings_for();
  settings.input = {5};
  EXPECT_EQ(check(entries, settings).exit_status(), 2);
}

TEST(Workers, GiveUpOnAFunctionThatAlwaysCrashes) {
  const Results results = check(
      declared([](Target& target) { target.law("broken", [](int16_t) { return std::abort(), true; }); }));
  EXPECT_EQ(finding_of(results, "no-crash").verdict, Verdict::failed);
  EXPECT_EQ(finding_of(results, "holds").verdict, Verdict::skipped);
}

TEST(RapidSample, ShrinksAScript) {
  const Results results =
      check(declared([](Target& target) {
              using namespace examples;
              target.simulation("arena", Arena{}, ArenaRules::step)
                  .input("push", [](Orders& in) -> auto& { return in.push; })
                  .input(
                      "order", [](Orders& in) -> auto& { return in.order; }, 0, 2)
                  .state([](const Arena& arena, auto& field) { field("next_id", arena.next_id); })
                  .invariant("small", [](const Arena&, const Orders&, const Arena& after) {
                    return after.fighters.size() < 4;
                  });
            }),
            settings_for({"small"}));
  EXPECT_EQ(finding_of(results, "small").message,
            "from start 0; 3 ticks of push=0 order=1: after tick 3 it does not hold");
}

TEST(Workers, ReplayACrashThatOnlyALawsFurtherTicksReach) {
  const std::vector<Entry> entries = declared([](Target& target) {
    target
        .simulation("fuse", 0,
                    [](int& ticks, const bool&) {
                      if (++ticks > 2000) std::abort();
                    })
        .input("any", [](bool& in) -> auto& { return in; })
        .state([](const int& ticks, auto& field) { field("ticks", ticks); })
        .rest([](const int&) { return false; }, 5000);
  });
  Settings settings = settings_for({"no-crash"});
  settings.input = {0, 1, 0};
  EXPECT_EQ(finding_of(check(entries, settings), "no-crash").message,
            "from start 0; 1 tick of any=0: in the further ticks of the law rest, crashed with SIGABRT");
}

TEST(Declarations, ThatMakeNoSenseAreRefused) {
  static constexpr auto sine = [](int16_t) { return int16_t{}; };
  const std::vector<std::pair<void (*)(Target&), std::string>> mistakes = {
      {[](Target& t) { t.multiply("f", sine); }, "takes 2 argument(s)"},
      {[](Target& t) { t.sine("f", [](double) { return 0.0; }); }, "not floating point"},
      {[](Target& t) { t.sine("f", sine).domain(0, 70'000); }, "does not fit argument 0"},
      {[](Target& t) { t.sine("f", sine).one(65536); }, "does not fit the 16-bit result"},
      {[](Target& t) { t.sine("f", sine).turn(4).radian(1); }, "not both"},
      {[](Target& t) { t.sine("f", sine).overflow(wrap); }, ".overflow() means nothing"},
      {[](Target& t) { t.sine("f", sine).entry_slack(1); }, "need .steps()"},
      {[](Target& t) { t.sine("f", sine), t.cosine("f", sine); }, "declared twice"},
  };
  for (const auto& [declare, cause] : mistakes) {
    try {
      declared(declare);
      ADD_FAILURE() << "accepted: " << cause;
    } catch (const CannotRun& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

}  // namespace
}  // namespace samebits
