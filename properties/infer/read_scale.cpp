// Reads the scale of a product, a quotient, a rescaling or a square root.
#include "properties/infer/reading.hpp"
#include "properties/inputs/entropy.hpp"
#include "properties/kinds/kind.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

struct Solved {
  Sample call;
  double scale = 0;
};

/// The calls that agree on a scale. The others overflowed, or have too few bits to tell.
std::vector<Solved> densest_cluster(const Subject& subject, const Probe& probe) {
  Entropy entropy(std::uint64_t{0x5eed});
  std::vector<Solved> solved;
  for (int i = 0; i < 2048; ++i) {
    Case arguments{};
    for (std::size_t k = 0; k < subject.arity(); ++k) {
      const Range& domain = subject.callable_domain[k];
      const Range positive = domain.within({1, domain.high});
      if (positive.empty()) return {};
      const unsigned shift = i % 4 == 0 ? 0 : entropy.pick(bit_count(positive.high));
      arguments[k] = positive.clamp(positive.wrap(entropy.take(8)) >> shift);
    }
    const std::optional<Wide> result = probe(arguments);
    if (result < 16 || result == range_of(subject.result).high) continue;
    solved.push_back(
        {{arguments, *result},
         traits_of(subject.kind)
             .solve_scale(to_double(arguments[0]), to_double(arguments[1]), to_double(*result))});
  }
  std::ranges::sort(solved, {}, &Solved::scale);
  std::span<const Solved> best;
  for (auto begin = solved.begin(), end = begin; begin != solved.end(); ++begin) {
    while (end != solved.end() && end->scale <= 1.15 * begin->scale) ++end;
    if (end - begin > std::ssize(best)) best = {begin, end};
  }
  // Garbage spreads over dozens of octaves, and leaves about a hundredth in any one window.
  if (best.size() < 16 || best.size() < solved.size() / 10) return {};
  return {best.begin(), best.end()};
}

/// How many calls the units explain to the bit, under the rule that explains most.
std::ptrdiff_t explained(const Subject& subject, const Contract& units, std::span<const Solved> cluster) {
  const KindTraits& kind = traits_of(subject.kind);
  const Ones ones{Unit{*units.one}.whole(), Unit{units.result_one.value_or(*units.one)}.whole()};
  std::ptrdiff_t most = 0;
  for (const Rounding rule : {floor, half_up, ceiling}) {
    most = std::max(most, std::ranges::count_if(cluster, [&](const Solved& one) {
                      if (kind.quotient != nullptr)
                        return kind.quotient(one.call.arguments, ones).rounded(rule) == one.call.result;
                      const double ideal =
                          kind.approximate(to_double(one.call.arguments[0]) / units.one->value, 0) *
                          to_double(ones.result_one);
                      return magnitude(ideal - to_double(one.call.result)) <= 1;
                    }));
  }
  return most;
}

/// Units that give about this scale, likeliest first. What is declared stays, if it can.
std::vector<Contract> candidates_for(const Subject& subject, double scale, bool customary) {
  const auto near = [&](double estimate) {
    return customary ? customary_ones(estimate, 0.1) : std::vector{whole_unit(estimate)};
  };
  const Contract& declared = subject.declared;
  std::vector<Contract> candidates;
  const auto add = [&](const Scale& one, const std::optional<Scale>& result_one) {
    candidates.push_back(only(&Contract::one, one));
    candidates.back().result_one = result_one;
  };
  if (subject.kind != Kind::rescale) {
    // The scale of a root is result_one^2 / one.
    const double one =
        declared.result_one ? declared.result_one->value * declared.result_one->value / scale : scale;
    for (const Unit& unit : near(one)) add(unit.scale, declared.result_one);
  } else if (declared.one) {
    for (const Unit& unit : near(declared.one->value / scale)) add(*declared.one, unit.scale);
  } else if (declared.result_one || !customary) {
    const Scale result_one = declared.result_one.value_or(whole_unit(1 / scale).scale);
    for (const Unit& unit : near(result_one.value * scale)) add(unit.scale, result_one);
  } else {
    // Only the ratio shows, so the smallest pair stands for it.
    for (const Unit& result_one : customary_ones(1, 0x1p64)) {
      for (const Unit& unit : near(result_one.value() * scale)) add(unit.scale, result_one.scale);
    }
  }
  return candidates;
}

}  // namespace

std::optional<Reading> read_scale(const Subject& subject, const Probe& probe) {
  std::vector<Solved> cluster = densest_cluster(subject, probe);
  if (cluster.empty()) return std::nullopt;
  const double rough = cluster[cluster.size() / 2].scale;
  // Large results have the most digits.
  std::ranges::sort(cluster, std::greater{}, [](const Solved& one) { return one.call.result; });
  cluster.resize(std::min<std::size_t>(cluster.size(), 256));
  std::vector<double> scales(cluster.size());
  std::ranges::transform(cluster, scales.begin(), &Solved::scale);

  std::optional<Reading> best;
  std::ptrdiff_t best_count = 0;
  for (const bool customary : {true, false}) {
    for (const Contract& units :
         candidates_for(subject, customary ? rough : percentile(scales, 0.5), customary)) {
      const std::ptrdiff_t count = explained(subject, units, cluster);
      // A less likely unit must do clearly better, and an odd one must explain most calls.
      if ((best && count <= best_count + best_count / 16 + 2) ||
          (!customary && count < std::ssize(cluster) / 2))
        continue;
      best = {.units = units, .scale_witness = cluster.back().call.arguments, .is_customary = customary};
      best_count = count;
    }
  }
  if (best && subject.kind != Kind::rescale) {
    const Wide one = Unit{*best->units.one}.whole();
    const Case plain = subject.kind == Kind::square_root
                           ? Case{4 * one}
                           : Case{one / 2, subject.kind == Kind::divide ? one - one / 4 : one / 2};
    if (one >= 4 && probe(plain)) best->scale_witness = plain;
  }
  return best;
}

}  // namespace samebits
