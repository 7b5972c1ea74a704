// Finds uses of the deny-list in a translation unit's syntax tree.
#pragma once

#include <unordered_set>

#include "ci/lint/cursors.hpp"
#include "ci/lint/examined.hpp"

namespace samebits::lint {

class TreeWalk {
 public:
  explicit TreeWalk(Examined& examined) : examined_(examined) {}

  /// Visits all that is outside system headers, and each instantiation of the project's templates that it
  /// uses.
  void walk(CXTranslationUnit unit);

  /// Judges a mention of `declaration` that may be one of several candidates for a call.
  void may_refer(CXCursor declaration, CXSourceLocation where);

  /// Judges one mention of a type.
  void mention_type(CXTypeKind kind, const std::string& spelling, CXSourceLocation where);

  /// Canonical. Empty for what the compiler made up.
  const std::string& path_of(CXFile file);

 private:
  struct Denied {
    Rule rule;
    std::string symbol;
  };
  struct CursorHash {
    std::size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
    bool operator()(CXCursor a, CXCursor b) const { return clang_equalCursors(a, b) != 0; }
  };

  static std::optional<Denied> denied(CXCursor declaration);
  void visit_children(CXCursor parent);
  CXChildVisitResult visit(CXCursor cursor);
  void refer(CXCursor declaration, CXSourceLocation where);
  void visit_overloads(CXCursor overloads);
  void visit_call(CXCursor call);
  void visit_type(CXType type, CXCursor user);
  void iterate(CXCursor range);
  void follow(CXCursor declaration);
  Use use_at(CXSourceLocation where, Denied what);

  Examined& examined_;
  std::map<CXFile, std::string> paths_;
  std::map<std::string, Denied> used_names_;  ///< What the project's using-declarations bring in, by place.
  std::unordered_set<CXCursor, CursorHash, CursorHash> followed_;
  std::vector<CXCursor> instantiations_;  ///< Still to visit.
  bool is_in_instantiation_ = false;
};

}  // namespace samebits::lint
