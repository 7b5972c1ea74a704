// The table audit, on tables that MPFR or SLEEF makes here.
#include <fmt/format.h>
#include <sleef.h>

#include "cli/in_scratch_folder.hpp"
#include "properties/oracle/big_float.hpp"
#include "properties/tables/audit.hpp"
#include "properties/tables/read_table.hpp"

namespace samebits::tables {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Entries = std::vector<std::int64_t>;

struct Made {
  int (*function)(mpfr_ptr, mpfr_srcptr, unsigned long, mpfr_rnd_t) = mpfr_sinu;
  double per_step = 1;  ///< The input of entry i is (i + start) * per_step / steps.
  long steps = 256;
  long count = 256;
  double scale = 32767;
  mpfr_rnd_t rounding = MPFR_RNDN;
  double start = 0;
  double offset = 0;

  Entries entries() const {
    Entries all;
    for (long i = 0; i < count; ++i) {
      BigFloat value;
      mpfr_set_d(value, (static_cast<double>(i) + start) * per_step, MPFR_RNDN);
      mpfr_div_si(value, value, steps, MPFR_RNDN);
      function(value, value, 1, MPFR_RNDN);
      mpfr_mul_d(value, value, scale, MPFR_RNDN);
      mpfr_add_d(value, value, offset, MPFR_RNDN);
      all.push_back(mpfr_get_si(value, rounding));
    }
    return all;
  }
};

std::span<const std::uint8_t> bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

TableAudit audit_of(const std::string& text, const Demands& demands = {}) {
  return audit_bytes("t", bytes_of(text), demands).back();
}

/// In `pattern`, {0} is the entry, {1} its 16 bits and {2} its index.
std::string listed(const Entries& entries, const std::string& pattern = "{0}\n") {
  std::string text;
  for (std::size_t i = 0; i < entries.size(); ++i)
    text += fmt::format(fmt::runtime(pattern), entries[i], entries[i] & 0xffff, i);
  return text;
}

std::vector<std::size_t> misfits_of(const TableAudit& audit) {
  std::vector<std::size_t> indices;
  for (const Difference& entry : audit.identity.value().comparison.misfits) indices.push_back(entry.index);
  return indices;
}

TEST(TableAudit, IdentifiesEachKindAndNamesJustTheWrongEntries) {
  const std::vector<std::pair<Made, std::string>> kinds = {
      {{},
       "sine over a whole turn in 256 steps, without the endpoint, at step edges; scale 32767; rounding "
       "half-away"},
      {{mpfr_sinu, 0.25, 90, 91, 1000},
       "quarter turn in 90 steps, with the endpoint, at step edges; scale 1000;"},
      {{mpfr_cosu, 0.5, 128, 128, 255, MPFR_RNDD, 0.5},
       "cosine over a half turn in 128 steps, without the endpoint, at step centres; scale 255; rounding "
       "floor"},
      {{.scale = 127, .offset = 128}, "scale 127 around 128; rounding half-away"},
      {{.count = 258}, "whole turn in 256 steps, up to index 257"},
      {{mpfr_sinu, std::numbers::inv_pi / 2, 256, 403}, "sine over a radian in 256 steps"},
      {{.scale = 29490.3}, "scale 29490.3;"},
      {{mpfr_sinu, 1, 512, 641, INT32_MAX, MPFR_RNDZ},
       "1.25 turns in 640 steps, with the endpoint, at step edges; scale 2147483647; rounding toward-zero"},
      {{mpfr_tanu, 0.25, 90, 90, 65536, MPFR_RNDU},
       "tangent over a quarter turn in 90 steps, without the endpoint, at step edges; scale 65536; rounding "
       "ceiling"},
      {{mpfr_asinu, 1, 256, 257, 65536},
       "arcsine over 0 to 1 in 256 steps, with the endpoint, at step edges; scale 65536 to the turn"},
      {{mpfr_acosu, 2, 200, 201, 36000, MPFR_RNDN, -100}, "arccosine over -1 to 1 in 200 steps"},
      {{mpfr_atanu, 1, 1024, 1025, 4096 * 2 * std::numbers::pi}, "scale 4096 to the radian"}};
  for (const auto& [made, words] : kinds) {
    Entries entries = made.entries();
    const TableAudit intact = audit_of(listed(entries));
    ASSERT_EQ(intact.outcome, Outcome::held) << words;
    EXPECT_THAT(describe(intact.identity->reading), HasSubstr(words));
    EXPECT_TRUE(intact.identity->comparison.explained.empty()) << words;
    entries[7] += 1, entries[40] = -entries[40] - 9, entries[61] -= 2;
    const TableAudit damaged = audit_of(listed(entries));
    EXPECT_THAT(misfits_of(damaged), ElementsAre(7, 40, 61)) << words;
    EXPECT_EQ(damaged.identity->comparison.misfits[0].wanted, entries[7] - 1);
  }
}

TEST(TableAudit, ReadsBinaryOfEachWidthAndOrderWithAClampedOrWrappedPeak) {
  for (const int bits : {8, 16, 32}) {
    for (const bool is_big : {false, true}) {
      const std::int64_t one = std::int64_t{1} << (bits - 1);
      std::string bytes;
      for (const std::int64_t entry : Made{.scale = static_cast<double>(one)}.entries()) {
        for (int i = 0; i < bits; i += 8)
          bytes += static_cast<char>(std::min(entry, one - is_big) >> (is_big ? bits - 8 - i : i));
      }
      const TableAudit audit = audit_of(bytes);
      ASSERT_EQ(audit.outcome, Outcome::held) << bits;
      EXPECT_EQ(audit.entries, 256U);
      EXPECT_EQ(overflow_name(audit.identity->reading.limit), is_big ? "saturate" : "wrap");
      EXPECT_EQ(audit_of(bytes, {.scale = one, .overflow = "none"}).outcome, Outcome::failed);
    }
  }
}

TEST(TableAudit, ExplainsFloatArithmeticAndARoundedPi) {
  Entries in_float;
  Entries short_pi;
  for (int i = 0; i < 4096; ++i) {
    in_float.push_back(
        static_cast<std::int64_t>(65536 * Sleef_sinf_u10(static_cast<float>(i) * (6.2831853F / 4096))));
    short_pi.push_back(static_cast<std::int64_t>(32767 * Sleef_sin_u10(i * 3.14159 / 2048)));
  }
  for (const auto& [entries, cause] : {std::pair{in_float, "float"}, {short_pi, "pi = 3.14159"}}) {
    const TableAudit audit = audit_of(listed(entries));
    ASSERT_EQ(audit.outcome, Outcome::held) << cause;
    EXPECT_THAT(describe(audit.identity->reading.arithmetic), HasSubstr(cause));
    EXPECT_EQ(audit_of(listed(entries), {.is_exact = true}).outcome, Outcome::failed);
  }
  in_float[100] += 2;
  EXPECT_THAT(misfits_of(audit_of(listed(in_float))), ElementsAre(100));
}

TEST(TableAudit, DoesNotMistakeOneDamagedEntryForFloatArithmetic) {
  // The first three are within a float's error of a rounding boundary, and the last is on one.
  for (const auto& [made, index, change] : {std::tuple{Made{.scale = 65536}, 242U, -1},
                                            {Made{}, 136U, 1},
                                            {Made{.steps = 1024, .count = 1024}, 853U, 1},
                                            {Made{.rounding = MPFR_RNDZ}, 192U, 1}}) {
    Entries entries = made.entries();
    entries[index] += change;
    EXPECT_THAT(misfits_of(audit_of(listed(entries))), ElementsAre(index));
  }
}

TEST(TableAudit, GivesAnApproximationItsPlainReading) {
  Entries entries = Made{}.entries();
  for (std::size_t i = 0; i < entries.size(); ++i)
    entries[i] += static_cast<std::int64_t>(i * i * 7 % 11) - 5;
  const TableAudit audit = audit_of(listed(entries));
  ASSERT_EQ(audit.outcome, Outcome::failed);
  EXPECT_THAT(describe(audit.identity->reading), HasSubstr("sine over a whole turn in 256 steps"));
  EXPECT_TRUE(audit.identity->comparison.explained.empty());
}

TEST(TableAudit, SaysWhenTwoReadingsFit) {
  const TableAudit audit = audit_of(listed(Made{mpfr_sinu, 0.25, 64, 65, 255, MPFR_RNDD}.entries()));
  EXPECT_THAT(audit.identity.value().other_rules, ElementsAre(Rule{floor}));
  EXPECT_FALSE(audit_of(listed(Made{mpfr_sinu, 0.5, 64, 65}.entries())).identity.value().rivals.empty());
}

TEST(TableAudit, ReadsTextAsPeopleWriteIt) {
  const Entries entries = Made{}.entries();
  const std::vector<std::array<std::string, 3>> forms = {
      {"#include <x.h>\n/* 1, 2 */ static const int16_t t[256] PROGMEM = {\n",
       "(int16_t)0x{1:04X}u, // {2}, 5\n", "};"},
      {"std::array<Q, 256> t{{", "Q::raw(static_cast<short>({0}L)), ", "}};"},
      {"class A { static readonly short[] T = new short[256] {", "unchecked((short){0}),", "}; }"},
      {"pub static T: &'static [i16; 256] = &[", "{0}_i16, ", "];"},
      {"const T: array[0..255] of SmallInt = ( { 1, 2 }", "${1:04X}, (* 3 *)", ");"},
      {"# it's 2\nT = array('h', [", "{0},  # {2}\n", "])"},
      {R"({"size": 256, "rows": [)", R"({{"i": {2}, "sin": {0}}},)", "]}"},
      {"org 100h\nsine:\n", "  dw 0{1:04X}h ; {2}\n", "ret"},
      {"", "\t.word ${1:x}\r\n", ""},
      {"", "{1:04x}\n", ""},
      {"256 entries of a sine\n", "{0}\n", ""},
      {"\xef\xbb\xbfSine table\r\n\r\n\"index\";\"sin\"\r\n", "{2};\"{0}\"\r\n", ";\r\n"},
      {"i\tangle\tsin\n", "{2}\t{2}.25\t{0}.0\n", ""}};
  for (const auto& [head, pattern, tail] : forms) {
    const TableAudit audit = audit_of(fmt::format("{}{}{}", head, listed(entries, pattern), tail));
    EXPECT_EQ(audit.outcome, Outcome::held) << pattern << audit.message;
    EXPECT_EQ(audit.entries, 256U) << pattern;
  }
  std::string wide = "\xff\xfe";
  for (const char letter : listed(entries, "{2},{0}\r\n")) wide += {letter, '\0'};
  EXPECT_EQ(audit_of(wide).outcome, Outcome::held);
}

TEST(TableAudit, AuditsEachArrayAndDropsNoEntryInSilence) {
  const std::string sine = listed(Made{}.entries(), "{0},");
  const std::string two = "int a[] = {" + sine + "};\nint b[] = {" + sine + "\nONE};";
  const std::vector<TableAudit> audits = audit_bytes("t", bytes_of(two), {});
  ASSERT_EQ(audits.size(), 2U);
  EXPECT_EQ(audits[0].part, "a, line 1");
  EXPECT_EQ(audits[1].message, "entry 256, on line 3, is not a number");
  EXPECT_EQ(exit_status(audits), 2);
  EXPECT_EQ(audit_of(two, {.array = "a"}).outcome, Outcome::held);
  EXPECT_THAT(audit_of("int a[] = {" + sine).message, HasSubstr("never ends"));
}

TEST(TableAudit, CallsNothingElseATable) {
  std::string noise;
  Entries ramp, squares;
  for (std::int64_t i = 0; i < 256; ++i) {
    noise += static_cast<char>(i * i * i * 2654435761 >> 20);
    ramp.push_back(i / 3), squares.push_back(i * (255 - i));
  }
  for (const std::string& text : {std::string(), noise, std::string("Plain words, and 2 numbers: 3.\n"),
                                  listed(ramp), listed(squares), std::string(512, '\0')}) {
    EXPECT_EQ(audit_of(text).outcome, Outcome::refused);
    EXPECT_THAT(audit_of(text).message, HasSubstr("no table"));
  }
}

/// A C array, eight entries to a line.
std::string array_of(const Entries& entries) {
  std::string text = "int t[] = {\n";
  for (std::size_t i = 0; i < entries.size(); ++i)
    text += fmt::format("{},{}", entries[i], i % 8 == 7 ? "\n" : " ");
  return text + "};\n";
}

TEST(TableAudit, NamesWhereAnEntryOrALineIsMissingOrExtra) {
  // The last is so long that it passes for an approximation with the wrong number of steps.
  for (const Made& made :
       {Made{}, Made{.scale = 127, .rounding = MPFR_RNDD, .offset = 128}, Made{mpfr_tanu, 0.25, 90, 90, 256},
        Made{mpfr_atanu, 1, 200, 201, 65536}, Made{.steps = 3600, .count = 3600, .rounding = MPFR_RNDZ}}) {
    for (const auto& [count, words] : {std::pair{1, "1 entry is"}, {8, "8 entries are"}}) {
      const Entries whole = made.entries();
      Entries dropped = whole, doubled = whole;
      dropped.erase(dropped.begin() + 24, dropped.begin() + 24 + count);
      doubled.insert(doubled.begin() + 24, whole.begin() + 24, whole.begin() + 24 + count);
      for (const auto& [entries, fault] : {std::pair{dropped, "missing"}, {doubled, "extra"}}) {
        const TableAudit audit = audit_of(array_of(entries));
        ASSERT_EQ(audit.outcome, Outcome::failed) << made.count;
        EXPECT_EQ(audit.message, fmt::format("{} {} at index 24", words, fault)) << made.count;
        EXPECT_THAT(misfits_of(audit), ElementsAre());
      }
    }
  }
}

TEST(TableAudit, NamesAMissingCommaAndALostEnd) {
  Entries entries = Made{}.entries();
  std::string text = array_of(entries);
  text.erase(text.find(fmt::format(", {}", entries[130])), 1);
  EXPECT_EQ(audit_of(text).message, "1 entry is missing at index 130, or the entry before lacks a comma");
  EXPECT_THAT(misfits_of(audit_of(text)), ElementsAre(129));
  entries.resize(248);
  EXPECT_EQ(audit_of(array_of(entries)).message, "8 entries are missing at index 248");
  for (const Made& intact : {Made{.count = 264}, Made{mpfr_tanu, 0.25, 90, 82, 4096}})
    EXPECT_EQ(audit_of(array_of(intact.entries())).outcome, Outcome::refused);
}

TEST(TableAudit, FailsABadlyDamagedTableBesideASoundOne) {
  const Entries sine = Made{}.entries();
  for (const auto& [from, to, stride, factor] :
       {std::array{129, 212, 1, -1}, {1, 86, 1, 0}, {1, 256, 3, 2}, {140, 256, 1, -3}}) {
    Entries entries = sine;
    std::vector<std::size_t> wrong;
    for (int i = from; i < to; i += stride) entries[i] *= factor, wrong.push_back(i);
    const std::string text = array_of(Made{mpfr_cosu}.entries()) + array_of(entries);
    const std::vector<TableAudit> audits = audit_bytes("t", bytes_of(text), {});
    ASSERT_EQ(exit_status(audits), 1) << from;
    EXPECT_EQ(misfits_of(audits[1]), wrong);
    EXPECT_EQ(audits[1].message, "");
  }
}

TEST(TableAudit, TakesNoOtherCurveForADamagedTable) {
  static constexpr auto wave = [](double turns) { return Sleef_cospi_u05(2 * turns); };
  const std::vector<double (*)(double)> curves = {
      [](double x) { return std::min(1.0, 1.4 * x); },
      [](double x) { return x * x; },
      [](double x) { return 4 * x * (1 - x); },
      [](double x) { return Sleef_pow_u10(x, 2.8); },
      [](double x) { return x * x * (3 - 2 * x); },
      [](double x) { return x * x * (2.70158 * x - 1.70158); },
      [](double x) { return 0.42 - 0.5 * wave(x) + 0.08 * wave(2 * x); },
      [](double x) { return 0.5 - 0.5 * wave(std::min({x, 1 - x, 0.375}) / 0.75); },
      [](double x) { return 0.5 - 0.5 * wave(std::min({x, 1 - x, 0.4}) / 0.8); },
      [](double x) { return magnitude(wave(x - 0.25)); },
      [](double x) { return std::max(0.0, wave(x - 0.25)); },
      [](double x) { return wave(1e5 * x * x * x); }};
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    for (const auto& [count, scale] : {std::pair{32, 255}, {256, 255}, {64, 32767}}) {
      Entries entries;
      for (int i = 0; i < count; ++i)
        entries.push_back(static_cast<std::int64_t>(scale * curves[curve](static_cast<double>(i) / count)));
      EXPECT_EQ(audit_of(array_of(entries)).outcome, Outcome::refused) << curve << ' ' << count;
    }
  }
}

