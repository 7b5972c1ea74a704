#include <limits>

#include "properties/vectors/operation.hpp"
#include "properties/vectors/q31_slips.hpp"

namespace samebits::q31::variants {
namespace {

using vectors::Draw;
using vectors::Values;

Q31 value_at(const Values& in, std::size_t i) { return {static_cast<std::int32_t>(in[i])}; }
Angle turn_at(const Values& in, std::size_t i) { return {static_cast<std::uint32_t>(in[i])}; }
double double_of(const Values& in) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(in[0]) << 32 | static_cast<std::uint64_t>(in[1]));
}
Values words_of(std::uint64_t bits) { return {vectors::high_word(bits), vectors::low_word(bits)}; }
std::int64_t saturated(std::int64_t value) { return std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX); }

Values values_of(const Matrix& matrix) {
  Values values;
  for (const auto& row : matrix) {
    for (const Q31 element : row) values.push_back(element.raw);
  }
  return values;
}

std::span<const std::int32_t> table_at(std::int64_t table) {
  const Tables& tables = standard_tables();
  return std::array<std::span<const std::int32_t>, 4>{tables.sine, tables.arcsine, tables.arccosine,
                                                      tables.arctangent}[table];
}

std::int64_t recipe_entry(std::int64_t table, std::int64_t index) { return table_at(table)[index]; }
std::int64_t peak_short(std::int64_t table, std::int64_t index) {
  return std::clamp<std::int64_t>(recipe_entry(table, index), 1 - INT32_MAX, INT32_MAX - 1);
}
std::int64_t floored_entry(std::int64_t table, std::int64_t index) {
  const std::int64_t entry = recipe_entry(table, index);
  return entry - (entry < 0 && entry != -INT32_MAX ? 1 : 0);
}
std::int64_t mirrored_entry(std::int64_t table, std::int64_t index) {
  return recipe_entry(table, table == 0 && index > 2048 && index < 4096 ? 4096 - index : index);
}
std::int64_t exact_ends(std::int64_t table, std::int64_t index) {
  const std::int64_t entry = recipe_entry(table, index);
  return entry + (table != 0 && (entry + 1) % eighth_turn.raw == 0 ? 1 : 0);
}

template <auto Entry>
Values table_entry(const Values& in) {
  return {Entry(in[0], in[1])};
}
template <auto Entry>
Values table_sums(const Values& in) {
  return vectors::sums_of(std::ssize(table_at(in[0])), [&](std::int64_t i) { return Entry(in[0], i); });
}
template <class Core>
Values product(const Values& in) {
  return {Core::multiply(value_at(in, 0), value_at(in, 1)).raw};
}
template <class Core>
Values two_products(const Values& in) {
  return {
      (Core::multiply(value_at(in, 0), value_at(in, 1)) + Core::multiply(value_at(in, 2), value_at(in, 3)))
          .raw};
}
template <class Core>
Values wave(const Values& in) {
  return {Core::sine(turn_at(in, 0)).raw, Core::cosine(turn_at(in, 0)).raw};
}
template <class Core>
Values inverse_sine(const Values& in) {
  return {Core::arcsine(value_at(in, 0)).raw};
}
template <class Core>
Values inverse_cosine(const Values& in) {
  return {Core::arccosine(value_at(in, 0)).raw};
}
template <class Core>
Values bearing(const Values& in) {
  return {Core::heading(value_at(in, 0).raw, value_at(in, 1).raw).raw};
}
template <class Core>
Values matrix_of(const Values& in) {
  return values_of(Core::matrix_from_angles({turn_at(in, 0), turn_at(in, 1), turn_at(in, 2)}));
}
template <class Core>
Values angles_of(const Values& in) {
  Matrix matrix;
  for (std::size_t i = 0; i < 9; ++i) matrix[i / 3][i % 3] = value_at(in, i);
  const Attitude angles = Core::angles_from_matrix(matrix);
  return {angles.heading.raw, angles.pitch.raw, angles.roll.raw};
}
template <class Core>
Values truncation(const Values& in) {
  return words_of(std::bit_cast<std::uint64_t>(Core::truncate_toward_zero(double_of(in))));
}
template <class Core>
Values as_position(const Values& in) {
  return {Core::to_position(double_of(in))};
}
template <class Core>
Values as_q31(const Values& in) {
  return {Core::to_q31(double_of(in)).raw};
}
template <class Core>
Values as_turn(const Values& in) {
  return {Core::to_angle(double_of(in)).raw};
}

