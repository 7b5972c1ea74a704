#include "ci/mutate/sites/uses.hpp"

#include <fmt/core.h>

#include <samebits/declaration/block_call.hpp>

#include "ci/toolchain/build.hpp"

namespace samebits::mutate {
namespace {

/// Stands for the definitions that code calls without naming them.
constexpr const char* unnamed = "";

std::set<std::string> names_in(const Span& span) {
  std::set<std::string> names;
  for (std::size_t i = span.first; i <= span.last; ++i) {
    if (span.file->tokens[i].kind == CXToken_Identifier) names.emplace(span.file->word(i));
  }
  return names;
}

template <class Visit>
void for_each_descendant(CXCursor cursor, const Visit& visit) {
  visit(cursor);
  for (const CXCursor child : children_of(cursor)) for_each_descendant(child, visit);
}

bool is_called_unnamed(const std::string& name) {
  return name.starts_with("operator") || name.starts_with("~") || name == "begin" || name == "end" ||
         name == "get" || name == "swap";
}

bool has_no_effect(const std::string& function) {
  return function.starts_with("__builtin") ||
         std::set<std::string>{"abs", "labs", "llabs", "__assert_fail"}.contains(function);
}

std::optional<PlainFunction> as_plain_function(CXCursor function) {
  const auto fits = [](CXType type) { return is_integer(type) && clang_Type_getSizeOf(type) <= 8; };
  const CXType result = clang_getCanonicalType(clang_getCursorResultType(function));
  const int count = clang_Cursor_getNumArguments(function);
  if (function.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(function) == 0 || !fits(result) ||
      count < 1 || count > static_cast<int>(max_arguments) ||
      lint::qualified_name(function).find("::::") != std::string::npos)
    return std::nullopt;
  PlainFunction plain{lint::qualified_name(function), spelling_of(result), {}};
  for (int i = 0; i < count; ++i) {
    const CXType type = type_of(clang_Cursor_getArgument(function, i));
    if (!fits(type)) return std::nullopt;
    plain.arguments.push_back(spelling_of(type));
  }
  return plain;
}

}  // namespace

void Uses::add(CXCursor cursor, const Span& span, std::size_t unit) {
  const std::string name = lint::name_of(cursor);
  if (!seen_.emplace(span.file, fmt::format("{} {} {}", span.first, span.last, name)).second) return;
  if (name.starts_with(declare_prefix) && clang_isCursorDefinition(cursor) != 0)
    add_declared_functions(cursor, span);

  Definition definition{span, names_in(span)};
  definition.is_opaque = span.has("##") || span.has("mutable") || span.has("volatile");
  const bool is_bare = cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) == 0;
  definition.is_visible =
      !is_bare && (is_header(span.file->path) || clang_getCursorLinkage(cursor) == CXLinkage_External);
  if (definition.is_visible) definition.plain = as_plain_function(cursor);
  definition.unit = unit;
  definition.declares = name.starts_with(declare_prefix) || span.has("Target") || span.has("SAMEBITS_TARGET");
  if (!is_bare) by_name_.emplace(is_called_unnamed(name) ? unnamed : name, definitions_.size());
  for_each_descendant(cursor, [&](CXCursor part) {
    if (part.kind == CXCursor_EnumConstantDecl) by_name_.emplace(lint::name_of(part), definitions_.size());
    if (part.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(part) == 1 &&
        clang_isConstQualifiedType(type_of(part)) == 0)
      definition.is_opaque = true;
    const CXCursor callee =
        part.kind == CXCursor_CallExpr ? clang_getCursorReferenced(part) : clang_getNullCursor();
    if (callee.kind == CXCursor_FunctionDecl && clang_Cursor_isNull(clang_getCursorDefinition(callee)) != 0 &&
        !has_no_effect(lint::name_of(callee)))
      definition.outside_calls.insert(lint::name_of(callee));
  });
  definitions_.push_back(std::move(definition));
}

/// Finds each statement of the form `target.KIND("name", ...)...;` that uses no other variable of the body.
void Uses::add_declared_functions(CXCursor declare, const Span& span) {
  in_declarations_.merge(names_in(span));
  const std::string target = lint::name_of(declare).substr(declare_prefix.size());
  std::set<std::string> locals;
  for (const CXCursor statement : children_of(children_of(declare).back())) {
    if (statement.kind != CXCursor_DeclStmt) continue;
    for (const CXCursor local : children_of(statement)) locals.insert(lint::name_of(local));
  }
  const SourceFile& file = *span.file;
  int depth = 0;
  for (std::size_t i = span.first, start = i; i <= span.last; ++i) {
    depth += (file.word(i) == "{") - (file.word(i) == "}");
    if (depth != 1) continue;
    if (file.word(i) == "{" && start == span.first) start = i + 1;
    if (file.word(i) != ";") continue;
    const Span statement{span.file, std::exchange(start, i + 1), i};
    const std::string_view literal = file.word(statement.first + 4);
    std::set<std::string> names = names_in(statement);
    if (file.word(statement.first) != "target" || file.word(statement.first + 5) != "," ||
        !literal.starts_with('"') ||
        std::ranges::any_of(locals, [&](const std::string& local) { return names.contains(local); }))
      continue;
    // The kind is a method, though a function of the project may share its name.
    names = names_in({span.file, statement.first + 4, statement.last});
    declared_[fmt::format("{}/{}", target, literal.substr(1, literal.size() - 2))] = names;
  }
}

