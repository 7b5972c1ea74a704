// Lists in brackets, in any of the languages that write them with commas.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "properties/tables/grid.hpp"

namespace samebits::tables {
namespace {

/// The text between two commas: one number or a sum of them, among any casts and macros.
struct Element {
  Literal value{};
  bool has_text = false;
  bool has_number = false;
  bool has_operator = false;  ///< A sign since the last number.
  bool is_negated = false;
  bool is_unreadable = false;
};

/// What the text before a list says about it.
struct Heading {
  std::string_view name{};
  int bits = 0;
  bool is_signed = false;
  bool is_unsigned = false;
  bool is_named = false;  ///< A colon or an equals sign has followed the name.
};

struct Bracket {
  char opener = 0;
  Heading own{};
  std::size_t line = 0;
  Heading next{};  ///< Of the next list inside.
  Element element{};
  bool has_comma = false;
  Grid list{};  ///< Its elements.
  Grid rows{};  ///< The lists without a name that it holds.
};

class CodeReader {
 public:
  explicit CodeReader(std::string_view text)
      : rest_(text), is_pascal_(text.find("] of ") != text.npos || text.find("] OF ") != text.npos) {}

  std::vector<Grid> read() && {
    constexpr std::size_t deepest = 200;
    while (!rest_.empty() && open_.size() <= deepest) {
      if (!skip_comment()) take_token();
    }
    for (Bracket& bracket : open_) {
      if (bracket.opener != '{' && bracket.opener != '[') continue;
      bracket.list.damage = fmt::format("the list that starts on line {} never ends", bracket.line);
      keep(std::move(bracket.list), bracket);
    }
    return std::move(grids_);
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  bool skip_between(std::string_view start, std::string_view end) {
    if (!rest_.starts_with(start)) return false;
    const std::size_t found = rest_.find(end, start.size());
    take(found == rest_.npos || end == "\n" ? found : found + end.size());
    return true;
  }

  bool skip_comment() {
    if (is_digit(rest_[0]) || rest_[0] == ' ' || rest_[0] == ',') return false;
    if (rest_.starts_with("#define")) return !take(7).empty();
    if (Bracket& top = open_.back(); top.has_comma && (rest_.starts_with("#if") || rest_.starts_with("#el")))
      top.list.damage = fmt::format("line {} makes its entries depend on the preprocessor", line_);
    return skip_between("//", "\n") || skip_between("/*", "*/") || skip_between("#", "\n") ||
           skip_between("-- ", "\n") || skip_between(R"(""")", R"(""")") ||
           (is_pascal_ && (skip_between("{", "}") || skip_between("(*", "*)")));
  }

  std::size_t word_length(bool is_number) const {
    std::size_t end = 1;
    for (; end < rest_.size(); ++end) {
      const char letter = rest_[end];
      const bool signs_exponent = (letter == '-' || letter == '+') && lower_case(rest_[end - 1]) == 'e' &&
                                  rest_[0] != '$' && lower_case(rest_[1]) != 'x';
      if (!is_word_letter(letter) && !(is_number && (letter == '.' || letter == '\'' || signs_exponent)))
        break;
    }
    return end;
  }

  void take_token() {
    const char letter = rest_[0];
    const char after = rest_.size() > 1 ? rest_[1] : ' ';
    if (is_digit(letter) || (letter == '.' && is_digit(after)) || (letter == '$' && is_word_letter(after))) {
      const std::string_view word = take(word_length(true));
      const Literal number = parse_literal(word, line_);
      if (letter == '$' && !number.is_number()) return take_word(word.substr(1));
      return take_number(number);
    }
    if (is_word_letter(letter)) return take_word(take(word_length(false)));
    if ((letter == '"' || letter == '\'') && !rest_.starts_with("'static")) return take_string(letter);
    if (letter == ':' && after == ':') return static_cast<void>(take(2));
    take(1);
    take_mark(letter, after);
  }

  void take_mark(char mark, char after) {
    Bracket& top = open_.back();
    if (mark == '(' || mark == '[' || mark == '{') {
      open_.push_back({.opener = mark, .own = top.next, .line = line_});
    } else if (mark == ')' || mark == ']' || mark == '}') {
      if (open_.size() > 1) close();
    } else if (mark == ',') {
      end_element(top);
      top.has_comma = true;
      if (top.next.is_named) top.next = {};
    } else if (mark == ';') {
      keep(std::exchange(top.rows, {}), top);
      top = {.opener = top.opener, .own = top.own, .line = top.line};
    } else if (mark == '=' || mark == ':') {
      top.next.is_named = true;
      top.element = {};
    } else if (mark == '-' || mark == '+') {
      // NumPy and MATLAB part numbers by spaces alone.
      if (top.element.has_number && top.opener == '[' && !top.has_comma && is_digit(after)) end_element(top);
      top.element.has_operator = true;
      top.element.is_negated ^= mark == '-';
    } else if (mark == '\n') {
      starts_line_ = true;
    } else if (std::string_view("*/%|^~?").find(mark) != std::string_view::npos ||
               (top.element.has_number && (mark == '<' || mark == '>' || mark == '&'))) {
      top.element.is_unreadable = true;
    }
  }

  void take_string(char quote) {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != quote && rest_[end] != '\n') end += rest_[end] == '\\' ? 2 : 1;
    const std::string_view content = trimmed(take(end + 1), "\"'");
    const Literal number = parse_literal(content, line_);
    if (number.is_number()) return take_number(number);
    Bracket& top = open_.back();
    top.element.has_text = true;
    if (!top.next.is_named) top.next.name = content;
  }

  void take_word(std::string_view word) {
    Bracket& top = open_.back();
    // Some languages end a statement with its line.
    if (std::exchange(starts_line_, false) && top.next.is_named && word != "new") top.next = {};
    if (word.starts_with("INT") && (word.ends_with("_MAX") || word.ends_with("_MIN"))) {
      const std::int64_t bits = parse_literal(word.substr(3, word.size() - 7), 0).digits;
      if (bits == 8 || bits == 16 || bits == 32) {
        const std::int64_t half = std::int64_t{1} << (bits - 1);
        return take_number(parse_literal(std::to_string(word.ends_with("_MAX") ? half - 1 : -half), line_));
      }
    }
    top.element.has_text = true;
    if (top.element.has_number && top.element.has_operator) top.element.is_unreadable = true;
    if (top.has_comma && top.list.cells.size() > 1 && top.opener != '{') return;
    note_type(word, top.next);
    if (!top.next.is_named && !is_among(word, " progmem __attribute__ ")) top.next.name = word;
  }

  static void note_type(std::string_view word, Heading& heading) {
    if (word.ends_with("_t")) word.remove_suffix(2);
    if (is_among(word, " int8 uint8 i8 u8 s8 char byte sbyte ")) heading.bits = 8;
    if (is_among(word, " int16 uint16 i16 u16 s16 short ushort smallint ")) heading.bits = 16;
    if (is_among(word, " int32 uint32 i32 u32 s32 longint ")) heading.bits = 32;
    heading.is_signed |=
        is_among(word, " int8 i8 s8 sbyte int16 i16 s16 short smallint int32 i32 s32 longint ");
    heading.is_unsigned |= word == "unsigned";
  }

  void take_number(Literal number) {
    Bracket& top = open_.back();
    if (top.opener == 0) return;
    if (top.element.has_number && !top.element.has_operator) {
      if (top.has_comma) top.element.is_unreadable = true;
      if (!top.has_comma) end_element(top);
    }
    Element& element = top.element;
    if (element.is_negated) number.digits = -number.digits;
    if (element.has_number) {
      element.is_unreadable |= number.form != Literal::Form::plain || element.value.form != number.form ||
                               number.decimals + element.value.decimals != 0;
      number.digits = std::clamp(number.digits + element.value.digits, -2 * largest_entry, 2 * largest_entry);
    }
    element = {.value = number, .has_text = true, .has_number = true, .is_unreadable = element.is_unreadable};
  }

  void end_element(Bracket& bracket) const {
    const Element element = std::exchange(bracket.element, {});
    if (!element.has_text || bracket.opener == 0) return;
    const bool is_read = element.has_number && !element.is_unreadable && !element.has_operator;
    const auto line = element.has_number ? element.value.line : static_cast<std::uint32_t>(line_);
    bracket.list.add(is_read ? element.value : Literal{.line = line});
  }

  void close() {
    Bracket inner = std::move(open_.back());
    open_.pop_back();
    Bracket& outer = open_.back();
    const bool had_number = inner.element.has_number;
    end_element(inner);
    if (!inner.rows.cells.empty()) {
      keep(std::move(inner.rows), inner);
      if (!inner.list.is_of_numbers()) inner.list.cells.clear();
    }
    if (inner.list.cells.size() == 1) {
      if (had_number) take_number(inner.list.cells[0]);
      if (!had_number) note_type(inner.next.name, outer.next);
      outer.element.has_text = true;
      return;
    }
    if (inner.list.cells.empty()) return;
    outer.element = {};
    if (inner.own.is_named || outer.opener == 0) {
      keep(std::move(inner.list), inner);
      outer.next = {};
      return;
    }
    if (outer.rows.cells.empty())
      describe(outer.rows, outer.own.is_named || inner.own.name.empty() ? outer : inner);
    for (const Literal& cell : inner.list.cells) outer.rows.add(cell);
    outer.rows.end_row();
    if (!inner.list.damage.empty()) outer.rows.damage = inner.list.damage;
  }

  static void describe(Grid& grid, const Bracket& bracket) {
    grid.name = bracket.own.name;
    grid.line = bracket.line;
    grid.bits = bracket.own.bits;
    grid.is_signed = bracket.own.is_signed && !bracket.own.is_unsigned;
    grid.reads_octal = bracket.opener == '{';
  }

  void keep(Grid grid, const Bracket& bracket) {
    if (!grid.is_of_numbers()) return;
    if (grid.line == 0) describe(grid, bracket);
    // In source code, 1.000 is never a thousand.
    for (Literal& cell : grid.cells) {
      if (cell.form == Literal::Form::ambiguous) cell.form = Literal::Form::plain;
    }
    grids_.push_back(std::move(grid));
  }

  std::string_view rest_;
  bool is_pascal_;
  bool starts_line_ = true;
  std::size_t line_ = 1;
  std::vector<Bracket> open_{1};  ///< The first stands for the file.
  std::vector<Grid> grids_;
};

}  // namespace

std::vector<Grid> read_code(std::string_view text) {
  const bool has_brackets =
      std::ranges::any_of("([{", [&](char mark) { return text.find(mark) != text.npos; });
  return has_brackets ? CodeReader(text).read() : std::vector<Grid>{};
}

}  // namespace samebits::tables
