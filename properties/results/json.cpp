#include "properties/results/json.hpp"

#include <fstream>
#include <sstream>

#include <samebits/probe/text.hpp>

#include "properties/results/json_codec.hpp"
#include "properties/results/json_depth.hpp"
#include "properties/results/lint_results.hpp"

namespace samebits {
namespace {

using json::expect, json::Json;

/// Of both results and accepted findings.
constexpr int format_version = 1;
constexpr std::uintmax_t most_file_bytes = std::uintmax_t{1} << 28;

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Indented, but with each list of numbers on one line, so that a diff is easy to read.
void pretty(const Json& value, std::size_t depth, std::string& text) {
  const auto is_numbers = [](const Json& list) {
    return list.is_array() && std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_number));
  };
  if (!value.is_structured() || value.empty() || is_numbers(value) ||
      (value.is_array() && std::all_of(value.begin(), value.end(), is_numbers))) {
    text += dump(value);
    return;
  }
  text += value.is_array() ? '[' : '{';
  const char* separator = "\n";
  for (const auto& item : value.items()) {
    text += std::exchange(separator, ",\n") + std::string(depth + 2, ' ');
    if (value.is_object()) text += dump(item.key()) + ": ";
    pretty(item.value(), depth + 2, text);
  }
  text += '\n' + std::string(depth, ' ') + (value.is_array() ? ']' : '}');
}

void save(const std::filesystem::path& file, const Json& contents) {
  Json versioned = {{"format", format_version}};
  versioned.update(contents);
  std::string text;
  pretty(versioned, 0, text);
  std::ofstream stream(file, std::ios::binary);
  stream << text << '\n';
  stream.close();
  if (!stream)
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
}

/// A shard's evidence is judged as it stands, so it must be what its run wrote.
std::string checksum_of(const Json& shard) { return probe::hexadecimal(probe::absorb_text(0, dump(shard))); }

/// Takes the checksum out of a results file.
void verify_shard(Json& file) {
  if (!file.contains("shard")) return;
  if (file.value("shard_checksum", "") != checksum_of(file["shard"]))
    throw CannotRun("this shard was changed or damaged after it was written: its checksum is wrong");
  file.erase("shard_checksum");
}

void expect_version(const Json& file) {
  expect(file.at("format") == format_version, "format 1 (a later format needs a later samebits)",
         file.at("format"));
}

/// Reads the file of a verb that has a format of its own. Returns false for any other.
bool read_other_verbs(const Json& from, ResultsFile& contents) {
  if (from.contains("functions")) return false;
  if (from.contains("benchmarks") && from.contains("context")) {
    throw CannotRun(
        "it holds the timings of samebits bench, which carry no verdict. Google Benchmark's own tools read "
        "it");
  }
  if (!from.contains("ratios") && !from.contains("not_examined")) {
    throw CannotRun(
        "it is not a --json file of check, fuzz, matrix, mutate, diff, lint or ci/bench, and only those "
        "merge");
  }
  expect_version(from);
  if (from.contains("ratios")) {
    json::read(from["ratios"], contents.results.ratios);
    return true;
  }
  LintResults lint;
  for (const Json& use : from.at("findings")) {
    std::uint64_t line = 0;
    json::read(use.at("line"), line);
    lint.add_use(use.at("file"), line, use.at("rule"), use.at("reason"), use.at("replacement"));
  }
  for (const Json& part : from.at("not_examined")) lint.add_gap(part.at("file"), part.at("reason"));
  for (const Json& error : from.at("errors")) lint.add_error(error.at("file"), error.at("messages"));
  contents.results.functions = lint.finish(from.at("files").size());
  return true;
}

template <class Contents>
Contents load(const std::filesystem::path& file, std::string_view what) {
  try {
    if (std::filesystem::file_size(file) > most_file_bytes) throw CannotRun("it is larger than 256 MiB");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw CannotRun(std::generic_category().message(errno));
    std::ostringstream text;
    text << stream.rdbuf();
    Json parsed = Json::parse(json::shallow(text.view()), nullptr, true, true);
    Contents contents;
    if constexpr (std::is_same_v<Contents, ResultsFile>) {
      if (read_other_verbs(parsed, contents)) return contents;
    }
    expect(parsed.is_object() && parsed.contains("format") && parsed.contains("functions"),
           R"(an object with "format" and "functions")", parsed);
    expect_version(parsed);
    verify_shard(parsed);
    json::read(parsed, contents);
    return contents;
  } catch (const std::exception& error) {
    throw CannotRun(fmt::format("cannot read {} from {}: {}", what, file.string(), error.what()));
  }
}

/// Whether the code crashes, hangs, or depends on more than its inputs.
bool may_vary(const Evidence& evidence) {
  for (const Log* log : {&evidence.sampled, &evidence.listed, &evidence.stray, &evidence.sweep.log}) {
    for (const auto& [law, tally] : log->tallies) {
      if (tally.first && !tally.first->note.empty()) return true;
    }
  }
  return evidence.accepted.is_erratic();
}

}  // namespace

std::string encode_report(const JobReport& report) { return dump(json::write(report)); }

JobReport decode_report(const std::string& text) {
  JobReport report;
  json::read(Json::parse(text), report);
  return report;
}

void save_results(const std::filesystem::path& file, const ResultsFile& contents) {
  Json written = json::write(contents);
  if (contents.shard) written["shard_checksum"] = checksum_of(written["shard"]);
  save(file, written);
}

ResultsFile load_results(const std::filesystem::path& file) {
  auto contents = load<ResultsFile>(file, "results");
  if (contents.shard) {
    // Shards differ in their number and in their part of each large sweep, and in nothing else.
    ShardRecord common = *contents.shard;
    common.settings.shard.index = 0;
    for (Evidence& evidence : common.evidence) {
      if (evidence.is_sweep_shared) evidence.sweep = {};
      evidence.paths.clear();
      // Their samples are the same too, which tells other code apart, unless the code misbehaves.
      if (may_vary(evidence))
        evidence.sampled = evidence.listed = evidence.replayed = evidence.stray = evidence.sweep.log = {};
    }
    contents.shard->fingerprint = dump(json::write(common));
  }
  return contents;
}

Accepted load_accepted_file(const std::filesystem::path& file) {
  Accepted accepted = load<json::AcceptedFile>(file, "accepted findings").functions;
  std::set<std::string> seen;
  for (const AcceptedFunction& function : accepted) {
    const auto refuse = [&](std::string_view cause) {
      throw CannotRun(fmt::format("cannot read accepted findings from {}: {}/{} {}", file.string(),
                                  function.target, function.name, cause));
    };
    if (!seen.insert(function.target + "/" + function.name).second) refuse("is listed twice");
    for (const auto& digest : {function.digest, function.exhaustive_digest}) {
      if (digest && !digest->is_complete()) refuse("has a digest with an interval missing");
    }
  }
  return accepted;
}

void save_accepted_file(const std::filesystem::path& file, const Accepted& accepted) {
  const std::filesystem::path place = std::filesystem::weakly_canonical(file);
  const std::filesystem::path draft = place.string() + ".new";
  save(draft, json::write(json::AcceptedFile{accepted}));
  std::filesystem::rename(draft, place);
}

}  // namespace samebits
