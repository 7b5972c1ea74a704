#include "properties/tables/damage.hpp"

#include <fmt/core.h>

#include <set>

namespace samebits::tables {
namespace {

/// Any one wrong entry at the end of a list could be called a slip, so a slip must account for more.
constexpr std::size_t misfits_worth_a_slip = 2;

/// The search chooses a layout, a slip, a scale and an offset. With fewer entries, or over fewer units, that
/// lets a parabola or a logarithm fit.
constexpr std::size_t least_fitting = 14;
constexpr std::int64_t least_height = 48;

/// None, an entry, a line, or what parts the list from a power of two, with or without its endpoint.
std::set<std::ptrdiff_t> slip_counts(const Series& series) {
  const auto size = static_cast<std::ptrdiff_t>(series.size());
  const auto line = static_cast<std::ptrdiff_t>(series.per_line);
  const auto power = static_cast<std::ptrdiff_t>(std::bit_floor(series.size() * 3 / 2));
  std::set<std::ptrdiff_t> counts = {0, 1, -1, line, -line, power - size, power + 1 - size};
  // Past one line of four, or a few lines of many, it is a table of another span.
  std::erase_if(counts, [&](std::ptrdiff_t count) {
    return magnitude(count) > std::min<std::ptrdiff_t>(size / 3, 64);
  });
  return counts;
}

/// Moves the slip to the last place where it leaves the entries nearest to `wanted(function value)`. Returns
/// their distance beyond rounding, in which an entry that is off by `far` or more counts 1.
double place_slip(Layout& layout, const View& view, auto wanted, double far,
                  std::span<const std::size_t> sample = {}) {
  layout.slip.at = layout.entries;
  const Curve before(layout, 0, sample);
  layout.slip.at = 0;
  const Curve after(layout, 0, sample);
  const auto distance = [&](const Curve& curve, std::size_t point) {
    const double value = curve.values[point];
    const double miss =
        is_nan(value) ? any_cost : static_cast<double>(view[curve.index(point)]) - wanted(value);
    return std::clamp(magnitude(miss) - 0.5, 0.0, far);
  };
  double all_after = 0, change = 0, least = layout.slip.count < 0 ? any_cost : 0;
  for (std::size_t point = 0; point < before.values.size(); ++point) {
    const double moved = distance(after, point);
    all_after += moved;
    change += distance(before, point) - moved;
    const std::size_t next = before.index(point) + 1;
    if (change <= least && std::cmp_greater_equal(next, -layout.slip.count))
      least = change, layout.slip.at = next;
  }
  return (all_after + least) / far;
}

double place_slip(Shape& shape, double far, std::span<const std::size_t> sample = {}) {
  return place_slip(
      shape.layout, shape.view, [&](double value) { return shape.scale * value + shape.offset; }, far,
      sample);
}

struct Suspect {
  Shape shape{};
  double far = 0;
  double cost = any_cost;
};

/// The curves that a sample of the entries is nearest to, with a slip and without. The nearer comes first.
std::vector<Suspect> likeliest_damage(const Series& series, const Demands& demands) {
  std::vector<Shape> shapes;
  // Wherever the slip is, enough entries are in place if it is put near the middle: just before, since a
  // tangent's last entries are not fitted.
  for (const std::ptrdiff_t count : slip_counts(series))
    std::ranges::copy(find_shapes({&series, 1}, demands, {{series.size() * 9 / 20, count}, true}),
                      std::back_inserter(shapes));
  if (shapes.empty()) return {};
  // A slip moves the entries of a long table by a fraction of a unit, which takes many of them to see.
  const std::vector<std::size_t> sample = first_sample(series.size(), 2048);
  // Past a unit of rounding and the table's own noise. It is whole, so that exact misses sum exactly.
  const double far = 2 + to_double(round_down(4 * std::ranges::min(shapes, {}, &Shape::spread).spread));
  std::vector<Suspect> best(2);
  for (Shape& rough : shapes) {
    place_slip(rough, far, sample);
    std::optional<Shape> shape = fit_shape(rough.view, Curve(rough.layout, 0, sample), {.is_heavy = true});
    if (!shape) continue;
    double cost = place_slip(*shape, far, sample);
    // A slip at the very end fits as well as none, and one among wrong entries gains a few by chance.
    const bool has_slip = shape->layout.slip.count != 0;
    if (has_slip) cost += 0.25 + cost / 8;
    if (Suspect& rival = best[has_slip ? 1 : 0]; cost < rival.cost) rival = {*shape, far, cost};
  }
  std::ranges::sort(best, {}, &Suspect::cost);
  std::erase_if(best, [](const Suspect& suspect) { return suspect.cost == any_cost; });
  return best;
}

std::optional<Identity> identify_suspect(Suspect suspect, const Demands& demands) {
  const Slip& slip = suspect.shape.layout.slip;
  if (slip.count != 0) place_slip(suspect.shape, suspect.far);
  std::optional<Identity> found = identify({suspect.shape.view.series, 1}, demands, {slip, true});
  if (!found || slip.count == 0) return found;
  // Now that the rounding is known, an entry that is off by one tells too.
  Reading& reading = found->reading;
  const auto wanted = [&](double value) { return static_cast<double>(entry_for(reading, value)); };
  place_slip(reading.layout, reading.view, wanted, suspect.far);
  if (reading.layout.slip != slip) found->comparison = compare(reading);
  return found;
}

/// A clamped entry follows no curve.
std::size_t fitting_entries(const Identity& identity) {
  return identity.reading.layout.entries - identity.comparison.misfits.size() -
         identity.comparison.limited.size();
}

/// What the entries that fit look like, and how they join those that do not.
struct Stretches {
  std::int64_t height = 0;
  std::int64_t steepest_step = 0;
  std::int64_t steepest_join = 0;
};

Stretches stretches_of(const Identity& identity) {
  const View& view = identity.reading.view;
  std::vector<bool> fits(identity.reading.layout.entries, true);
  for (const Difference& entry : identity.comparison.misfits) fits[entry.index] = false;
  Stretches found;
  std::int64_t low = INT64_MAX, high = INT64_MIN;
  for (std::size_t i = 1; i < fits.size(); ++i) {
    if (!fits[i - 1] && !fits[i]) continue;
    std::int64_t& steepest = fits[i - 1] && fits[i] ? found.steepest_step : found.steepest_join;
    steepest = std::max(steepest, magnitude(view[i] - view[i - 1]));
    if (!fits[i]) continue;
    low = std::min(low, view[i]), high = std::max(high, view[i]);
    found.height = high - low;
  }
  return found;
}

/// Whether the list is a table with damage, and not another curve that runs along one for a while.
bool is_damaged_table(const Identity& identity) {
  const std::vector<Difference>& misfits = identity.comparison.misfits;
  const std::size_t entries = identity.reading.layout.entries;
  const std::size_t fitting = fitting_entries(identity);
  const Stretches stretches = stretches_of(identity);
  if (fitting < least_fitting || stretches.height < least_height) return false;
  // Another curve drifts away, so many of its entries miss narrowly. Few damaged ones do, apart from a stray.
  const std::size_t narrow = std::ranges::count_if(
      misfits, [](const Difference& entry) { return magnitude(entry.got - entry.wanted) <= 2; });
  if (narrow > misfits.size() / 4 + entries / 64) return false;
  // No smooth curve doubles its step at once.
  if (stretches.steepest_join > 2 * stretches.steepest_step)
    return static_cast<double>(fitting) >=
           Damage{.is_heavy = true}.sound_share() * static_cast<double>(entries);
  // A tapered window or a clipped sine is a wave with level parts. A run of zeros is a loss.
  const bool is_level =
      misfits.size() > 1 && misfits[0].got != 0 && std::ranges::all_of(misfits, [&](const Difference& entry) {
        return magnitude(entry.got) == magnitude(misfits[0].got);
      });
  return mostly_fits(identity) && fitting >= least_fitting + misfits.size() && !is_level;
}

/// Guard entries run on past the span. A table may stop short too, as a tangent does of its pole, so its end
/// is taken for lost only if the steps come to a round number.
bool is_by_design(const Layout& layout) {
  const bool is_round = std::has_single_bit(layout.steps()) ||
                        std::ranges::any_of(std::array{64, 90, 100},
                                            [&](std::size_t unit) { return layout.steps() % unit == 0; });
  return layout.slip.count != 0 && layout.slip.at == layout.entries &&
         (layout.slip.count < 0 || layout.kind().has_poles || !is_round);
}

}  // namespace

std::optional<Identity> identify_damaged(std::span<const Series> ways, const Demands& demands,
                                         std::size_t columns, const std::optional<Identity>& plain) {
  if (plain && plain->comparison.misfits.size() <= misfits_worth_a_slip) return std::nullopt;
  if (plain) ways = {plain->reading.view.series, 1};
  for (const Series& series : ways) {
    if (series.size() < least_fitting || series.size() > most_entries || takes_turns(series, 2) ||
        (columns > 2 && takes_turns(series, columns)))
      continue;
    for (const Suspect& suspect : likeliest_damage(series, demands)) {
      if (plain && suspect.shape.layout.slip.count == 0) break;
      std::optional<Identity> found = identify_suspect(suspect, demands);
      if (!found || is_by_design(found->reading.layout)) continue;
      // A slip in a table that was read without it must account for most of its misfits.
      if (plain
              ? 2 * found->comparison.misfits.size() + misfits_worth_a_slip < plain->comparison.misfits.size()
              : is_damaged_table(*found))
        return found;
    }
  }
  return std::nullopt;
}

bool mostly_fits(const Identity& identity) {
  return 5 * fitting_entries(identity) >= 3 * identity.reading.layout.entries;
}

std::string describe_slip(const Identity& identity) {
  const auto [at, count] = identity.reading.layout.slip;
  if (count == 0) return {};
  if (identity.reading.layout.is_at_step_ends())
    return "it starts one step late: either it counts from 1, or its first entry is missing";
  const std::size_t index = identity.reading.view.series->index_in_list(count > 0 ? at : at + count);
  const bool is_merged =
      count == 1 && std::ranges::binary_search(identity.comparison.misfits, at - 1, {}, &Difference::index);
  return fmt::format("{} {} {} at index {}{}", magnitude(count),
                     magnitude(count) == 1 ? "entry is" : "entries are", count > 0 ? "missing" : "extra",
                     index, is_merged ? ", or the entry before lacks a comma" : "");
}

}  // namespace samebits::tables
