// The words of traces and of a probe's output: ASCII, and so the same on any byte order and word size.
#pragma once

#include <string>
#include <string_view>

#include <samebits/declaration/block_call.hpp>
#include <samebits/probe/split_mix.hpp>

namespace samebits::probe {

inline std::string hexadecimal(std::uint64_t value, int digits = 16) {
  std::string text;
  while (digits-- > 0) text += "0123456789abcdef"[value >> 4 * digits & 15];
  return text;
}

/// A float is written as its bits.
inline std::string decimal(Raw value, ValueType type) {
  return type.is_signed ? std::to_string(value) : std::to_string(static_cast<std::uint64_t>(value));
}

/// "i32", "u8" or "f64". A bool is "u1".
inline std::string type_text(ValueType type) {
  return std::string(1, type.is_float ? 'f' : type.is_signed ? 'i' : 'u').append(std::to_string(type.bits));
}

/// One word: each space, percent sign and byte that is not printable ASCII becomes %XX.
inline std::string escaped(std::string_view name) {
  std::string word;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte < 0x7f && byte != '%') {
      word += letter;
    } else {
      word.append("%").append(hexadecimal(byte, 2));
    }
  }
  return word;
}

inline std::uint64_t absorb_text(std::uint64_t digest, std::string_view text) {
  for (const char letter : text) digest = absorb(digest, static_cast<unsigned char>(letter));
  return digest;
}

inline constexpr int seal_digits = 8;

/// `line`, a space and a checksum of it. A `checksum` that is carried on also covers the lines before.
inline std::string sealed(std::string_view line, std::uint64_t& checksum) {
  checksum = absorb_text(checksum, line);
  return std::string(line).append(" ").append(hexadecimal(checksum, seal_digits));
}

}  // namespace samebits::probe
