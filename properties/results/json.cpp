#include "properties/results/json.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include <samebits/probe/digest.hpp>

#include "properties/results/json_fields.hpp"

namespace samebits {
namespace {

using Json = nlohmann::ordered_json;

/// Of both results and accepted findings.
constexpr int format_version = 1;
constexpr std::uintmax_t most_file_bytes = std::uintmax_t{1} << 28;

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class Enum>
std::vector<std::string_view> names_of() {
  if constexpr (std::is_same_v<Enum, Rounding>) return {rounding_names.begin(), rounding_names.end()};
  if constexpr (std::is_same_v<Enum, Overflow>) return {overflow_names.begin(), overflow_names.end()};
  if constexpr (std::is_same_v<Enum, Verdict>) return {verdict_names.begin(), verdict_names.end()};
  if constexpr (std::is_same_v<Enum, MutantStatus>)
    return {mutant_status_names.begin(), mutant_status_names.end()};
  std::vector<std::string_view> kinds;
  for (const KindTraits& kind : all_kinds()) kinds.push_back(kind.name);
  return kinds;
}

std::string interval_key(const Range& range) { return fmt::format("{}..{}", range.low, range.high); }

template <class T>
Json write(const T& value) {
  if constexpr (std::is_same_v<T, Wide>) {
    return value < 0 ? Json(static_cast<std::int64_t>(value)) : Json(static_cast<std::uint64_t>(value));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return names_of<T>()[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_same_v<T, Scale>) {
    return value.whole != 0 ? Json(value.whole) : Json(value.value);
  } else if constexpr (std::is_same_v<T, Range>) {
    return Json::array({write(value.low), write(value.high)});
  } else if constexpr (is_a<T, std::optional>) {
    return value ? write(*value) : Json();
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::map>) {
    Json list = Json::array();
    for (const auto& member : value) list.push_back(write(member));
    return list;
  } else if constexpr (is_a<T, std::pair>) {
    return Json::array({write(value.first), write(value.second)});
  } else if constexpr (std::is_same_v<T, Digest>) {
    Json intervals = Json::object();
    for (const auto& [index, digest] : value.values)
      intervals[interval_key(value.interval(index))] = fmt::format("{:016x}", digest);
    return {{"version", probe::digest_version},
            {"coverage", value.is_whole ? "whole" : "sampled"},
            {"inputs", value.inputs},
            {"domain", write(value.domain)},
            {"intervals", intervals}};
  } else {
    // What is empty is left out, except the lists that every reader looks for.
    Json object = Json::object();
    json::fields_of(value, [&](std::string_view key, const auto& member) {
      Json written = write(member);
      const bool is_blank = written.is_null() ||
                            (written.is_string() && written.template get_ref<const std::string&>().empty()) ||
                            (written.is_array() && written.empty()) ||
                            (std::is_same_v<T, Contract> && written == false);
      if (!is_blank || key == "functions" || key == "laws") object[std::string(key)] = std::move(written);
    });
    if constexpr (std::is_same_v<T, Contract>) {
      if (value.radian) object["turn"] = Unit{*value.radian, true}.value();
    }
    return object;
  }
}

void expect(bool condition, std::string_view what, const Json& found) {
  if (!condition)
    throw CannotRun(fmt::format("expected {}, found {:.60}", what,
                                found.is_structured() ? found.type_name() : found.dump()));
}

template <class T>
void read(const Json& from, T& value);

void read_digest(const Json& from, Digest& digest) {
  expect(from.at("version") == probe::digest_version, "digest version 1", from.at("version"));
  expect(from.at("coverage") == "whole" || from.at("coverage") == "sampled", "whole or sampled",
         from.at("coverage"));
  digest.is_whole = from.at("coverage") == "whole";
  read(from.at("inputs"), digest.inputs);
  read(from.at("domain"), digest.domain);
  expect(!digest.domain.empty() && digest.inputs >= 1 && digest.inputs <= std::uint64_t{1} << 32,
         "a domain, and from 1 to 2^32 inputs", from.at("inputs"));
  const Json& intervals = from.at("intervals");
  for (std::size_t i = 0; i < digest.interval_count(); ++i) {
    const auto found = intervals.find(interval_key(digest.interval(i)));
    if (found == intervals.end()) continue;
    const auto hex = found->get<std::string>();
    expect(hex.size() == 16 && hex.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos,
           "16 hexadecimal digits", *found);
    digest.values[i] = std::stoull(hex, nullptr, 16);
  }
}

template <class T>
void read(const Json& from, T& value) {
  if constexpr (std::is_same_v<T, Wide>) {
    expect(from.is_number_integer(), "an integer", from);
    value = from.is_number_unsigned() ? Wide{from.get<std::uint64_t>()} : Wide{from.get<std::int64_t>()};
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>)
      expect(from.is_number_unsigned(), "a count", from);
    from.get_to(value);
  } else if constexpr (std::is_enum_v<T>) {
    const std::vector<std::string_view> names = names_of<T>();
    const auto found = std::ranges::find(names, from.get<std::string>());
    expect(found != names.end(), fmt::format("one of {}", fmt::join(names, ", ")), from);
    value = static_cast<T>(found - names.begin());
  } else if constexpr (std::is_same_v<T, Scale>) {
    value = from.is_number_unsigned() ? Scale(from.get<std::uint64_t>()) : Scale(from.get<double>());
  } else if constexpr (std::is_same_v<T, Range>) {
    read(from.at(0), value.low);
    read(from.at(1), value.high);
    expect(!value.empty(), "a range that is not empty", from.at(1));
  } else if constexpr (is_a<T, std::optional>) {
    read(from, value.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    expect(from.is_array(), "a list", from);
    for (const Json& member : from) read(member, value.emplace_back());
  } else if constexpr (is_a<T, std::map>) {
    for (const Json& member : from) read(member.at(1), value[member.at(0).get<typename T::key_type>()]);
  } else if constexpr (std::is_same_v<T, Digest>) {
    read_digest(from, value);
  } else {
    // A misspelt key would drop a check in silence.
    expect(from.is_object(), "an object", from);
    std::set<std::string> known = {"format"};
    json::fields_of(value, [&](const char* key, auto& member) {
      known.insert(key);
      if (from.contains(key)) read(from[key], member);
    });
    for (const auto& item : from.items()) expect(known.contains(item.key()), "a known key", item.key());
    if constexpr (std::is_same_v<T, Contract>) {
      if (value.radian) value.turn.reset();
    }
  }
}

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

template <class Contents>
Contents load(const std::filesystem::path& file, std::string_view what) {
  try {
    if (std::filesystem::file_size(file) > most_file_bytes) throw CannotRun("it is larger than 256 MiB");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw CannotRun(std::generic_category().message(errno));
    const Json parsed = Json::parse(stream, nullptr, true, true);
    expect(parsed.is_object() && parsed.contains("format") && parsed.contains("functions"),
           R"(an object with "format" and "functions")", parsed);
    expect(parsed["format"] == format_version, "format 1 (a later format needs a later samebits)",
           parsed["format"]);
    Contents contents;
    read(parsed, contents);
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

std::string encode_report(const JobReport& report) { return dump(write(report)); }

JobReport decode_report(const std::string& text) {
  JobReport report;
  read(Json::parse(text), report);
  return report;
}

void save_results(const std::filesystem::path& file, const ResultsFile& contents) {
  save(file, write(contents));
}

ResultsFile load_results(const std::filesystem::path& file) {
  auto contents = load<ResultsFile>(file, "results");
  if (contents.shard) {
    // Shards differ in their number and in their part of each large sweep, and in nothing else.
    ShardRecord common = *contents.shard;
    common.settings.shard.index = 0;
    for (Evidence& evidence : common.evidence) {
      if (evidence.is_sweep_shared) evidence.sweep = {};
      // Their samples are the same too, which tells other code apart, unless the code misbehaves.
      if (may_vary(evidence))
        evidence.sampled = evidence.listed = evidence.replayed = evidence.stray = evidence.sweep.log = {};
    }
    contents.shard->fingerprint = dump(write(common));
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
  save(draft, write(json::AcceptedFile{accepted}));
  std::filesystem::rename(draft, place);
}

}  // namespace samebits
