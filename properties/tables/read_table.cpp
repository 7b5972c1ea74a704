#include "properties/tables/read_table.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <memory>
#include <optional>

#include "properties/model/value.hpp"
#include "properties/tables/grid.hpp"

namespace samebits::tables {
namespace {

/// Room for a sheet with an index and two tables of the largest size.
constexpr std::size_t most_cells = 3 * most_entries;
/// With more, they are the lines of one table.
constexpr std::size_t most_parts = 64;

/// Empty if the bytes are not UTF-16.
std::string from_utf16(std::string bytes) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(unread == 0 ? text.size() - room : 0);
  return text;
}

/// Empty if the bytes are not text.
std::string text_of(std::span<const std::uint8_t> bytes) {
  std::string_view view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::string converted;
  if (view.starts_with("\xff\xfe") || view.starts_with("\xfe\xff"))
    view = converted = from_utf16(std::string(view));
  if (view.starts_with("\xef\xbb\xbf")) view.remove_prefix(3);
  if (view.ends_with('\x1a')) view.remove_suffix(1);  // DOS's end of file.
  std::string text;
  for (std::size_t i = 0; i < view.size(); ++i) {
    const char letter = view[i];
    if (letter == '\r' && i + 1 < view.size() && (view[i + 1] == '\n' || view[i + 1] == '\r')) continue;
    const bool ends_line = letter == '\n' || letter == '\r' || letter == '\f';
    if (static_cast<unsigned char>(letter) < ' ' && !ends_line && letter != '\t') return {};
    text += ends_line ? '\n' : letter;
  }
  return text;
}

/// Every `stride`th cell of a part of a grid.
struct Cells {
  std::span<const Literal> all;
  std::size_t stride = 1;

  std::size_t size() const { return (all.size() + stride - 1) / stride; }
  const Literal& operator[](std::size_t index) const { return all[index * stride]; }
  std::size_t count(auto predicate) const {
    std::size_t total = 0;
    for (std::size_t i = 0; i < all.size(); i += stride) total += predicate(all[i]) ? 1 : 0;
    return total;
  }
};

Wide power_of_ten(int exponent) { return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1); }

std::optional<std::int64_t> as_octal(std::int64_t digits) {
  std::int64_t value = 0;
  for (std::int64_t weight = 1; digits != 0; digits /= 10, weight *= 8) {
    if (magnitude(digits % 10) > 7) return std::nullopt;
    value += digits % 10 * weight;
  }
  return value;
}

/// Sets the entries, where every cell is a number.
void convert(const Cells& cells, bool reads_octal, Series& series) {
  using enum Literal::Form;
  const bool has_thousands =
      cells.count([](const Literal& cell) { return cell.decimals != 0 && cell.form != ambiguous; }) == 0;
  const auto has_fraction = [](const Literal& cell) {
    return cell.decimals != 0 && cell.digits % power_of_ten(cell.decimals) != 0;
  };
  if (!has_thousands && cells.count(has_fraction) != 0) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      series.decimals = std::max<int>(series.decimals, cells[i].decimals);
  }
  // A spreadsheet drops trailing zeros from about one number in ten. A floating format shortens far more.
  const std::size_t shorter =
      cells.count([&](const Literal& cell) { return has_fraction(cell) && cell.decimals < series.decimals; });
  bool is_fixed_point = 3 * shorter <= cells.size() &&
                        cells.count([](const Literal& cell) { return cell.form == too_long; }) == 0;
  const auto is_padded = [](const Literal& cell) { return cell.form == zero_padded; };
  series.has_octal = reads_octal && cells.count(is_padded) != 0 && cells.count([&](const Literal& cell) {
    return is_padded(cell) && !as_octal(cell.digits);
  }) == 0;
  series.numbers.reserve(cells.size());
  for (std::size_t i = 0; i < cells.size() && is_fixed_point; ++i) {
    const Literal& cell = cells[i];
    Wide value = series.has_octal && is_padded(cell) ? *as_octal(cell.digits) : cell.digits;
    if (!has_thousands) value = value * power_of_ten(series.decimals) / power_of_ten(cell.decimals);
    is_fixed_point = magnitude(value) <= largest_entry;
    series.numbers.push_back(static_cast<std::int64_t>(value));
  }
  if (is_fixed_point) return;
  series.numbers = {};
  series.problem = "its numbers are floating point, or longer than 40 bits";
}

