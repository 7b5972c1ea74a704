#include "ci/matrix/traces.hpp"

#include <map>

#include <samebits/record.hpp>

#include "properties/model/names.hpp"

namespace samebits::matrix {
namespace {

std::vector<TraceField> layout_in(std::string_view text) {
  std::vector<TraceField> fields;
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    const std::size_t colon = word.find(':');
    fields.push_back({unescaped(word.substr(colon + 1)), type_in(word.substr(0, colon))});
  }
  return fields;
}

void read_values(std::string_view& text, std::vector<TraceField>& fields) {
  for (TraceField& field : fields) {
    const std::string_view word = take_word(text);
    if (word != "=")
      field.value = field.type.is_signed ? Wide{number_in<std::int64_t>(word)} : number_in(word);
  }
}

/// An integer is the same whatever its width.
bool is_same(const TraceField& a, const TraceField& b) {
  return a.value == b.value && a.name == b.name &&
         (a.type == b.type || !(a.type.is_float || b.type.is_float));
}

std::vector<Parting::Row> differing_rows(std::span<TraceReader> traces,
                                         std::vector<TraceField> TraceReader::* part) {
  const auto is_as_first = [&](const TraceReader& trace) {
    return std::ranges::equal(trace.*part, traces[0].*part, is_same);
  };
  if (std::ranges::all_of(traces.subspan(1), is_as_first)) return {};

  // A name that is used twice is matched by its occurrence.
  std::map<std::pair<std::string, std::size_t>, std::size_t> places;
  std::vector<std::vector<const TraceField*>> table;
  for (std::size_t t = 0; t < traces.size(); ++t) {
    std::map<std::string, std::size_t> uses;
    for (const TraceField& field : traces[t].*part) {
      const auto [place, is_new] = places.try_emplace({field.name, uses[field.name]++}, table.size());
      if (is_new) table.emplace_back(traces.size());
      table[place->second][t] = &field;
    }
  }
  std::vector<Parting::Row> rows;
  for (const std::vector<const TraceField*>& cells : table) {
    const TraceField& first =
        **std::ranges::find_if(cells, [](const TraceField* cell) { return cell != nullptr; });
    const auto agrees = [&](const TraceField* cell) {
      return cell == nullptr ? first.name == hash_field : is_same(*cell, first);
    };
    if (std::ranges::all_of(cells, agrees)) continue;
    const bool types_differ = std::ranges::any_of(
        cells, [&](const TraceField* cell) { return cell != nullptr && cell->type != first.type; });
    Parting::Row& row = rows.emplace_back(Parting::Row{first.name, {}});
    for (const TraceField* cell : cells) {
      row.values.push_back(cell == nullptr ? "absent" : exact_text(cell->value, cell->type));
      if (cell != nullptr && types_differ) row.values.back() += " as " + probe::type_text(cell->type);
    }
  }
  return rows;
}

}  // namespace

TraceReader::TraceReader(const std::filesystem::path& file)
    : TraceReader(std::make_unique<std::ifstream>(open_file(file)), file.string()) {}

TraceReader::TraceReader(std::unique_ptr<std::istream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {
  try {
    if (!read_line(*stream_, line_, line_number_)) throw CannotRun("it is empty");
    if (line_ != trace_heading) {
      throw CannotRun(fmt::format(
          R"(expected "{}", found "{:.40}"{})", trace_heading, line_,
          line_.starts_with("samebits-trace ") ? "; a later version needs a later samebits" : ""));
    }
    std::string_view text = next_line().value_or("");
    if (take_word(text) != "simulation") throw CannotRun("it is cut before it names its simulation");
    simulation = unescaped(take_word(text));
    start = number_in(text);
  } catch (const CannotRun& cause) {
    throw refusal(cause);
  }
}

CannotRun TraceReader::refusal(const std::exception& cause) const {
  return CannotRun(fmt::format("cannot read the trace {}, line {}: {}", name_, line_number_, cause.what()));
}

/// Empty at the end of the file, even if that comes within a line.
std::optional<std::string_view> TraceReader::next_line() {
  if (!read_line(*stream_, line_, line_number_)) return std::nullopt;
  const std::optional<std::string_view> text = unsealed(line_, checksum_);
  if (text || stream_->rdbuf()->sgetc() == EOF) return text;
  throw CannotRun("it is corrupt: the checksum is wrong, so this line has changed or one before it is lost");
}

bool TraceReader::read_tick() {
  while (const std::optional<std::string_view> line = next_line()) {
    std::string_view text = *line;
    const std::string_view kind = take_word(text);
    if (kind == "inputs" || kind == "fields") {
      (kind == "inputs" ? inputs : state) = layout_in(text);
      continue;
    }
    if ((kind != "tick" && kind != "end") || number_in(take_word(text)) != ticks)
      throw CannotRun(fmt::format("expected tick {}", ticks));
    if (kind == "end") {
      if (read_line(*stream_, line_, line_number_)) throw CannotRun("it goes on after its end");
      has_ended_ = true;
      return false;
    }
    read_values(text, inputs);
    read_values(text, state);
    if (!text.empty()) throw CannotRun("the tick has more values than fields");
    ++ticks;
    return true;
  }
  return false;
}

bool TraceReader::next() {
  try {
    return read_tick();
  } catch (const CannotRun& cause) {
    throw refusal(cause);
  }
}

void TraceReader::require_whole() const {
  if (has_ended_) return;
  throw CannotRun(
      fmt::format("the trace {} is cut {}: it has no intact last line", name_,
                  ticks == 0 ? "before its first tick" : fmt::format("after tick {}", ticks - 1)));
}

std::optional<Parting> first_parting(std::span<TraceReader> traces) {
  for (std::uint64_t tick = 0;; ++tick) {
    std::size_t going = 0;
    for (TraceReader& trace : traces) going += trace.next() ? 1 : 0;
    if (going == 0) return std::nullopt;
    if (going < traces.size()) return Parting{Parting::Cause::length, tick, {}};
    if (auto rows = differing_rows(traces, &TraceReader::inputs); !rows.empty())
      return Parting{Parting::Cause::input, tick, std::move(rows)};
    if (auto rows = differing_rows(traces, &TraceReader::state); !rows.empty())
      return Parting{Parting::Cause::state, tick, std::move(rows)};
  }
}

std::string fields_text(std::span<const TraceField> fields) {
  std::string text;
  for (const TraceField& field : fields)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", field.name, value_text(field.value, field.type));
  return text;
}

std::string exact_text(Wide value, ValueType type) {
  return type.is_float ? fmt::format("{} (0x{:0{}x})", value_text(value, type), value, type.bits / 4)
                       : value_text(value, type);
}

}  // namespace samebits::matrix
