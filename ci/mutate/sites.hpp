// What the program that holds libclang tells `samebits mutate` about the sources.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ci/mutate/wire.hpp"

namespace samebits::mutate {

/// Replaces the bytes of `file` from `begin` up to `end` with `text`.
struct Edit {
  std::string file;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  friend auto operator<=>(const Edit&, const Edit&) = default;
  auto members() { return std::tie(file, begin, end, text); }
};

struct Mutant {
  Edit edit;
  std::string change;         ///< The operator.
  std::size_t statement = 0;  ///< Just after the token before its statement. 0 outside any function.
  bool is_mentioned = true;   ///< Some chain of names leads to it from a declaration.
  /// The declared functions, as target/name, whose results cannot depend on it.
  std::vector<std::string> independent{};
  /// A test can see it past the results that are compared: in a side effect, or through another function.
  bool is_exposed = false;
  /// Where nothing is declared: a test can compile it anew.
  bool is_exposed_in_header = false;

  auto members() {
    return std::tie(edit, change, statement, is_mentioned, independent, is_exposed, is_exposed_in_header);
  }
};

/// A function of integers alone, which is safe to call on any input.
struct PlainFunction {
  std::string name;
  std::string result;  ///< Types are the language's own.
  std::vector<std::string> arguments;

  auto members() { return std::tie(name, result, arguments); }
};

/// A file that is compiled.
struct Unit {
  std::string file;
  bool is_c = false;
  std::vector<std::string>
      reads{};  ///< The real path of each file of the project that it reads, itself included.
  std::vector<PlainFunction> plain_functions{};
  std::vector<std::string>
      switches{};  ///< The macros that those files test with #if, less those of the flags.

  bool does_read(const std::string& path) const { return std::ranges::count(reads, path) != 0; }
  auto members() { return std::tie(file, is_c, reads, plain_functions, switches); }
};

struct Sites {
  bool has_declaration = false;
  std::vector<Unit> units;
  std::vector<std::pair<std::string, std::string>>
      spellings;  ///< A path as it was included, and the real one.
  std::vector<std::string> standard_headers;
  std::vector<Mutant> mutants;

  auto members() { return std::tie(has_declaration, units, spellings, standard_headers, mutants); }
};

/// The target that declares the plain functions.
inline constexpr const char* plain_target = "plain";

}  // namespace samebits::mutate
