// Saving and loading by an implementation `Core`, through a store in memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include <samebits/q31/memory_store.hpp>
#include <samebits/q31/table_files.hpp>

namespace samebits::q31::laws {

inline constexpr std::array<const char*, 4> upper_case_names{"SINCOS.TBL", "ARCSIN.TBL", "ARCCOS.TBL",
                                                             "ARCTAN.TBL"};
inline constexpr std::array<const char*, 4> other_case_names{"sincos.tbl", "ArcSin.tbl", "arccos.TBL",
                                                             "arctan.tbl"};

inline std::span<std::int32_t> entries_of(Tables& tables, std::size_t file) {
  return std::array<std::span<std::int32_t>, 4>{tables.sine, tables.arcsine, tables.arccosine,
                                                tables.arctangent}[file];
}

/// Generated tables come back from their files unchanged, and so do tables with any one entry altered.
template <class Core>
bool tables_survive_files(std::uint8_t file, std::uint16_t index, std::int32_t entry) {
  MemoryStore store;
  const auto tables = std::make_unique<Tables>();
  const auto come_back = [&] {
    const auto loaded = std::make_unique<Tables>();
    return Core::load_tables(store, *loaded).ok() && *loaded == *tables;
  };
  if (!Core::load_or_generate_tables(store, *tables).ok() || *tables != standard_tables() || !come_back()) {
    return false;
  }
  const auto entries = entries_of(*tables, file % 4);
  entries[index % entries.size()] = entry;
  return Core::save_tables(store, *tables, IfDifferent::replace).status.ok() && come_back();
}

/// Gives one file any length, with no need to hold that many bytes.
struct ResizedStore : MemoryStore {
  std::string resized;
  std::uint64_t length = 0;

  Status size(const std::string& name, std::uint64_t& byte_count) const override {
    if (name != resized) return MemoryStore::size(name, byte_count);
    byte_count = length;
    return {};
  }
};

/// Fills `entries` from `seed`, and returns their file.
inline std::vector<std::uint8_t> fill_arbitrarily(std::span<std::int32_t> entries, std::uint32_t seed) {
  std::vector<std::uint8_t> bytes(entries.size_bytes());
  auto byte = bytes.begin();
  for (std::int32_t& entry : entries) {
    entry = static_cast<std::int32_t>(seed);
    for (int shift = 0; shift < 32; shift += 8) *byte++ = static_cast<std::uint8_t>(seed >> shift);
    seed = seed * 1'664'525 + 1'013'904'223;
  }
  return bytes;
}

/// Files of the right length load whatever they hold, and only the absent ones are saved. One of any other
/// length is refused by name, with both lengths, and then nothing changes.
/// `present` and `recased` have a bit for each file. `choice` picks a file, and whether it has `excess`
/// bytes.
template <class Core>
bool loader_takes_right_lengths_only(std::uint8_t present, std::uint8_t recased, std::uint8_t choice,
                                     std::int64_t excess, std::uint32_t seed) {
  ResizedStore store;
  const auto expected = std::make_unique<Tables>(standard_tables());
  std::vector<std::string> absent;
  std::uint64_t right_length = 0;
  for (std::uint32_t file = 0; file < 4; ++file) {
    const std::string name = ((recased >> file) % 2 == 0 ? upper_case_names : other_case_names)[file];
    const bool chosen = file == choice % 4U;
    if (chosen || (present >> file) % 2 == 1) {
      store.files[name] = fill_arbitrarily(entries_of(*expected, file), seed + file);
    } else {
      absent.emplace_back(upper_case_names[file]);
    }
    if (chosen) {
      store.resized = name;
      right_length = store.files[name].size();
    }
  }
  store.length = right_length + static_cast<std::uint64_t>(choice / 4 % 2 == 0 ? excess : 0);

  const auto tables = std::make_unique<Tables>(standard_tables());
  const Status status = Core::load_or_generate_tables(store, *tables);
  if (store.length == right_length) return status.ok() && *tables == *expected && store.saved == absent;

  const auto mentions = [&](const std::string& text) { return status.error.find(text) != std::string::npos; };
  return mentions(store.resized) && mentions("expected " + std::to_string(right_length) + " bytes") &&
         mentions("found " + std::to_string(store.length) + " bytes") && *tables == standard_tables() &&
         !Core::save_tables(store, *tables, IfDifferent::refuse).status.ok() && store.saved.empty();
}

}  // namespace samebits::q31::laws
