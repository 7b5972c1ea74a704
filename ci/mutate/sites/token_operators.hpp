// The mutation operators that need tokens alone, and so serve in macros as well as in parsed code.
#pragma once

#include "ci/mutate/sites/source_file.hpp"

namespace samebits::mutate {

/// Each takes one token. `statement` is as in Mutant.
void mutate_infix(const Span& token, std::size_t statement);
void mutate_prefix(const Span& token, std::size_t statement);
void mutate_number(const Span& token, std::size_t statement, bool is_in_table);

/// Takes a name that is called.
void mutate_callee(const Span& name, std::size_t statement);

/// Takes a whole definition, from its name on.
void mutate_macro(const Span& definition, bool has_parameters);

/// A longer list is a table, of which only some entries change.
inline constexpr std::size_t longest_short_list = 16;

/// Whether entry `index` of a list changes: in a table, eight do, spread from the first to the last.
inline bool is_chosen_entry(std::size_t index, std::size_t count) {
  constexpr std::size_t gaps = 7;
  if (count <= longest_short_list || index == 0) return true;
  return index * gaps / (count - 1) != (index - 1) * gaps / (count - 1);
}

}  // namespace samebits::mutate
