#include "ci/mutate/sites/token_operators.hpp"

#include <fmt/core.h>

#include <bit>

namespace samebits::mutate {
namespace {

struct Swap {
  std::string_view from;
  const char* to;
  const char* change;
};

constexpr Swap infix_swaps[] = {
    {"+", "-", "arithmetic"},   {"-", "+", "arithmetic"},   {"*", "+", "arithmetic"},
    {"/", "*", "arithmetic"},   {"%", "/", "arithmetic"},   {"+=", "-=", "arithmetic"},
    {"-=", "+=", "arithmetic"}, {"*=", "+=", "arithmetic"}, {"/=", "*=", "arithmetic"},
    {"%=", "/=", "arithmetic"}, {"<", "<=", "boundary"},    {"<=", "<", "boundary"},
    {">", ">=", "boundary"},    {">=", ">", "boundary"},    {"==", "!=", "negation"},
    {"!=", "==", "negation"},   {"&&", "||", "logic"},      {"||", "&&", "logic"},
    {"&", "|", "logic"},        {"|", "&", "logic"},        {"^", "|", "logic"},
    {"&=", "|=", "logic"},      {"|=", "&=", "logic"},      {"^=", "|=", "logic"}};

constexpr Swap prefix_swaps[] = {{"-", "", "lost-sign"},
                                 {"!", "", "negation"},
                                 {"~", "", "negation"},
                                 {"++", "--", "arithmetic"},
                                 {"--", "++", "arithmetic"}};

constexpr Swap callee_swaps[] = {{"min", "max", "boundary"},
                                 {"max", "min", "boundary"},
                                 {"MIN", "MAX", "boundary"},
                                 {"MAX", "MIN", "boundary"}};

constexpr Swap macro_type_swaps[] = {{"int64_t", "int32_t", "narrowed-intermediate"},
                                     {"uint64_t", "uint32_t", "narrowed-intermediate"},
                                     {"__int128", "long", "narrowed-intermediate"}};

template <std::size_t Count>
void apply(const Swap (&swaps)[Count], const Span& token, std::size_t statement) {
  const auto* swap = std::ranges::find(swaps, token.file->word(token.first), &Swap::from);
  if (swap != std::end(swaps)) token.replace(swap->to, swap->change, statement);
}

bool is_number(const SourceFile& file, std::size_t index) {
  return index < file.tokens.size() && file.tokens[index].kind == CXToken_Literal &&
         file.word(index).find_first_of("0123456789.") == 0;
}

bool ends_an_operand(const SourceFile& file, std::size_t index) {
  return file.word(index) == ")" || file.word(index) == "]" ||
         file.tokens[index].kind == CXToken_Identifier || file.tokens[index].kind == CXToken_Literal;
}

struct IntegerLiteral {
  std::uint64_t value = 0;
  bool is_hexadecimal = false;
  std::string suffix;