Series series_of(const Grid& grid, const Cells& cells) {
  Series series{.bits = grid.bits, .is_declared_signed = grid.is_signed, .problem = grid.damage};
  const std::size_t numbers = cells.count([](const Literal& cell) { return cell.is_number(); });
  if (3 * numbers < cells.size()) {
    series.problem = "it is not a list of numbers";
  } else if (!grid.damage.empty()) {
    series.is_damaged = true;
  } else if (numbers < cells.size()) {
    std::size_t first = 0;
    while (cells[first].is_number()) ++first;
    series.is_damaged = true;
    series.problem = fmt::format("entry {}, on line {}, is not a number", first, cells[first].line);
  } else {
    convert(cells, grid.reads_octal, series);
    // The first and last lines may be short.
    series.per_line =
        cells.count([&](const Literal& cell) { return cell.line == cells[cells.size() / 2].line; });
  }
  return series;
}

Block block_of(const Grid& grid) {
  Block block{.name = grid.name, .line = grid.line, .whole = {}};
  const std::span<const Literal> cells = grid.cells;
  block.whole.push_back(series_of(grid, {cells}));
  const std::size_t rows = grid.row_ends.size();
  const std::size_t width = rows == 0 ? 0 : grid.row_ends[0];
  if (width == 1 && !grid.headers.empty()) block.whole[0].name = grid.headers[0];
  if (rows < 2 || width < 2 || std::min(rows, width) > most_parts) return block;
  for (std::size_t row = 0; row < rows; ++row) {
    if (grid.row_ends[row] != (row + 1) * width) return block;
  }
  block.parts_are_rows = width > 2 * rows;
  for (std::size_t i = 0; i < (block.parts_are_rows ? rows : width); ++i) {
    Series& part =
        block.parts.emplace_back(series_of(grid, block.parts_are_rows ? Cells{cells.subspan(i * width, width)}
                                                                      : Cells{cells.subspan(i), width}));
    part.column = i + 1;
    if (!block.parts_are_rows && i < grid.headers.size()) part.name = grid.headers[i];
  }
  return block;
}

Block binary_block(std::span<const std::uint8_t> bytes) {
  if (bytes.size() > 4 * most_entries)
    throw CannotRun("it has more than 16,777,217 entries, which is the limit");
  Block block;
  for (const int bits : {8, 16, 32}) {
    if (bytes.empty() || bytes.size() % (bits / 8) != 0) continue;
    block.whole.push_back({.bits = bits, .raw = bytes});
    if (bits > 8) block.whole.push_back({.bits = bits, .is_big_endian = true, .raw = bytes});
  }
  return block;
}

}  // namespace

void Grid::add(const Literal& cell) {
  if (cells.size() == most_cells) throw CannotRun("it has more than 16,777,217 entries, which is the limit");
  cells.push_back(cell);
}

bool Grid::is_of_numbers() const {
  return static_cast<std::size_t>(std::ranges::count_if(cells, &Literal::is_number)) >= least_entries;
}

std::vector<Block> read_table(std::span<const std::uint8_t> bytes) {
  if (bytes.size() > most_file_bytes) throw CannotRun("it is larger than 256 MiB, which is the limit");
  const std::string text = text_of(bytes);
  std::vector<Block> blocks;
  for (const auto read : {read_assembly, read_code, read_sheet}) {
    for (const Grid& grid : read(text)) blocks.push_back(block_of(grid));
    if (!blocks.empty()) return blocks;
  }
  // A binary table may happen to hold no control character, or to start like UTF-16.
  blocks.push_back(binary_block(bytes));
  return blocks;
}

}  // namespace samebits::tables
