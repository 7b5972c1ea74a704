#include "properties/results/bytes.hpp"

#include <fmt/core.h>

#include <locale>

namespace samebits {
namespace {

/// Private-use characters from here on stand for bytes.
constexpr char32_t byte_characters = 0xef00;
constexpr char32_t stray_byte = 0xffff'ffff;

bool stands_for_a_byte(char32_t code) {
  return code >= byte_characters + 0x80 && code <= byte_characters + 0xff;
}

bool is_printable(char32_t code) {
  const bool is_control = code < ' ' || (code >= 0x7f && code <= 0x9f);
  const bool moves_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !is_control && !moves_text && code != 0xfffe && code != 0xffff && code != stray_byte &&
         !stands_for_a_byte(code);
}

/// Calls visit(code, its bytes) for each character, and visit(stray_byte, the byte) for each byte of none.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  while (!text.empty()) {
    const auto* const first = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* next = first + 1;
    auto code = static_cast<char32_t>(*first);
    if (code >= 0x80) {
      std::mbstate_t state{};
      char32_t* end = &code;
      utf8.in(state, first, first + text.size(), next, &code, &code + 1, end);
      // The library lets surrogates through.
      if (end == &code || (code >= 0xd800 && code <= 0xdfff)) code = stray_byte, next = first + 1;
    }
    visit(code, text.substr(0, next - first));
    text.remove_prefix(next - first);
  }
}

/// Keeps each character that `keeps` allows, and writes each byte of any other as `escape` does.
template <class Keeps, class Escape>
std::string with_escapes(std::string_view text, Keeps keeps, Escape escape) {
  std::string escaped;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (keeps(code)) {
      escaped += bytes;
    } else {
      for (const unsigned char byte : bytes) escaped += escape(byte);
    }
  });
  return escaped;
}

}  // namespace

std::string printable(std::string_view text) {
  return with_escapes(text, is_printable, [](int byte) { return fmt::format("\\x{:02x}", byte); });
}

std::string to_unicode(std::string_view text) {
  return with_escapes(
      text, [](char32_t code) { return code != stray_byte && !stands_for_a_byte(code); },
      [](int byte) {
        return std::string{'\xee', static_cast<char>(0xbc | byte >> 6),
                           static_cast<char>(0x80 | (byte & 0x3f))};
      });
}

std::string from_unicode(std::string_view text) {
  std::string original;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (stands_for_a_byte(code)) {
      original += static_cast<char>(code - byte_characters);
    } else {
      original += bytes;
    }
  });
  return original;
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(safe) == std::string::npos) return std::string(word);
  if (printable(word) == word) {
    return "'" +
           with_escapes(
               word, [](char32_t code) { return code != '\''; }, [](int) { return R"('\'')"; }) +
           "'";
  }
  // Every sh has printf, but dash has no $'...'.
  const auto is_literal = [](char32_t code) {
    return is_printable(code) && code != '\'' && code != '\\' && code != '%' && code != '!';
  };
  return fmt::format(R"x("$(printf -- '{}')")x",
                     with_escapes(word, is_literal, [](int byte) { return fmt::format("\\{:03o}", byte); }));
}

}  // namespace samebits
