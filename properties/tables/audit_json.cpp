// The audit's results file. Lists of entries may be millions long, so they are written as they are read.
#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "properties/tables/audit.hpp"

namespace samebits::tables {
namespace {

using Json = nlohmann::ordered_json;

constexpr int audit_format = 1;

Json number_json(double value) {
  const Wide whole = round_down(value);
  return to_double(whole) == value ? Json(static_cast<std::int64_t>(whole)) : Json(value);
}

Json reading_json(const Reading& reading) {
  const Layout& layout = reading.layout;
  return {{"function", layout.kind().name},
          {"span", layout.span->name},
          {"steps", layout.steps()},
          {"endpoint", layout.has_endpoint},
          {"sampling", layout.is_at_centres ? "centres" : "edges"},
          {reading.is_per_radian ? "radian" : "scale", number_json(reading.scale)},
          {"offset", number_json(reading.offset)},
          {"rounding", reading.rule.name()},
          {"overflow", overflow_name(reading.limit)}};
}

Json summary_json(const TableAudit& audit) {
  Json json = {{"path", audit.path}, {"verdict", outcome_names[static_cast<std::size_t>(audit.outcome)]}};
  for (const auto& [key, text] : {std::pair{"part", &audit.part},
                                  {"message", &audit.message},
                                  {"sha256", &audit.sha256},
                                  {"stored", &audit.stored},
                                  {"recipe", &audit.recipe}}) {
    if (!text->empty()) json[key] = *text;
  }
  if (!audit.identity) return json;
  const auto& [reading, comparison, other_rules, rivals] = *audit.identity;
  json["entries"] = audit.entries;
  json["reading"] = reading_json(reading);
  json["other_roundings"] = json["other_readings"] = Json::array();
  for (const Rule& rule : other_rules) json["other_roundings"].push_back(rule.name());
  for (const Reading& rival : rivals) json["other_readings"].push_back(reading_json(rival));
  if (!comparison.explained.empty() || reading.arithmetic.has_coarse_pi())
    json["arithmetic"] = describe(reading.arithmetic);
  json["max_error"] = comparison.worst.size;
  json["max_error_at"] = comparison.worst.index;
  json["poles"] = comparison.poles;
  return json;
}

void write_differences(std::ostream& stream, std::string_view key, std::span<const Difference> differences) {
  stream << ",\n  \"" << key << "\": [";
  for (const Difference& entry : differences) {
    stream << fmt::format(R"({}   {{"index": {}, "got": {}, "wanted": {}}})",
                          &entry == differences.data() ? "\n" : ",\n", entry.index, entry.got, entry.wanted);
  }
  stream << ']';
}

}  // namespace

void save_audits(const std::filesystem::path& file, std::span<const TableAudit> audits) {
  std::ofstream stream(file, std::ios::binary);
  stream << R"({"format": )" << audit_format << R"(, "tables": [)";
  for (const TableAudit& audit : audits) {
    stream << (&audit == audits.data() ? "\n {" : ",\n {");
    const char* separator = "";
    const Json summary = summary_json(audit);
    for (const auto& field : summary.items()) {
      stream << separator << '"' << field.key()
             << "\": " << field.value().dump(-1, ' ', false, Json::error_handler_t::replace);
      separator = ",\n  ";
    }
    if (audit.identity) {
      write_differences(stream, "misfits", audit.identity->comparison.misfits);
      write_differences(stream, "explained", audit.identity->comparison.explained);
      write_differences(stream, "limited", audit.identity->comparison.limited);
    }
    stream << '}';
  }
  stream << "]}\n";
  stream.close();
  if (!stream)
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
}

}  // namespace samebits::tables
