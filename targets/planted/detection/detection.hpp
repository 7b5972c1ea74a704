// The catalogue of mistakes, and the ways to try to catch them.
#pragma once

#include <map>

#include "properties/results/results.hpp"

namespace samebits::detection {

enum class FaultKind {
  singular_point,
  intermediate_overflow,
  table_or_seam,
  rounding_and_sign_bias,
  composition,
  variant_drift,
  compiler_dependence,
  hidden_input,
  incomplete_snapshot,
  blind_or_unportable_hash,
  vacuous_test,
};

/// In the order of `FaultKind`.
inline constexpr std::array<std::string_view, 11> fault_kind_names = {
    "Singular point",           "Intermediate overflow", "Table or seam",
    "Rounding and sign bias",   "Composition",           "Variant drift",
    "Compiler dependence",      "Hidden input",          "Incomplete snapshot",
    "Blind or unportable hash", "Vacuous test"};

enum class Tool { check, sanitize, matrix, lint };

/// The law that is meant to fail in a run of the sanitizers or of the matrix.
inline const char* law_of(Tool tool) { return tool == Tool::sanitize ? "sanitizer" : "same-bits"; }

struct Fault {
  FaultKind kind;
  std::string name;  ///< As declared; for lint, the rule.
  std::string mistake;
  Tool tool = Tool::check;
};

const std::vector<Fault>& catalogue();

/// A declaration as a user would have it, without `planted()`.
struct Ordinary {
  Entry entry;
  std::string meant_law;  ///< Empty for sound code.
};

/// Every linked declaration, by name. With `repaired`, those of the *_mistakes.cpp files have no mistake.
std::multimap<std::string, Ordinary> ordinary_declarations(bool repaired);

struct DefaultRun {
  Evidence evidence;
  Results results;
};

/// What a plain `samebits check` does.
DefaultRun check_by_default(const Entry& entry, std::uint64_t seed = Settings().seed);

/// Runs the command on the catalogue's file for `tool`. Returns the faults that its law or rule catches.
std::vector<std::string> caught_by_command(Tool tool);

/// Whether RapidCheck's default generators break a law of `run` in `count` cases. See docs/detection.md.
bool rapidcheck_catches(const Ordinary& fault, const DefaultRun& run, int count, std::uint64_t seed);

/// The number of cases that the default run tried for the fault's law. 0 if that law takes no generated
/// input.
int cases_tried(const Ordinary& fault, const DefaultRun& run);

}  // namespace samebits::detection
