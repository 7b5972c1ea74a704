#include "ci/mutate/sites/tree_operators.hpp"

#include <fmt/core.h>

#include <memory>

#include "ci/mutate/sites/token_operators.hpp"

namespace samebits::mutate {
namespace {

struct Context {
  const SourceFile* statement_file = nullptr;
  std::size_t statement = 0;
  bool is_in_hash = false;
  bool is_in_table = false;
  bool is_scaled_down = false;  ///< A term of something that is then shifted right or divided.
  bool is_cut_short = false;    ///< Converted to a narrower type, which hides its top bits.

  /// A table may be included from another file.
  std::size_t statement_of(const Span& span) const { return span.file == statement_file ? statement : 0; }
};

bool is_function(CXCursorKind kind) {
  return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
         kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction ||
         kind == CXCursor_FunctionTemplate || kind == CXCursor_LambdaExpr;
}

bool is_label(CXCursorKind kind) {
  return kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt || kind == CXCursor_LabelStmt;
}

bool is_constant(CXCursor expression) {
  const std::unique_ptr<void, void (*)(void*)> value(clang_Cursor_Evaluate(expression),
                                                     clang_EvalResult_dispose);
  return value != nullptr && clang_EvalResult_getKind(value.get()) == CXEval_Int;
}

CXCursor without_conversions(CXCursor expression) {
  const std::vector<CXCursor> inner = children_of(expression);
  return expression.kind == CXCursor_UnexposedExpr && inner.size() == 1 ? without_conversions(inner[0])
                                                                        : expression;
}

bool cuts_short(CXCursor cursor, const std::vector<CXCursor>& children) {
  const bool converts = cursor.kind == CXCursor_CStyleCastExpr || cursor.kind == CXCursor_CXXStaticCastExpr ||
                        cursor.kind == CXCursor_CXXFunctionalCastExpr ||
                        cursor.kind == CXCursor_UnexposedExpr;
  if (!converts || children.empty() || !is_integer(type_of(cursor))) return false;
  const CXType from = type_of(without_conversions(children.back()));
  return is_integer(from) && clang_Type_getSizeOf(type_of(cursor)) < clang_Type_getSizeOf(from);
}

bool mentions_any(std::string text, std::initializer_list<std::string_view> parts) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

/// Whether a field is read through a parameter that points or refers to something const.
bool is_field_of_input(CXCursor field) {
  const std::vector<CXCursor> inner = children_of(field);
  if (field.kind != CXCursor_DeclRefExpr)
    return !inner.empty() && field.kind != CXCursor_CallExpr && is_field_of_input(inner[0]);
  const CXCursor named = clang_getCursorReferenced(field);
  return named.kind == CXCursor_ParmDecl &&
         clang_isConstQualifiedType(clang_getPointeeType(type_of(named))) != 0;
}

class Walk {
 public:
  explicit Walk(const ParsedFiles& files) : files_(files) {}

  void visit(CXCursor cursor, const Context& context) {
    const std::optional<Span> span = files_.span_of(cursor);
    if (is_function(cursor.kind)) return visit_function(cursor, context);
    if (clang_isDeclaration(cursor.kind) != 0) return visit_declaration(cursor, context);
    // Assertions are tests, and the operand of sizeof never runs.
    if (cursor.kind == CXCursor_UnaryExpr ||
        (span && mentions_any(std::string(span->file->word(span->first)), {"assert"})))
      return;
    const std::vector<CXCursor> children = children_of(cursor);
    const bool is_transparent = cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr;
    Context inner = context;
    inner.is_scaled_down = context.is_scaled_down && is_transparent;
    inner.is_in_table =
        context.is_in_table || (cursor.kind == CXCursor_InitListExpr && children.size() > longest_short_list);
    inner.is_cut_short = cuts_short(cursor, children) || (context.is_cut_short && is_transparent);
    if (span) mutate(cursor, *span, children, context, inner);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (cursor.kind == CXCursor_InitListExpr && !is_chosen_entry(i, children.size())) continue;
      Context own = inner;
      if (const auto start = start_of_statement(cursor, children, i);
          start && start->file == own.statement_file)
        own.statement = start->end();
      if (clang_isStatement(cursor.kind) != 0) drop_statement(children[i], own);
      visit(children[i], own);
    }
  }

