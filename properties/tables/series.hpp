// The lists of numbers that a file may hold. `read_table` finds them in any bytes, touches nothing else, and
// throws only CannotRun, for input past the limits.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace samebits::tables {

/// Fewer numbers than this fit too many curves to be called a table.
inline constexpr std::size_t least_entries = 8;
/// 2^24 steps and their endpoint.
inline constexpr std::size_t most_entries = (std::size_t{1} << 24) + 1;
inline constexpr std::size_t most_file_bytes = std::size_t{256} << 20;

struct Series {
  std::string name{};      ///< A column's header, if it has one.
  std::size_t column = 0;  ///< Counted from 1. It is 0 for a whole block.
  int bits = 0;            ///< Of an entry, or 0 if the text does not say.
  bool is_declared_signed = false;
  bool is_big_endian = false;
  bool has_octal = false;
  int decimals = 0;                     ///< The text's numbers were multiplied by 10 to this power.
  std::span<const std::uint8_t> raw{};  ///< For binary, a view of the bytes that were given.
  std::vector<std::int64_t> numbers{};  ///< For text.
  std::string problem{};                ///< Why it has no entries.
  bool is_damaged = false;              ///< The problem is in a few entries of a list of numbers.
  std::size_t per_line = 0;             ///< Entries on a line of the text.
  std::size_t stride = 1;               ///< 2 for the even or the odd entries of a list.
  std::size_t first = 0;                ///< 1 for the odd ones.

  std::size_t size() const {
    return raw.empty() ? numbers.size() : (raw.size() / (bits / 8) + stride - 1 - first) / stride;
  }
  std::size_t index_in_list(std::size_t index) const { return first + index * stride; }

  /// Binary entries are unsigned here.
  std::int64_t operator[](std::size_t index) const {
    if (raw.empty()) return numbers[index];
    const std::size_t width = bits / 8;
    std::int64_t value = 0;
    for (std::size_t i = 0; i < width; ++i)
      value = value << 8 | raw[index_in_list(index) * width + (is_big_endian ? i : width - 1 - i)];
    return value;
  }
};

/// An array in source code, the body of a sheet, or a binary file.
struct Block {
  std::string name{};
  std::size_t line = 0;         ///< Where it starts; 0 for binary.
  std::vector<Series> whole{};  ///< The ways to read it as one table, of which at most one is right.
  std::vector<Series> parts{};  ///< Its columns, or its rows if they are few and long.
  bool parts_are_rows = false;
};

}  // namespace samebits::tables