std::int64_t draw_value(Draw& draw) {
  return draw.hard_or_between(
      {0, 1, -1, 3, -3, 1 << 17, -(1 << 17), 1 << 30, -(1 << 30), INT32_MAX, -INT32_MAX, INT32_MIN},
      INT32_MIN, INT32_MAX);
}
Values draw_one(Draw& draw) { return {draw_value(draw)}; }
Values draw_two(Draw& draw) { return {draw_value(draw), draw_value(draw)}; }

std::int64_t draw_turn(Draw& draw) {
  const std::int64_t step = draw.hard_or_between({0, 2047, 2048, 4096, 6144, 8191}, 0, 8191);
  return (step << 19) + draw.one_of({0, (1 << 18) - 1, 1 << 18, (1 << 19) - 1});
}
Values draw_attitude(Draw& draw) { return {draw_turn(draw), draw_turn(draw), draw_turn(draw)}; }

Values draw_double(Draw& draw) {
  using Limits = std::numeric_limits<double>;
  constexpr std::array hard = {0.0,          Limits::denorm_min(), 0x1p-31,           0.5,          1.0,
                               1.5,          std::numbers::pi / 2, std::numbers::pi,  0x1p31 - 0.5, 0x1p31,
                               0x1p52 - 0.5, Limits::max(),        Limits::infinity()};
  const std::int64_t style = draw.between(0, 7);
  const std::int64_t exponent = style == 0 ? 2047 : 1023 + draw.between(-12, style == 1 ? 70 : 12);
  auto bits = static_cast<std::uint64_t>(exponent << 52 | draw.between(1, (std::int64_t{1} << 52) - 1));
  if (style >= 4) bits = std::bit_cast<std::uint64_t>(hard[draw.between(0, std::ssize(hard) - 1)]);
  return words_of(bits | static_cast<std::uint64_t>(draw.between(0, 1)) << 63);
}

Values draw_entry(Draw& draw) {
  const std::int64_t table = draw.one_of({0, 0, 0, 1, 2, 3});
  const std::int64_t last = std::ssize(table_at(table)) - 1;
  return {table, std::min(last, draw.hard_or_between({0, 2048, 3549, 3648, 6144, last}, 0, last))};
}

std::vector<vectors::Fault> table_faults(auto answer) {
  return {
    {"no-round53", "The sine is not rounded to a double, so its peaks are one short",
     answer.template operator()<peak_short>()},
    {"floored-entries", "Negative entries are rounded down", answer.template operator()<floored_entry>()},
    {"mirrored-quarter", "The second quarter is copied from the first",
     answer.template operator()<mirrored_entry>()},
    {"exact-ends", "The inverse tables end on exactly 45 or 90 degrees",
     answer.template operator()<exact_ends>()}
  };
}

