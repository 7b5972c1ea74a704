// A law: a predicate over a block, written once for every engine.
#pragma once

#include "properties/laws/block.hpp"

namespace samebits {

/// The cases that a law is about.
enum class Scope {
  inputs,           ///< The domain.
  step_table,       ///< One input in each step.
  singular_points,  ///< The kind's singular points.
  incidents,        ///< Every call. The caller logs the violations.
  experiment,       ///< Those of a job of its own.
};

/// A table with more steps in its domain has only those nearest to zero checked one by one.
inline constexpr int most_listed_steps = 1 << 18;

struct Law {
  std::string name;
  Scope scope = Scope::inputs;
  bool (*applies)(const Subject&) = nullptr;  ///< Asked after the survey.
  void (*check)(Block&, Tally&) = nullptr;
  /// Whether a violation fails the run, or is only noted. Null if all fail. `worst_error` is in LSB.
  bool (*fails)(const Subject&, const Example&, double worst_error) = nullptr;
  /// Completes "f(x) = y, ": what was wanted instead. Null if the example's note says it all.
  std::string (*explain)(const Subject&, const Example&) = nullptr;
  /// What to declare if a failure is meant. Null or empty if there is nothing to suggest.
  std::string (*advise)(const Subject&, const Example&) = nullptr;
  std::string_view counts = "inputs";  ///< What its cases are.
  std::uint64_t fewest_cases = 32;     ///< A sample with fewer is vacuous.
  /// The rare cases that a sample must hold enough of, such as "ties". Null or empty if there are none.
  std::string_view (*needs_hits)(const Subject&) = nullptr;
  bool leads_with_smallest = false;  ///< Its counterexample is the smallest violation, even a harmless one.
  /// Whether its cases leave out part of the domain, even when every one of them is tried.
  bool (*is_partial)(const Subject&) = nullptr;
};

/// Every law of functions. Two may share a name if no function gets both.
std::span<const Law> all_laws();

/// The laws of a surveyed subject. The sanitizer's is left out of a build without one, unless asked for.
std::vector<Law> laws_of(const Subject& subject, bool with_sanitizer = guard::has_sanitizer());

/// A raw result with its meaning: "16384 (0.5)", "32768 (180 degrees)".
std::string result_text(const Subject& subject, Wide raw);
std::string result_text(const Subject& subject, double raw);

/// "wanted 16383.5 (0.5); 2.500 LSB off", from the oracle.
std::string explain_error(const Subject& subject, const Example& example);

std::vector<Law> call_laws();
std::vector<Law> accuracy_laws();
std::vector<Law> symmetry_laws();
std::vector<Law> shape_laws();
std::vector<Law> step_laws();
std::vector<Law> arithmetic_laws();

}  // namespace samebits
