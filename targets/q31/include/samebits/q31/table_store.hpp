// Where table files live. This is the seam that tests and audits replace.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <samebits/q31/status.hpp>

namespace samebits::q31 {

/// One flat folder of files. An error gives the bare cause; the caller adds the file's name.
class TableStore {
 public:
  virtual ~TableStore() = default;

  /// How a message names a file, or the folder itself if `name` is empty.
  [[nodiscard]] virtual std::string location(const std::string& name) const = 0;
  virtual Status list(std::vector<std::string>& names) const = 0;
  virtual Status size(const std::string& name, std::uint64_t& byte_count) const = 0;
  /// Fills `bytes` from the start of the file.
  virtual Status read(const std::string& name, std::span<std::uint8_t> bytes) const = 0;
  /// Creates or replaces the file: all of it, or nothing.
  virtual Status save(const std::string& name, std::span<const std::uint8_t> bytes) = 0;
};

}  // namespace samebits::q31
