#include "properties/laws/tally.hpp"

#include "properties/inputs/generator.hpp"

namespace samebits {
namespace {

int span_bits(const Subject& subject) {
  return std::max(0, bit_count(subject.domain.front().size() - 1) - 6);
}

void widen(std::map<int, Range>& spans, int bin, const Range& range) {
  Range& span = spans.try_emplace(bin, range).first->second;
  span = {std::min(span.low, range.low), std::max(span.high, range.high)};
}

bool is_worse(std::span<const Wide> arguments, double size, const std::optional<Example>& than) {
  return !than || size > than->size || (size == than->size && is_simpler(arguments, than->arguments));
}

}  // namespace

Case Example::as_case() const {
  Case values{};
  std::copy_n(arguments.begin(), std::min(arguments.size(), values.size()), values.begin());
  return values;
}

void Tally::count_violations(const Subject& subject, const Range& where, std::uint64_t count) {
  violations += count;
  if (subject.kind == Kind::simulation) return;
  widen(spans,
        static_cast<int>(
            std::clamp<Wide>((where.low - subject.domain.front().low) >> span_bits(subject), -1, 64)),
        where);
}

bool Tally::would_show(std::span<const Wide> arguments, double size) const {
  return is_worse(arguments, size, worst) || is_simpler(arguments, first->arguments);
}

void Tally::show(const Example& example) {
  if (!first || is_simpler(example.arguments, first->arguments)) first = example;
  if (is_worse(example.arguments, example.size, worst)) worst = example;
}

void Tally::show_peak(const Example& example) {
  if (is_worse(example.arguments, example.size, peak)) peak = example;
}

void Tally::add_violation(const Subject& subject, const Example& example) {
  if (example.arguments.empty()) {
    ++violations;
  } else {
    count_violations(subject, {example.arguments.front(), example.arguments.front()}, 1);
  }
  show(example);
}

void Tally::merge(const Tally& other) {
  cases += other.cases;
  hits += other.hits;
  violations += other.violations;
  if (other.first) show(*other.first);
  if (other.worst) show(*other.worst);
  if (other.peak) show_peak(*other.peak);
  for (const auto& [bin, span] : other.spans) widen(spans, bin, span);
  sketch.merge(other.sketch);
}

std::vector<Range> intervals_of(const Subject& subject, const Tally& tally) {
  std::vector<Range> intervals;
  for (const auto& [bin, span] : tally.spans) {
    if (!intervals.empty() && span.low - intervals.back().high <= Wide{1} << span_bits(subject)) {
      intervals.back().high = std::max(intervals.back().high, span.high);
    } else {
      intervals.push_back(span);
    }
  }
  return intervals;
}

}  // namespace samebits
