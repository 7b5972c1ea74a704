// The JSON library copies and merges by recursion, so deep nesting would overflow the stack.
#pragma once

#include <string_view>

#include "properties/model/value.hpp"

namespace samebits::json {

/// Returns `text`, or throws CannotRun.
inline std::string_view shallow(std::string_view text) {
  constexpr int most_depth = 64;
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_in_string) {
      is_in_string = text[i] != '"' && text[i] != '\n';  // A quote in a comment need not be closed.
      i += text[i] == '\\' ? 1 : 0;
      continue;
    }
    is_in_string = text[i] == '"';
    depth += text[i] == '[' || text[i] == '{' ? 1 : text[i] == ']' || text[i] == '}' ? -1 : 0;
    if (depth > most_depth) throw CannotRun("its lists and objects are nested more than 64 deep");
  }
  return text;
}

}  // namespace samebits::json
