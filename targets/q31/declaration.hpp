// The contract of the q31 core, in parts. Each part takes the implementation as `Core`, so that a planted
// fault meets the very same contract. docs/q31.md derives the figures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <samebits/q31/batch.hpp>
#include <samebits/q31/convert.hpp>
#include <samebits/q31/matrix.hpp>
#include <samebits/q31/table_files.hpp>
#include <samebits/target.hpp>

#include "laws/conversions.hpp"
#include "laws/exact_forms.hpp"
#include "laws/files.hpp"
#include "laws/round_trips.hpp"

namespace samebits::q31 {

/// The shipped core on the standard tables. A variant derives from it and hides a member.
struct Shipped {
  static Q31 multiply(Q31 a, Q31 b) { return multiply_half_up(a, b); }
  static Q31 add(Q31 a, Q31 b) { return a + b; }
  static Q31 subtract(Q31 a, Q31 b) { return a - b; }
  static Q31 negate(Q31 a) { return -a; }
  static constexpr auto sum_of_products = sum_of_products_half_up;
  static constexpr auto scaled_product = detail::scaled_product;

  static const Tables& tables() { return standard_tables(); }
  static Q31 sine(Angle angle) { return q31::sine(standard_tables(), angle); }
  static Q31 cosine(Angle angle) { return q31::cosine(standard_tables(), angle); }
  static Angle arcsine(Q31 value) { return q31::arcsine(standard_tables(), value); }
  static Angle arccosine(Q31 value) { return q31::arccosine(standard_tables(), value); }
  static Angle heading(std::int32_t x, std::int32_t y) { return q31::heading(standard_tables(), x, y); }

  static Matrix matrix_from_angles(Attitude angles) {
    return q31::matrix_from_angles(standard_tables(), angles);
  }
  static Attitude angles_from_matrix(const Matrix& matrix) {
    return q31::angles_from_matrix(standard_tables(), matrix);
  }

  static Status multiply_all(std::span<const Q31> a, std::span<const Q31> b, std::span<Q31> products) {
    return multiply_half_up(a, b, products);
  }
  static Status sine_cosine_all(std::span<const Angle> angles, std::span<Q31> sines, std::span<Q31> cosines) {
    return sine_cosine(standard_tables(), angles, sines, cosines);
  }

  static constexpr auto truncate_toward_zero = q31::truncate_toward_zero;
  static constexpr auto to_position = q31::to_position;
  static constexpr auto to_q31 = q31::to_q31;
  static constexpr auto to_angle = q31::to_angle;

