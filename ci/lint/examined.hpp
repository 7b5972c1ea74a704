// What examining one translation unit or object file yields.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "ci/lint/rules.hpp"

namespace samebits::lint {

/// One use of something on the deny-list.
struct Use {
  std::string file;    ///< Canonical.
  std::string member;  ///< Of an archive.
  unsigned line = 0;   ///< 0 in an object file, like the column.
  unsigned column = 0;
  Rule rule = Rule::libm;
  std::string symbol;

  friend auto operator<=>(const Use&, const Use&) = default;
};

struct Examined {
  std::vector<Use> uses;
  /// Calls in templates that may go to a denied function, depending on the template's arguments.
  std::vector<Use> possible_uses;
  /// Calls that an instantiation sent to the project's own function of a denied name.
  std::vector<Use> own_uses;
  /// Each file that was read, with the lines that the preprocessor left out.
  std::map<std::string, std::set<unsigned>> files;
  std::vector<std::string> errors;
};

}  // namespace samebits::lint
