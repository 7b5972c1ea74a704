// Reads the units of the trigonometric functions.
#include <sleef.h>

#include "properties/infer/curve_fit.hpp"
#include "properties/infer/reading.hpp"
#include "properties/inputs/entropy.hpp"
#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

/// A truncated table of 16 steps has a misfit of 0.08, and a straight line in place of a sine 0.3.
constexpr double worst_misfit = 0.1;

/// Whether the results repeat exactly after any number of `period`s.
bool repeats_after(const Subject& subject, const Probe& probe, Wide period) {
  const Range& domain = subject.callable_domain[0];
  const Wide turns = std::min<Wide>(domain.high / period - 1, 4096);
  if (turns < 1) return false;
  Entropy entropy(std::uint64_t{0x5eed});
  for (int i = 0; i < 64; ++i) {
    const Wide input = Range{0, period - 1}.wrap(entropy.take(8));
    if (probe({input}) != probe({input + period * Range{1, turns}.wrap(entropy.take(4))})) return false;
  }
  return true;
}

struct InputUnit {
  Unit unit;
  std::vector<Unit> rivals{};  ///< Those that fit as well.
  bool is_customary = true;
};

InputUnit read_input_unit(const Subject& subject, const Probe& probe, const CurveFit& best) {
  const bool is_angle = traits_of(subject.kind).input == Quantity::angle;
  std::vector<std::pair<double, Unit>> fitting;
  for (const Unit& unit : (is_angle ? customary_turns : customary_ones)(best.unit, 0.08)) {
    if (is_angle && unit.whole() != 0 && repeats_after(subject, probe, unit.whole())) return {unit};
    // A free fit can absorb much of an approximation's own error, so the true unit may fit worse.
    const double misfit = fit_curve(subject, probe, unit.value()).misfit;
    if (misfit <= 4 * best.misfit) fitting.emplace_back(misfit, unit);
  }
  const Wide nearest = round_to_nearest(best.unit);
  const Wide reach = std::min<Wide>(256, 1 + round_up(best.unit * best.misfit));
  for (Wide distance = 0; is_angle && distance <= 2 * reach; ++distance) {
    const Wide period = nearest + (distance % 2 == 0 ? distance / 2 : -(distance + 1) / 2);
    if (period < 4 || !repeats_after(subject, probe, period)) continue;
    // Code in radians reduces by a rounded 2 pi.
    for (const Unit& unit : customary_turns(to_double(period), 2 / to_double(period) + 0x1p-12)) {
      if (unit.per_radian) return {unit};
    }
    return {whole_unit(to_double(period)), {}, false};
  }
  if (fitting.empty()) {
    InputUnit odd{whole_unit(best.unit), {}, false};
    if (fit_curve(subject, probe, odd.unit.value() + 1).misfit < 1.25 * best.misfit)
      odd.rivals = {whole_unit(odd.unit.value() + 1)};
    return odd;
  }
  const double least = std::ranges::min(fitting, {}, &std::pair<double, Unit>::first).first;
  std::erase_if(fitting, [&](const auto& fit) { return fit.first > 1.5 * least; });
  return {fitting[0].second, fitting.size() > 1 ? std::vector{fitting[1].second} : std::vector<Unit>{}};
}

void read_sinusoid_scale(const Subject& subject, const Probe& probe, const CurveFit& fit, double tolerance,
                         Reading& reading) {
  const auto at = [&](double turns) {
    const Wide input = round_to_nearest(turns * fit.unit);
    return Case{subject.callable_domain[0].contains(input) ? input
                                                           : round_to_nearest((turns - 1) * fit.unit)};
  };
  const double peak_turns = subject.kind == Kind::sine ? 0.25 : 0;
  reading.scale_witness = at(peak_turns);
  const auto extreme = [&](double turns, double expected) {
    const std::optional<Wide> result = probe(at(turns));
    return result && magnitude(to_double(*result) - expected) <= tolerance * fit.amplitude + 1 ? result
                                                                                               : std::nullopt;
  };
  const std::optional<Wide> top = extreme(peak_turns, fit.offset + fit.amplitude);
  const std::optional<Wide> bottom = extreme(peak_turns + 0.5, fit.offset - fit.amplitude);
  if (magnitude(fit.offset) > fit.amplitude / 8) {
    const double high = top ? to_double(*top) : to_double(round_to_nearest(fit.offset + fit.amplitude));
    const double low = bottom ? to_double(*bottom) : to_double(round_to_nearest(fit.offset - fit.amplitude));
    reading.units.offset = (high + low) / 2;
    reading.units.one = (high - low) / 2;
    return;
  }
  Wide peak =
      top || bottom ? std::max(top.value_or(0), -bottom.value_or(0)) : round_to_nearest(fit.amplitude);
  std::vector<Unit> ones = customary_ones(fit.amplitude, tolerance);
  // An error of one sign moves the amplitude and leaves little misfit, but such curves are pinned at their
  // peak.
  const std::optional<Wide> pinned = ones.empty() ? probe(at(peak_turns)) : std::nullopt;
  if (pinned && magnitude(to_double(*pinned) / fit.amplitude - 1) <= 0.005) {
    peak = *pinned;
    ones = customary_ones(to_double(peak), 0);
  }
  if (ones.empty()) {
    reading.units.one = whole_unit(to_double(peak)).scale;
    reading.is_customary = false;
    return;
  }
  Unit one = std::ranges::min(ones, {}, [&](const Unit& unit) { return magnitude(unit.whole() - peak); });
  // A peak of 32767 is also what a scale of 32768 gives once it is cut or clamped. The rest of the curve
  // tells.
  if (const Wide next = one.whole() + 1; (next & one.whole()) == 0) {
    Unit power{to_double(next)};
    const double noise_lsb = fit.misfit * fit.amplitude / 4;  // The standard error of the amplitude.
    const bool is_power = peak != one.whole() || (noise_lsb < 0.25 && fit.amplitude > to_double(next) - 0.4);
    if (is_power) std::swap(one, power);
    if (noise_lsb >= 0.25) reading.rivals.one = power.scale;
  }
  reading.units.one = one.scale;
}

}  // namespace

