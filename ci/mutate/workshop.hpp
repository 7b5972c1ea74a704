// Builds the original and its mutants as libraries, from copies of the project's files.
#pragma once

#include <optional>

#include "ci/mutate/sites.hpp"
#include "ci/toolchain/build.hpp"
#include "ci/toolchain/layout.hpp"

namespace samebits::mutate {

/// Most mutants die at once, so they are first compiled with no optimisation.
enum class Level { quick, optimised };

/// A file with an edit made in it.
std::string edited(std::string text, const Edit& edit);

class Workshop {
 public:
  /// Builds the original. Throws CannotRun, with the compiler's messages, if that fails.
  Workshop(const Sites& sites, const Sources& sources, const std::string& usual_cxx,
           std::filesystem::path folder, int workers);

  enum class Result { does_not_compile, same_code, built };

  /// Builds a mutant in the folder `bench`, which no other process is using, as `library_in(bench)`.
  Result build(const Edit& edit, Level level, const std::filesystem::path& bench) const;

  static std::filesystem::path library_in(const std::filesystem::path& bench) { return bench / "mutant.so"; }
  std::filesystem::path original(Level level) const { return product(folder_, level, "original.so"); }
  const std::string& original_text(const std::string& file) const { return texts_.at(file); }

  /// Whether a file that is mutated is read by C++, which alone compiles much faster at the quick level.
  bool has_quick_level() const { return has_quick_level_; }

 private:
  static std::filesystem::path product(const std::filesystem::path& folder, Level level,
                                       const std::string& name);
  void copy_sources(const std::filesystem::path& bench, const Edit& edit) const;
  std::vector<std::string> compile_words(const Unit& unit, Level level,
                                         const std::filesystem::path& bench) const;
  Command compile(std::size_t unit, Level level, const std::filesystem::path& bench) const;
  Command link(const std::vector<std::string>& objects, const std::filesystem::path& library) const;
  std::filesystem::path object(std::size_t unit, Level level, const std::filesystem::path& bench) const;
  void build_original(int workers);

  std::filesystem::path folder_;
  std::filesystem::path headers_ = find_layout().headers;
  std::vector<Unit> units_;       ///< The project's, then one that hands over the declarations.
  std::vector<bool> is_rebuilt_;  ///< For each unit, whether it reads a file that is mutated.
  std::vector<std::pair<std::string, std::string>> spellings_;
  std::map<std::string, std::string> texts_;
  std::vector<std::string> c_, cxx_, flags_, link_inputs_;
  bool has_declaration_ = false;
  bool has_quick_level_ = false;
};

}  // namespace samebits::mutate
