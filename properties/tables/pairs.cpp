#include "properties/tables/pairs.hpp"

namespace samebits::tables {

std::vector<Series> every_other(std::span<const Series> ways, std::size_t first) {
  std::vector<Series> halves;
  for (const Series& series : ways) {
    if (!takes_turns(series, 2)) continue;
    Series& half = halves.emplace_back(series);
    half.stride = 2, half.first = first, half.per_line /= 2;
    half.numbers.clear();
    for (std::size_t i = first; i < series.numbers.size(); i += 2) half.numbers.push_back(series.numbers[i]);
  }
  return halves;
}

bool are_a_pair(const Reading& even, const Reading& odd) {
  // Damage can move a fitted scale by a few units. Differences are many times smaller.
  return even.layout.kind().is_sinusoid && odd.layout.kind().is_sinusoid &&
         magnitude(magnitude(even.scale) - magnitude(odd.scale)) <= magnitude(even.scale) / 8;
}

void use_list_indices(Identity& identity) {
  const auto convert = [&](std::size_t& index) {
    index = identity.reading.view.series->index_in_list(index);
  };
  Comparison& comparison = identity.comparison;
  for (auto* list : {&comparison.misfits, &comparison.explained, &comparison.limited}) {
    for (Difference& entry : *list) convert(entry.index);
  }
  std::ranges::for_each(comparison.poles, convert);
  convert(comparison.worst.index);
}

}  // namespace samebits::tables