std::optional<Reading> read_curve(const Subject& subject, const Probe& probe) {
  const KindTraits& kind = traits_of(subject.kind);
  const bool is_angle = kind.input == Quantity::angle;
  const bool is_declared =
      is_angle ? subject.declared.turn || subject.declared.radian : subject.declared.one.has_value();
  InputUnit input{input_unit(subject)};
  CurveFit fit = is_declared ? fit_curve(subject, probe, input.unit.value()) : CurveFit{};
  if (fit.misfit > 0.005) {
    const CurveFit best = best_curve_fit(subject, probe);
    // A fit that only the end of the domain kept from growing has seen too little of the curve.
    const bool is_cramped = is_angle && fit_curve(subject, probe, 1.12 * best.unit).amplitude == 0;
    if (best.misfit > worst_misfit || is_cramped) return std::nullopt;
    if (fit.misfit > 4 * best.misfit) {
      input = read_input_unit(subject, probe, best);
      fit = fit_curve(subject, probe, input.unit.value());
    }
  }
  if (fit.misfit > worst_misfit) return std::nullopt;

  Reading reading{.units = {}, .is_customary = input.is_customary};
  reading.angle_witness = reading.scale_witness = {
      subject.callable_domain[0].clamp(round_to_nearest(fit.unit / (is_angle ? 8 : 2)))};
  const double tolerance = 3 * fit.misfit;
  if (magnitude(fit.shifted) > magnitude(fit.amplitude)) {
    reading.objection = subject.kind == Kind::sine ? "its results are a quarter turn out, like a cosine's"
                                                   : "its results are a quarter turn out, like a sine's";
    reading.scale_witness = {};
  } else if (fit.amplitude < 0) {
    reading.objection = "its results have the wrong sign";
  } else if (kind.is_sinusoid) {
    read_sinusoid_scale(subject, probe, fit, tolerance, reading);
  } else if (is_angle) {
    const std::vector<Unit> ones = customary_ones(fit.amplitude, tolerance);
    reading.units.one = ones.empty() ? whole_unit(fit.amplitude).scale : ones[0].scale;
    reading.is_customary = reading.is_customary && !ones.empty();
  } else {
    read_result_turn(reading, fit.amplitude, 2 * tolerance);
  }
  if (is_angle) {
    set_turn(reading.units, input.unit);
    if (!input.rivals.empty()) set_turn(reading.rivals, input.rivals[0]);
  } else {
    reading.units.one = input.unit.scale;
    if (!input.rivals.empty()) reading.rivals.one = input.rivals[0].scale;
  }
  return reading;
}

std::optional<Reading> read_atan2(const Subject& subject, const Probe& probe) {
  // Long enough to have a direction, and short enough for code that shifts it up by 16 bits.
  const Wide radius = std::min<Wide>({1 << 13, subject.domain[0].high, subject.domain[1].high});
  std::vector<Case> circle;
  for (int i = 1; i < 128; ++i) {
    const Sleef_double2 point = Sleef_sincospi_u05(i / 64.0);
    circle.push_back(
        {round_to_nearest(point.x * to_double(radius)), round_to_nearest(point.y * to_double(radius))});
  }
  const std::vector<Sample> samples = sample(probe, circle);
  const auto turns_of = [](const Sample& call) {
    return traits_of(Kind::atan2).approximate(to_double(call.arguments[0]), to_double(call.arguments[1]));
  };
  std::vector<double> estimates;
  for (const Sample& call : samples) {
    if (turns_of(call) > 0.1 && turns_of(call) < 0.49)
      estimates.push_back(to_double(call.result) / turns_of(call));
  }
  const double turn = percentile(estimates, 0.5);
  if (turn < 3) return std::nullopt;
  std::vector<double> misfits;
  for (const Sample& call : samples) {
    if (is_nan(turns_of(call))) continue;
    const double gap = to_double(call.result) / turn - turns_of(call);
    misfits.push_back(magnitude(gap - to_double(round_to_nearest(gap))));
  }
  // A quadrant may be wrong, which the laws will say; a turn of 8 steps is 1/16 off at most.
  if (percentile(misfits, 0.7) > 0.07) return std::nullopt;
  Reading reading{.units = {}, .angle_witness = {radius, 0}, .scale_witness = {radius, 0}};
  read_result_turn(reading, turn, 8 * percentile(misfits, 0.5) + 2 / turn + 0x1p-12);
  return reading;
}

}  // namespace samebits
