#include "properties/inputs/generator.hpp"

#include <limits>
#include <set>
#include <tuple>

namespace samebits {
namespace {

template <class Float>
std::vector<Wide> float_landmarks() {
  using Limits = std::numeric_limits<Float>;
  std::vector<Float> values = {
      0,  Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN(), 1.5,
      2.5};
  for (Float power = 0x1p-34F; power <= 0x1p66F; power *= 2) values.push_back(power);
  std::vector<Wide> bits;
  for (const Float value : values) {
    for (const Float signed_value : {value, -value})
      bits.push_back(value_of(detail::to_raw(signed_value), {}));
  }
  return bits;
}

/// Values of every magnitude that a conversion to fixed point meets, with few enough bits to make ties.
Wide draw_float(ValueType type, Entropy& entropy) {
  const auto mantissa = static_cast<Raw>(entropy.take(8)) >> entropy.pick(64);
  const auto scale = std::bit_cast<double>(std::uint64_t{1023 - entropy.pick(64)} << 52);
  const double value = static_cast<double>(mantissa) * scale;
  return value_of(type.bits == 32 ? detail::to_raw(static_cast<float>(value)) : detail::to_raw(value), {});
}

/// Zero and the limits come first, for functions of so many arguments that only those can be combined.
std::vector<Wide> landmarks_of(const Subject& subject, const Range& range, ValueType type) {
  if (type.is_float) return type.bits == 32 ? float_landmarks<float>() : float_landmarks<double>();
  std::vector<Wide> values = {0, range.high, range.low, 1, -1, 3, -3};
  const double unit = input_unit(subject).value();
  for (int eighths = -16; eighths <= 16; ++eighths) values.push_back(round_to_nearest(unit * eighths / 8));
  for (int bit = 1; bit < type.bits; ++bit) values.insert(values.end(), {Wide{1} << bit, -(Wide{1} << bit)});
  std::set<Wide> seen;
  std::erase_if(values, [&](Wide value) { return !range.contains(value) || !seen.insert(value).second; });
  return values;
}

std::vector<Wide> with_neighbours(const std::vector<Wide>& values, const Range& range) {
  std::set<Wide> all;
  for (const Wide value : values) all.insert({range.clamp(value - 1), value, range.clamp(value + 1)});
  return {all.begin(), all.end()};
}

}  // namespace

Generator::Generator(const Subject& subject)
    : subject_(subject), kind_(traits_of(subject.kind)), ones_(ones_of(subject)) {
  if (subject.contract.steps && has_units(subject)) grid_.emplace(subject);
  for (std::size_t i = 0; i < subject.arity(); ++i) {
    landmarks_.push_back(landmarks_of(subject, subject.domain[i], subject.arguments[i]));
  }
}

Wide Generator::draw_value(std::size_t argument, Entropy& entropy) const {
  const ValueType type = subject_.arguments[argument];
  const Range& range = subject_.domain[argument];
  const unsigned style = entropy.pick(8);
  if (style == 2)
    return range.wrap(landmarks_[argument][entropy.pick(landmarks_[argument].size())] + entropy.nudge());
  if (style > 2 && type.is_float) return range.wrap(draw_float(type, entropy) + entropy.nudge());

  const Wide any = range.wrap(range_of(type).wrap(entropy.take((type.bits + 7) / 8)));
  if (style < 2) return any;
  const auto bits = static_cast<std::size_t>(std::max(1, bit_count(range.largest_magnitude())));
  if (style == 7 && grid_) {
    const Range step = grid_->inputs_of(grid_->step_of(any));
    return range.wrap((entropy.pick(2) == 0 ? step.low : step.high) + entropy.nudge());
  }
  const Wide small = any >> entropy.pick(bits);  // Log-uniform.
  if (style < 5) return range.wrap(small);
  return range.wrap(
      ((small | 1) << entropy.pick(std::max<std::size_t>(1, bits - bit_count(magnitude(small)) + 1))) +
      entropy.nudge());
}

Case Generator::draw(Entropy& entropy) const {
  Case drawn{};
  for (std::size_t i = 0; i < subject_.arity(); ++i) drawn[i] = draw_value(i, entropy);
  if (kind_.construct != nullptr && has_units(subject_) && entropy.pick(2) == 1) {
    Case constructed = drawn;
    kind_.construct(subject_, ones_, entropy, constructed);
    if (subject_.contains(constructed)) return constructed;
  }
  return drawn;
}

std::vector<Case> Generator::hard_cases() const {
  std::vector<Case> cases = {Case{}};
  for (std::size_t i = 0; i < subject_.arity(); ++i) {
    std::vector<Wide> values = landmarks_[i];
    if (subject_.arity() <= 2) {
      values = with_neighbours(values, subject_.domain[i]);
    } else {
      values.resize(std::min<std::size_t>(values.size(), subject_.arity() == 3 ? 24 : 5));
    }
    std::vector<Case> longer;
    for (Case combined : cases) {
      for (const Wide value : values) {
        combined[i] = value;
        longer.push_back(combined);
      }
    }
    cases = std::move(longer);
  }
  if (grid_) {
    const Range steps = steps_near_zero(1 << 16);
    for (Wide step = steps.low; step <= steps.high; ++step) {
      const Range inputs = grid_->inputs_of(step).within(subject_.domain[0]);
      if (!inputs.empty()) cases.insert(cases.end(), {Case{inputs.low}, Case{inputs.high}});
    }
  }
  sort_simplest_first(cases);
  return cases;
}

std::vector<Case> Generator::cases_outside_domain() const {
  const Range& callable = subject_.callable_domain[0];
  std::vector<Case> cases;
  if (callable == subject_.domain[0]) return cases;
  for (const Wide value :
       with_neighbours(landmarks_of(subject_, callable, subject_.arguments[0]), callable)) {
    if (!subject_.domain[0].contains(value)) cases.push_back({value});
  }
  sort_simplest_first(cases);
  return cases;
}

std::vector<Case> Generator::singular_cases() const {
  const Unit unit = input_unit(subject_);
  std::vector<Case> cases;
  for (const auto& [u, v] : kind_.singular_points) {
    if (subject_.arity() == 2) {
      for (const Wide length : with_neighbours(landmarks_[0], subject_.domain[0])) {
        cases.push_back({static_cast<Wide>(u) * magnitude(length), static_cast<Wide>(v) * magnitude(length)});
      }
    } else if (unit.whole() != 0) {
      cases.push_back({scaled_product(static_cast<Wide>(u * 8), unit.whole(), 8).rounded(half_away)});
    } else {
      cases.push_back({round_to_nearest(u * unit.value())});
    }
  }
  std::erase_if(cases, [&](const Case& point) { return !subject_.contains(point); });
  sort_simplest_first(cases);
  return cases;
}

Range Generator::steps_near_zero(Wide most) const {
  const Range inputs = inputs_on_grid(subject_);
  if (inputs.empty()) return {};
  const Range steps{grid_->step_of(inputs.low), grid_->step_of(inputs.high)};
  const Wide first = std::max(steps.low, std::min(-most / 2, steps.high - most + 1));
  return steps.within({first, first + most - 1});
}

std::vector<Case> Generator::step_middles(Wide most) const {
  std::vector<Case> cases;
  const Range steps = steps_near_zero(most);
  const Range on_grid = inputs_on_grid(subject_);
  for (Wide step = steps.low; step <= steps.high; ++step) {
    const Range inputs = grid_->inputs_of(step);
    if (!inputs.within(on_grid).empty())
      cases.push_back({on_grid.clamp(inputs.low + (inputs.size() - 1) / 2)});
  }
  return cases;
}

void sort_simplest_first(std::vector<Case>& cases) {
  std::ranges::sort(cases, [](const Case& a, const Case& b) { return is_simpler(a, b); });
  cases.erase(std::unique(cases.begin(), cases.end()), cases.end());
}

std::vector<Case> thinned(std::vector<Case> cases, std::size_t most) {
  if (cases.size() <= most) return cases;
  // The first quarter is kept whole, and the rest is spread evenly up to the last.
  const std::size_t kept = most / 4;
  for (std::size_t i = kept; i < most; ++i)
    cases[i] = cases[kept + (i + 1 - kept) * (cases.size() - kept) / (most - kept) - 1];
  cases.resize(most);
  return cases;
}

bool is_simpler(std::span<const Wide> a, std::span<const Wide> b) {
  const auto key = [](std::span<const Wide> values) {
    Wide largest = 0;
    Wide total = 0;
    int negatives = 0;
    for (const Wide value : values) {
      largest = std::max(largest, magnitude(value));
      total += magnitude(value);
      negatives += value < 0 ? 1 : 0;
    }
    return std::tuple(values.size(), largest, total, negatives);
  };
  const auto key_a = key(a);
  const auto key_b = key(b);
  return key_a != key_b ? key_a < key_b : std::ranges::lexicographical_compare(a, b);
}

}  // namespace samebits
