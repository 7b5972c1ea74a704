// One number, as programming languages, assemblers and spreadsheets write it.
#pragma once

#include <cstdint>
#include <string_view>

namespace samebits::tables {

/// digits / 10^decimals.
struct Literal {
  enum class Form : std::uint8_t {
    none,         ///< Not a number.
    plain,        ///< Includes 1,234,567.
    zero_padded,  ///< 017, which C reads as octal.
    ambiguous,    ///< 32.767 or 32,767: a fraction, or a group of thousands.
    too_long,     ///< More digits than fixed point has.
  };
  std::int64_t digits = 0;
  std::uint32_t line = 0;
  std::uint8_t decimals = 0;
  Form form = Form::none;

  bool is_number() const { return form != Form::none; }
};

/// No entry is larger, so doubles hold each exactly, with room for its fraction.
inline constexpr std::int64_t largest_entry = std::int64_t{1} << 40;

Literal parse_literal(std::string_view text, std::size_t line);

/// Hexadecimal digits with no prefix.
Literal parse_bare_hex(std::string_view text, std::size_t line);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
}
constexpr bool is_word_letter(char letter) {
  return is_digit(letter) || letter == '_' || (lower_case(letter) >= 'a' && lower_case(letter) <= 'z');
}

bool same_letters(std::string_view a, std::string_view b);
/// Whether `list`, which has a space before and after each word, holds `word` in any letter case.
bool is_among(std::string_view word, std::string_view list);
std::string_view trimmed(std::string_view text, std::string_view letters = " \t");

}  // namespace samebits::tables
