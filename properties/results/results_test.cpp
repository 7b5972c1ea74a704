#include <fstream>

#include "ci/toolchain/process.hpp"
#include "properties/engines/test_support.hpp"
#include "properties/results/json.hpp"
#include "targets/planted/series.hpp"

namespace samebits {
namespace {

using namespace testing_support;
using std::int32_t, std::uint16_t;

/// Workers are forked, so they see whatever a test has set these to.
std::vector<std::int64_t> table;
bool truncates = true;

std::vector<Entry> table_sine() {
  table = examples::sine_table(256, 16384);
  return declared([](Target& target) {
    target
        .sine("sin",
              [](uint16_t a) {
                return truncates ? table[a >> 8]
                                 : examples::nearest(16384 * examples::sine_of_turns(a / 65536.0));
              })
        .turn(65536)
        .one(16384);
  });
}

/// Goes through a file, as it would for a user.
Accepted accept_now(const std::vector<Entry>& entries, const Accepted& before = {}) {
  Settings settings = settings_for();
  settings.records_digests = true;
  const ScratchFolder folder;
  save_accepted_file(folder.path() / "accepted.json",
                     accept(before, gather_evidence(entries, before, settings), settings));
  return load_accepted_file(folder.path() / "accepted.json");
}

TEST(Accepted, FindingPassesWhileUnchangedAndFailsOnceItGoes) {
  const std::vector<Entry> entries = table_sine();
  EXPECT_EQ(check(entries).exit_status(), 1);
  const Accepted accepted = accept_now(entries);
  Settings other_seed = settings_for();
  other_seed.seed = 99;
  const Results known = check(entries, other_seed, accepted);
  EXPECT_EQ(known.exit_status(), 0);
  EXPECT_EQ(finding_of(known, "odd-symmetry").verdict, Verdict::accepted);
  EXPECT_EQ(coverage_text(finding_of(known, digest_law)), "all 65,536 inputs");

  truncates = false;
  EXPECT_TRUE(finding_of(check(entries, settings_for(), accepted), "odd-symmetry")
                  .remark.starts_with("the accepted finding has gone"));
  EXPECT_TRUE(accept_now(entries, accepted)[0].findings.empty());
  truncates = true;
}

TEST(Accepted, DigestNamesTheIntervalOfOneChangedBit) {
  const std::vector<Entry> entries = table_sine();
  const Accepted accepted = accept_now(entries);
  table[200] ^= 1;
  const Finding digest = finding_of(check(entries, settings_for(), accepted), digest_law);
  EXPECT_EQ(digest.verdict, Verdict::failed);
  EXPECT_TRUE(digest.intervals == (std::vector<Range>{{49152, 53247}}));
}

TEST(Accepted, RecordsStandIfWrongUnitsKeepTheSelectedLawFromRunning) {
  std::vector<Entry> entries = table_sine();
  const Accepted before = accept_now(entries);
  entries[0].subject.declared.turn = entries[0].subject.contract.turn = 4096;
  Settings settings = settings_for({"odd-symmetry"});
  settings.records_digests = true;
  const Accepted after = accept(before, gather_evidence(entries, before, settings), settings);
  EXPECT_NE(after.at(0).finding("odd-symmetry"), nullptr);
  EXPECT_EQ(after.at(0).finding("units"), nullptr);
}

TEST(Accepted, SampledDigestSeesAChangeOfTieRule) {
  static bool ties_go_up = true;
  const std::vector<Entry> entries = declared([](Target& target) {
    target.multiply("q31", [](int32_t a, int32_t b) {
      return static_cast<int32_t>((std::int64_t{a} * b + (1 << 30) - (ties_go_up ? 0 : 1)) >> 31);
    });
  });
  const Accepted accepted = accept_now(entries);
  EXPECT_FALSE(accepted[0].digest->is_whole);
  ties_go_up = false;
  EXPECT_EQ(finding_of(check(entries, settings_for({digest_law}), accepted), digest_law).verdict,
            Verdict::failed);
}

TEST(Accepted, FunctionWithAMemoryGetsNoDigest) {
  const Accepted accepted = accept_now(declared([](Target& target) {
    target.add("carries", [](std::int8_t a, std::int8_t b) {
      static int last = 0;
      return a + b + (std::exchange(last, a) == 5 ? 1 : 0);
    });
  }));
  EXPECT_NE(accepted[0].finding("call-order"), nullptr);
  EXPECT_FALSE(accepted[0].digest);
}

TEST(Accepted, FunctionThatIsNoLongerDeclaredFails) {
  const Accepted accepted = {{"test", "gone"}};
  EXPECT_EQ(undeclared(accepted, table_sine(), {}).at(0).findings.at(0).verdict, Verdict::failed);
  EXPECT_TRUE(undeclared(accepted, table_sine(), {{"sin"}}).empty());
}

TEST(Accepted, DamagedFileIsRefusedByName) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "known.json";
  for (
      const auto& [text, cause] : std::map<std::string, std::string>{
          {"", "parse error"},
          {R"({"format": 1, "functions": [)", "parse error"},
          {R"({"format": 2, "functions": []})", "a later format"},
          {R"({"format": 1, "functions": [{"digets": {}}]})", "a known key"},
          {R"({"format": 1, "functions": [{"name": "a"}, {"name": "a"}]})", "listed twice"},
          {R"({"format": 1, "functions": [{"digest": {"version": 1, "coverage": "whole", "inputs": 2, "domain": [[0, 1]], "intervals": {}}}]})",
           "interval missing"}}) {
    std::ofstream(file) << text;
    try {
      load_accepted_file(file);
      ADD_FAILURE() << "accepted: " << text;
    } catch (const CannotRun& error) {
      EXPECT_NE(std::string(error.what()).find("known.json"), std::string::npos) << error.what();
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

std::string saved_text(const Results& results) {
  const ScratchFolder folder;
  save_results(folder.path() / "results.json", {results});
  return read_text(folder.path() / "results.json");
}

TEST(Results, DoNotDependOnTheNumberOfWorkers) {
  Settings alone = settings_for();
  alone.workers = 1;
  Settings many = settings_for();
  many.workers = 5;
  EXPECT_EQ(saved_text(check(table_sine(), alone)), saved_text(check(table_sine(), many)));
}

TEST(Results, ShardsMergeIntoExactlyTheUnshardedRun) {
  table = examples::sine_table(256, 16384);
  const std::vector<Entry> entries = declared([](Target& target) {
    target.sine("sin", [](int32_t a) { return table[(a >> 17) & 255] + (a == 7'654'321 ? 9000 : 0); })
        .turn(1 << 25)
        .one(16384)
        .domain(-(1 << 24), 1 << 24);
  });
  Settings settings = settings_for({"spikes", "odd-symmetry"});
  settings.is_exhaustive = true;
  const std::string whole = saved_text(check(entries, settings));
  EXPECT_NE(whole.find("7654321"), std::string::npos);

  const ScratchFolder folder;
  std::vector<std::filesystem::path> files;
  for (int index = 3; index >= 1; --index) {
    settings.shard = {index, 3};
    const std::vector<Evidence> evidence = gather_evidence(entries, {}, settings);
    const Results part = judge(evidence, settings);
    EXPECT_FALSE(finding_of(part, "spikes").is_exhaustive);
    save_results(files.emplace_back(folder.path() / std::to_string(index)),
                 {part, ShardRecord{settings, evidence}});
  }
  EXPECT_EQ(saved_text(merge_results(files)), whole);
  EXPECT_THROW(merge_results(std::span(files).first(2)), CannotRun);

  table[5] += 3000;
  const std::vector<Evidence> changed = gather_evidence(entries, {}, settings);
  save_results(files[2], {judge(changed, settings), ShardRecord{settings, changed}});
  EXPECT_THROW(merge_results(files), CannotRun);
  files[2] = files[1];
  EXPECT_THROW(merge_results(files), CannotRun);
}

}  // namespace
}  // namespace samebits