 private:
  /// The token before a child, if that is a statement in its own right and not a condition or a label.
  std::optional<Span> start_of_statement(CXCursor parent, const std::vector<CXCursor>& children,
                                         std::size_t index) const {
    const auto span = files_.span_of(children[index]);
    if (!span || is_label(children[index].kind)) return std::nullopt;
    const Span before{span->file, span->first - 1, span->first - 1};
    const std::string_view word = span->file->word(before.first);
    const bool is_in_list = parent.kind == CXCursor_CompoundStmt || is_label(parent.kind);
    const bool is_statement =
        is_in_list ? word == ";" || word == "{" || word == "}" || word == ":"
                   : clang_isStatement(parent.kind) != 0 && (word == ")" || word == "else" || word == "do");
    return is_statement ? std::optional(before) : std::nullopt;
  }

  /// Only what gives a value: array bounds and template arguments are part of a type.
  void visit_declaration(CXCursor cursor, const Context& context) {
    if (cursor.kind == CXCursor_StaticAssert) return;
    if (const CXCursor value = clang_Cursor_getVarDeclInitializer(cursor); clang_Cursor_isNull(value) == 0)
      return visit(value, context);
    for (const CXCursor child : children_of(cursor)) {
      const auto span = files_.span_of(child);
      const bool is_value = span && span->file->word(span->first - 1) == "=";
      if (is_value || clang_isDeclaration(child.kind) != 0) visit(child, context);
    }
  }

