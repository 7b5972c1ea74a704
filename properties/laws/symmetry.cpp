// Odd and even symmetry, in the first argument.
#include <fmt/format.h>

#include "properties/laws/law.hpp"
#include "properties/laws/own_error.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

/// What a result and its mirror image add up to, for an odd function.
double mirror_sum(const Subject& subject) {
  return 2 * (traits_of(subject.kind).centre * result_unit(subject).value() +
              subject.contract.offset.value_or(0));
}

Pairs mirror_pairs(Block& block) {
  if (const auto run = block.mirrored_run(); run && !block.rig.kind.has_poles) return *run;
  const Mirror& mirror = block.rig.mirror;
  if (block.calls().is_run && !mirror.positives.contains(block.calls().input(0))) return {};
  const bool judges_all = block.rig.kind.is_always_judged();
  return block.paired(
      [&, errors = judges_all ? nullptr : block.errors()](std::size_t i) -> std::optional<Case> {
        Case arguments = block.calls().at(i);
        if (!mirror.positives.contains(arguments[0]) || (errors != nullptr && is_nan(errors[i])))
          return std::nullopt;
        arguments[0] = mirror.pivot - arguments[0];
        return arguments;
      });
}

void check_symmetry(Block& block, Tally& tally) {
  const Subject& subject = block.subject;
  const Pairs pairs = mirror_pairs(block);
  if (pairs.calls.size == 0) return;
  tally.cases += pairs.calls.size;
  const bool is_odd = block.rig.kind.parity == Parity::odd;
  const double sum = is_odd ? mirror_sum(subject) : 0;
  const auto whole_sum = static_cast<std::uint64_t>(round_down(sum));
  // Unsigned, so that garbage results wrap. Only a gap of 0 is trusted here.
  const std::span<double> gaps = block.sizes_if_any(
      pairs.calls.size,
      [own = pairs.calls.results, other = pairs.partners.results, whole_sum,
       flip = is_odd ? std::uint64_t{0} : ~std::uint64_t{0}](std::size_t i) {
        const std::uint64_t gap = own[i] + ((other[i] ^ flip) - flip) - whole_sum;
        return static_cast<Raw>(gap) < 0 ? -gap : gap;
      },
      pairs.calls.is_flat && pairs.partners.is_flat);
  const bool has_index_rule = subject.declared.index_rounding.has_value();
  const bool are_angles = block.rig.kind.result == Quantity::angle;
  for (std::size_t i = 0; (has_index_rule || are_angles) && i < gaps.size(); ++i) {
    if (gaps[i] == 0) continue;
    if (are_angles) {
      // Half a turn in radians is no integer, and either neighbour will do.
      const double gap = magnitude(
          block.rig.oracle->wrapped(to_double(pairs.calls.result(i) + pairs.partners.result(i)) - sum));
      gaps[i] = gap < 1 ? 0 : gap;
    }
    if (has_index_rule &&
        !block.rig.grid->reads_mirrored_entries(pairs.calls.input(i), pairs.partners.input(i)))
      gaps[i] = 0;
  }
  block.record(tally, pairs, gaps);
}

/// Whether the gap is within a half of what one table step changes the function by, and is not lost
/// among the function's other errors.
bool is_about_one_step(const Subject& subject, const Example& example) {
  if (!subject.contract.steps) return false;
  const Oracle oracle(subject);
  const StepGrid grid(subject);
  const Wide input = example.arguments[0];
  const Range& domain = subject.domain[0];
  const Wide pitch = round_to_nearest(grid.pitch());
  const Wide from = domain.clamp(std::min(input - pitch / 2, domain.high - pitch));
  const double step_size = magnitude(oracle.wrapped(
      oracle.error(Case{domain.clamp(from + pitch)}, example.got) - oracle.error(Case{from}, example.got)));
  return example.size >= step_size / 2 && example.size <= 1.5 * step_size + rounding_allowance_lsb &&
         example.size >= own_error_near(subject, Bands(subject).band_of({input})) / 2;
}

bool fails(const Subject& subject, const Example& example, double worst_error) {
  if (subject.declared.symmetric) return true;
  if (example.size <= rounding_allowance_lsb) return false;
  // Next to a pole, errors and gaps are too erratic for their ratio to mean anything.
  return is_about_one_step(subject, example) ||
         (!traits_of(subject.kind).has_poles && example.size > 1.5 * worst_error);
}

std::string explain(const Subject& subject, const Example& example) {
  std::string text = fmt::format("but {} = {}; {:.0f} LSB apart", call_text(subject, example.partner),
                                 result_text(subject, example.partner_got), example.size);
  if (example.size > rounding_allowance_lsb && !subject.declared.index_rounding &&
      is_about_one_step(subject, example)) {
    text += ", about one table step";
  }
  return text;
}

std::string advise(const Subject& subject, const Example& example) {
  if (subject.declared.index_rounding || !is_about_one_step(subject, example)) return {};
  std::string methods;
  for (const Inference& inference : subject.inferences)
    methods += inference.is_of_table ? inference.method : "";
  return methods.find("index_rounding") == std::string::npos ? "" : "if that is meant, declare " + methods;
}

template <Parity Wanted>
bool applies(const Subject& subject) {
  return traits_of(subject.kind).parity == Wanted &&
         (subject.declared.symmetric || !mirror_of(subject).positives.empty());
}

}  // namespace

Mirror mirror_of(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  const Range& domain = subject.domain.front();
  if (kind.parity == Parity::none || !has_units(subject)) return {};
  if (domain.low < 0) return {0, {1, std::min(domain.high, -domain.low)}};
  // Unsigned angles have their negatives a whole number of turns on.
  const Wide turn = kind.input == Quantity::angle ? input_unit(subject).whole() : 0;
  if (turn == 0) return {};
  const Wide pivot = (domain.high + 1) / turn * turn;
  return {pivot, {std::max({domain.low, pivot - domain.high, Wide{1}}), (pivot - 1) / 2}};
}

std::vector<Law> symmetry_laws() {
  Law odd{.name = "odd-symmetry",
          .applies = applies<Parity::odd>,
          .check = check_symmetry,
          .fails = fails,
          .explain = explain,
          .advise = advise,
          .counts = "pairs",
          .leads_with_smallest = true};
  Law even = odd;
  even.name = "even-symmetry";
  even.applies = applies<Parity::even>;
  return {odd, even};
}

}  // namespace samebits
