// Table files in memory, for tests and audits.
#pragma once

#include <algorithm>
#include <map>

#include <samebits/q31/table_store.hpp>

namespace samebits::q31 {

class MemoryStore : public TableStore {
 public:
  std::map<std::string, std::vector<std::uint8_t>> files;
  std::vector<std::string> saved;  ///< The name given to each save, in order.

  [[nodiscard]] std::string location(const std::string& name) const override { return name; }

  Status list(std::vector<std::string>& names) const override {
    for (const auto& file : files) names.push_back(file.first);
    return {};
  }

  Status size(const std::string& name, std::uint64_t& byte_count) const override {
    const auto file = files.find(name);
    if (file == files.end()) return {"no such file"};
    byte_count = file->second.size();
    return {};
  }

  Status read(const std::string& name, std::span<std::uint8_t> bytes) const override {
    const auto file = files.find(name);
    if (file == files.end() || file->second.size() < bytes.size()) return {"no such bytes"};
    std::copy_n(file->second.begin(), bytes.size(), bytes.begin());
    return {};
  }

  Status save(const std::string& name, std::span<const std::uint8_t> bytes) override {
    files[name].assign(bytes.begin(), bytes.end());
    saved.push_back(name);
    return {};
  }
};

}  // namespace samebits::q31
