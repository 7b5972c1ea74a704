// The q31 core's table files.
#include <samebits/q31/memory_store.hpp>
#include <samebits/q31/table_files.hpp>
#include <samebits/q31/trig.hpp>

#include "fuzz/parsers/entries.hpp"

namespace samebits::parser_fuzz {
namespace {

/// Each line is a file: its name, its size, and bytes that are repeated to fill it.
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
  if (store.files.empty()) return;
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

}  // namespace

void fuzz_tables(std::string_view text) { check_q31_files(text); }

}  // namespace samebits::parser_fuzz
