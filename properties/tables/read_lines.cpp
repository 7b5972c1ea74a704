// Text that is read a line at a time: assemblers' data directives, and sheets.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "properties/tables/grid.hpp"

namespace samebits::tables {
namespace {

/// The lines that are not blank, without their comments.
class Lines {
 public:
  Lines(std::string_view all, std::string_view comment_marks) : rest_(all), marks_(comment_marks) {}

  bool next() {
    while (!rest_.empty()) {
      const std::string_view whole = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
      ++number;
      strip_comments(whole);
      if (!trimmed(text, " \t,;\"").empty()) return true;
    }
    return false;
  }

  std::string text;
  std::size_t number = 0;

 private:
  void strip_comments(std::string_view line) {
    text.clear();
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string_view pair = line.substr(i, 2);
      if (pair == (is_in_comment_ ? "*/" : "/*")) {
        is_in_comment_ = !is_in_comment_;
        ++i;
      } else if (!is_in_comment_) {
        // A spreadsheet's #N/A or #VALUE! is a cell.
        const bool is_cell =
            pair.size() == 2 && pair[0] == '#' && i > 0 && line[i - 1] != ' ' && pair[1] != ' ';
        if (pair == "//" || (!is_digit(line[i]) && !is_cell && marks_.find(line[i]) != marks_.npos)) return;
        text += line[i];
      }
    }
  }

  std::string_view rest_;
  std::string_view marks_;
  bool is_in_comment_ = false;
};

/// A delimiter of ' ' stands for any run of blanks. Empty cells at the end are dropped.
void split(std::string_view line, char delimiter, std::vector<std::string_view>& cells) {
  cells.clear();
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"') is_quoted = !is_quoted;
      if (is_quoted || (line[i] != delimiter && (delimiter != ' ' || line[i] != '\t'))) continue;
    }
    const std::string_view cell = trimmed(line.substr(start, i - start), " \t\",;");
    const bool is_address = cells.empty() && delimiter == ' ' && cell.ends_with(':');
    if (delimiter != ' ' || (!cell.empty() && !is_address)) cells.push_back(cell);
    start = i + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

/// The bits of an entry, 0 if they depend on the processor, or -1 if the word is no data directive.
int directive_bits(std::string_view word) {
  word = trimmed(word, ".!");
  if (is_among(word, " db byte byt defb dcb fcb dc.b retlw dt ")) return 8;
  if (is_among(word, " dw short hword half 2byte defw dcw fdb dc.w sword ")) return 16;
  if (is_among(word, " dd dword sdword 4byte dcd dc.l ")) return 32;
  return is_among(word, " word long int data ") ? 0 : -1;
}

std::string_view take_word(std::string_view& text) {
  const std::size_t colon = text.substr(0, text.find_first_of(" \t")).find(':');
  const std::string_view word = text.substr(0, colon == text.npos ? text.find_first_of(" \t") : colon + 1);
  text = trimmed(text.substr(word.size()));
  return word;
}

using Counts = std::map<std::size_t, std::size_t>;

std::size_t commonest(const Counts& counts) {
  return counts.empty() ? 0 : std::ranges::max_element(counts, {}, &Counts::value_type::second)->first;
}

/// How a sheet is written, judged by its first lines.
struct Dialect {
  char delimiter = ' ';
  bool is_bare_hex = false;
  std::size_t key = 0;  ///< The first column of numbers. A row is of the body if it has a number there.

  std::size_t width = 0;  ///< The cells of most rows.

  Literal parse(std::string_view cell, std::size_t line) const {
    return is_bare_hex ? parse_bare_hex(cell, line) : parse_literal(cell, line);
  }
};

char delimiter_of(const std::vector<std::string>& lines) {
  const auto most = [&](auto predicate) {
    return 2 * static_cast<std::size_t>(std::ranges::count_if(lines, predicate)) > lines.size();
  };
  const auto is_one_number = [](const std::string& line) {
    return parse_literal(trimmed(line), 0).is_number();
  };
  // One number a line, with commas between thousands: the small ones have none, and no line has four digits
  // in a row.
  const auto is_small = [&](const std::string& line) {
    return is_one_number(line) && trimmed(line, " -").size() <= 3 && line.find(',') == line.npos;
  };
  const auto is_thousands = [&](const std::string& line) {
    const Literal number = parse_literal(trimmed(line), 0);
    return line.find(',') != line.npos && number.is_number() &&
           (number.form == Literal::Form::ambiguous || number.decimals == 0);
  };
  if (std::ranges::any_of(lines, is_small) && most(is_thousands)) return '\n';
  std::vector<std::string_view> cells;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    if (most([&](const std::string& line) {
          split(trimmed(line), delimiter, cells);
          return cells.size() > 1;
        }))
      return delimiter;
  }
  return ' ';
}

