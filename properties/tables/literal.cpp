#include "properties/tables/literal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace samebits::tables {
namespace {

using Form = Literal::Form;

constexpr std::size_t longest_literal = 80;
constexpr int most_decimals = 12;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool has_it = text.starts_with(prefix);
  if (has_it) text.remove_prefix(prefix.size());
  return has_it;
}

Literal in_base(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) return {};
  if (error != std::errc() || value > largest_entry) return {.form = Form::too_long};
  return {.digits = static_cast<std::int64_t>(value), .form = Form::plain};
}

std::string_view without_type_suffix(std::string_view text) {
  for (const std::string_view width : {"8", "16", "32", "64", "size"}) {
    if (!text.ends_with(width) || text.size() <= width.size()) continue;
    const std::size_t letter = text.size() - width.size() - 1;
    if (text[letter] == 'i' || text[letter] == 'u') return text.substr(0, letter);
  }
  return text.substr(0, text.find_last_not_of("uln") + 1);
}

/// 1 to 3 digits that do not start with 0, then groups of three behind one kind of separator.
bool is_grouped(std::string_view text) {
  const std::size_t first = text.find_first_of(".,");
  if (first > 3 || first == 0 || text[0] == '0' || (text.size() - first) % 4 != 0) return false;
  for (std::size_t i = first; i < text.size(); ++i) {
    if ((i - first) % 4 == 0 ? text[i] != text[first] : !is_digit(text[i])) return false;
  }
  return true;
}

Literal decimal(std::string_view text) {
  if (text.ends_with('f') || text.ends_with('d')) text.remove_suffix(1);
  int exponent = 0;
  const std::size_t mark = text.find('e');
  if (mark != text.npos) {
    std::string_view power = text.substr(mark + 1);
    const bool is_negative = take_prefix(power, "-");
    take_prefix(power, "+");
    const Literal size = in_base(power, 10);
    if (size.form != Form::plain || size.digits > 400) return {};
    exponent = static_cast<int>(is_negative ? -size.digits : size.digits);
    text = text.substr(0, mark);
  }
  const auto is_separator = [](char letter) { return letter == '.' || letter == ','; };
  const auto separators = std::ranges::count_if(text, is_separator);
  const bool may_be_thousands = mark == text.npos && is_grouped(text);
  int decimals = -exponent;
  if (separators == 1 || (separators > 1 && !may_be_thousands)) {
    const std::size_t point = text.find_last_of(".,");
    if (separators > 1 && !is_grouped(text.substr(0, point))) return {};
    decimals += static_cast<int>(text.size() - point - 1);
  }
  std::string digits(text);
  std::erase_if(digits, is_separator);
  if (digits.empty()) return {};
  for (; decimals < 0; ++decimals) digits += '0';
  for (; decimals > most_decimals && digits.size() > 1 && digits.ends_with('0'); --decimals)
    digits.pop_back();
  Literal number = in_base(digits, 10);
  if (number.form != Form::plain) return number;
  if (decimals > most_decimals) return {.form = number.digits == 0 ? Form::plain : Form::too_long};
  number.decimals = static_cast<std::uint8_t>(decimals);
  if (separators == 1 && may_be_thousands) number.form = Form::ambiguous;
  if (separators == 0 && mark == text.npos && text.size() > 1 && text[0] == '0')
    number.form = Form::zero_padded;
  return number;
}

Literal unsigned_literal(std::string_view text) {
  if (text.empty()) return {};
  if (take_prefix(text, "0x") || take_prefix(text, "$") || take_prefix(text, "&h"))
    return in_base(without_type_suffix(text), 16);
  if (text.ends_with('h') && is_digit(text[0])) return in_base(text.substr(0, text.size() - 1), 16);
  if (take_prefix(text, "0b") || take_prefix(text, "%")) return in_base(without_type_suffix(text), 2);
  if (take_prefix(text, "0o")) return in_base(without_type_suffix(text), 8);
  return is_digit(text[0]) || text[0] == '.' ? decimal(without_type_suffix(text)) : Literal{};
}

/// In lower case, with an ASCII minus, and without the marks and spaces that part digits.
std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (take_prefix(text, "\u2212")) {
      plain += '-';
    } else if (!take_prefix(text, "\u00a0") && !take_prefix(text, "\u202f") && !take_prefix(text, "\u2019")) {
      const bool parts_thousands = text[0] == ' ' && text.size() >= 4 &&
                                   std::all_of(text.begin() + 1, text.begin() + 4, is_digit) &&
                                   (text.size() == 4 || !is_digit(text[4]));
      const bool follows_sign = text[0] == ' ' && plain == "-";
      if (text[0] != '_' && text[0] != '\'' && !parts_thousands && !follows_sign)
        plain += lower_case(text[0]);
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

Literal parse_literal(std::string_view text, std::size_t line) {
  Literal number;
  bool is_negative = text.starts_with('-');
  if (const std::string_view size = text.substr(is_negative ? 1 : 0);
      !size.starts_with('0') && std::ranges::all_of(size, is_digit)) {
    number = in_base(size, 10);
  } else if (text.size() <= longest_literal && !text.starts_with('_')) {
    const std::string plain = normalised(text);
    std::string_view rest = plain;
    is_negative = take_prefix(rest, "-");
    if (!is_negative) take_prefix(rest, "+");
    number = unsigned_literal(rest);
  }
  if (is_negative) number.digits = -number.digits;
  number.line = static_cast<std::uint32_t>(line);
  return number;
}

Literal parse_bare_hex(std::string_view text, std::size_t line) {
  Literal number = in_base(text, 16);
  number.line = static_cast<std::uint32_t>(line);
  return number;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_case, lower_case);
}

bool is_among(std::string_view word, std::string_view list) {
  std::array<char, 24> padded{' '};
  if (word.empty() || word.size() + 2 > padded.size()) return false;
  *std::ranges::transform(word, padded.begin() + 1, lower_case).out = ' ';
  return list.find({padded.data(), word.size() + 2}) != list.npos;
}

std::string_view trimmed(std::string_view text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

}  // namespace samebits::tables
