#include "ci/lint/tree_walk.hpp"

#include <algorithm>
#include <filesystem>

namespace samebits::lint {
namespace {

/// Whether the declaration is the platform's, and not the project's own of the same name.
bool is_platforms(CXCursor declaration, const std::string& name, Rule rule) {
  const CXCursor definition = clang_getCursorDefinition(declaration);
  if (clang_Cursor_isNull(definition) == 0 && !is_in_system_header(definition)) return false;
  if (is_in_system_header(clang_getCanonicalCursor(declaration)) || name.starts_with("__")) return true;
  // What remains is a prototype written by hand, such as `extern "C" double sin(double)`.
  const bool has_c_linkage = take(clang_getCursorUSR(declaration)) == "c:@F@" + name;
  const CXType result = clang_getCanonicalType(clang_getCursorResultType(declaration));
  return has_c_linkage &&
         (rule == Rule::libm ? is_floating(result) : clang_Cursor_getNumArguments(declaration) == 0);
}

/// These are exact for real numbers only.
bool is_inexact_for_complex(CXCursor function, const std::string& name) {
  if (name != "std::abs" && name != "std::sqrt") return false;
  const CXType argument = innermost_type(clang_getArgType(clang_getCursorType(function), 0));
  return function.kind == CXCursor_FunctionDecl && name_of(clang_getTypeDeclaration(argument)) == "complex";
}

/// The name of the hash table that a type is, or derives from. Empty if none.
std::string unordered_name(CXType type, int depth = 0) {
  constexpr int deepest_base = 16;  // A template may name itself as its base.
  const CXCursor declaration = clang_getTypeDeclaration(innermost_type(type));
  if (is_unordered_container(name_of(declaration))) return qualified_name(declaration);
  if (depth == deepest_base || is_in_system_header(declaration)) return "";
  for (const CXCursor child : children_of(declaration)) {
    if (child.kind != CXCursor_CXXBaseSpecifier) continue;
    if (std::string name = unordered_name(clang_getCursorType(child), depth + 1); !name.empty()) return name;
  }
  return "";
}

/// Whether a standard function walks the ranges that it is given.
bool walks_its_arguments(const std::string& name) {
  if (name == "std::begin" || name == "std::cbegin") return true;
  // The members are those of libstdc++'s and libc++'s function objects.
  constexpr std::array<std::string_view, 9> only_measure = {
      "Size::", "size::", "Empty::", "empty::", "End::", "end::", "distance", "_of", "count"};
  return name.starts_with("std::ranges::") &&
         std::ranges::none_of(only_measure, [&](auto part) { return name.find(part) != std::string::npos; });
}

/// A member of a dependent type has no name in the tree, so its last token is read.
std::string member_name(CXCursor member) {
  std::string name = name_of(member);
  if (!name.empty()) return name;
  CXTranslationUnit unit = clang_Cursor_getTranslationUnit(member);
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit, clang_getCursorReferenceNameRange(member, 0, 0), &tokens, &count);
  if (count != 0) name = take(clang_getTokenSpelling(unit, tokens[count - 1]));
  clang_disposeTokens(unit, tokens, count);
  return name;
}

std::string place_key(const Use& use) { return use.file + ":" + std::to_string(use.line) + ":" + use.symbol; }

}  // namespace

std::optional<TreeWalk::Denied> TreeWalk::denied(CXCursor declaration) {
  if (clang_isDeclaration(declaration.kind) == 0) return std::nullopt;
  const std::string name = qualified_name(declaration);
  if (is_inexact_for_complex(declaration, name)) return Denied{Rule::libm, name};
  // Outside std, only functions are denied: a library may have a type or a variable named `time`.
  const bool is_function = declaration.kind == CXCursor_FunctionDecl;
  const std::optional<Rule> rule =
      is_function || name.starts_with("std::") ? rule_of_name(name) : std::nullopt;
  if (!rule || !is_platforms(declaration, name, *rule)) return std::nullopt;
  return Denied{*rule, name.starts_with("__tg_") ? name.substr(5) : name};
}

const std::string& TreeWalk::path_of(CXFile file) {
  const auto [entry, is_new] = paths_.try_emplace(file);
  if (is_new && file != nullptr)
    entry->second = std::filesystem::weakly_canonical(take(clang_getFileName(file)));
  return entry->second;
}

Use TreeWalk::use_at(CXSourceLocation where, Denied what) {
  Use use;
  CXFile file = nullptr;
  // For the body of a macro, this is where the macro is used.
  clang_getFileLocation(where, &file, &use.line, &use.column, nullptr);
  use.file = path_of(file);
  use.rule = what.rule;
  use.symbol = std::move(what.symbol);
  return use;
}

void TreeWalk::may_refer(CXCursor declaration, CXSourceLocation where) {
  if (const std::optional<Denied> what = denied(declaration))
    examined_.possible_uses.push_back(use_at(where, *what));
}

void TreeWalk::refer(CXCursor declaration, CXSourceLocation where) {
  if (const std::optional<Denied> what = denied(declaration)) {
    examined_.uses.push_back(use_at(where, *what));
  } else if (is_in_instantiation_) {
    const std::string name = name_of(declaration);
    if (const std::optional<Rule> rule = rule_of_name("std::" + name))
      examined_.own_uses.push_back(use_at(where, {*rule, name}));
  }
  follow(declaration);
}