bool Uses::is_mentioned(const std::string& name) const {
  return std::ranges::count_if(definitions_,
                               [&](const Definition& one) { return one.mentions.contains(name); }) > 1;
}

Uses::Closure Uses::closure_of(std::set<std::string> names, const std::set<std::string>& barriers) const {
  names.insert(unnamed);
  Closure closure;
  for (std::vector<std::string> waiting(names.begin(), names.end()); !waiting.empty();) {
    const auto [first, last] = by_name_.equal_range(waiting.back());
    const bool is_barrier = barriers.contains(waiting.back());
    waiting.pop_back();
    if (is_barrier) continue;
    for (auto named = first; named != last; ++named) {
      if (!closure.insert(named->second).second) continue;
      for (const std::string& name : definitions_[named->second].mentions) {
        if (names.insert(name).second) waiting.push_back(name);
      }
    }
  }
  return closure;
}

bool Uses::is_opaque(const Closure& closure) const {
  return std::ranges::any_of(closure, [&](std::size_t i) { return definitions_[i].is_opaque; });
}

bool Uses::calls_outside(const Closure& closure) const {
  return std::ranges::any_of(closure, [&](std::size_t i) {
    return std::ranges::any_of(definitions_[i].outside_calls,
                               [&](const std::string& name) { return !by_name_.contains(name); });
  });
}

/// What a test could see though no declared result changes: all that is run by a function with side effects,
/// and all that a function which others can link, and which no declaration names, runs past the declared
/// ones.
Uses::Closure Uses::exposed_past_declarations(const Closure& mentioned, const Sites& sites) const {
  std::set<std::string> mutated;
  for (const Mutant& mutant : sites.mutants) mutated.insert(mutant.edit.file);
  Closure exposed;
  for (std::size_t i = 0; i < definitions_.size(); ++i) {
    const Definition& definition = definitions_[i];
    const SourceFile& file = *definition.span.file;
    const bool is_test_code = (file.is_declaration || is_header(file.path)) && !mutated.contains(file.path);
    if (definition.declares || is_test_code) continue;
    if (mentioned.contains(i)) {
      if (Closure run = closure_of(definition.mentions); is_opaque(run) || calls_outside(run))
        exposed.merge(run);
    } else if (definition.is_visible && !is_header(file.path)) {
      exposed.merge(closure_of(definition.mentions, in_declarations_));
    }
  }
  return exposed;
}

void Uses::complete(Sites& sites) const {
  std::map<std::string, Closure> self_contained;
  Closure exposed, exposed_in_header;
  for (const auto& [path, names] : declared_) {
    if (Closure closure = closure_of(names); !is_opaque(closure)) self_contained[path] = std::move(closure);
  }
  for (const Definition& definition : definitions_) {
    if (sites.has_declaration || !definition.is_visible) continue;
    const Closure closure = closure_of(definition.mentions);
    const std::string path =
        definition.plain ? fmt::format("{}/{}", plain_target, definition.plain->name) : "";
    // Of functions that share a name, only the first is declared.
    if (definition.plain && !is_opaque(closure) && !calls_outside(closure) &&
        self_contained.emplace(path, closure).second) {
      sites.units[definition.unit].plain_functions.push_back(*definition.plain);
    } else {
      (is_header(definition.span.file->path) ? exposed_in_header : exposed)
          .insert(closure.begin(), closure.end());
    }
  }
  const Closure mentioned = closure_of(in_declarations_);
  if (sites.has_declaration) exposed = exposed_past_declarations(mentioned, sites);
  for (Mutant& mutant : sites.mutants) {
    Closure holders;
    for (std::size_t i = 0; i < definitions_.size(); ++i) {
      const Span& span = definitions_[i].span;
      if (span.file->path == mutant.edit.file && span.begin() <= mutant.edit.begin &&
          mutant.edit.begin < span.end())
        holders.insert(i);
    }
    // A file that is included inside a definition has none of its own.
    const auto is_in = [&](const Closure& closure) {
      return holders.empty() ||
             std::ranges::any_of(holders, [&](std::size_t i) { return closure.contains(i); });
    };
    mutant.is_mentioned = !sites.has_declaration || is_in(mentioned);
    mutant.is_exposed_in_header = !sites.has_declaration && is_in(exposed_in_header);
    mutant.is_exposed = sites.has_declaration
                            ? !exposed.empty() && is_in(exposed)
                            : mutant.is_exposed_in_header || is_in(exposed) || is_opaque(exposed);
    for (const auto& [path, closure] : self_contained) {
      if (!is_in(closure)) mutant.independent.push_back(path);
    }
  }
}

}  // namespace samebits::mutate
