#include "properties/tables/identify.hpp"

#include <sleef.h>

#include <map>
#include <utility>

#include "properties/model/names.hpp"
#include "properties/tables/candidates.hpp"

namespace samebits::tables {
namespace {

/// A rival may be this much more unusual than the best reading.
constexpr double rival_margin = 9;

struct Scored {
  Reading reading;
  double own_cost = 0;
  Misses misses{};

  double cost() const { return own_cost + misses.cost(); }
};

bool same_but_for_rule(const Reading& a, const Reading& b) {
  return a.layout == b.layout && a.factor() == b.factor() && a.offset == b.offset;
}

bool same_reading(const Reading& a, const Reading& b) {
  return same_but_for_rule(a, b) && a.rule == b.rule && a.limit == b.limit && a.arithmetic == b.arithmetic &&
         a.view.signed_bits == b.view.signed_bits;
}

/// Ranks readings on a sample, and tries the best on the whole table. The entries that it misses join the
/// sample, until no other reading looks better.
class Search {
 public:
  Search(std::vector<Shape> shapes, const Demands& demands)
      : shapes_(std::move(shapes)), demands_(demands), sample_(first_sample(shapes_[0].layout.entries)) {}

  Identity run(const Damage& damage) {
    constexpr int most_rounds = 12;
    // Past this, the entries are only an approximation, and a search would fit their noise.
    std::vector<Scored> ranked =
        rank(cost_of_a_misfit * (4 + static_cast<double>(sample_.size()) * (1 - damage.sound_share())));
    if (ranked.empty())
      return {.reading = nearest_usual_reading(), .comparison = {}, .other_rules = {}, .rivals = {}};
    for (int round = 0; round < most_rounds && find_tried(ranked[0].reading) == nullptr; ++round) {
      const std::size_t sampled = sample_.size();
      try_whole(ranked[0], any_cost);
      if (sample_.size() != sampled || tried_.back().cost() != ranked[0].cost()) ranked = rank(any_cost);
    }
    Scored best = *std::ranges::min_element(tried_, {}, &Scored::cost);
    if (best.reading.arithmetic.is_float() && best.misses.excused == 0)
      best.reading.arithmetic.precision = &double_precision;
    Identity identity{.reading = best.reading, .comparison = {}, .other_rules = {}, .rivals = {}};
    add_rivals(best, ranked, identity);
    return identity;
  }

 private:
  const Scored* find_tried(const Reading& reading) const {
    const auto found =
        std::ranges::find_if(tried_, [&](const Scored& one) { return same_reading(one.reading, reading); });
    return found == tried_.end() ? nullptr : &*found;
  }

  /// Returns the cost of its entries, counted until it passes `most`.
  double try_whole(Scored candidate, double most) {
    if (const Scored* known = find_tried(candidate.reading)) return known->misses.cost();
    const Reading& reading = candidate.reading;
    if (!whole_ || whole_->layout != reading.layout || whole_->pi != reading.arithmetic.pi)
      whole_.emplace(reading.layout, reading.arithmetic.pi);
    candidate.misses = count_misses(reading, *whole_, most, &sample_);
    if (reading.arithmetic.is_float() && candidate.misses.excused == 0) doubted_.push_back(reading);
    std::ranges::sort(sample_);
    sample_.erase(std::unique(sample_.begin(), sample_.end()), sample_.end());
    tried_.push_back(candidate);
    return candidate.misses.cost();
  }

  /// The cheapest first. Each has its best limit and arithmetic.
  std::vector<Scored> rank(double most_misses) const {
    std::vector<Scored> ranked;
    double least = any_cost;
    const std::vector<Costed<Arithmetic>> arithmetics = arithmetics_for(demands_);
    for (const Shape& shape : shapes_) {
      std::map<double, Curve> curves;
      const auto curve = [&](double pi) -> const Curve& {
        return curves.try_emplace(pi, shape.layout, pi, sample_).first->second;
      };
      for (auto [reading, reading_cost] : plain_readings(shape, curve(0), demands_)) {
        std::optional<Scored> best;
        for (const auto& [limit, limit_cost] : limits_for(reading, curve(0), demands_)) {
          for (const auto& [arithmetic, arithmetic_cost] : arithmetics) {
            // A float holds 24 bits, so an unusual scale that is larger would only be fitted to its noise.
            if (arithmetic.is_float() && reading_cost >= 8 && magnitude(reading.scale) > 0x1p24) continue;
            const double own_cost = reading_cost + limit_cost + arithmetic_cost;
            const double room =
                std::min(least + rival_margin, best ? best->cost() - 0.125 : any_cost) - own_cost;
            if (room < 0) break;
            reading.limit = limit;
            reading.arithmetic = arithmetic;
            if (((reading.is_per_radian || shape.layout.span->is_in_radians) && arithmetic.pi != 0) ||
                is_doubted(reading))
              continue;
            const Misses misses =
                count_misses(reading, curve(arithmetic.pi), std::min(room, 2 * most_misses));
            if (misses.cost() <= std::min(room, 2 * most_misses) &&
                Misses{misses.misfits}.cost() <= most_misses)
              best = {reading, own_cost, misses};
          }
        }
        if (!best) continue;
        least = std::min(least, best->cost());
        ranked.insert(std::ranges::upper_bound(ranked, best->cost(), {}, &Scored::cost), *best);
      }
    }
    return ranked;
  }

