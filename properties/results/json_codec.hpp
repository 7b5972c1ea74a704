// Writes and reads as JSON each type that json_fields.hpp lists.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include <samebits/probe/digest.hpp>

#include "properties/results/bytes.hpp"
#include "properties/results/json_fields.hpp"

namespace samebits::json {

using Json = nlohmann::ordered_json;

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

inline std::string interval_key(const Range& range) { return fmt::format("{}..{}", range.low, range.high); }

template <class T>
Json write(const T& value) {
  if constexpr (std::is_same_v<T, Wide>) {
    return value < 0 ? Json(static_cast<std::int64_t>(value)) : Json(static_cast<std::uint64_t>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return to_unicode(value);
  } else if constexpr (std::is_enum_v<T>) {
    return names_of<T>()[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_same_v<T, Scale>) {
    return value.whole != 0 ? Json(value.whole) : Json(value.value);
  } else if constexpr (std::is_same_v<T, Range>) {
    return value.empty() ? Json() : Json::array({write(value.low), write(value.high)});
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
  } else if constexpr (is_row<T>) {
    Json row = Json::array();
    fields_of(value, [&](const char*, const auto& member) { row.push_back(member); });
    return row;
  } else {
    // What is empty is left out, except what every reader looks for.
    Json object = Json::object();
    fields_of(value, [&](std::string_view key, const auto& member) {
      Json written = write(member);
      const bool is_blank = written.is_null() ||
                            (written.is_string() && written.template get_ref<const std::string&>().empty()) ||
                            (written.is_structured() && written.empty()) ||
                            ((std::is_same_v<T, Contract> || std::is_same_v<T, Sketch>) && written == false);
      if (!is_blank || key == "functions" || key == "laws" || key == "contract")
        object[std::string(key)] = std::move(written);
    });
    if constexpr (std::is_same_v<T, Contract>) {
      if (value.radian) object["turn"] = Unit{*value.radian, true}.value();
    }
    return object;
  }
}

inline void expect(bool condition, std::string_view what, const Json& found) {
  if (!condition)
    throw CannotRun(fmt::format("expected {}, found {:.60}", what,
                                found.is_structured() ? found.type_name() : found.dump()));
}

template <class T>
void read(const Json& from, T& value);

inline void read_digest(const Json& from, Digest& digest) {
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
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = from_unicode(from.get<std::string>());
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    Wide wide = 0;
    read(from, wide);
    value = static_cast<T>(wide);
    expect(value == wide, std::is_unsigned_v<T> ? "a count" : "a smaller integer", from);
  } else if constexpr (std::is_arithmetic_v<T>) {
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
    expect(!value.empty() && value.size() <= Wide{1} << 64, "a range of from 1 to 2^64 integers", from.at(1));
  } else if constexpr (is_a<T, std::optional>) {
    if (!from.is_null()) read(from, value.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    expect(from.is_array(), "a list", from);
    for (const Json& member : from) read(member, value.emplace_back());
  } else if constexpr (is_a<T, std::map>) {
    for (const Json& member : from) {
      typename T::key_type key{};
      read(member.at(0), key);
      read(member.at(1), value[key]);
    }
  } else if constexpr (is_row<T>) {
    std::size_t place = 0;
    fields_of(value, [&](const char*, auto& member) { read(from.at(place++), member); });
    if constexpr (std::is_same_v<T, ErrorColumn>) {
      expect(value.index >= 0 && value.index < 256, "a column from 0 to 255", from[0]);
    }
  } else if constexpr (std::is_same_v<T, Digest>) {
    read_digest(from, value);
  } else {
    // A misspelt key would drop a check in silence.
    expect(from.is_object(), "an object", from);
    std::set<std::string> known = {"format"};
    fields_of(value, [&](const char* key, auto& member) {
      known.insert(key);
      if (!from.contains(key)) return;
      // An empty string is never written, so it reads as one that was left out.
      const auto* text = from[key].template get_ptr<const std::string*>();
      if (!std::is_same_v<decltype(member), std::string&> || text == nullptr || !text->empty())
        read(from[key], member);
    });
    expect(!std::is_same_v<T, Finding> || from.contains("verdict"), R"(a law with a "verdict")", from);
    // A benchmark's row checks nothing, and may say more than a report shows.
    for (const auto& item : from.items())
      expect(known.contains(item.key()) || std::is_same_v<T, RatioRecord>, "a known key", item.key());
    if constexpr (std::is_same_v<T, Contract>) {
      if (value.radian) value.turn.reset();
    }
  }
}

}  // namespace samebits::json
