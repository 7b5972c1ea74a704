// samebits table audit.
#include <fmt/format.h>

#include <charconv>

#include "cli/table_report.hpp"
#include "cli/verbs.hpp"
#include "properties/tables/literal.hpp"

namespace samebits {
namespace {

struct AuditRequest {
  std::vector<std::filesystem::path> paths;
  tables::Demands demands;
};

/// An option that takes one of `names`, and calls `set` with its position.
Argument choice_argument(const std::string& option, const std::vector<std::string_view>& names,
                         const std::string& help, const std::function<void(std::size_t)>& set) {
  const std::string listed = fmt::format("{}", fmt::join(names, ", "));
  return {option, "NAME", fmt::format("{}: {}", help, listed), [=](Options&, const std::string& text) {
            const auto found = std::ranges::find(names, text);
            if (found == names.end())
              throw CannotRun(fmt::format("expected one of {}; found \"{}\"", listed, text));
            set(found - names.begin());
          }};
}

std::vector<std::string_view> names_in(const auto& list, auto name) {
  std::vector<std::string_view> names(list.size());
  std::ranges::transform(list, names.begin(), name);
  return names;
}

double parse_units(const std::string& text, bool may_be_zero) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !(magnitude(value) <= 0x1p43) ||
      (value == 0 && !may_be_zero))
    throw CannotRun(fmt::format("expected a decimal number{} of at most 2^43, found \"{}\"",
                                may_be_zero ? "" : ", not 0,", text));
  return value;
}

std::vector<Argument> demand_arguments(tables::Demands& demands) {
  using namespace tables;
  static const std::vector<std::string_view> overflows = {"none", "saturate", "wrap"};
  const auto scale = [&demands](bool is_per_radian) {
    return [&demands, is_per_radian](Options&, const std::string& text) {
      if (demands.scale) throw CannotRun("give --scale or --radian, not both");
      demands.scale = parse_units(text, false);
      demands.is_per_radian = is_per_radian;
    };
  };
  return {
      choice_argument("--function", names_in(table_functions, [](Kind kind) { return traits_of(kind).name; }),
                      "The function", [&](std::size_t i) { demands.function = table_functions[i]; }),
      choice_argument("--span", names_in(spans, &tables::Span::name), "The inputs covered",
                      [&](std::size_t i) { demands.span = &spans[i]; }),
      {"--steps", "N", "Steps to the span, if the entries run on past it or stop short",
       [&](Options&, const std::string& text) {
         demands.steps = parse_count(text, 1, std::uint64_t{1} << 32);
       }},
      choice_argument("--endpoint", {"yes", "no"}, "Whether the span's end has an entry",
                      [&](std::size_t i) { demands.has_endpoint = i == 0; }),
      choice_argument("--sampling", {"edges", "centres"}, "Where in its step an entry lies",
                      [&](std::size_t i) { demands.is_at_centres = i == 1; }),
      {"--scale", "N", "The entry for 1.0; for an inverse function, for a whole turn", scale(false)},
      {"--radian", "N", "For an inverse function, the entry for one radian", scale(true)},
      {"--offset", "N", "The entry for 0",
       [&](Options&, const std::string& text) { demands.offset = parse_units(text, true); }},
      choice_argument("--rounding", names_in(rules, [](const tables::Rule& rule) { return rule.name(); }),
                      "The rule", [&](std::size_t i) { demands.rule = rules[i]; }),
      choice_argument("--overflow", overflows, "What became of a peak that does not fit",
                      [&](std::size_t i) { demands.overflow = overflows[i]; }),
      {"--exact", "", "Excuse no entry by float, double or a rounded pi",
       [&](Options&, auto&) { demands.is_exact = true; }},
      choice_argument("--width", {"8", "16", "32"}, "Bits of an entry",
                      [&](std::size_t i) { demands.bits = 8 << i; }),
      choice_argument("--byte-order", {"little", "big"}, "Of a binary file",
                      [&](std::size_t i) { demands.is_big_endian = i == 1; }),
      choice_argument("--signed", {"yes", "no"}, "Whether entries are two's complement",
                      [&](std::size_t i) { demands.is_signed = i == 0; }),
      {"--column", "NAME", "Only this column, by its header or its number from 1",
       [&](Options&, const std::string& text) { demands.column = text; }},
      {"--array", "NAME", "Only this array, by its name or its number from 1",
       [&](Options&, const std::string& text) { demands.array = text; }},
      {"--no-recipe", "", "Treat SINCOS.TBL and its kin like any other table. The options above imply it",
       [](Options&, auto&) {}}};
}

void refuse_contradictions(const tables::Demands& demands) {
  if (!demands.function) return;
  const KindTraits& kind = traits_of(*demands.function);
  const bool takes_angles = kind.input == Quantity::angle;
  if (const tables::Span* span = demands.span;
      span != nullptr &&
      (span->is_of_angles != takes_angles || span->to > kind.greatest_input.value_or(span->to)))
    throw CannotRun(fmt::format("--span: the {} has no span {}", kind.name, span->name));
  if (demands.is_per_radian && takes_angles)
    throw CannotRun(fmt::format("--radian: the {} is no angle; use --scale", kind.name));
}

/// The results must not replace a table.
void refuse_writing_into(const std::filesystem::path& input, const std::filesystem::path& json) {
  std::error_code absent;
  const std::filesystem::path place = std::filesystem::weakly_canonical(std::filesystem::absolute(json));
  const bool is_table = std::filesystem::equivalent(input, place.parent_path(), absent) &&
                        tables::same_letters(place.extension().string(), ".tbl");
  if (is_table || std::filesystem::equivalent(input, place, absent))
    throw CannotRun(fmt::format("--json: {} is among the tables to audit", json.string()));
}

}  // namespace

Verb table_audit_verb() {
  const auto request = std::make_shared<AuditRequest>();
  std::vector<Argument> arguments = demand_arguments(request->demands);
  for (Argument& argument : arguments) {
    argument.set = [request, set = argument.set](Options& options, const std::string& text) {
      request->demands.skips_recipe = true;
      set(options, text);
    };
  }
  arguments.push_back({"PATH", "", "A file that holds a table, or a folder with the four .TBL files",
                       [request](Options&, const std::string& path) { request->paths.emplace_back(path); },
                       true, true});
  arguments.push_back(json_argument());
  const auto run = [request](const Options& options) {
    refuse_contradictions(request->demands);
    for (const std::filesystem::path& path : request->paths) {
      if (!options.json.empty()) refuse_writing_into(path, options.json);
    }
    std::vector<tables::TableAudit> audits;
    for (const std::filesystem::path& path : request->paths) {
      for (tables::TableAudit& audit : tables::audit_path(path, request->demands)) {
        print_audit(audit);
        audits.push_back(std::move(audit));
      }
    }
    if (!options.json.empty()) tables::save_audits(options.json, audits);
    return tables::exit_status(audits);
  };
  return {"table audit", "Work out how a trig table was made, and list the entries that do not fit",
          arguments, run};
}

}  // namespace samebits