Dialect dialect_of(std::string_view text) {
  constexpr std::size_t lines_judged = 200;
  std::vector<std::string> lines;
  for (Lines reader(text, "#"); lines.size() < lines_judged && reader.next();) lines.push_back(reader.text);
  Dialect dialect{delimiter_of(lines)};

  std::vector<std::string_view> cells;
  std::size_t all = 0;
  std::size_t with_letters = 0;
  std::size_t hex = 0;
  Counts keys;
  Counts widths;
  for (const std::string& line : lines) {
    split(line, dialect.delimiter, cells);
    for (const std::string_view cell : cells) {
      const bool is_hex = parse_bare_hex(cell, 0).is_number();
      ++all;
      hex += is_hex ? 1 : 0;
      with_letters += is_hex && !parse_literal(cell, 0).is_number() ? 1 : 0;
    }
    const auto first =
        std::ranges::find_if(cells, [](auto cell) { return parse_literal(cell, 0).is_number(); });
    ++widths[cells.size()];
    if (first != cells.end()) ++keys[first - cells.begin()];
  }
  // A quarter or more of hexadecimal numbers have a letter. A few may be slips in a decimal list.
  dialect.is_bare_hex = 10 * hex >= 9 * all && 10 * with_letters > all;
  if (!dialect.is_bare_hex) dialect.key = commonest(keys);
  dialect.width = commonest(widths);
  return dialect;
}

/// Gives each row the same number of cells, if only a few rows of a sheet with columns have another.
void fill_short_rows(Grid& grid) {
  Counts widths;
  for (std::size_t row = 0; row < grid.row_ends.size(); ++row)
    ++widths[grid.row_ends[row] - (row == 0 ? 0 : grid.row_ends[row - 1])];
  const std::size_t width = commonest(widths);
  if (widths.size() == 1 || grid.headers.size() < width || 4 * widths[width] < 3 * grid.row_ends.size())
    return;
  std::vector<Literal> cells;
  std::size_t start = 0;
  for (std::uint32_t& end : grid.row_ends) {
    for (std::size_t i = start; i < start + width; ++i)
      cells.push_back(i < end ? grid.cells[i] : Literal{.line = grid.cells[start].line});
    start = end;
    end = static_cast<std::uint32_t>(cells.size());
  }
  grid.cells = std::move(cells);
}

}  // namespace

std::vector<Grid> read_assembly(std::string_view text) {
  std::vector<Grid> grids(1);
  const auto start_grid = [&](std::string_view label) {
    if (!grids.back().is_of_numbers()) grids.pop_back();
    grids.push_back({.name = std::string(trimmed(label, ":"))});
  };
  std::vector<std::string_view> cells;
  for (Lines lines(text, ";#@"); lines.next();) {
    std::string_view rest = trimmed(lines.text);
    const std::string_view first = take_word(rest);
    if (rest.empty() && (is_digit(first[0]) || first[0] == '-')) continue;
    int bits = directive_bits(first);
    if (bits < 0) {
      bits = directive_bits(take_word(rest));
      const bool is_label = bits >= 0 || first.ends_with(':') || lines.text == first;
      // BASIC's line numbers and a listing's addresses are no labels.
      if (is_label && !is_digit(first[0])) start_grid(first);
    }
    // C has `int` and `short` too.
    if (bits < 0 || rest.find_first_of("={[") != rest.npos) continue;
    split(rest, ',', cells);
    Grid& grid = grids.back();
    const auto is_number = [](auto cell) { return parse_literal(cell, 0).is_number(); };
    if (grid.cells.empty() && std::ranges::none_of(cells, is_number)) continue;
    if (grid.cells.empty()) grid.line = lines.number, grid.bits = bits;
    for (const std::string_view cell : cells) grid.add(parse_literal(cell, lines.number));
    grid.end_row();
  }
  if (!grids.back().is_of_numbers()) grids.pop_back();
  return grids;
}

std::vector<Grid> read_sheet(std::string_view text) {
  const Dialect dialect = dialect_of(text);
  std::vector<Grid> grids(1);
  Grid& grid = grids[0];
  std::vector<std::string_view> cells;
  std::size_t stray_line = 0;  // It is a footer, unless the body goes on after it.
  for (Lines lines(text, "#"); lines.next();) {
    split(lines.text, dialect.delimiter, cells);
    const auto is_word = [&](std::string_view cell) { return !dialect.parse(cell, 0).is_number(); };
    const bool is_title =
        grid.cells.empty() && cells.size() != dialect.width && std::ranges::any_of(cells, is_word);
    if (is_title || dialect.key >= cells.size() || is_word(cells[dialect.key])) {
      if (grid.cells.empty()) grid.headers.assign(cells.begin(), cells.end());
      if (stray_line == 0 && !std::ranges::equal(cells, grid.headers)) stray_line = lines.number;
      continue;
    }
    if (stray_line != 0) grid.damage = fmt::format("line {} is not a row of numbers", stray_line);
    if (grid.cells.empty()) grid.line = lines.number;
    for (std::size_t i = 0; i < cells.size(); ++i) grid.add(dialect.parse(cells[i], lines.number));
    grid.end_row();
  }
  if (!grid.is_of_numbers()) return {};
  fill_short_rows(grid);
  return grids;
}

}  // namespace samebits::tables
