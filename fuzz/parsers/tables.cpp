// The q31 core's table files, and any table that a user audits.
#include <fmt/format.h>

#include <samebits/q31/memory_store.hpp>
#include <samebits/q31/table_files.hpp>
#include <samebits/q31/trig.hpp>

#include "fuzz/parsers/entries.hpp"
#include "properties/tables/audit.hpp"
#include "properties/tables/read_table.hpp"

namespace samebits::parser_fuzz {
namespace {

/// After the line "q31", each line is a file: its name, its size, and bytes that are repeated to fill it.
q31::MemoryStore store_in(std::string_view text) {
  constexpr std::size_t most_files = 8;
  q31::MemoryStore store;
  for (const std::string& line : split(text, "\n")) {
    const std::vector<std::string> words = split(line, " ");
    if (words.size() != 3 || words[2].empty() || store.files.size() == most_files) continue;
    std::string bytes = words[2];
    const auto size = static_cast<std::uint16_t>(std::strtoul(words[1].c_str(), nullptr, 10));
    while (bytes.size() < size) bytes += bytes;
    store.files[words[0]].assign(bytes.begin(), bytes.begin() + size);
  }
  return store;
}

void check_q31_files(std::string_view text) {
  q31::MemoryStore store = store_in(text);
  const auto given = store.files;
  static q31::Tables tables;
  tables = {};
  const bool is_loaded = q31::load_or_generate_tables(store, tables).ok();
  for (const auto& [name, bytes] : given) require(store.files[name] == bytes, "loading replaces no file");
  if (!is_loaded) {
    static const q31::Tables blank{};
    return require(tables == blank && store.saved.empty(), "a refusal changes nothing");
  }
  store.saved.clear();
  require(q31::save_tables(store, tables).status.ok() && store.saved.empty(),
          "saving what was loaded gives the same files");
  // Whatever the entries are, the look-ups are defined.
  for (const std::int32_t value : {INT32_MIN, -0x1234'5678, 0, 0x7654'3210, INT32_MAX}) {
    const q31::Angle angle = q31::arcsine(tables, {value}) + q31::arccosine(tables, {value}) +
                             q31::heading(tables, value, 0x4000'0000);
    require(q31::sine_cosine(tables, angle).sine.raw == tables.sine[q31::sine_index(angle)],
            "a look-up reads the loaded table");
  }
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

void check_series(const tables::Series& series) {
  require(series.problem.empty() || series.size() == 0, "a series with a problem has no entries");
  if (series.size() < tables::least_entries) return;
  std::vector<std::int64_t> entries(series.size());
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = series[i];
  if (!series.raw.empty()) return;
  const std::string source = fmt::format("long table[] = {{{}}};", fmt::join(entries, ", "));
  const std::vector<tables::Block> blocks = tables::read_table(bytes_of(source));
  require(blocks.size() == 1 && blocks[0].whole.at(0).numbers == entries,
          "entries that are printed read back");
}

}  // namespace

void fuzz_tables(std::string_view text) {
  if (text.starts_with("q31\n")) return check_q31_files(text);
  std::vector<tables::Block> blocks;
  accepts([&] { blocks = tables::read_table(bytes_of(text)); });
  for (const tables::Block& block : blocks) {
    std::ranges::for_each(block.whole, check_series);
    std::ranges::for_each(block.parts, check_series);
  }
}

/// An entry of its own, since it is a hundred times slower than reading.
void fuzz_audit(std::string_view text) {
  const std::vector<tables::TableAudit> audits = tables::audit_bytes("fuzzed", bytes_of(text), {});
  require(!audits.empty(), "an audit has an outcome");
  for (const tables::TableAudit& audit : audits) {
    require(audit.outcome != tables::Outcome::refused || !audit.message.empty(), "a refusal has a message");
    require(audit.outcome != tables::Outcome::held || audit.entries >= tables::least_entries,
            "a table that holds has entries");
  }
}

}  // namespace samebits::parser_fuzz
