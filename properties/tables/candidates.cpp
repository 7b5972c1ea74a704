#include "properties/tables/candidates.hpp"

namespace samebits::tables {
namespace {

struct Gain {
  double scale = 0;
  bool is_per_radian = false;
};

double nearest_whole(double value) { return to_double(round_to_nearest(value)); }

/// How far a fitted scale or offset may be from the true one, in units of the entries. Truncation alone moves
/// them by up to one.
double reach_of(const Shape& shape) { return 1.5 + 4 * shape.spread; }

std::vector<Costed<Gain>> usual_gains(const Shape& shape) {
  const bool gives_angles = !shape.layout.span->is_of_angles;
  const double size = magnitude(shape.scale);
  // A pi of 3.14 moves the scale of an inverse function or a tangent by up to this share.
  const double reach = reach_of(shape) / shape.peak + (shape.layout.kind().is_sinusoid ? 0 : size / 256);
  std::vector<Costed<Gain>> gains;
  const auto offer = [&](double scale, double cost, bool is_per_radian = false) {
    const double factor = is_per_radian ? 2 * std::numbers::pi * scale : scale;
    const Gain gain{shape.scale < 0 ? -scale : scale, is_per_radian};
    const bool is_known =
        std::ranges::any_of(gains, [&](const auto& known) { return known.choice.scale == gain.scale; });
    if (magnitude(factor - size) <= reach && !is_known)
      gains.push_back({gain, cost + (shape.scale < 0 ? 2 : 0)});
  };
  for (int bits = 0; bits <= 40; ++bits) {
    const auto power = static_cast<double>(std::int64_t{1} << bits);
    offer(power, 0), offer(power - 1, 0);
    if (!gives_angles) offer(power - 0.5, 1);
    if (gives_angles) offer(360 * power, 0), offer(power, 0, true), offer(power - 1, 1, true);
    for (const int share : {2, 4, 8}) {
      if (gives_angles) offer(share * (power - 1), 2);
    }
  }
  for (std::int64_t whole = 10; whole < std::int64_t{1} << 40; whole *= 10) {
    const auto power = static_cast<double>(whole);
    offer(power, 0);
    if (gives_angles) offer(36 * power, 0), offer(power, 0, true);
  }
  for (const int step : {0, -1, 1}) offer(nearest_whole(size) + step, gives_angles ? 11 : 8);
  if (!gives_angles) offer(nearest_whole(size - 0.5) + 0.5, 12);
  if (gains.empty()) gains.push_back({{shape.scale}, 3 * cost_of_a_misfit});
  return gains;
}

/// The shortest decimal among the scales that give the most entries.
std::optional<Costed<Gain>> solved_gain(const Reading& reading, const Curve& curve) {
  std::vector<std::pair<double, int>> ends;
  for (std::size_t point = 0; point < curve.values.size(); ++point) {
    const double value = curve.values[point];
    if (is_nan(value) || magnitude(value) < 0x1p-20) continue;
    const double entry = static_cast<double>(reading.view[curve.index(point)]) - reading.offset;
    const Rounding rounding = reading.rule.rounding;
    const bool was_raised = rounding == ceiling || (rounding == toward_zero && value * reading.scale < 0);
    const double low = entry -
                       (reading.rule.is_nearest() ? 0.5
                        : was_raised              ? 1
                                                  : 0) -
                       (reading.rule.adds_half ? 0.5 : 0);
    ends.emplace_back(std::min(low / value, (low + 1) / value), -1);
    ends.emplace_back(std::max(low / value, (low + 1) / value), 1);
  }
  std::ranges::sort(ends);
  std::size_t best = 0;
  int most = 0;
  int depth = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    depth -= ends[i].second;
    if (depth > most) most = depth, best = i;
  }
  double unit = 1;
  for (int decimals = 0; most > 0 && decimals <= 8; ++decimals, unit *= 10) {
    const double scale = nearest_whole((ends[best].first + ends[best + 1].first) / 2 * unit) / unit;
    if (scale >= ends[best].first && scale <= ends[best + 1].first && scale != 0)
      return Costed<Gain>{{scale}, decimals == 0 ? 11 : 3 * cost_of_a_misfit + 3 * decimals};
  }
  return std::nullopt;
}

std::vector<Costed<double>> offsets_for(const Shape& shape, const Demands& demands) {
  if (demands.offset || !shape.layout.kind().is_sinusoid) return {{demands.offset.value_or(0)}};
  std::vector<Costed<double>> offsets;
  for (const double step : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    const double offset = nearest_whole(shape.offset) + step;
    const auto size = static_cast<std::uint64_t>(magnitude(offset));
    if (offset != 0)
      offsets.push_back({offset, std::has_single_bit(size) || std::has_single_bit(size + 1) ? 2.0 : 6.0});
  }
  if (magnitude(shape.offset) > reach_of(shape)) return offsets;
  // Beside 0, a small offset is only another rounding rule in disguise.
  for (Costed<double>& offset : offsets) offset.cost = 3 * cost_of_a_misfit;
  offsets.insert(offsets.begin(), {0, 0});
  return offsets;
}

}  // namespace

