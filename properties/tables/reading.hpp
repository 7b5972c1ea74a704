// A reading says how a table was made: entry i is limit(round(scale * f(x(i)) + offset)).
#pragma once

#include <optional>
#include <string>

#include "properties/kinds/kind.hpp"
#include "properties/tables/series.hpp"

namespace samebits::tables {

inline constexpr std::array table_functions = {Kind::sine,    Kind::cosine,    Kind::tangent,
                                               Kind::arcsine, Kind::arccosine, Kind::arctangent};

/// The inputs that a table covers: turns, or plain numbers for the inverse functions.
struct Span {
  std::string_view name;
  std::string_view phrase;
  double from;
  double to;
  bool is_of_angles;
  bool is_in_radians = false;  ///< Such a table ends wherever its entries do.
};

inline constexpr std::array<Span, 15> spans = {{{"quarter", "a quarter turn", 0, 0.25, true},
                                                {"half", "a half turn", 0, 0.5, true},
                                                {"whole", "a whole turn", 0, 1, true},
                                                {"1.25", "1.25 turns", 0, 1.25, true},
                                                {"eighth", "an eighth of a turn", 0, 0.125, true},
                                                {"0.75", "three quarters of a turn", 0, 0.75, true},
                                                {"signed-half", "-90 to 90 degrees", -0.25, 0.25, true},
                                                {"signed-whole", "-180 to 180 degrees", -0.5, 0.5, true},
                                                {"radian", "a radian", 0, 1, true, true},
                                                {"0..1", "0 to 1", 0, 1, false},
                                                {"-1..1", "-1 to 1", -1, 1, false},
                                                {"0..2", "0 to 2", 0, 2, false},
                                                {"0..4", "0 to 4", 0, 4, false},
                                                {"0..8", "0 to 8", 0, 8, false},
                                                {"0..16", "0 to 16", 0, 16, false}}};

/// From index `at` on, each entry is the one that belongs `count` places later. So `count` entries are
/// missing there, or if it is negative, those just before are extra.
struct Slip {
  std::size_t at = 0;
  std::ptrdiff_t count = 0;
  friend bool operator==(const Slip&, const Slip&) = default;
};

struct Layout {
  Kind function = Kind::sine;
  const Span* span = spans.data();
  bool has_endpoint = false;
  bool is_at_centres = false;
  std::size_t entries = 0;
  std::size_t other_steps = 0;  ///< Steps to the span, if the entries run on past it or stop short.
  Slip slip{};

  const KindTraits& kind() const { return traits_of(function); }
  std::size_t steps() const {
    return other_steps != 0 ? other_steps : entries + slip.count - (has_endpoint ? 1 : 0);
  }
  /// As a table for 1 to 90 degrees is. One that lost its first entry has the very same numbers.
  bool is_at_step_ends() const { return has_endpoint && slip.at == 0 && slip.count == 1; }
  /// The index that an entry had before the slip.
  std::ptrdiff_t place(std::size_t index) const {
    return static_cast<std::ptrdiff_t>(index) + (index < slip.at ? 0 : slip.count);
  }
  /// The input of an entry is numerator / (2 * steps), and this is exact.
  double numerator(std::size_t index) const {
    return span->from * static_cast<double>(2 * steps()) +
           (span->to - span->from) * static_cast<double>(2 * place(index) + (is_at_centres ? 1 : 0));
  }
  /// Angles are in turns.
  double input(std::size_t index) const {
    return numerator(index) / static_cast<double>(2 * steps()) *
           (span->is_in_radians ? std::numbers::inv_pi / 2 : 1);
  }
  friend bool operator==(const Layout&, const Layout&) = default;
};

struct Rule {
  Rounding rounding = half_away;
  bool adds_half = false;  ///< C's (int)(x + 0.5), which is not the nearest integer for a negative x.

  bool is_nearest() const { return rounding != floor && rounding != ceiling && rounding != toward_zero; }
  std::string_view name() const;
  friend bool operator==(const Rule&, const Rule&) = default;
};

inline constexpr std::array<Rule, 8> rules = {{{half_away},
                                               {half_up},
                                               {half_even},
                                               {Rounding::half_down},
                                               {toward_zero},
                                               {floor},
                                               {ceiling},
                                               {toward_zero, true}}};

/// What becomes of a value outside `range`.
struct Limit {
  Range range{-(Wide{1} << 62), Wide{1} << 62};
  bool wraps = false;
  friend bool operator==(const Limit&, const Limit&) = default;
};

/// Bounds on the relative errors of the program that made a table. docs/tables.md derives them.
struct Precision {
  std::string_view name;
  double of_input;
  double of_result;
};

inline constexpr Precision exact_precision{"exact", 0, 0};
inline constexpr Precision double_precision{"double", 0x1p-50, 0x1p-50};
inline constexpr Precision float_result_precision{"double, then float", 0x1p-50, 3 * 0x1p-24};
inline constexpr Precision float_precision{"float", 4 * 0x1p-24, 4 * 0x1p-24};

struct Arithmetic {
  const Precision* precision = &double_precision;
  double pi = 0;  ///< 0 for the true value.

  bool is_float() const { return precision->of_result > double_precision.of_result; }
  /// Worse than a float's.
  bool has_coarse_pi() const { return pi != 0 && magnitude(pi / std::numbers::pi - 1) > 0x1p-23; }
  friend bool operator==(const Arithmetic&, const Arithmetic&) = default;
};

/// A series, with its entries read as two's complement or as they stand.
struct View {
  const Series* series = nullptr;
  int signed_bits = 0;

  std::int64_t operator[](std::size_t index) const {
    const std::int64_t value = (*series)[index];
    return signed_bits != 0 && value >> (signed_bits - 1) == 1 ? value - (std::int64_t{1} << signed_bits)
                                                               : value;
  }
};

struct Reading {
  View view{};
  Layout layout{};
  double scale = 1;  ///< The entry for 1.0; for an inverse function, for a turn or a radian.
  bool is_per_radian = false;
  double offset = 0;
  Rule rule{};
  Limit limit{};
  Arithmetic arithmetic{};

  double factor() const { return is_per_radian ? 2 * std::numbers::pi * scale : scale; }
};

/// What the user said. The rest is worked out.
struct Demands {
  std::optional<Kind> function{};
  const Span* span = nullptr;
  std::optional<std::size_t> steps{};
  std::optional<bool> has_endpoint{};
  std::optional<bool> is_at_centres{};
  std::optional<double> scale{};
  bool is_per_radian = false;
  std::optional<double> offset{};
  std::optional<Rule> rule{};
  std::optional<std::string> overflow{};  ///< "none", "saturate" or "wrap".
  bool is_exact = false;
  std::optional<int> bits{};
  std::optional<bool> is_big_endian{};
  std::optional<bool> is_signed{};
  std::string column{};
  std::string array{};
  bool skips_recipe = false;
};

std::string_view overflow_name(const Limit& limit);
/// "sine over a quarter turn in 256 steps, with the endpoint, at step edges; scale 32767; half-away".
std::string describe(const Reading& reading);
/// "float arithmetic with pi = 3.14159".
std::string describe(const Arithmetic& arithmetic);
/// "binary, 16 bits, little-endian, signed".
std::string describe(const View& view);

}  // namespace samebits::tables