  /// Halving the mean distance from the entries is worth as much as six misfits.
  Reading nearest_usual_reading() const {
    Scored best{{}, any_cost};
    for (const Shape& shape : shapes_) {
      const Curve curve(shape.layout, 0, sample_);
      for (auto [reading, cost] : plain_readings(shape, curve, demands_)) {
        double distance = 0;
        for (std::size_t point = 0; point < sample_.size(); ++point) {
          const double miss = static_cast<double>(shape.view[sample_[point]]) - reading.offset -
                              reading.factor() * curve.values[point];
          if (!is_nan(miss)) distance += std::min(magnitude(miss), 2 + 4 * shapes_[0].spread);
        }
        cost += 6 * cost_of_a_misfit * Sleef_log2_u10(1 + distance);
        if (cost >= best.own_cost) continue;
        reading.arithmetic = arithmetics_for(demands_)[0].choice;
        reading.limit = limits_for(reading, curve, demands_)[0].choice;
        best = {reading, cost};
      }
    }
    return best.reading;
  }

  bool is_doubted(const Reading& reading) const {
    return std::ranges::any_of(doubted_, [&](const Reading& other) {
      return other.arithmetic == reading.arithmetic && same_but_for_rule(other, reading);
    });
  }

  void add_rivals(const Scored& best, const std::vector<Scored>& ranked, Identity& identity) {
    constexpr std::size_t most_tries = 6;
    std::vector<Reading> seen = {best.reading};
    for (const Scored& other : ranked) {
      const Reading& reading = other.reading;
      if (seen.size() > most_tries || other.misses.cost() > ranked[0].misses.cost() ||
          other.cost() > ranked[0].cost() + rival_margin)
        continue;
      const bool is_variant = same_but_for_rule(reading, best.reading);
      const bool is_repeat = std::ranges::any_of(seen, [&](const Reading& known) {
        return same_but_for_rule(known, reading) && (known.rule == reading.rule || !is_variant);
      });
      const bool needs_more_excuses =
          reading.arithmetic != Arithmetic{} && reading.arithmetic != best.reading.arithmetic;
      if (is_repeat || reading.rule.adds_half || needs_more_excuses) continue;
      seen.push_back(reading);
      if (try_whole(other, best.misses.cost()) > best.misses.cost()) continue;
      if (is_variant) identity.other_rules.push_back(reading.rule);
      if (!is_variant) identity.rivals.push_back(reading);
    }
  }

  std::vector<Shape> shapes_;
  const Demands& demands_;
  std::vector<std::size_t> sample_;
  std::optional<Curve> whole_;  ///< The last one that was needed.
  std::vector<Scored> tried_;
  std::vector<Reading> doubted_;  ///< In float arithmetic, of which the whole table shows no sign.
};

}  // namespace

std::optional<Identity> identify(std::span<const Series> ways, const Demands& demands, const Damage& damage) {
  std::vector<Shape> shapes = find_shapes(ways, demands, damage);
  if (shapes.empty()) return std::nullopt;
  if (const std::size_t entries = shapes[0].layout.entries; entries > most_entries)
    throw CannotRun("it has " + with_commas(entries) + " entries, and the limit is " +
                    with_commas(most_entries));
  Identity identity = Search(std::move(shapes), demands).run(damage);
  Reading& reading = identity.reading;
  identity.comparison = compare(reading);
  if (reading.rule.is_nearest() && !demands.rule) {
    const std::vector<Rule> tie_rules = identity.comparison.tie_rules;
    identity.other_rules.insert(identity.other_rules.begin(), tie_rules.begin() + 1, tie_rules.end());
    if (std::exchange(reading.rule, tie_rules[0]) != tie_rules[0]) identity.comparison = compare(reading);
  }
  return identity;
}

}  // namespace samebits::tables