std::vector<Costed<Reading>> plain_readings(const Shape& shape, const Curve& curve, const Demands& demands) {
  const Layout& layout = shape.layout;
  const double layout_cost = (layout.is_at_centres ? (layout.has_endpoint ? 3 : 1) : 0) +
                             (std::has_single_bit(layout.steps()) || layout.steps() % 5 == 0 ? 0 : 1) +
                             (layout.span->from < 0 ? 0.5 : 0) + (layout.other_steps != 0 ? 3 : 0);
  std::vector<Costed<Rule>> tried = {
      {{half_away}, 0}, {{toward_zero}, 0.25}, {{floor}, 0.75}, {{ceiling}, 3}, {{toward_zero, true}, 3}};
  if (demands.rule) tried = {{*demands.rule}};
  const std::vector<Costed<Gain>> usual =
      demands.scale ? std::vector<Costed<Gain>>{{{*demands.scale, demands.is_per_radian}}}
                    : usual_gains(shape);
  std::vector<Costed<Reading>> readings;
  for (const auto& [offset, offset_cost] : offsets_for(shape, demands)) {
    for (const auto& [rule, rule_cost] : tried) {
      Reading reading{
          .view = shape.view, .layout = layout, .scale = shape.scale, .offset = offset, .rule = rule};
      const bool is_half = offset != nearest_whole(offset) && !demands.offset;
      std::vector<Costed<Gain>> gains = usual;
      if (!demands.scale && !is_half) {
        if (const auto solved = solved_gain(reading, curve)) gains.push_back(*solved);
      }
      for (const auto& [gain, gain_cost] : gains) {
        // (1 + sin x) * scale is the one use of a half offset.
        const bool touches_zero = offset == magnitude(gain.scale);
        if (is_half && !touches_zero) continue;
        reading.scale = gain.scale;
        reading.is_per_radian = gain.is_per_radian;
        readings.push_back({reading, layout_cost + rule_cost + gain_cost + (touches_zero ? 1 : offset_cost)});
      }
    }
  }
  return readings;
}

std::vector<Costed<Limit>> limits_for(const Reading& reading, const Curve& curve, const Demands& demands) {
  std::vector<Costed<Limit>> limits;
  const auto allows = [&](std::string_view overflow) {
    return !demands.overflow || *demands.overflow == overflow;
  };
  const Wide unbounded = Limit{}.range.low;
  if (reading.layout.kind().has_poles && allows("saturate")) {
    std::vector<std::int64_t> entries;
    entries.reserve(curve.values.size());
    for (std::size_t point = 0; point < curve.values.size(); ++point)
      entries.push_back(reading.view[curve.index(point)]);
    const auto [least, most] = std::ranges::minmax(entries);
    // One entry alone at the top may be damaged, unless it is the largest of some type.
    const bool is_ceiling =
        std::has_single_bit(static_cast<std::uint64_t>(most) + 1) || std::ranges::count(entries, most) > 1;
    if (is_ceiling && most > 0) {
      for (const Wide low : {unbounded, Wide{-most}, Wide{-most - 1}}) {
        if (low == unbounded || low == least) limits.push_back({{{low, most}}, 2});
      }
    }
  }
  const double top =
      magnitude(reading.factor()) * (reading.layout.span->is_of_angles ? 1 : 0.5) + reading.offset;
  // An inverse function peaks at a half, a quarter or an eighth of its turn.
  for (int share = 1; share <= (reading.layout.span->is_of_angles ? 1 : 4) && top >= 4 && top < 0x1p62;
       share *= 2) {
    const auto peak = static_cast<std::uint64_t>(round_to_nearest(top)) / share;
    if (!std::has_single_bit(peak)) continue;
    const Wide high = Wide{peak} - 1;
    if (allows("saturate")) limits.insert(limits.end(), {{{{unbounded, high}}, 2}, {{{-high, high}}, 2.5}});
    const int bits = demands.bits.value_or(reading.view.series->bits);
    for (const int width : {8, 16, 32}) {
      if (!allows("wrap") || (bits != 0 && bits != width)) continue;
      if (Wide{peak} == Wide{1} << (width - 1)) limits.push_back({{{-high - 1, high}, true}, 4});
      if (Wide{peak} == Wide{1} << width) limits.push_back({{{0, high}, true}, 4});
    }
  }
  if (allows("none") || limits.empty()) limits.insert(limits.begin(), {{}, 0});
  return limits;
}

std::vector<Costed<Arithmetic>> arithmetics_for(const Demands& demands) {
  if (demands.is_exact) return {{{&exact_precision}}};
  std::vector<Costed<Arithmetic>> all = {{{}, 0}, {{&float_result_precision}, 4}, {{&float_precision}, 5}};
  // Pi and 2 pi as programs round or cut them. The last three come from pi / 180.
  // clang-format off
  constexpr std::array written = {
      3.14159265359, 3.141592653589, 3.14159265358, 3.1415926536, 3.1415926535, 3.141592654, 3.141592653,
      3.141592657, 3.14159265, 3.1415927, 3.1415926, 3.141593, 3.141592, 3.14159, 3.1416, 3.1415, 3.142,
      3.141, 3.14, 355.0 / 113, 22.0 / 7, 6.283185307 / 2, 6.28318531 / 2, 6.283185 / 2, 6.28319 / 2,
      3.1415922, 3.141594, 3.14154};
  // clang-format on
  for (const double pi : written) all.push_back({{&double_precision, pi}, 7});
  for (const double pi : written) {
    if (const Arithmetic arithmetic{&float_precision, pi}; arithmetic.has_coarse_pi())
      all.push_back({arithmetic, 14});
  }
  return all;
}

}  // namespace samebits::tables
