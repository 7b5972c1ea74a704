// Questions about clang's syntax tree.
#pragma once

#include <clang-c/Index.h>

#include <string>
#include <vector>

namespace samebits::lint {

inline std::string take(CXString text) {
  const char* const letters = clang_getCString(text);
  std::string copy = letters == nullptr ? "" : letters;
  clang_disposeString(text);
  return copy;
}

inline std::vector<const char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<const char*> pointers;
  pointers.reserve(words.size());
  for (const std::string& word : words) pointers.push_back(word.c_str());
  return pointers;
}

/// g++ computes std::sin in a constant expression and clang does not. These errors leave the tree whole.
inline bool is_about_a_constant(const std::string& error) {
  return error.ends_with("must be initialized by a constant expression") ||
         error.ends_with("static assertion expression is not an integral constant expression") ||
         error.ends_with("variable does not have a constant initializer") ||
         (error.find("call to consteval function") != std::string::npos &&
          error.ends_with("constant expression"));
}

inline std::string name_of(CXCursor cursor) { return take(clang_getCursorSpelling(cursor)); }

inline std::vector<CXCursor> children_of(CXCursor parent) {
  std::vector<CXCursor> children;
  const auto add = [](CXCursor child, CXCursor, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  clang_visitChildren(parent, add, &children);
  return children;
}

inline bool is_in_system_header(CXCursor cursor) {
  return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
}

/// As users write it: "std::chrono::steady_clock::now", with no inline namespaces.
inline std::string qualified_name(CXCursor declaration) {
  std::string name = name_of(declaration);
  for (CXCursor parent = clang_getCursorSemanticParent(declaration); clang_isDeclaration(parent.kind) != 0;
       parent = clang_getCursorSemanticParent(parent)) {
    if (parent.kind != CXCursor_LinkageSpec && clang_Cursor_isInlineNamespace(parent) == 0)
      name.insert(0, name_of(parent) + "::");
  }
  return name;
}

/// What is left of a type without its aliases, pointers, references, arrays and vectors.
inline CXType innermost_type(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
      type.kind == CXType_RValueReference)
    return innermost_type(clang_getPointeeType(type));
  const CXType element = clang_getElementType(type);
  return element.kind == CXType_Invalid ? type : innermost_type(element);
}

inline bool is_floating(CXType type) {
  switch (type.kind) {
    case CXType_Half:
    case CXType_Float16:
    case CXType_BFloat16:
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Float128:
    case CXType_Ibm128:
      return true;
    default:
      return false;
  }
}

}  // namespace samebits::lint