  static constexpr auto load_tables = q31::load_tables;
  static constexpr auto load_or_generate_tables = q31::load_or_generate_tables;
  static constexpr auto save_tables = q31::save_tables;
};

namespace contract {

inline constexpr std::uint64_t turn = std::uint64_t{1} << 32;
inline constexpr std::uint64_t one = std::uint64_t{1} << 31;
inline constexpr std::uint64_t sine_one = one - 1;

// Slack is what the recipe's constants move an entry by before it is truncated. An error is half a step at
// the steepest point, plus the slack, plus one unit of truncation. All are in units of the result.
inline constexpr double sine_slack = 0.00112;
inline constexpr double sine_error = 823'549.67 + sine_slack + 1;
inline constexpr double arcsine_slack = 0.2501;
inline constexpr double arcsine_error = 7'552'439.1 + arcsine_slack + 1;
inline constexpr double heading_slack = 0.1251;
inline constexpr double heading_error = 83'443.03 + heading_slack + 1;

/// The recipe's turns per radian is 6.6e-14 too small, and an entry is at most 2^30.
inline constexpr double angle_entry_slack = 0.000071;

/// Enough random angles to visit each of the 8,192 samples about 32 times.
inline constexpr std::int64_t law_samples = 1 << 18;

inline Declaration sampled_angle(Declaration function) {
  return function.turn(turn).steps(sine_steps).index_rounding(half_up);
}

/// Not symmetric: ties of the index go up, and four entries are one unit off their mirrors.
inline void sine_table(Declaration function) {
  sampled_angle(function)
      .one(sine_one)
      .rounding(toward_zero)
      .entry_slack(sine_slack)
      .max_error(sine_error)
      .monotonic()
      .exact_axes();
}

/// The axes are not exact: the ends are one unit short.
inline Declaration arcsine_table(Declaration function) {
  return function.turn(turn)
      .one(one)
      .steps(arcsine_steps)
      .index_rounding(half_away)
      .rounding(toward_zero)
      .entry_slack(arcsine_slack)
      .max_error(arcsine_error)
      .monotonic();
}

template <class Core>
constexpr auto raw_multiply = [](std::int32_t a, std::int32_t b) { return Core::multiply({a}, {b}).raw; };
template <class Core>
constexpr auto raw_sine = [](std::uint32_t angle) { return Core::sine({angle}).raw; };
template <class Core>
constexpr auto raw_cosine = [](std::uint32_t angle) { return Core::cosine({angle}).raw; };

template <class Strong, class Integer>
std::vector<Strong> strongly_typed(std::span<const Integer> raw) {
  std::vector<Strong> values(raw.size());
  std::transform(raw.begin(), raw.end(), values.begin(), [](Integer value) { return Strong{value}; });
  return values;
}

/// A sine and a cosine as one result.
constexpr std::uint64_t packed(Q31 sine, Q31 cosine) {
  return std::uint64_t{detail::bits_of(sine)} << 32 | detail::bits_of(cosine);
}

}  // namespace contract

template <class Core>
void declare_multiply(Target& target) {
  target.multiply("multiply", contract::raw_multiply<Core>)
      .one(contract::one)
      .rounding(half_up)
      .overflow(wrap);
}

template <class Core>
void declare_add_and_subtract(Target& target) {
  target.add("add", [](std::int32_t a, std::int32_t b) { return Core::add({a}, {b}).raw; }).overflow(wrap);
  target.subtract("subtract", [](std::int32_t a, std::int32_t b) { return Core::subtract({a}, {b}).raw; })
      .overflow(wrap);
}

template <class Core>
void declare_look_ups(Target& target) {
  using namespace contract;
  sine_table(target.sine("sine", raw_sine<Core>));
  sine_table(target.cosine("cosine", raw_cosine<Core>));
  sampled_angle(target.steering("sine_cosine", raw_sine<Core>, raw_cosine<Core>));

  const auto signed_arcsine = [](std::int32_t value) {
    return static_cast<std::int32_t>(Core::arcsine({value}).raw);
  };
  arcsine_table(target.arcsine("arcsine", signed_arcsine)).symmetric();

  // In two halves, because step 0 holds two values: 90 degrees for a negative input, else one unit less.
  const auto raw_arccosine = [](std::int32_t value) { return Core::arccosine({value}).raw; };
  arcsine_table(target.arccosine("arccosine", raw_arccosine)).domain(0, INT32_MAX);
  arcsine_table(target.arccosine("arccosine_of_negative", raw_arccosine)).domain(INT32_MIN, -1);

  // A heading runs from +y toward +x, so heading(x, y) is atan2(x, y).
  const auto signed_heading = [](std::int32_t x, std::int32_t y) {
    return static_cast<std::int32_t>(Core::heading(x, y).raw);
  };
  target.atan2("heading", signed_heading).turn(turn).max_error(heading_error).symmetric().exact_axes();
}

/// A refused call leaves zeros, which disagree.
template <class Core>
void declare_batch_multiply(Target& target) {
  using namespace contract;
  const auto multiply_all = [](std::span<const std::int32_t> a, std::span<const std::int32_t> b,
                               std::span<std::int32_t> results) {
    std::vector<Q31> products(results.size());
    if (!Core::multiply_all(strongly_typed<Q31>(a), strongly_typed<Q31>(b), products).ok()) return;
    std::transform(products.begin(), products.end(), results.begin(),
                   [](Q31 product) { return product.raw; });
  };
  target.agree("batch_multiply", batch<std::int32_t, std::int32_t, std::int32_t>(multiply_all),
               raw_multiply<Core>);
}

template <class Core>
void declare_batch_sine_cosine(Target& target) {
  using namespace contract;
  const auto sine_cosine_all = [](std::span<const std::uint32_t> angles, std::span<std::uint64_t> results) {
    std::vector<Q31> sines(results.size());
    std::vector<Q31> cosines(results.size());
    if (!Core::sine_cosine_all(strongly_typed<Angle>(angles), sines, cosines).ok()) return;
    std::transform(sines.begin(), sines.end(), cosines.begin(), results.begin(), packed);
  };
  target.agree("batch_sine_cosine", batch<std::uint64_t, std::uint32_t>(sine_cosine_all),
               [](std::uint32_t angle) { return packed(Core::sine({angle}), Core::cosine({angle})); });
}

template <class Core>
void declare_arcsine_of_sine(Target& target) {
  target.law("arcsine_of_sine", laws::arcsine_undoes_sine<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_arccosine_of_cosine(Target& target) {
  target.law("arccosine_of_cosine", laws::arccosine_undoes_cosine<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_heading_of_sine_cosine(Target& target) {
  target.law("heading_of_sine_cosine", laws::heading_undoes_sine_and_cosine<Core>)
      .samples(contract::law_samples);
}

template <class Core>
void declare_matrix_round_trip(Target& target) {
  target.law("matrix_round_trip", laws::angles_survive_matrix<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_steep_matrix_round_trip(Target& target) {
  target.law("steep_matrix_round_trip", laws::angles_survive_steep_matrix<Core>)
      .samples(contract::law_samples);
}

template <class Core>
void declare_matrix_orthonormal(Target& target) {
  target.law("matrix_orthonormal", laws::matrix_is_orthonormal<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_truncate_toward_zero(Target& target) {
  target.law("truncate_toward_zero", laws::truncation_is_exact<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_to_position(Target& target) {
  target.law("to_position", laws::position_is_exact<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_to_q31(Target& target) {
  target.law("to_q31", laws::q31_is_exact<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_to_angle(Target& target) {
  target.law("to_angle", laws::angle_is_exact<Core>).samples(contract::law_samples);
}

template <class Core>
void declare_exact_arithmetic(Target& target) {
  target.law("sum_of_products", laws::sum_of_products_is_exact<Core>).samples(contract::law_samples);
  target.law("negate", laws::negation_wraps<Core>).samples(contract::law_samples);
  target.law("scaled_product", laws::scaled_product_is_exact<Core>)
      .domain(2, -130, 66)
      .samples(contract::law_samples / 8);
}

template <class Core>
void declare_exact_directions(Target& target) {
  target.law("heading_formula", laws::heading_is_exact<Core>).samples(contract::law_samples);
  target.law("matrix_formula", laws::matrix_is_exact<Core>).samples(contract::law_samples);
}

/// Each table as a function of its index.
template <class Core>
void declare_tables(Target& target) {
  using namespace contract;
  target.set_up([] { Core::tables(); });  // So that no timed call generates them.
  const auto entries = [](Declaration table, std::int64_t steps, std::int64_t last) {
    return table.domain(0, last).steps(steps).index_rounding(floor).rounding(toward_zero).monotonic();
  };
  entries(target.sine("sine_table", [](std::int16_t i) { return Core::tables().sine[i]; }), 8192, 10240)
      .turn(8192)
      .one(sine_one)
      .entry_slack(sine_slack)
      .exact_axes();
  const auto angles = [&](Declaration table, std::int64_t steps) {
    entries(table, steps, steps).one(steps).turn(turn - 1).entry_slack(angle_entry_slack);
  };
  angles(target.arcsine("arcsine_table", [](std::int16_t i) { return Core::tables().arcsine[i]; }), 8192);
  angles(target.arccosine("arccosine_table", [](std::int16_t i) { return Core::tables().arccosine[i]; }),
         8192);
  angles(target.arctangent("arctangent_table", [](std::int16_t i) { return Core::tables().arctangent[i]; }),
         4096);
}

template <class Core>
void declare_numbers(Target& target) {
  declare_multiply<Core>(target);
  declare_add_and_subtract<Core>(target);
  declare_exact_arithmetic<Core>(target);
  declare_truncate_toward_zero<Core>(target);
  declare_to_position<Core>(target);
  declare_to_q31<Core>(target);
  declare_to_angle<Core>(target);
}

template <class Core>
void declare_directions(Target& target) {
  target.set_up([] { Core::tables(); });
  declare_look_ups<Core>(target);
  declare_exact_directions<Core>(target);
  declare_matrix_round_trip<Core>(target);
  declare_steep_matrix_round_trip<Core>(target);
  declare_matrix_orthonormal<Core>(target);
  declare_arcsine_of_sine<Core>(target);
  declare_arccosine_of_cosine<Core>(target);
  declare_heading_of_sine_cosine<Core>(target);
}

template <class Core>
void declare_table_round_trip(Target& target) {
  target.law("table_round_trip", laws::tables_survive_files<Core>).samples(256);
}

template <class Core>
void declare_table_loader(Target& target) {
  target.law("table_loader", laws::loader_takes_right_lengths_only<Core>).samples(1024);
}

}  // namespace samebits::q31
