// Rows of literals, and the three kinds of text that hold them. Lines end in '\n' alone.
#pragma once

#include <string>
#include <vector>

#include "properties/tables/literal.hpp"

namespace samebits::tables {

struct Grid {
  std::string name{};
  std::size_t line = 0;
  int bits = 0;  ///< Of the declared type, if that is known.
  bool is_signed = false;
  bool reads_octal = false;
  std::vector<std::string> headers{};
  std::vector<Literal> cells{};
  std::vector<std::uint32_t> row_ends{};  ///< Positions in `cells`.
  std::string damage{};

  /// Throws CannotRun past the limit.
  void add(const Literal& cell);
  void end_row() { row_ends.push_back(static_cast<std::uint32_t>(cells.size())); }
  /// Whether it has enough numbers to be a table.
  bool is_of_numbers() const;
};

/// Each returns only grids that are of numbers.
std::vector<Grid> read_assembly(std::string_view text);
std::vector<Grid> read_code(std::string_view text);
std::vector<Grid> read_sheet(std::string_view text);

}  // namespace samebits::tables