TEST(TableAudit, FindsNoDamageInTablesSideBySide) {
  const Entries quarter = Made{.count = 64}.entries();
  const std::string rows =
      "int t[2][64] = {{" + listed(quarter, "{0},") + "}, {" + listed(quarter, "{2},") + "}};";
  for (const std::string& text :
       {rows, listed(Made{.steps = 4096, .count = 4096, .scale = 127}.entries(), "{2},{0},{0}\n")})
    EXPECT_EQ(exit_status(audit_bytes("t", bytes_of(text), {})), 0);
}

TEST(TableAudit, AuditsPairsAsTwoTablesWithTheIndicesOfTheList) {
  const Entries cosine = Made{mpfr_cosu, 1, 256, 192}.entries();
  for (const double scale : {32767, -32767}) {
    const Entries sine = Made{.count = 192, .scale = scale}.entries();
    Entries entries;
    std::string structs = "struct P t[] = {", bytes;
    for (std::size_t i = 0; i < sine.size(); ++i) {
      entries.insert(entries.end(), {cosine[i], sine[i]});
      structs += fmt::format("{{{}, {}}},", sine[i], cosine[i]);
    }
    for (const std::int64_t entry : entries)
      bytes += {static_cast<char>(entry), static_cast<char>(entry >> 8)};
    for (const std::string& text : {array_of(entries), structs + "};", bytes}) {
      const std::vector<TableAudit> audits = audit_bytes("t", bytes_of(text), {});
      ASSERT_EQ(audits.size(), 2U);
      for (const TableAudit& audit : audits) EXPECT_EQ(audit.outcome, Outcome::held) << audit.part;
    }
    entries[55] += 1;
    const TableAudit odd = audit_of(array_of(entries));
    EXPECT_EQ(odd.part, "t, line 1, odd entries");
    EXPECT_THAT(misfits_of(odd), ElementsAre(55));
    entries.erase(entries.begin() + 40, entries.begin() + 42);
    EXPECT_EQ(audit_of(array_of(entries)).message, "1 entry is missing at index 41");
    entries.erase(entries.begin() + 200);
    EXPECT_EQ(exit_status(audit_bytes("t", bytes_of(array_of(entries)), {})), 1);
  }
}

