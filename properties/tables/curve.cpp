#include "properties/tables/curve.hpp"

#include <cmath>
#include <limits>

#include "properties/oracle/big_float.hpp"
#include "properties/tables/float_recipes.hpp"

namespace samebits::tables {
namespace {

constexpr double radians_per_turn = 2 * std::numbers::pi;

void set_true_value(BigFloat& value, const Layout& layout, std::size_t index) {
  mpfr_set_d(value, layout.numerator(index), MPFR_RNDN);
  mpfr_div_ui(value, value, 2 * layout.steps(), MPFR_RNDN);
  if (layout.span->is_in_radians) mpfr_div(value, value, BigFloat(Unit{1, true}), MPFR_RNDN);
  layout.kind().exact(value, value, value);
}

/// scale * f, before the offset.
void set_true_product(BigFloat& value, const Reading& reading, std::size_t index) {
  set_true_value(value, reading.layout, index);
  mpfr_mul(value, value, BigFloat(Unit{reading.scale, reading.is_per_radian}), MPFR_RNDN);
  // An input such as 1/12 turn was rounded. Dropping the last bits makes an exact value exact again.
  mpfr_add_d(value, value, 0x1p90, MPFR_RNDN);
  mpfr_sub_d(value, value, 0x1p90, MPFR_RNDN);
}

/// A double on the same side of every rounding boundary as the true product.
double decisive_product(const Reading& reading, std::size_t index) {
  BigFloat product;
  set_true_product(product, reading, index);
  mpfr_add_d(product, product, reading.offset, MPFR_RNDN);
  mpfr_mul_2ui(product, product, 1, MPFR_RNDN);
  const double halves = static_cast<double>(mpfr_get_si(product, MPFR_RNDD));
  return (halves + (mpfr_integer_p(product) != 0 ? 0 : 0.5)) / 2 - reading.offset;
}

std::int64_t whole_below(double value) {
  return static_cast<std::int64_t>(round_down(std::clamp(value, -0x1p61, 0x1p61)));
}

/// Truncation comes before a whole offset, as in 128 + (int)(127 * sin(x)).
std::int64_t rounded(const Rule& rule, double product, double offset) {
  const double sum = product + offset + (rule.adds_half ? 0.5 : 0);
  const std::int64_t below = whole_below(sum);
  const double fraction = sum - static_cast<double>(below);
  if (fraction == 0 || rule.rounding == floor) return below;
  if (rule.rounding == ceiling) return below + 1;
  if (rule.rounding == toward_zero) return below + (below < whole_below(offset) ? 1 : 0);
  if (fraction != 0.5) return below + (fraction > 0.5 ? 1 : 0);
  const bool goes_up = rule.rounding == half_up || (rule.rounding == half_away && sum > 0) ||
                       (rule.rounding == half_even && below % 2 != 0);
  return below + (goes_up ? 1 : 0);
}

std::int64_t limited(const Limit& limit, std::int64_t value) {
  return static_cast<std::int64_t>(limit.wraps ? limit.range.wrap(value) : limit.range.clamp(value));
}

/// How far arithmetic of this precision can move an entry before it is rounded.
double tolerance(const Reading& reading, const Precision& precision, std::size_t index, double value) {
  const Layout& layout = reading.layout;
  const double x = layout.input(index);
  const double input_error = precision.of_input * (magnitude(x) + 2 * magnitude(layout.span->from));
  double moved = 0;
  if (layout.span->is_of_angles) {
    const double radians = radians_per_turn * input_error;
    moved = radians * (layout.kind().has_poles ? 1 + value * value : std::sqrt(1 - value * value));
    if (precision.of_input > double_precision.of_input) moved += radians * radians / 2;
  } else if (layout.function == Kind::arctangent || magnitude(x) < 1) {
    moved = input_error / radians_per_turn /
            (layout.function == Kind::arctangent ? 1 + x * x : std::sqrt(1 - x * x));
  }
  // Any library rounds correctly at a peak, and at 0.
  const double size = magnitude(reading.factor() * value) + magnitude(reading.offset);
  const bool is_exact = layout.kind().is_sinusoid && (magnitude(value) > 1 - 0x1p-48 || x == 0) &&
                        size * precision.of_result < 1;
  return magnitude(reading.factor()) * moved + (is_exact ? 0 : precision.of_result * size);
}

bool can_give(const Reading& reading, const Precision& precision, std::size_t index, double value) {
  const std::int64_t got = reading.view[index];
  const double product = reading.factor() * value;
  if (limited(reading.limit, rounded(reading.rule, product, reading.offset)) == got) return true;
  // The search has one nearest rule, so a tie may go either way.
  const double slack =
      std::max(tolerance(reading, precision, index, value),
               reading.rule.is_nearest() ? 0x1p-52 * (magnitude(product) + magnitude(reading.offset)) : 0);
  const Range reach{rounded(reading.rule, product - slack, reading.offset),
                    rounded(reading.rule, product + slack, reading.offset)};
  const Range& range = reading.limit.range;
  if (!reading.limit.wraps) return Range{range.clamp(reach.low), range.clamp(reach.high)}.contains(got);
  return range.contains(got) && (reach.contains(got) || reach.contains(got + range.size()));
}

/// Whether one of the usual float generators gives all of these entries.
bool one_recipe_gives(const Reading& reading, std::span<const std::size_t> indices) {
  for (int recipe = 0; recipe < float_recipe_count; ++recipe) {
    const auto gives = [&](std::size_t index) {
      const double product = float_recipe_product(reading, recipe, index);
      return limited(reading.limit, rounded(reading.rule, product, reading.offset)) == reading.view[index];
    };
    if (std::ranges::all_of(indices, gives)) return true;
  }
  return false;
}

/// Float arithmetic moves about every other entry that lies very near a rounding boundary. So it is no
/// explanation of a few entries if many that lie nearer, for their tolerance, have not moved.
bool float_is_plausible(const Reading& reading, const Curve& curve) {
  constexpr std::size_t most_unmoved_for_each_moved = 16;
  std::vector<float> moved;
  std::vector<float> unmoved;
  std::vector<std::size_t> close_calls;
  // A typical error is about a tenth of its bound, so most entries move where that is above 8 units.
  std::ptrdiff_t loose_balance = 0;
  for (std::size_t point = 0; point < curve.values.size(); ++point) {
    const std::size_t index = curve.index(point);
    const double value = curve.values[point];
    const double slack = is_nan(value) ? 0 : tolerance(reading, *reading.arithmetic.precision, index, value);
    if (slack == 0) continue;
    const double product = reading.factor() * value;
    const double sum =
        product + reading.offset + (reading.rule.is_nearest() || reading.rule.adds_half ? 0.5 : 0);
    const double margin = magnitude(sum - static_cast<double>(whole_below(sum + 0.5)));
    if (margin > slack) continue;
    const bool is_unmoved = can_give(reading, double_precision, index, value);
    if (slack > 8) loose_balance += is_unmoved ? -1 : 3;
    if (is_unmoved) {
      // An exact tie is left out, since the last bit of a double decides it.
      if (margin > 0x1p-20 || magnitude(value) == 1) close_calls.push_back(index);
      unmoved.push_back(static_cast<float>(margin / slack));
    } else if (can_give(reading, *reading.arithmetic.precision, index, value)) {
      close_calls.push_back(index);
      const std::int64_t wanted = entry_for(reading, value);
      moved.push_back(static_cast<float>(
          (margin + static_cast<double>(magnitude(reading.view[index] - wanted) - 1)) / slack));
    }
  }
  if (moved.empty() || loose_balance < -4) return false;
  // One or two are too few to judge by their share.
  if (moved.size() <= 2 && has_float_recipes(reading)) return one_recipe_gives(reading, close_calls);
  const std::size_t half = (moved.size() - 1) / 2;
  std::ranges::nth_element(moved, moved.begin() + static_cast<std::ptrdiff_t>(half));
  const auto nearer = std::ranges::count_if(unmoved, [&](float margin) { return margin <= moved[half]; });
  return static_cast<std::size_t>(nearer) <= most_unmoved_for_each_moved * (half + 1);
}

double function_value(const Layout& layout, double pi, std::size_t index) {
  const KindTraits& kind = layout.kind();
  const double stretch = pi == 0 ? 1 : pi / std::numbers::pi;
  const double x = layout.input(index);
  if (layout.span->is_of_angles) {
    const bool is_pole = kind.has_poles && magnitude(x - to_double(round_down(2 * x)) / 2) == 0.25;
    return is_pole ? std::numeric_limits<double>::quiet_NaN() : kind.approximate(x * stretch, 0);
  }
  const double quick = kind.approximate(x, 0);
  if (!is_nan(quick)) return quick / stretch;
  BigFloat value;
  set_true_value(value, layout, index);
  return mpfr_get_d(value, MPFR_RNDN) / stretch;
}

/// The nearest rules that give the most of these entries, each of which lies on an exact tie.
std::vector<Rule> best_tie_rules(const Reading& reading,
                                 const std::vector<std::pair<std::size_t, double>>& ties) {
  std::vector<Rule> best;
  std::ptrdiff_t most = 0;
  for (const Rule& rule : rules) {
    if (!rule.is_nearest()) continue;
    const std::ptrdiff_t given = std::ranges::count_if(ties, [&](const auto& tie) {
      return limited(reading.limit, rounded(rule, tie.second, reading.offset)) == reading.view[tie.first];
    });
    if (given > most) best.clear();
    most = std::max(most, given);
    if (given == most) best.push_back(rule);
  }
  return best;
}

}  // namespace

Curve::Curve(const Layout& table, double rounded_pi, std::span<const std::size_t> indices)
    : layout(table),
      pi(rounded_pi),
      sample(indices),
      values(indices.empty() ? table.entries : indices.size()) {
  for (std::size_t point = 0; point < values.size(); ++point)
    values[point] = function_value(layout, pi, index(point));
}

std::int64_t entry_for(const Reading& reading, double value) {
  return limited(reading.limit, rounded(reading.rule, reading.factor() * value, reading.offset));
}

Misses count_misses(const Reading& reading, const Curve& curve, double most,
                    std::vector<std::size_t>* witnesses) {
  const Precision& precision = *reading.arithmetic.precision;
  const bool is_float = reading.arithmetic.is_float();
  Misses misses;
  std::size_t next_witness = 0;
  for (std::size_t point = 0; point < curve.values.size(); ++point) {
    const double value = curve.values[point];
    const std::size_t index = curve.index(point);
    if (is_nan(value) || can_give(reading, is_float ? double_precision : precision, index, value)) continue;
    if (is_float && can_give(reading, precision, index, value)) {
      ++misses.excused;
      // A wide tolerance would excuse a wrong scale or rule too, so it costs more.
      misses.cost_of_excuses += std::min(4.0, 0.125 + 4 * tolerance(reading, precision, index, value));
    } else {
      ++misses.misfits;
    }
    if (witnesses != nullptr && (misses.misfits + misses.excused <= 16 || point >= next_witness)) {
      witnesses->push_back(index);
      next_witness = point + curve.values.size() / 32;
    }
    if (misses.cost() > most) return misses;
  }
  return is_float && !float_is_plausible(reading, curve) ? Misses{misses.misfits + misses.excused} : misses;
}

Comparison compare(const Reading& reading) {
  const Curve curve(reading.layout, 0);
  const Arithmetic& arithmetic = reading.arithmetic;
  Comparison result;
  std::vector<std::pair<std::size_t, double>> ties;
  for (std::size_t index = 0; index < std::min(curve.values.size(), reading.view.series->size()); ++index) {
    const double value = curve.values[index];
    if (is_nan(value)) {
      result.poles.push_back(index);
      continue;
    }
    double product = reading.factor() * value;
    const double sum = product + reading.offset;
    const double doubt = 4 * tolerance(reading, double_precision, index, value);
    const std::int64_t got = reading.view[index];
    if (magnitude(2 * sum - static_cast<double>(whole_below(2 * sum + 0.5))) <= 2 * doubt) {
      product = decisive_product(reading, index);
      if (rounded({half_up}, product, reading.offset) !=
          rounded({Rounding::half_down}, product, reading.offset))
        ties.emplace_back(index, product);
    }
    const std::int64_t unlimited = rounded(reading.rule, product, reading.offset);
    const std::int64_t wanted = limited(reading.limit, unlimited);
    if (got == wanted && wanted != unlimited) {
      result.limited.push_back({index, got, unlimited});
      continue;
    }
    // Of errors that the filter cannot tell apart, the first counts.
    if (const double error = magnitude(static_cast<double>(got) - sum); error > result.worst.size + doubt / 4)
      result.worst = {error, index};
    if (got == wanted) continue;
    const bool is_explained =
        arithmetic.precision != &exact_precision &&
        (!arithmetic.has_coarse_pi() || magnitude(got - wanted) == 1) &&
        can_give(reading, *arithmetic.precision, index,
                 arithmetic.pi == 0 ? value : function_value(reading.layout, arithmetic.pi, index));
    (is_explained ? result.explained : result.misfits).push_back({index, got, wanted});
  }
  if (result.worst.size != 0) {
    BigFloat error;
    set_true_product(error, reading, result.worst.index);
    mpfr_sub_d(error, error, static_cast<double>(reading.view[result.worst.index]) - reading.offset,
               MPFR_RNDN);
    result.worst.size = magnitude(mpfr_get_d(error, MPFR_RNDN));
  }
  result.tie_rules = best_tie_rules(reading, ties);
  return result;
}

}  // namespace samebits::tables