  void visit_function(CXCursor function, Context context) {
    const std::string name = lint::qualified_name(function);
    const std::vector<CXCursor> children = children_of(function);
    if (children.empty()) return;
    const auto body = files_.span_of(children.back());
    std::vector<CXCursor> parameters = children;
    std::erase_if(parameters, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
    const bool declares = std::ranges::any_of(
        parameters, [](CXCursor one) { return spelling_of(type_of(one)) == "samebits::Target &"; });
    if (name == "main" || declares || !body || children.back().kind != CXCursor_CompoundStmt) return;

    const Span brace{body->file, body->first, body->first};
    context.is_in_hash = context.is_in_hash || mentions_any(name, {"hash", "checksum", "crc", "digest"});
    // A default argument is evaluated by the caller.
    for (const CXCursor parameter : parameters) visit(parameter, context);
    if (brace.text() == "{") context.statement_file = brace.file, context.statement = brace.end();
    for (const CXCursor parameter : parameters) {
      const CXType type = type_of(parameter);
      if (parameters.size() > 1 && brace.text() == "{" && is_integer(type) &&
          body->has(lint::name_of(parameter)))
        brace.replace(fmt::format("{{ {} = 0;", lint::name_of(parameter)), "input-ignored",
                      context.statement);
    }
    for (const CXCursor child : children) {
      const bool initialises_member =
          function.kind == CXCursor_Constructor && clang_isExpression(child.kind) != 0;
      if (initialises_member || child.kind == CXCursor_CompoundStmt) visit(child, context);
    }
  }

  void drop_statement(CXCursor statement, const Context& context) const {
    const auto span = files_.span_of(statement);
    if (clang_isExpression(statement.kind) == 0 || !span || span->file->word(span->last + 1) != ";") return;
    const std::set<std::string_view> statement_ends = {";", "{", "}", ")", ":", "else"};
    // The middle of a `for` stands between semicolons too, but has a value.
    const bool has_effect = type_of(statement).kind != CXType_Bool && !is_comparison(statement);
    if (statement_ends.contains(span->file->word(span->first - 1)) && has_effect &&
        !mentions_any(std::string(span->file->word(span->first)), {"assert"}) &&
        !span->text().starts_with("(void)"))
      span->replace("(void)0", context.is_in_hash ? "field-left-out" : "statement-dropped",
                    context.statement_of(*span));
  }

  static bool is_comparison(CXCursor expression) {
    const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    return kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_LOr;
  }

  void mutate(CXCursor cursor, const Span& span, const std::vector<CXCursor>& children,
              const Context& context, Context& inner) const {
    const std::size_t statement = context.statement_of(span);
    const Span first{span.file, span.first, span.first};
    switch (cursor.kind) {
      case CXCursor_IntegerLiteral:
      case CXCursor_FloatingLiteral:
        return mutate_number(first, statement, context.is_in_table);
      case CXCursor_CXXBoolLiteralExpr:
        if (span.text() == "true" || span.text() == "false")
          span.replace(span.text() == "true" ? "false" : "true", "constant", statement);
        return;
      case CXCursor_UnaryOperator: {
        const bool is_postfix = clang_getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PostDec;
        return mutate_prefix(is_postfix ? Span{span.file, span.last, span.last} : first, statement);
      }
      case CXCursor_BinaryOperator:
      case CXCursor_CompoundAssignOperator:
        return mutate_binary(cursor, span, children.front(), context, inner);
      case CXCursor_DeclRefExpr:
        return span.first == span.last && span.file->tokens[span.first].kind == CXToken_Punctuation
                   ? mutate_overloaded(span, statement)
                   : mutate_callee(span, statement);
      case CXCursor_MemberRefExpr:
        if (is_integer(type_of(cursor)) && (context.is_in_hash || is_field_of_input(cursor)))
          span.replace(fmt::format("({})0", spelling_of(type_of(cursor))),
                       context.is_in_hash ? "field-left-out" : "input-ignored", statement);
        return;
      case CXCursor_IfStmt:
        if (const auto close = span.file->partner(span.first + 1);
            first.text() == "if" && span.file->word(span.first + 1) == "(" && close)
          Span{span.file, span.first + 2, *close - 1}.replace("0", "branch-dropped", statement);
        return;
      case CXCursor_ConditionalOperator:
        if (const auto test = files_.span_of(children.front());
            test && span.file->word(test->last + 1) == "?")
          test->replace("0", "branch-dropped", statement);
        return;
      case CXCursor_ArraySubscriptExpr:
      case CXCursor_CallExpr:
        if (span.file->word(span.last) == "]" && children.size() > 1)
          misread_table(span, children, statement);
        return;
      default:
        return;
    }
  }

  static void mutate_overloaded(const Span& token, std::size_t statement) {
    const Token& before = token.file->tokens[token.first - 1];
    const bool is_infix = before.text == ")" || before.text == "]" || before.text == "}" ||
                          before.kind == CXToken_Identifier || before.kind == CXToken_Literal;
    if (!is_infix || token.text() == "++" || token.text() == "--") return mutate_prefix(token, statement);
    // A class's << is nearly always a stream's.
    if (token.text() != "<<") mutate_infix(token, statement);
  }

  void mutate_binary(CXCursor cursor, const Span& span, CXCursor left, const Context& context,
                     Context& inner) const {
    const auto left_span = files_.span_of(left);
    const std::string symbol =
        take(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
    // Otherwise a macro holds the operator, and is changed where it is defined.
    if (!left_span || left_span->file != span.file || left_span->last >= span.last ||
        span.file->word(left_span->last + 1) != symbol)
      return;
    const std::size_t statement = context.statement_of(span);
    mutate_infix({span.file, left_span->last + 1, left_span->last + 1}, statement);
    inner.is_scaled_down =
        symbol == ">>" || symbol == "/" || (context.is_scaled_down && (symbol == "+" || symbol == "-"));

    const CXType type = type_of(cursor);
    if (!is_integer(type) || is_constant(cursor)) return;
    const std::string name = spelling_of(type);
    const long long bytes = clang_Type_getSizeOf(type);
    if ((symbol == "*" || symbol == "<<") && (bytes >= 8 || context.is_scaled_down)) {
      const char* half = bytes == 16 ? "long long" : bytes == 8 ? "int" : "short";
      span.replace(
          fmt::format("({})({}{})({})", name, is_signed_integer(type) ? "" : "unsigned ", half, span.text()),
          "narrowed-intermediate", statement);
    }
    if (symbol == ">>" && is_signed_integer(type_of(without_conversions(left))) && !context.is_cut_short) {
      const std::string rest = span.text().substr(left_span->text().size());
      span.replace(fmt::format("({0})((unsigned {0})({1}){2})", name, left_span->text(), rest), "lost-sign",
                   statement);
    }
  }

  /// One entry holds the value of the next. This reaches the tables that code fills.
  static void misread_table(const Span& span, const std::vector<CXCursor>& children, std::size_t statement) {
    const CXType table = type_of(without_conversions(children.front()));
    if (table.kind != CXType_ConstantArray && !spelling_of(table).starts_with("std::array<")) return;
    const CXType entry = table.kind == CXType_ConstantArray ? clang_getElementType(table)
                                                            : clang_Type_getTemplateArgumentAsType(table, 0);
    const long long count = clang_Type_getSizeOf(table) / std::max(1LL, clang_Type_getSizeOf(entry));
    const Span index{span.file, span.file->partner(span.last).value_or(span.last) + 1, span.last - 1};
    if (count <= static_cast<long long>(longest_short_list) || index.first > index.last ||
        is_constant(children.back()) || index.has("++") || index.has("--") ||
        span.file->word(span.last + 1) == "=")
      return;
    index.replace(fmt::format("({0}) + (({0}) == {1})", index.text(), count / 3), "table-entry", statement);
  }

  const ParsedFiles& files_;
};

}  // namespace

void mutate_declaration(CXCursor declaration, const ParsedFiles& files) {
  Walk(files).visit(declaration, {});
}

}  // namespace samebits::mutate
