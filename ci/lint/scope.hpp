// The scope file: which rules apply to which paths.
#pragma once

#include <filesystem>
#include <vector>

#include "ci/lint/rules.hpp"

namespace samebits::lint {

inline constexpr std::string_view scope_file_name = ".samebits-lint";

class Scope {
 public:
  /// Every rule but floating-point, everywhere.
  Scope() = default;
  /// Throws CannotRun, naming the line, for a word that is not known or a pattern that matches no file.
  explicit Scope(const std::filesystem::path& file);

  /// The paths given to these are canonical.
  Rules rules_for(const std::filesystem::path& file) const;
  bool skips(const std::filesystem::path& file) const;

  const std::filesystem::path& file() const { return file_; }

 private:
  struct Line {
    enum class Verb { deny, allow, skip };
    Verb verb = Verb::deny;
    Rules rules;
    std::string pattern;
  };

  void add_line(const std::vector<std::string>& words);
  bool matches(const std::string& pattern, const std::filesystem::path& file) const;

  std::filesystem::path file_;
  std::vector<Line> lines_;
};

/// The nearest scope file in or above `path`. Empty if there is none.
std::filesystem::path find_scope_file(const std::filesystem::path& path);

}  // namespace samebits::lint
