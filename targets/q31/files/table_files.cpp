#include <samebits/q31/table_files.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

namespace samebits::q31 {
namespace {

using Bytes = std::vector<std::uint8_t>;
constexpr std::size_t entry_bytes = 4;

template <class Entry>
struct TableFile {
  std::string name;
  std::span<Entry> entries;
};

/// Entries are const where `tables` is.
auto files_of(auto& tables) {
  using File = TableFile<std::remove_pointer_t<decltype(tables.sine.data())>>;
  return std::array{File{"SINCOS.TBL", tables.sine}, File{"ARCSIN.TBL", tables.arcsine},
                    File{"ARCCOS.TBL", tables.arccosine}, File{"ARCTAN.TBL", tables.arctangent}};
}

Bytes encode(std::span<const std::int32_t> entries) {
  Bytes bytes(entries.size() * entry_bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(entries[i / entry_bytes] >> (8 * (i % entry_bytes)));
  }
  return bytes;
}

std::int32_t entry_at(const Bytes& bytes, std::size_t index) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < entry_bytes; ++i)
    bits |= std::uint32_t{bytes[index * entry_bytes + i]} << (8 * i);
  return static_cast<std::int32_t>(bits);
}

Status list_sorted(const TableStore& store, std::vector<std::string>& names) {
  const Status status = store.list(names);
  if (!status.ok()) return {store.location("") + ": cannot list the table files: " + status.error};
  std::sort(names.begin(), names.end());
  return {};
}

std::vector<std::string> spellings_of(std::string_view upper_case, std::vector<std::string> names) {
  const auto same_letter = [](char any, char upper) {
    return (any >= 'a' && any <= 'z' ? any - 'a' + 'A' : any) == upper;
  };
  std::erase_if(names, [&](const std::string& name) {
    return !std::equal(name.begin(), name.end(), upper_case.begin(), upper_case.end(), same_letter);
  });
  return names;
}

Status unexpected(const std::string& location, std::size_t entry_count, const std::string& found) {
  return {location + ": expected " + std::to_string(entry_count * entry_bytes) + " bytes (" +
          std::to_string(entry_count) + " entries), found " + found};
}

struct Reading {
  Status status;
  bool unreadable = false;
  Bytes bytes{};
};

Reading read_file(const TableStore& store, const std::string& name, std::size_t entry_count) {
  const auto failure = [&](const std::string& found) {
    return unexpected(store.location(name), entry_count, found);
  };
  Bytes bytes(entry_count * entry_bytes);
  std::uint64_t size = 0;
  Status access = store.size(name, size);
  if (access.ok() && size != bytes.size()) return {failure(std::to_string(size) + " bytes")};
  if (access.ok()) access = store.read(name, bytes);
  if (!access.ok()) return {failure("an unreadable file: " + access.error), true};
  return {{}, false, std::move(bytes)};
}

/// Names the first entry that differs.
Status compare(const std::string& location, const Bytes& found, const Bytes& expected) {
  if (found == expected) return {};
  const auto differing = std::mismatch(found.begin(), found.end(), expected.begin()).first;
  const std::size_t index = static_cast<std::size_t>(differing - found.begin()) / entry_bytes;
  return {location + ": expected " + std::to_string(entry_at(expected, index)) + " at entry " +
          std::to_string(index) + ", found " + std::to_string(entry_at(found, index))};
}

Status load_file(const TableStore& store, const std::vector<std::string>& spellings,
                 std::span<std::int32_t> entries) {
  Bytes agreed;
  for (const std::string& name : spellings) {
    const Reading reading = read_file(store, name, entries.size());
    if (!reading.status.ok()) return reading.status;
    if (agreed.empty()) agreed = reading.bytes;
    const Status same = compare(store.location(name), reading.bytes, agreed);
    if (!same.ok()) {
      return {same.error + "; it must equal " + store.location(spellings.front()) +
              ", whose name differs only in case"};
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = entry_at(agreed, i);
  return {};
}

Status save_file(TableStore& store, const std::string& name, std::span<const std::int32_t> entries) {
  const Status status = store.save(name, encode(entries));
  return status.ok() ? Status{} : Status{store.location(name) + ": cannot save: " + status.error};
}

/// Loads the files that are there, then calls on_absent(file, standard entries) for each of the others.
Status load(const TableStore& store, Tables& tables, const auto& on_absent) {
  std::vector<std::string> names;
  if (Status status = list_sorted(store, names); !status.ok()) return status;
  const auto loaded = std::make_unique<Tables>();
  const auto files = files_of(*loaded);
  std::vector<std::size_t> absent;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto spellings = spellings_of(files[i].name, names);
    if (spellings.empty()) {
      absent.push_back(i);
    } else if (Status status = load_file(store, spellings, files[i].entries); !status.ok()) {
      return status;
    }
  }
  for (const std::size_t i : absent) {
    if (Status status = on_absent(files[i], files_of(standard_tables())[i].entries); !status.ok())
      return status;
  }
  tables = *loaded;
  return {};
}

}  // namespace

Status load_tables(const TableStore& store, Tables& tables) {
  return load(store, tables, [&](const TableFile<std::int32_t>& file, std::span<const std::int32_t>) {
    return unexpected(store.location(file.name), file.entries.size(), "no such file");
  });
}

Status load_or_generate_tables(TableStore& store, Tables& tables) {
  return load(store, tables,
              [&](const TableFile<std::int32_t>& file, std::span<const std::int32_t> standard) {
                std::copy(standard.begin(), standard.end(), file.entries.begin());
                return save_file(store, file.name, standard);
              });
}

SaveReport save_tables(TableStore& store, const Tables& tables, IfDifferent if_different) {
  SaveReport report;
  std::vector<std::string> names;
  report.status = list_sorted(store, names);
  if (!report.status.ok()) return report;

  struct Step {
    std::string name;
    std::span<const std::int32_t> entries;
    FileAction action;
  };
  std::vector<Step> plan;
  for (const auto& [upper_case, entries] : files_of(tables)) {
    const auto spellings = spellings_of(upper_case, names);
    if (spellings.empty()) plan.push_back({upper_case, entries, FileAction::written});
    for (const std::string& name : spellings) {
      const Reading reading = read_file(store, name, entries.size());
      const Status same = reading.status.ok() ? compare(store.location(name), reading.bytes, encode(entries))
                                              : reading.status;
      plan.push_back({name, entries, same.ok() ? FileAction::unchanged : FileAction::replaced});
      if (!same.ok() && (reading.unreadable || if_different == IfDifferent::refuse)) {
        report.status.error += (report.status.ok() ? "" : "\n") + same.error;
      }
    }
  }

  for (const Step& step : plan) {
    if (report.status.ok() && step.action != FileAction::unchanged) {
      report.status = save_file(store, step.name, step.entries);
    }
    if (!report.status.ok()) break;
    report.files.push_back({store.location(step.name), step.action});
  }
  return report;
}

}  // namespace samebits::q31