/// libclang visits a template as it is written. An instantiation has to be reached through its uses.
void TreeWalk::follow(CXCursor declaration) {
  if (clang_isDeclaration(declaration.kind) == 0 || is_in_system_header(declaration)) return;
  const bool is_instantiation = clang_Cursor_isNull(clang_getSpecializedCursorTemplate(declaration)) == 0;
  // The kind of a variable template and of its instantiations is not exposed.
  if (!is_instantiation && declaration.kind != CXCursor_UnexposedDecl) return;
  const CXCursor definition = clang_getCursorDefinition(declaration);
  if (clang_Cursor_isNull(definition) == 0 && followed_.insert(definition).second)
    instantiations_.push_back(definition);
}

void TreeWalk::visit_overloads(CXCursor overloads) {
  const CXSourceLocation where = clang_getCursorLocation(overloads);
  for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); ++i) {
    const CXCursor candidate = clang_getOverloadedDecl(overloads, i);
    std::optional<Denied> what = denied(candidate);
    const auto used =
        used_names_.find(place_key(use_at(clang_getCursorLocation(candidate), {{}, name_of(candidate)})));
    if (used != used_names_.end()) what = used->second;
    if (what) return examined_.possible_uses.push_back(use_at(where, *what));
  }
}

void TreeWalk::mention_type(CXTypeKind kind, const std::string& spelling, CXSourceLocation where) {
  if (kind == CXType_LongDouble) examined_.uses.push_back(use_at(where, {Rule::long_double, spelling}));
  examined_.uses.push_back(use_at(where, {Rule::floating_point, spelling}));
}

void TreeWalk::visit_type(CXType type, CXCursor user) {
  // A template's argument is reported where it is written.
  if (is_in_instantiation_) return;
  type = innermost_type(type);
  if (!is_floating(type)) return;
  mention_type(type.kind, take(clang_getTypeSpelling(clang_getUnqualifiedType(type))),
               clang_getCursorLocation(user));
}

void TreeWalk::iterate(CXCursor range) {
  if (clang_isExpression(range.kind) == 0) return;
  if (std::string name = unordered_name(clang_getCursorType(range)); !name.empty())
    examined_.uses.push_back(
        use_at(clang_getCursorLocation(range), {Rule::unordered_iteration, std::move(name)}));
}

void TreeWalk::visit_call(CXCursor call) {
  const CXCursor callee = clang_getCursorReferenced(call);
  follow(callee);
  if (!is_in_system_header(callee) || !walks_its_arguments(qualified_name(callee))) return;
  for (int i = 0; i < clang_Cursor_getNumArguments(call); ++i) iterate(clang_Cursor_getArgument(call, i));
}

CXChildVisitResult TreeWalk::visit(CXCursor cursor) {
  const CXSourceLocation where = clang_getCursorLocation(cursor);
  switch (cursor.kind) {
    case CXCursor_UsingDeclaration: {
      // It calls nothing. Its uses are judged.
      const CXCursor overloads = clang_getCursorReferenced(cursor);
      for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); ++i) {
        if (const std::optional<Denied> what = denied(clang_getOverloadedDecl(overloads, i)))
          used_names_.emplace(place_key(use_at(where, {{}, name_of(cursor)})), *what);
      }
      return CXChildVisit_Continue;
    }
    case CXCursor_OverloadedDeclRef:
      visit_overloads(cursor);
      break;
    case CXCursor_MemberRefExpr:
      if (const std::string name = member_name(cursor); name == "begin" || name == "cbegin") {
        if (const std::vector<CXCursor> object = children_of(cursor); !object.empty())
          iterate(object.front());
      }
      [[fallthrough]];
    case CXCursor_DeclRefExpr:
    case CXCursor_TypeRef:
    case CXCursor_TemplateRef:
      refer(clang_getCursorReferenced(cursor), where);
      break;
    case CXCursor_CXXForRangeStmt:
      // The children are the variable, the range and the body.
      if (const std::vector<CXCursor> parts = children_of(cursor); parts.size() >= 2)
        iterate(parts.end()[-2]);
      break;
    case CXCursor_CallExpr:
      visit_call(cursor);
      [[fallthrough]];
    case CXCursor_VarDecl:
    case CXCursor_FieldDecl:
    case CXCursor_ParmDecl:
    case CXCursor_FloatingLiteral:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
      visit_type(clang_getCursorType(cursor), cursor);
      break;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
      visit_type(clang_getCursorResultType(cursor), cursor);
      break;
    default:
      break;
  }
  return CXChildVisit_Recurse;
}

void TreeWalk::visit_children(CXCursor parent) {
  const auto visit_one = [](CXCursor cursor, CXCursor, CXClientData self) {
    return static_cast<TreeWalk*>(self)->visit(cursor);
  };
  clang_visitChildren(parent, visit_one, this);
}

void TreeWalk::walk(CXTranslationUnit unit) {
  for (const CXCursor top : children_of(clang_getTranslationUnitCursor(unit))) {
    if (clang_isDeclaration(top.kind) != 0 && !is_in_system_header(top) && visit(top) == CXChildVisit_Recurse)
      visit_children(top);
  }
  is_in_instantiation_ = true;
  while (!instantiations_.empty()) {
    const CXCursor next = instantiations_.back();
    instantiations_.pop_back();
    visit_children(next);
  }
  is_in_instantiation_ = false;
}

}  // namespace samebits::lint
