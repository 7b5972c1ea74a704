// What saving and loading do when a store fails or holds the wrong files, and what the two stores promise.
#pragma once

#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include <samebits/q31/directory_store.hpp>

#include "../declaration.hpp"

namespace samebits::q31 {
namespace laws {

/// Fails on one of its operations.
struct FailingStore : MemoryStore {
  mutable int countdown = -1;
  mutable bool has_failed = false;

  template <class Operation>
  Status unless_due(Operation operation) const {
    if (countdown-- != 0) return operation();
    has_failed = true;
    return {"out of order"};
  }
  Status list(std::vector<std::string>& names) const override {
    return unless_due([&] { return MemoryStore::list(names); });
  }
  Status size(const std::string& name, std::uint64_t& byte_count) const override {
    return unless_due([&] { return MemoryStore::size(name, byte_count); });
  }
  Status read(const std::string& name, std::span<std::uint8_t> bytes) const override {
    return unless_due([&] { return MemoryStore::read(name, bytes); });
  }
  Status save(const std::string& name, std::span<const std::uint8_t> bytes) override {
    return unless_due([&] { return MemoryStore::save(name, bytes); });
  }
};

inline const MemoryStore& standard_files() {
  static const MemoryStore saved = [] {
    MemoryStore store;
    static_cast<void>(save_tables(store, standard_tables()));
    return store;
  }();
  return saved;
}

/// A load or a save succeeds just when the files allow it, and passes on any failure of the store.
/// `absent` and `altered` have a bit for each file. The first file may have a twin in lower case.
template <class Core>
bool store_failures_are_reported(std::uint8_t action, std::uint8_t absent, std::uint8_t altered,
                                 std::uint8_t twin, std::uint8_t failing) {
  FailingStore store;
  store.files = standard_files().files;
  store.files["~INCOS.TBL"] = {};
  absent %= 16;
  altered = altered % 16 & ~absent;
  for (std::size_t file = 0; file < 4; ++file) {
    store.files[upper_case_names[file]].back() ^= (altered >> file) % 2 == 1 ? 1 : 0;
    if ((absent >> file) % 2 == 1) store.files.erase(upper_case_names[file]);
  }
  const bool has_twin = absent % 2 == 0 && twin % 3 != 0;
  const bool twins_differ = has_twin && twin % 3 == 2;
  if (has_twin) (store.files["sincos.tbl"] = store.files["SINCOS.TBL"]).front() ^= twins_differ ? 1 : 0;
  store.countdown = failing % 32;

  const auto tables = std::make_unique<Tables>();
  const auto is_as_due = [&](const Status& status, bool is_allowed) {
    return store.has_failed ? status.error.find("out of order") != std::string::npos
                            : status.ok() == is_allowed;
  };
  if (action % 4 < 2) {
    const Status status =
        action % 4 == 0 ? Core::load_tables(store, *tables) : Core::load_or_generate_tables(store, *tables);
    return is_as_due(status, !twins_differ && (action % 4 == 1 || absent == 0)) &&
           (status.ok() ? (*tables == standard_tables()) == (altered == 0)
                        : *tables == *std::make_unique<Tables>());
  }
  const IfDifferent rule = action % 4 == 2 ? IfDifferent::refuse : IfDifferent::replace;
  const SaveReport report = Core::save_tables(store, standard_tables(), rule);
  if (!is_as_due(report.status, rule == IfDifferent::replace || (altered == 0 && !twins_differ)))
    return false;
  store.countdown = -1;
  if (!report.status.ok()) return store.has_failed || store.saved.empty();
  return Core::load_tables(store, *tables).ok() && *tables == standard_tables();
}

/// A saved file comes back. One that is absent, or shorter than what is asked for, is an error.
inline bool gives_only_what_it_holds(TableStore& store) {
  const std::vector<std::uint8_t> saved = {1, 2, 3};
  std::vector<std::uint8_t> bytes(3), more(4);
  std::uint64_t size = 0;
  return !store.size("A", size).ok() && !store.read("A", bytes).ok() && store.save("A", saved).ok() &&
         store.size("A", size).ok() && size == 3 && store.read("A", bytes).ok() && bytes == saved &&
         !store.read("A", more).ok();
}

/// A save that fails for want of room leaves the old file, and nothing else.
inline bool survives_a_full_disk(TableStore& store, std::size_t byte_count) {
  if (!store.save("A", std::vector<std::uint8_t>(1)).ok()) return false;
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const bool is_saved = store.save("A", std::vector<std::uint8_t>(byte_count)).ok();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  std::vector<std::string> names;
  std::uint64_t size = 0;
  return !is_saved && store.list(names).ok() && names.size() == 1 && store.size("A", size).ok() && size == 1;
}

inline constexpr std::uint8_t folder_trouble_count = 8;

/// `folder` exists and is empty.
template <class Store>
bool copes_in(const std::filesystem::path& folder, std::uint8_t trouble) {
  Store store(folder);
  std::vector<std::string> names;
  std::vector<std::uint8_t> bytes(1);
  std::uint64_t size = 0;
  switch (trouble % folder_trouble_count) {
    case 0: {  // The folder is absent.
      const auto tables = std::make_unique<Tables>();
      return write_standard_tables(folder / "new", IfDifferent::refuse).status.ok() &&
             load_tables(Store(folder / "new"), *tables).ok() && *tables == standard_tables();
    }
    case 1: {  // Another writer's staging file is there.
      MemoryStore in_memory;
      return std::ofstream(folder / ".A.0.tmp") << "other" << std::flush &&
             gives_only_what_it_holds(in_memory) && gives_only_what_it_holds(store) &&
             store.size(".A.0.tmp", size).ok() && size == 5;
    }
    case 2:  // A file stands where the folder should.
      return store.save("A", bytes).ok() && !Store(folder / "A").list(names).ok() &&
             !Store(folder / "A").save("B", bytes).ok();
    case 3:  // A folder stands where a file should.
      return std::filesystem::create_directory(folder / "A") && !store.size("A", size).ok() &&
             !store.read("A", bytes).ok() && !store.save("A", bytes).ok() && store.list(names).ok() &&
             names.size() == 1;
    case 4:
      return !Store("").list(names).ok() && store.location("") == folder.string();
    case 5:
      return !store.save(std::string(300, 'A'), bytes).ok();
    case 6:
      return survives_a_full_disk(store, 2);
    default:
      return survives_a_full_disk(store, 1 << 16);
  }
}

}  // namespace laws

template <class Core>
void declare_store_failures(Target& target) {
  target.law("store_failures", laws::store_failures_are_reported<Core>).samples(1024);
}

/// `Store` is DirectoryStore, or a variant of it.
template <class Store>
void declare_directory_store(Target& target) {
  const auto law = [](std::uint8_t trouble) {
    std::string folder = std::filesystem::temp_directory_path() / "samebits-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) return not_reached;
    const bool holds = laws::copes_in<Store>(folder, trouble);
    std::filesystem::remove_all(folder);
    return Outcome(holds);
  };
  target.law("directory_store", law).domain(0, laws::folder_trouble_count - 1).samples(32);
}

}  // namespace samebits::q31
