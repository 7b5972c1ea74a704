// Which definitions a declared function can depend on, judged by the names that each one mentions.
// Names are matched by spelling alone, so the answer errs only toward a dependence.
#pragma once

#include "ci/mutate/sites/source_file.hpp"

namespace samebits::mutate {

class Uses {
 public:
  /// Takes a macro, or a declaration at namespace scope. A plain function is added to `unit`.
  void add(CXCursor definition, const Span& span, std::size_t unit);

  bool is_mentioned(const std::string& name) const;

  /// Fills in what depends on each mutant. Where nothing is declared, it also lists the plain functions.
  void complete(Sites& sites) const;

 private:
  struct Definition {
    Span span;
    std::set<std::string> mentions{};
    std::set<std::string> outside_calls{};  ///< Functions whose bodies its unit does not hold.
    bool is_opaque = false;                 ///< It holds state, or makes names by pasting.
    bool is_visible = false;                ///< To other units, or to whatever includes its header.
    bool declares = false;                  ///< It is part of a declaration, not of the code under test.
    std::optional<PlainFunction> plain{};
    std::size_t unit = 0;
  };
  using Closure = std::set<std::size_t>;

  void add_declared_functions(CXCursor declare, const Span& span);
  Closure closure_of(std::set<std::string> names, const std::set<std::string>& barriers = {}) const;
  Closure exposed_past_declarations(const Closure& mentioned, const Sites& sites) const;
  bool is_opaque(const Closure& closure) const;
  bool calls_outside(const Closure& closure) const;

  std::vector<Definition> definitions_;
  std::set<std::pair<const SourceFile*, std::string>> seen_;
  std::multimap<std::string, std::size_t> by_name_;
  std::map<std::string, std::set<std::string>> declared_;  ///< The names in each declaration, by target/name.
  std::set<std::string> in_declarations_;
};

}  // namespace samebits::mutate
