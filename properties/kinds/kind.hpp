// What the laws, the oracle and the generators know about a kind of function.
#pragma once

#include <mpfr.h>

#include <optional>
#include <span>
#include <string_view>

#include "properties/model/subject.hpp"
#include "properties/oracle/quotient.hpp"

namespace samebits {

class Entropy;

enum class Quantity {
  plain,   ///< Needs no unit.
  angle,   ///< In turns.
  scaled,  ///< In units of `one`.
};

enum class Parity { none, odd, even };

/// One call in real units.
struct RealPoint {
  double u = 0;  ///< The first argument. Angles are not reduced.
  double v = 0;  ///< The second.
  double ideal = 0;
  double error = 0;      ///< The result minus `ideal`.
  double input_lsb = 0;  ///< One raw unit of the arguments.
};

/// The scales of arithmetic, as integers.
struct Ones {
  Wide one = 1;
  Wide result_one = 1;
};

struct KindTraits {
  Kind kind;
  std::string_view name;
  std::size_t arity = 1;  ///< 0 for any.
  Quantity input = Quantity::plain;
  Quantity result = Quantity::plain;
  std::vector<std::string_view> terms{};  ///< The methods of a declaration that mean something for it.

  // Real-valued kinds. Arguments and results are in real units.

  /// Within the oracle's doubt of the truth, or NaN where it cannot promise that. An angle is u + v, where
  /// v holds the bits that u has no room for.
  double (*approximate)(double u, double v) = nullptr;
  void (*exact)(mpfr_ptr result, mpfr_srcptr u, mpfr_srcptr v) = nullptr;
  std::optional<double> least_input{};
  std::optional<double> greatest_input{};
  std::optional<double> least_result{};
  std::optional<double> greatest_result{};
  Parity parity = Parity::none;
  double centre = 0;    ///< The result about which an odd function is odd.
  int direction = 0;    ///< +1 rising, -1 falling, 0 neither. For angles, in the half turn from `turns_at`.
  double turns_at = 0;  ///< An angle at which the function turns or has a pole; so it does each half turn.
  bool is_sinusoid = false;
  bool has_poles = false;
  bool is_scale_free = false;  ///< Inputs of every magnitude matter alike.
  std::vector<std::array<double, 2>> singular_points{};
  /// At most 1. Discounts the error where the function is steep, since any implementation is worse there.
  double (*weight)(const RealPoint&) = nullptr;
  /// The weighted error past which a result is not an approximation of this function at all.
  double (*gross_error)(const RealPoint&) = nullptr;

  // Rational kinds.

  Quotient (*quotient)(const Case&, const Ones&) = nullptr;
  /// Moves a drawn case onto a tie, next to one, or to where the result meets a limit of its type.
  void (*construct)(const Subject&, const Ones&, Entropy&, Case&) = nullptr;
  bool (*has_ties)(const Subject&, const Ones&) = nullptr;

  /// The scale under which `result` would be exact, for the kinds whose scale is found by solving.
  double (*solve_scale)(double a, double b, double result) = nullptr;

  bool uses(Quantity quantity) const { return input == quantity || result == quantity; }
  /// Whether it has one argument, and a true value that fits the result everywhere in its domain.
  bool is_always_judged() const { return is_sinusoid || (result == Quantity::angle && arity == 1); }
  bool has_oracle() const { return approximate != nullptr || quotient != nullptr; }
  bool has_term(std::string_view term) const { return std::ranges::count(terms, term) != 0; }
};

/// In the order of `Kind`.
std::span<const KindTraits> all_kinds();

inline const KindTraits& traits_of(Kind kind) { return all_kinds()[static_cast<std::size_t>(kind)]; }

inline Ones ones_of(const Subject& subject) {
  return {input_unit(subject).whole(), result_unit(subject).whole()};
}

std::vector<KindTraits> circular_kinds();
std::vector<KindTraits> inverse_kinds();
std::vector<KindTraits> root_kinds();
std::vector<KindTraits> arithmetic_kinds();

}  // namespace samebits