  std::string plus(std::uint64_t step) const {
    const std::uint64_t moved = value > UINT64_MAX - step ? value - step : value + step;
    return fmt::format(fmt::runtime(is_hexadecimal ? "{:#x}{}" : "{}{}"), moved, suffix);
  }
};

/// Empty for a floating literal.
std::optional<IntegerLiteral> integer_literal(std::string text) {
  std::erase(text, '\'');
  const bool is_binary = text.starts_with("0b") || text.starts_with("0B");
  char* rest = nullptr;
  const std::uint64_t value = std::strtoull(text.c_str() + (is_binary ? 2 : 0), &rest, is_binary ? 2 : 0);
  if (std::string_view(rest).find_first_not_of("uUlLzZ") != std::string_view::npos) return std::nullopt;
  return IntegerLiteral{value, text.starts_with("0x") || text.starts_with("0X"), rest};
}

/// In `(a + b + c) >> n` and `(a + b + c) / n`, drops `+ b`, and then `+ c`.
void drop_rounding(const Span& token, std::size_t statement) {
  SourceFile& file = *token.file;
  const std::size_t close = token.first - 1;
  const auto open = file.word(close) == ")" ? file.partner(close) : std::nullopt;
  if (!open) return;
  std::vector<std::size_t> signs;
  for (std::size_t i = *open + 1; i < close; ++i) {
    if (file.word(i) == "(" || file.word(i) == "[") i = file.partner(i).value_or(close);
    if ((file.word(i) == "+" || file.word(i) == "-") && ends_an_operand(file, i - 1)) signs.push_back(i);
  }
  signs.push_back(close);
  for (std::size_t k = 0; k + 1 < signs.size(); ++k)
    Span{&file, signs[k], signs[k + 1] - 1}.replace("", "rounding-dropped", statement);
}

void shift_further(const Span& token, std::size_t statement) {
  const Span count{token.file, token.first + 1, token.first + 1};
  const auto literal = is_number(*token.file, count.first) ? integer_literal(count.text()) : std::nullopt;
  if (literal) return count.replace(literal->plus(1), "shift-off-by-one", statement);
  // A sum binds more tightly than a shift, so the count needs no brackets.
  token.replace(token.text() + " 1 +", "shift-off-by-one", statement);
}

}  // namespace

void mutate_infix(const Span& token, std::size_t statement) {
  const std::string word = token.text();
  if (word == ">>" || word == "/") drop_rounding(token, statement);
  if (word.starts_with(">>") || word.starts_with("<<")) shift_further(token, statement);
  apply(infix_swaps, token, statement);
}

void mutate_prefix(const Span& token, std::size_t statement) { apply(prefix_swaps, token, statement); }

void mutate_number(const Span& token, std::size_t statement, bool is_in_table) {
  if (!is_number(*token.file, token.first)) return;
  const auto literal = integer_literal(token.text());
  if (!literal) {
    // A sum keeps the literal's type.
    if (std::strtod(token.text().c_str(), nullptr) != 0)
      token.replace(fmt::format("({0} + {0} / 1024)", token.text()),
                    is_in_table ? "table-entry" : "coefficient", statement);
    return;
  }
  // Sizes, masks and scales are near a power of two; a fitted value is not.
  const bool is_fitted =
      literal->value >= 256 && std::popcount(literal->value) > 2 && std::popcount(literal->value + 1) > 2;
  token.replace(literal->plus(1),
                is_in_table ? "table-entry"
                : is_fitted ? "coefficient"
                            : "constant",
                statement);
  if (is_fitted && !is_in_table) token.replace(literal->plus(literal->value / 128), "coefficient", statement);
}

void mutate_callee(const Span& name, std::size_t statement) {
  const std::string_view word = name.file->word(name.last);
  if (name.file->word(name.last + 1) != "(") return;
  if (word == "abs" || word == "labs" || word == "llabs" || word == "ABS")
    name.replace("", "lost-sign", statement);
  apply(callee_swaps, {name.file, name.last, name.last}, statement);
}

void mutate_macro(const Span& definition, bool has_parameters) {
  SourceFile& file = *definition.file;
  const std::size_t first =
      (has_parameters ? file.partner(definition.first + 1).value_or(definition.last) : definition.first) + 1;
  std::vector<Span> numbers;
  for (std::size_t i = first; i <= definition.last; ++i) {
    const Span token{&file, i, i};
    if (is_number(file, i)) numbers.push_back(token);
    if (i > first && ends_an_operand(file, i - 1)) {
      mutate_infix(token, 0);
    } else {
      mutate_prefix(token, 0);
    }
    mutate_callee(token, 0);
    apply(macro_type_swaps, token, 0);
    if (file.word(i) == "long" && file.word(i + 1) == "long")
      Span{&file, i, i + 1}.replace("int", "narrowed-intermediate", 0);
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (is_chosen_entry(i, numbers.size())) mutate_number(numbers[i], 0, numbers.size() > longest_short_list);
  }
}

}  // namespace samebits::mutate
