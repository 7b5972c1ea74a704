#include "properties/tables/shapes.hpp"

#include <samebits/probe/split_mix.hpp>

namespace samebits::tables {
namespace {

struct Point {
  double value;
  double entry;
};

struct Line {
  double slope = 0;
  double offset = 0;
  double spread = 0;

  double distance(const Point& point) const { return magnitude(point.entry - slope * point.value - offset); }
  bool is_near(const Point& point) const { return distance(point) <= 1 + 2 * spread; }
};

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

double quantile_of(std::span<const Point> points, double share, auto measure) {
  std::vector<double> values(points.size());
  std::ranges::transform(points, values.begin(), measure);
  return quantile(std::move(values), share);
}

double spread_about(const Line& line, std::span<const Point> points, const Damage& damage) {
  return quantile_of(points, damage.sound_share(), [&](Point p) { return line.distance(p); });
}

Line median_line(std::span<const Point> points, bool has_offset) {
  std::vector<double> slopes;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point other = has_offset ? points[(i + points.size() / 2) % points.size()] : Point{0, 0};
    if (points[i].value != other.value)
      slopes.push_back((points[i].entry - other.entry) / (points[i].value - other.value));
  }
  Line line{quantile(slopes, 0.5)};
  if (has_offset)
    line.offset = quantile_of(points, 0.5, [&](Point p) { return p.entry - line.slope * p.value; });
  return line;
}

/// The best of some lines through two points, for damage that would move a median.
Line best_chord(std::span<const Point> points, bool has_offset, const Damage& damage) {
  // With half of the points damaged at random, all of these miss once in a thousand times.
  const std::size_t tries = std::min<std::size_t>(24, points.size());
  Line best{.spread = any_cost};
  for (std::size_t i = 0; i < tries; ++i) {
    const std::size_t start = i * points.size() / tries;
    const Point one = points[start];
    const Point other = has_offset ? points[(start + points.size() / 3) % points.size()] : Point{0, 0};
    // A run of zeros would fit a level line.
    if (one.value == other.value || one.entry == other.entry) continue;
    Line line{(one.entry - other.entry) / (one.value - other.value)};
    line.offset = other.entry - line.slope * other.value;
    const auto nearer =
        std::ranges::count_if(points, [&](Point p) { return line.distance(p) < best.spread; });
    if (static_cast<double>(nearer) < damage.sound_share() * static_cast<double>(points.size())) continue;
    line.spread = spread_about(line, points, damage);
    best = line;
  }
  return best;
}

/// Least squares over the points near a first line refine that.
Line fit_line(std::vector<Point> points, bool has_offset, const Damage& damage) {
  std::ranges::sort(points, {}, &Point::value);
  Line line = damage.is_heavy ? best_chord(points, has_offset, damage) : median_line(points, has_offset);
  for (int pass = 0;; ++pass) {
    line.spread = spread_about(line, points, damage);
    if (pass == 2) return line;
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (const Point& point : points) {
      if (!line.is_near(point)) continue;
      const double rest = point.entry - line.slope * point.value - line.offset;
      count += 1, x += point.value, y += rest, xx += point.value * point.value, xy += point.value * rest;
    }
    if (!has_offset) x = y = 0;
    const double variation = count * xx - x * x;
    if (variation <= 0) return line;
    const double change = (count * xy - x * y) / variation;
    line.slope += change;
    line.offset += (y - change * x) / count;
  }
}

std::vector<std::size_t> step_counts(const Span& span, std::size_t entries, const Demands& demands) {
  if (demands.steps) return {*demands.steps};
  if (span.is_in_radians) {
    const std::size_t power = std::bit_floor(entries);
    return {2 * power, power, power / 2, power / 4};
  }
  // An interpolating look-up may keep one more entry after the endpoint.
  if (std::has_single_bit(entries - 2) || (entries - 2) % 90 == 0) return {entries, entries - 1, entries - 2};
  return {entries, entries - 1};
}

bool is_allowed(const Layout& layout, const Demands& demands) {
  const KindTraits& kind = layout.kind();
  const double last = std::max(layout.span->to, layout.input(layout.entries - 1));
  return layout.span->is_of_angles == (kind.input == Quantity::angle) &&
         last <= kind.greatest_input.value_or(last) &&
         demands.function.value_or(layout.function) == layout.function &&
         (demands.span == nullptr || demands.span == layout.span) &&
         demands.has_endpoint.value_or(layout.has_endpoint) == layout.has_endpoint &&
         demands.is_at_centres.value_or(layout.is_at_centres) == layout.is_at_centres;
}

std::vector<Layout> layouts_of(std::size_t found, const Slip& slip, const Demands& demands) {
  const std::size_t entries = found + slip.count;
  std::vector<Layout> layouts;
  for (const Kind function : table_functions) {
    for (const Span& span : spans) {
      for (const std::size_t steps : step_counts(span, entries, demands)) {
        const std::size_t other_steps = steps == entries || steps + 1 == entries ? 0 : steps;
        for (const bool is_at_centres : {false, true})
          layouts.push_back({function, &span, steps < entries, is_at_centres, found, other_steps, slip});
      }
    }
  }
  std::erase_if(layouts, [&](const Layout& layout) { return !is_allowed(layout, demands); });
  return layouts;
}

std::vector<View> views_of(const Series& series, std::span<const std::size_t> sample,
                           const Demands& demands) {
  std::vector<View> views;
  const int known_bits = demands.bits.value_or(series.bits);
  const bool must_be_signed = demands.is_signed.value_or(series.is_declared_signed);
  for (const int bits : {8, 16, 32}) {
    const bool has_top_bit =
        std::ranges::any_of(sample, [&](std::size_t i) { return series[i] >> (bits - 1) == 1; });
    if (demands.is_signed.value_or(true) && series.decimals == 0 &&
        (known_bits == 0 ? has_top_bit : bits == known_bits))
      views.push_back({&series, bits});
  }
  if (!must_be_signed || views.empty()) views.insert(views.begin(), {&series, 0});
  return views;
}

/// Whether the entries follow the shape so closely, and a straight line so badly, that it is no accident.
bool is_convincing(const Shape& shape, const Curve& curve, const Damage& damage) {
  const Line line{shape.scale, shape.offset, shape.spread};
  std::vector<Point> points;
  for (std::size_t point = 0; point < curve.values.size(); ++point) {
    const auto got = static_cast<double>(shape.view[curve.index(point)]);
    if (!damage.is_heavy || line.is_near({curve.values[point], got}))
      points.push_back({static_cast<double>(curve.index(point)), got});
  }
  const auto entry = [](const Point& point) { return point.entry; };
  const double height = std::min(quantile_of(points, 0.9, entry) - quantile_of(points, 0.1, entry),
                                 2 * magnitude(shape.scale) * shape.peak);
  if (height < 4 || shape.spread > std::max(0.9, 0.002 * height) || shape.spread > height / 12) return false;
  // With a free offset, a short arc of a large wave is any parabola.
  if (magnitude(shape.offset) > height / 8 && height < magnitude(shape.scale) / 2) return false;
  return fit_line(points, true, {}).spread > std::max(0.45, 1.5 * shape.spread);
}

/// A quick look at a few entries, since heavy damage is looked for several times in every list that is no
/// table.
bool is_promising(const View& view, const Curve& glance, const Damage& damage) {
  const std::optional<Shape> shape = fit_shape(view, glance, damage);
  // Twice what is convincing, for the luck of a small sample.
  return shape && shape->spread <= std::max(1.8, 0.008 * magnitude(shape->scale) * shape->peak);
}

}  // namespace