using TableCommand = InScratchFolder;

TEST_F(TableCommand, AuditsAFolderAgainstTheRecipe) {
  namespace fs = std::filesystem;
  ASSERT_EQ(samebits({"table", "write", "game"}), 0);
  fs::rename("game/SINCOS.TBL", "game/SinCos.tbl");
  EXPECT_EQ(samebits({"table", "audit", "game"}), 0);
  EXPECT_THAT(output, HasSubstr("1.0000809 from the true function, at index 3549"));
  std::string changed = read_text("game/SinCos.tbl");
  changed[std::size_t{4} * 2048] ^= 1;
  write("game/sincos.tbl", changed);
  write("game/ARCTAN.TBL", "abc");
  fs::remove("game/ARCSIN.TBL");
  EXPECT_EQ(samebits({"table", "audit", "game", "--json", "out.json"}), 1);
  for (const char* words :
       {"index 2048: got 2147483646, wanted 2147483647", "differs only in letter case", "too short",
        "ARCSIN.TBL\n  missing", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"})
    EXPECT_THAT(output, HasSubstr(words));
  EXPECT_THAT(read_text("out.json"),
              HasSubstr(R"({"index": 2048, "got": 2147483646, "wanted": 2147483647})"));
  EXPECT_FALSE(fs::exists("game/ARCSIN.TBL"));
  EXPECT_EQ(samebits({"table", "audit", "game", "--json", "game/sincos.tbl"}), 2);

  fs::remove("game/ARCTAN.TBL");
  EXPECT_EQ(samebits({"table", "write", "game"}), 2);
  EXPECT_EQ(read_text("game/sincos.tbl"), changed);
  EXPECT_EQ(samebits({"table", "write", "game", "--force"}), 0);
  EXPECT_EQ(samebits({"table", "audit", "game"}), 0) << output;
}

TEST_F(TableCommand, TakesOptionsAndRefusesWhatItCannotAudit) {
  write("sine.csv", "i,sin\n" + listed(Made{}.entries(), "{2},{0}\n"));
  EXPECT_EQ(
      samebits({"table", "audit", "sine.csv", "--column", "sin", "--function", "sine", "--span", "whole"}), 0)
      << output;
  EXPECT_EQ(samebits({"table", "audit", "sine.csv", "--rounding", "floor", "--scale", "32767"}), 1);
  EXPECT_THAT(output, HasSubstr("--json lists them all"));
  EXPECT_EQ(samebits({"table", "audit", "sine.csv", "--column", "cos"}), 2);
  std::filesystem::create_directory("empty");
  EXPECT_EQ(samebits({"table", "audit", "empty"}), 2);
  std::filesystem::resize_file("sine.csv", most_file_bytes + 1);
  EXPECT_EQ(samebits({"table", "audit", "sine.csv"}), 2);
  EXPECT_THAT(output, HasSubstr("limit"));
}

TEST(TableAudit, ATableThatCountsFromOnePassesWithANote) {
  Entries entries = Made{.steps = 360, .count = 90, .start = 1}.entries();
  EXPECT_EQ(audit_of(array_of(entries)).outcome, Outcome::held);
  EXPECT_THAT(audit_of(array_of(entries)).message, HasSubstr("counts from 1"));
  entries[40] += 9;
  EXPECT_EQ(audit_of(array_of(entries)).outcome, Outcome::failed);
}

}  // namespace
}  // namespace samebits::tables
