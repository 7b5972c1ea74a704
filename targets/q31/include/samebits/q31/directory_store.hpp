// Table files on disk.
#pragma once

#include <filesystem>
#include <utility>

#include <samebits/q31/table_files.hpp>

namespace samebits::q31 {

/// A directory that does not exist is empty, and the first save creates it.
/// To read an installation without ever writing to it, override `save`.
class DirectoryStore : public TableStore {
 public:
  explicit DirectoryStore(std::filesystem::path directory) : directory_(std::move(directory)) {}

  [[nodiscard]] std::string location(const std::string& name) const override;
  Status list(std::vector<std::string>& names) const override;
  Status size(const std::string& name, std::uint64_t& byte_count) const override;
  Status read(const std::string& name, std::span<std::uint8_t> bytes) const override;
  /// Writes a hidden file beside the destination, flushes it to the disk and renames it.
  Status save(const std::string& name, std::span<const std::uint8_t> bytes) override;

 private:
  std::filesystem::path directory_;
};

/// Saves the standard tables in `directory`, creating it if needed. This is `samebits table write`.
SaveReport write_standard_tables(const std::filesystem::path& directory, IfDifferent if_different);

}  // namespace samebits::q31