std::vector<std::size_t> first_sample(std::size_t entries, std::size_t most) {
  const std::size_t count = std::min(entries, most);
  std::vector<std::size_t> sample;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t start = i * entries / count;
    sample.push_back(start + probe::mix(i) % ((i + 1) * entries / count - start));
  }
  sample.back() = entries - 1;
  return sample;
}

bool takes_turns(const Series& series, std::size_t period) {
  if (series.size() <= period) return false;
  const std::vector<std::size_t> sample = first_sample(series.size() - period);
  const std::size_t turns = std::ranges::count_if(sample, [&](std::size_t i) {
    return magnitude(series[i + period] - series[i]) < magnitude(series[i + 1] - series[i]);
  });
  // Noise gives a half, and three columns of which two are alike give two thirds.
  return 5 * turns > 3 * sample.size();
}

std::optional<Shape> fit_shape(const View& view, const Curve& curve, const Damage& damage) {
  const KindTraits& kind = curve.layout.kind();
  std::vector<Point> points;
  for (std::size_t point = 0; point < curve.values.size(); ++point) {
    // Toward its poles a tangent is clamped, or magnifies the error of its input.
    if (magnitude(curve.values[point]) <= 8)
      points.push_back({curve.values[point], static_cast<double>(view[curve.index(point)])});
  }
  if (kind.has_poles && !points.empty()) {
    const auto size = [](const Point& point) { return magnitude(point.entry); };
    const double top = quantile_of(points, 0.9, size);
    std::erase_if(points, [&](const Point& point) { return size(point) >= top - 1; });
  }
  if (2 * points.size() < least_entries || 4 * points.size() < curve.values.size()) return std::nullopt;
  const Line line = fit_line(points, kind.is_sinusoid, damage);
  if (line.slope < 0 && !kind.is_sinusoid) return std::nullopt;
  return Shape{
      view,        curve.layout,
      line.slope,  line.offset,
      line.spread, quantile_of(points, 1, [](const Point& point) { return magnitude(point.value); })};
}

