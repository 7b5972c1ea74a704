// Range and monotonicity.
#include <fmt/format.h>

#include "properties/laws/law.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// The function's true range, rounded outward.
Range allowed_results(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  const Unit unit = result_unit(subject);
  const double shift = subject.kind == Kind::atan2 && !subject.habits.negative_angles ? 0.5 : 0;
  const double offset = subject.contract.offset.value_or(0);
  const auto raw = [&](double real, Rounding outward) {
    if (unit.whole() != 0 && offset == 0)
      return scaled_product(static_cast<Wide>(4 * real), unit.whole(), 4).rounded(outward);
    const double limit = real * unit.value() + offset;
    // A turn in radians has been rounded twice to 53 bits, which a 64-bit result can see.
    const double doubt = unit.per_radian ? magnitude(limit) * 0x1p-51 : 0;
    return outward == floor ? round_down(limit - doubt) : round_up(limit + doubt);
  };
  return {raw(*kind.least_result + shift, floor),
          kind.greatest_result ? raw(*kind.greatest_result + shift, ceiling) : range_of(subject.result).high};
}

void check_range(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Calls& calls = block.calls();
  if (!block.rig.allowed_results) block.rig.allowed_results = allowed_results(subject);
  const Range allowed = *block.rig.allowed_results;
  const Range held = allowed.within(range_of(subject.result));
  const bool judges_all = block.rig.kind.is_always_judged();
  tally.cases += block.judged_count();
  const std::span<double> excesses = block.sizes_if_any(
      calls.size,
      [results = calls.results, low = static_cast<std::uint64_t>(held.low),
       width = static_cast<std::uint64_t>(held.high - held.low)](std::size_t i) {
        return std::int64_t{results[i] - low > width};
      },
      calls.is_flat);
  // An angle may be given a turn away where its type cannot hold it, or has no negative values to offer.
  const Wide turn =
      block.rig.kind.result == Quantity::angle ? round_to_nearest(result_unit(subject).value()) : 0;
  for (std::size_t i = 0; i < excesses.size(); ++i) {
    if (excesses[i] == 0) continue;
    const auto excess_of = [&](Wide result) { return magnitude(result - allowed.clamp(result)); };
    Wide excess = excess_of(calls.result(i));
    if (subject.kind != Kind::atan2)
      excess = std::min({excess, excess_of(calls.result(i) - turn), excess_of(calls.result(i) + turn)});
    excesses[i] = !judges_all && is_nan(block.errors()[i]) ? 0 : to_double(excess);
  }
  block.record(tally, {calls}, excesses);
}

std::string explain_range(const Subject& subject, const Example&) {
  const Range allowed = allowed_results(subject);
  return fmt::format("outside {}..{}", allowed.low, allowed.high);
}

void check_monotonicity(Block& block, Tally& tally) {
  const Rig& rig = block.rig;
  const Pairs pairs = block.neighbours();
  const Calls& calls = pairs.calls;
  if ((calls.is_run && rig.kind.is_sinusoid) || (calls.is_flat && rig.kind.is_always_judged())) {
    if (const int direction = rig.oracle->direction_over({calls.inputs().low, calls.inputs().high + 1});
        direction != 0) {
      tally.cases += calls.size;
      const auto fall = [before = direction > 0 ? calls.results : pairs.partners.results,
                         after = direction > 0 ? pairs.partners.results : calls.results](std::size_t i) {
        return static_cast<Raw>(static_cast<std::uint64_t>(before[i]) - after[i]);
      };
      return block.record(tally, pairs, block.sizes_if_any(calls.size, fall, calls.is_flat));
    }
  }
  const bool judges_all = rig.kind.is_always_judged();
  block.judge_each(tally, pairs, [&](std::size_t i) -> std::optional<double> {
    const int direction = rig.oracle->direction_over({calls.input(i), calls.input(i) + 1});
    if (direction == 0) return std::nullopt;
    const double fall =
        direction * rig.oracle->wrapped(to_double(calls.result(i) - pairs.partners.result(i)));
    if (fall > 0 && !judges_all &&
        !(rig.oracle->judges(calls.at(i)) && rig.oracle->judges(pairs.partners.at(i)))) {
      return std::nullopt;
    }
    return fall;
  });
}

}  // namespace

std::vector<Law> shape_laws() {
  return {
      {.name = "range",
       .applies = [](const Subject& subject) { return traits_of(subject.kind).least_result.has_value(); },
       .check = check_range,
       .explain = explain_range},
      {.name = "monotonicity",
       .applies = [](const Subject& subject) { return traits_of(subject.kind).direction != 0; },
       .check = check_monotonicity,
       // A large step the wrong way is a spike, and fails as one.
       .fails = [](const Subject& subject, const Example&, double) { return subject.declared.monotonic; },
       .explain =
           [](const Subject& subject, const Example& example) {
             return fmt::format("then {} = {}, which is the wrong way", call_text(subject, example.partner),
                                example.partner_got);
           },
       .counts = "pairs"},
  };
}

}  // namespace samebits
