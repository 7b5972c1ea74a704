// Reads the checksummed lines of traces and of probes' output.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <optional>

#include <samebits/probe/text.hpp>

#include "properties/model/value.hpp"

namespace samebits::matrix {

inline constexpr std::size_t most_line_bytes = std::size_t{1} << 26;

inline std::ifstream open_file(const std::filesystem::path& file) {
  if (std::filesystem::is_directory(file)) throw CannotRun(file.string() + " is a folder");
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw CannotRun(fmt::format("cannot read {}: {}", file.string(), std::generic_category().message(errno)));
  return stream;
}

/// The next line that is not blank, counted in `number`. Ours are ASCII, so dropping every other byte and
/// each NUL undoes CRLF, a byte-order mark and the UTF-16 that PowerShell writes.
inline bool read_line(std::istream& stream, std::string& line, std::uint64_t& number) {
  line.clear();
  for (int byte = 0; line.empty() && byte != EOF; ++number) {
    for (std::size_t length = 0; (byte = stream.rdbuf()->sbumpc()) != EOF && byte != '\n'; ++length) {
      if (length == most_line_bytes) throw CannotRun("it has a line of more than 64 MiB");
      if (byte >= ' ' && byte < 0x7f) line += static_cast<char>(byte);
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return !line.empty();
}

/// Undoes `probe::sealed`. Empty if the checksum is wrong.
inline std::optional<std::string_view> unsealed(std::string_view line, std::uint64_t& checksum) {
  const std::string_view text = line.substr(0, line.rfind(' '));
  return probe::sealed(text, checksum) == line ? std::optional(text) : std::nullopt;
}

/// Removes the first word from `text`, and returns it.
inline std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), word.size() + 1));
  return word;
}

template <class Integer = std::uint64_t>
Integer number_in(std::string_view word, int base = 10) {
  Integer value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
  if (error != std::errc() || end != word.data() + word.size())
    throw CannotRun(fmt::format("expected a number, found \"{:.40}\"", word));
  return value;
}

/// Undoes `probe::type_text`.
inline ValueType type_in(std::string_view word) {
  for (const int bits : {1, 2, 8, 16, 32, 64}) {
    for (const ValueType type : {ValueType{bits, false, false}, {bits, true, false}, {bits, false, true}}) {
      if (probe::type_text(type) == word) return type;
    }
  }
  throw CannotRun(fmt::format("expected a type, found \"{:.40}\"", word));
}

/// Undoes `probe::escaped`.
inline std::string unescaped(std::string_view word) {
  std::string name;
  for (std::size_t i = 0; i < word.size(); i += word[i] == '%' ? 3 : 1)
    name += word[i] == '%' ? static_cast<char>(number_in<unsigned char>(word.substr(i + 1, 2), 16)) : word[i];
  return name;
}

}  // namespace samebits::matrix