std::vector<vectors::Operation> operations() {
  const std::string elements = "m00 m01 m02 m10 m11 m12 m20 m21 m22";
  const std::string bits = "bits_high bits_low";
  return {
      {"add_subtract_negate",
       "a b",
       "sum difference minus_a",
       [](const Values& in) {
         return Values{(value_at(in, 0) + value_at(in, 1)).raw, (value_at(in, 0) - value_at(in, 1)).raw,
                       (-value_at(in, 0)).raw};
       },
       draw_two,
       {{"saturating-sums", "Results saturate instead of wrapping",
         [](const Values& in) {
           return Values{saturated(in[0] + in[1]), saturated(in[0] - in[1]), saturated(-in[0])};
         }}}},
      {"angle_add_subtract_negate",
       "a b",
       "sum difference minus_a",
       [](const Values& in) {
         return Values{(turn_at(in, 0) + turn_at(in, 1)).raw, (turn_at(in, 0) - turn_at(in, 1)).raw,
                       (-turn_at(in, 0)).raw};
       },
       [](Draw& draw) { return Values{draw_turn(draw), draw_turn(draw)}; },
       {{"no-wrap", "Results are not taken modulo a turn",
         [](const Values& in) { return Values{in[0] + in[1], in[0] - in[1], -in[0]}; }}}},
      {"multiply",
       "a b",
       "product",
       product<Shipped>,
       draw_two,
       {{"sign-magnitude-rounding", "The magnitude is rounded, so negative ties go down",
         product<SignMagnitudeRounding>},
        {"saturating-product", "MIN times MIN saturates", product<SaturatingProduct>},
        {"floored-product", "The product is shifted without adding a half", product<FlooredProduct>}}},
      {"sum_of_products",
       "a b c d",
       "sum",
       [](const Values& in) {
         return Values{
             sum_of_products_half_up(value_at(in, 0), value_at(in, 1), value_at(in, 2), value_at(in, 3)).raw};
       },
       [](Draw& draw) {
         return Values{draw_value(draw), draw_value(draw), draw_value(draw), draw_value(draw)};
       },
       {{"rounded-twice", "Each product is rounded before the sum", two_products<Shipped>},
        {"saturating-product", "Each is rounded, and MIN times MIN saturates",
         two_products<SaturatingProduct>}}},
      {"table_entry", "table index", "entry", table_entry<recipe_entry>, draw_entry,
       table_faults([]<auto Entry> { return table_entry<Entry>; })},
      {"table_sums", "table", "sum weighted_sum", table_sums<recipe_entry>,
       [](Draw& draw) { return Values{draw.between(0, 3)}; },
       table_faults([]<auto Entry> { return table_sums<Entry>; })},
      {"sine_cosine",
       "angle",
       "sine cosine",
       wave<Shipped>,
       [](Draw& draw) { return Values{draw_turn(draw)}; },
       {{"truncated-index", "The angle is truncated to a step", wave<OtherSample<step_below>>},
        {"symmetric-ties", "Ties of negative angles go down, so that the sine is odd",
         wave<OtherSample<ties_away>>}}},
      {"arcsine",
       "value",
       "angle",
       inverse_sine<Shipped>,
       draw_one,
       {{"truncated-index", "The magnitude is truncated to a step", inverse_sine<TruncatedArcsineIndex>},
        {"signed-angle", "A negative result is not taken modulo a turn",
         [](const Values& in) { return Values{value_at(inverse_sine<Shipped>(in), 0).raw}; }}}},
      {"arccosine",
       "value",
       "angle",
       inverse_cosine<Shipped>,
       draw_one,
       {{"truncated-index", "The magnitude is truncated to a step", inverse_cosine<TruncatedArccosineIndex>},
        {"from-half-turn", "For a negative value, the entry is taken from 0x80000000",
         inverse_cosine<ArccosineFromHalfTurn>}}},
      {"heading",
       "x y",
       "angle",
       bearing<Shipped>,
       draw_two,
       {{"from-top-halves", "Only the top 16 bits of x and y are used", bearing<HeadingFromTopHalves>},
        {"diagonal-from-table", "A diagonal reads the last entry, which is one short",
         bearing<DiagonalFromTable>},
        {"like-atan2", "The angle is measured from +x", bearing<HeadingLikeAtan2>}}},
      {"matrix_from_angles",
       "heading pitch roll",
       elements,
       matrix_of<Shipped>,
       draw_attitude,
       {{"loses-four-bits", "Elements are kept to 28 bits", matrix_of<MatrixLosesFourBits>},
        {"rounded-twice", "The two products of m00 are rounded before their sum",
         matrix_of<SumsRoundedTwice>}}},
      {"angles_from_matrix",
       elements,
       "heading pitch roll",
       angles_of<Shipped>,
       [](Draw& draw) { return matrix_of<Shipped>(draw_attitude(draw)); },
       {{"pitch-from-arcsine", "The pitch is the arcsine of m12", angles_of<PitchFromArcsine>},
        {"vertical-ignored", "At a pitch of 90 degrees, the heading still comes from row 1",
         angles_of<VerticalIgnored>}}},
      {"truncate_toward_zero",
       bits,
       bits,
       truncation<Shipped>,
       draw_double,
       {{"loses-minus-zero", "A negative fraction gives +0", truncation<TruncationLosesMinusZero>},
        {"signalling-nan", "A NaN is not made quiet", truncation<NanStaysSignalling>},
        {"through-an-integer", "The value passes through a 32-bit integer",
         truncation<TruncationByInteger>}}},
      {"to_position",
       bits,
       "position",
       as_position<Shipped>,
       draw_double,
       {{"overflows-to-min", "NaN and values out of range give MIN, as on x86",
         as_position<PositionOverflowsToMin>},
        {"rounded", "The value is rounded to nearest", as_position<PositionRounded>}}},
      {"to_q31",
       bits,
       "value",
       as_q31<Shipped>,
       draw_double,
       {{"scaled-by-max", "The scale is 2^31 - 1", as_q31<Q31ScaledByMax>},
        {"overflows-to-min", "NaN and values out of range give MIN, as on x86", as_q31<Q31Wraps>}}},
      {"to_angle",
       bits,
       "angle",
       as_turn<Shipped>,
       draw_double,
       {{"from-float", "Only 24 bits of the input are used", as_turn<AngleFromFloat>},
        {"negative-gives-zero", "The conversion to unsigned saturates at 0", as_turn<AngleSaturates>}}}};
}

}  // namespace
}  // namespace samebits::q31::variants

std::vector<samebits::vectors::Operation> samebits::vectors::q31_operations() {
  return q31::variants::operations();
}
