// A file of the project as tokens, and the mutants found in it so far.
#pragma once

#include <algorithm>
#include <optional>

#include "ci/lint/cursors.hpp"
#include "ci/mutate/sites.hpp"

namespace samebits::mutate {

using lint::children_of;
using lint::take;

struct Token {
  std::string text;
  std::size_t begin = 0;
  CXTokenKind kind = CXToken_Punctuation;

  std::size_t end() const { return begin + text.size(); }
};

struct SourceFile {
  std::string path;
  std::string text;
  std::vector<Token> tokens;  ///< Without comments.
  bool is_declaration = false;
  std::map<Edit, Mutant> mutants;

  /// The first token that begins at `offset` or later.
  std::size_t token_from(std::size_t offset) const {
    return std::ranges::lower_bound(tokens, offset, {}, &Token::begin) - tokens.begin();
  }

  /// Empty outside the file.
  std::string_view word(std::size_t index) const {
    return index < tokens.size() ? std::string_view(tokens[index].text) : std::string_view();
  }

  /// The bracket that pairs with the one at `index`.
  std::optional<std::size_t> partner(std::size_t index) const {
    const std::size_t step = word(index) == "(" || word(index) == "[" ? 1 : SIZE_MAX;
    for (int depth = 0; index < tokens.size(); index += step) {
      depth += (word(index) == "(" || word(index) == "[") - (word(index) == ")" || word(index) == "]");
      if (depth == 0) return index;
    }
    return std::nullopt;
  }
};

/// The tokens from `first` to `last`, both included.
struct Span {
  SourceFile* file = nullptr;
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t begin() const { return file->tokens[first].begin; }
  std::size_t end() const { return file->tokens[last].end(); }
  std::string text() const { return file->text.substr(begin(), end() - begin()); }

  bool has(std::string_view word) const {
    for (std::size_t i = first; i <= last; ++i) {
      if (file->word(i) == word) return true;
    }
    return false;
  }

  /// Adds a mutant, unless another operator has made the same edit.
  void replace(const std::string& replacement, const std::string& change, std::size_t statement) const {
    const Edit edit{file->path, begin(), end(), replacement};
    file->mutants.try_emplace(edit, Mutant{edit, change, statement});
  }
};

/// The project's files that one parse read.
class ParsedFiles {
 public:
  void add(CXFile handle, SourceFile& file) { files_[handle] = &file; }

  /// Empty for code in a system header. Code that a macro makes has the span of the macro's use.
  std::optional<Span> span_of(CXCursor cursor) const {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const auto [file, begin] = place_of(clang_getRangeStart(extent));
    const auto [last_file, end] = place_of(clang_getRangeEnd(extent));
    if (file == nullptr || file != last_file || file->token_from(begin) >= file->token_from(end))
      return std::nullopt;
    return Span{file, file->token_from(begin), file->token_from(end) - 1};
  }

 private:
  std::pair<SourceFile*, std::size_t> place_of(CXSourceLocation where) const {
    CXFile handle = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(where, &handle, nullptr, nullptr, &offset);
    const auto found = files_.find(handle);
    return {found == files_.end() ? nullptr : found->second, offset};
  }

  std::map<CXFile, SourceFile*> files_;
};

inline CXType type_of(CXCursor cursor) { return clang_getCanonicalType(clang_getCursorType(cursor)); }

/// Not bool, which has its own operators.
inline bool is_integer(CXType type) { return type.kind > CXType_Bool && type.kind <= CXType_Int128; }
inline bool is_signed_integer(CXType type) {
  return type.kind >= CXType_Char_S && type.kind <= CXType_Int128;
}

inline std::string spelling_of(CXType type) {
  return take(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
}

/// The function that SAMEBITS_TARGET begins has this name, followed by the target's.
inline constexpr std::string_view declare_prefix = "samebits_declare_";

}  // namespace samebits::mutate