std::vector<Shape> find_shapes(std::span<const Series> ways, const Demands& demands, const Damage& damage) {
  std::vector<Shape> shapes;
  for (const Series& series : ways) {
    const bool is_ruled_out =
        demands.bits.value_or(series.bits) != series.bits ||
        (series.bits > 8 && demands.is_big_endian.value_or(series.is_big_endian) != series.is_big_endian);
    if (series.size() < least_entries || (!series.raw.empty() && is_ruled_out)) continue;
    const std::vector<std::size_t> sample = first_sample(series.size());
    const std::vector<View> views = views_of(series, sample, demands);
    const std::vector<std::size_t> few = first_sample(series.size(), 48);
    for (const Layout& layout : layouts_of(series.size(), damage.slip, demands)) {
      if (damage.is_heavy && few.size() < sample.size()) {
        const Curve glance(layout, 0, few);
        if (std::ranges::none_of(views, [&](const View& view) { return is_promising(view, glance, damage); }))
          continue;
      }
      const Curve curve(layout, 0, sample);
      for (const View& view : views) {
        const std::optional<Shape> shape = fit_shape(view, curve, damage);
        // Upside down on a signed span, a wave is only one that starts from 0.
        if (!shape || (shape->scale < 0 && layout.span->from < 0 && demands.span == nullptr)) continue;
        // A function that the user names is taken on trust, unless the entries are nothing like it.
        if (demands.function && !damage.is_heavy
                ? shape->spread < magnitude(shape->scale) * shape->peak / 8 && magnitude(shape->scale) >= 1
                : is_convincing(*shape, curve, damage))
          shapes.push_back(*shape);
      }
    }
  }
  if (shapes.empty()) return shapes;
  const Shape best = *std::ranges::min_element(shapes, {}, &Shape::spread);
  std::erase_if(shapes, [&](const Shape& shape) {
    return shape.view.series != best.view.series || shape.spread > 2 * best.spread + 0.5;
  });
  return shapes;
}

}  // namespace samebits::tables
