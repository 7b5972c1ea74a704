// Laws on the distance from the true value.
#include <fmt/format.h>

#include "properties/laws/law.hpp"
#include "properties/laws/own_error.hpp"
#include "properties/laws/rounding_miss.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

bool is_real_valued(const Subject& subject) { return traits_of(subject.kind).approximate != nullptr; }

/// Keeps the largest error. Among errors too close for the filter to rank, the first stays.
void track_peak(Block& block, Tally& tally) {
  const double blur = block.rig.oracle ? 2 * block.rig.oracle->doubt() : 0;
  const double largest = block.largest_error();
  if (tally.peak && largest <= tally.peak->size + blur) return;
  const double* errors = block.errors();
  const double* end = errors + block.calls().size;
  const double* found =
      std::find_if(errors, end, [&](double error) { return magnitude(error) >= largest - blur; });
  if (found != end) tally.peak = block.example({block.calls()}, found - errors, magnitude(*found));
}

void check_max_error(Block& block, Tally& tally) {
  tally.cases += block.judged_count();
  track_peak(block, tally);
  sketch_errors(block, tally.sketch);
  const std::optional<double>& bound = block.subject.declared.max_error;
  const double doubt = block.rig.oracle ? block.rig.oracle->doubt() : 0;
  if (!bound || block.largest_error() <= *bound - doubt) return;
  const Calls& calls = block.calls();
  const std::span<double> excesses =
      block.sizes_if_any(calls.size, [errors = block.errors(), limit = *bound - doubt](std::size_t i) {
        return magnitude(errors[i]) - limit;
      });
  for (std::size_t i = 0; doubt > 0 && i < excesses.size(); ++i) {
    if (excesses[i] > 0 && excesses[i] <= 2 * doubt) {
      excesses[i] = magnitude(block.rig.oracle->exact_error(calls.at(i), calls.result(i))) - *bound;
    }
  }
  block.record(tally, {calls}, excesses);
}

std::string explain_max_error(const Subject& subject, const Example& example) {
  return fmt::format("{}, and the declared bound is {}", explain_error(subject, example),
                     *subject.declared.max_error);
}

/// The weighted error over the spike threshold.
double spike_ratio(const Block& block, const Bands& bands, std::size_t i, double error) {
  const Case arguments = block.calls().at(i);
  const RealPoint point = block.rig.oracle->real_point(arguments, block.calls().result(i), error);
  return weighted_error(block.rig.kind, point, error) /
         spike_threshold(block.subject, bands.band_of(arguments), point);
}

void check_spikes(Block& block, Tally& tally) {
  const Calls& calls = block.calls();
  const Bands& bands = block.rig.bands;
  double safe_error = rounding_allowance_lsb;
  if (calls.is_run && !block.rig.kind.is_scale_free) {
    // No threshold in the run is below that of its mildest band at input 0.
    const auto [near, far] =
        std::minmax({bands.band_of(calls.at(0)), bands.band_of(calls.at(calls.size - 1))});
    safe_error = spike_threshold(block.subject, near, {});
    for (int band = near + 1; band <= far; ++band)
      safe_error = std::min(safe_error, spike_threshold(block.subject, band, {}));
  }
  if (block.largest_error() <= safe_error) {
    tally.cases += block.judged_count();
    return;
  }
  block.judge_each(tally, {calls}, [&, errors = block.errors()](std::size_t i) -> std::optional<double> {
    if (is_nan(errors[i])) return std::nullopt;
    return magnitude(errors[i]) > safe_error && spike_ratio(block, bands, i, errors[i]) > 1
               ? magnitude(errors[i])
               : 0;
  });
}

/// Whether the error is common in its band, and is a spike only because it is gross.
bool is_gross(const Subject& subject, const Example& example) {
  return example.size <=
             own_error_factor * own_error_near(subject, Bands(subject).band_of(example.as_case())) &&
         example.size > own_error_factor;
}

std::string explain_spike(const Subject& subject, const Example& example) {
  if (is_gross(subject, example)) return explain_error(subject, example) + ", too far to be an approximation";
  return fmt::format("{}, where its own error is {:.3f}", explain_error(subject, example),
                     own_error_near(subject, Bands(subject).band_of(example.as_case())));
}

void check_singular_points(Block& block, Tally& tally) {
  const Calls& calls = block.calls();
  const Bands& bands = block.rig.bands;
  block.judge_each(tally, {calls}, [&, errors = block.errors()](std::size_t i) -> std::optional<double> {
    if (is_nan(errors[i])) return std::nullopt;
    return spike_ratio(block, bands, i, errors[i]) > 1 ? magnitude(errors[i]) : 0;
  });
}

void check_exact_axes(Block& block, Tally& tally) {
  const Calls& calls = block.calls();
  block.judge_each(tally, {calls}, [&](std::size_t i) -> std::optional<double> {
    const double error = magnitude(block.rig.oracle->exact_error(calls.at(i), calls.result(i)));
    if (is_nan(error)) return std::nullopt;
    return (block.subject.declared.exact_axes ? error > 0.5 : error >= 1) ? error : 0;
  });
}

/// A declared bound excuses what lies within it, and has a law of its own for the rest.
bool is_unbounded(const Subject& subject, const Example&, double) { return !subject.declared.max_error; }

void check_correct_rounding(Block& block, Tally& tally) {
  const Calls& calls = block.calls();
  block.judge_each(tally, {calls}, [&](std::size_t i) {
    return rounding_miss(block.subject, *block.rig.oracle, *block.subject.declared.rounding, calls.at(i),
                         calls.result(i));
  });
}

}  // namespace

std::vector<Law> accuracy_laws() {
  const Law singular{.name = "singular-points",
                     .scope = Scope::singular_points,
                     .applies = is_real_valued,
                     .check = check_singular_points,
                     .fails = is_unbounded,
                     .explain = explain_error,
                     .counts = "points",
                     .fewest_cases = 1,
                     .is_partial = [](const Subject& subject) { return subject.arity() == 2; }};
  Law axes = singular;
  axes.name = "exact-axes";
  axes.check = check_exact_axes;
  axes.fails = [](const Subject& subject, const Example&, double) { return subject.declared.exact_axes; };
  return {
      singular,
      axes,
      {.name = "rounding",
       .applies =
           [](const Subject& subject) {
             return is_real_valued(subject) && subject.declared.rounding && !subject.claims_a_table();
           },
       .check = check_correct_rounding,
       .explain =
           [](const Subject& subject, const Example& example) {
             return fmt::format("{}, which is not {} rounding", explain_error(subject, example),
                                name_of(*subject.declared.rounding));
           }},
      {.name = "max-error",
       .applies =
           [](const Subject& subject) { return is_real_valued(subject) || subject.declared.max_error; },
       .check = check_max_error,
       .explain = explain_max_error},
      {.name = "spikes",
       .applies = is_real_valued,
       .check = check_spikes,
       .fails = is_unbounded,
       .explain = explain_spike,
       .advise =
           [](const Subject& subject, const Example& example) {
             return std::string(
                 is_gross(subject, example) ? "if such inputs are never passed, declare .domain()" : "");
           }},
  };
}

}  // namespace samebits
