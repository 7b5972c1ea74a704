#include "properties/pictures/sketch.hpp"

#include <limits>
#include <ranges>

#include "properties/laws/block.hpp"
#include "properties/pictures/axes.hpp"

namespace samebits {
namespace {

constexpr double no_error_yet = std::numeric_limits<double>::infinity();

/// NaNs are passed over. Each lane has extremes of its own, since compilers vectorise no minimum of doubles.
ErrorColumn extremes_of(int index, const double* errors, std::size_t count) {
  return vectorised([=] {
    constexpr std::size_t lanes = 32;
    ErrorColumn column{index, no_error_yet, -no_error_yet};
    std::size_t i = 0;
    if (count >= lanes) {
      std::array<double, lanes> lows;
      std::array<double, lanes> highs;
      lows.fill(column.low);
      highs.fill(column.high);
      for (; i + lanes <= count; i += lanes) {
        for (std::size_t k = 0; k < lanes; ++k) {
          lows[k] = std::min(lows[k], double{errors[i + k]});
          highs[k] = std::max(highs[k], double{errors[i + k]});
        }
      }
      column = {index, std::ranges::min(lows), std::ranges::max(highs)};
    }
    for (; i < count; ++i)
      column = {index, std::min(column.low, errors[i]), std::max(column.high, errors[i])};
    return column;
  });
}

/// Widens one column by the calls of a run from `begin` up to `end`, reading as few errors as it can.
void sketch_stretch(Block& block, ErrorProfile& profile, int index, std::size_t begin, std::size_t end) {
  const Calls& calls = block.calls();
  const double largest = block.largest_error();
  if (auto ends = block.end_errors()) {
    const auto error_at = [&](std::size_t i) {
      return block.rig.oracle->error(Case{calls.input(i)}, calls.result(i));
    };
    if (end - begin != calls.size) ends = {error_at(begin), error_at(end - 1)};
    return profile.widen({index, std::min(ends->first, ends->second), std::max(ends->first, ends->second)});
  }
  const auto known = std::ranges::lower_bound(profile.columns, index, {}, &ErrorColumn::index);
  const bool is_within = known != profile.columns.end() && known->index == index &&
                         largest <= std::min(-known->low, known->high);
  if (!is_within) profile.widen(extremes_of(index, block.errors() + begin, end - begin));
}

void count_cases(const Block& block, ErrorProfile& profile, std::size_t count) {
  profile.cases += count;
  if (block.rig.is_sweeping) profile.swept += count;
}

void sketch_run(Block& block, ErrorProfile& profile) {
  const Calls& calls = block.calls();
  const Range inputs = calls.inputs();
  if (inputs.within(profile.axis).empty()) return;
  const Columns columns(profile.axis);
  const auto column_of = [&](std::size_t i) {
    return columns.at(to_double(calls.input(i) - profile.axis.low));
  };
  const int last = column_of(calls.size - 1);
  for (std::size_t begin = 0, end = 0; begin < calls.size; begin = end) {
    const int index = column_of(begin);
    end = index == last ? calls.size
                        : *std::ranges::partition_point(std::views::iota(begin, calls.size),
                                                        [&](std::size_t i) { return column_of(i) == index; });
    if (index < 0 || index >= columns.count()) continue;
    count_cases(block, profile, end - begin);
    sketch_stretch(block, profile, index, begin, end);
  }
}

/// Calls from `first` on, by `stride`. Neighbours mostly share a column, which is then looked up once.
template <class ErrorOf>
void sketch_each(const Block& block, ErrorProfile& profile, bool is_whole_axis, std::size_t first,
                 std::size_t stride, ErrorOf error_of) {
  const Calls calls = block.calls();
  const ValueType type = calls.subject->arity() == 1 ? calls.subject->arguments[0] : calls.subject->result;
  const bool is_unary = calls.subject->arity() == 1;
  const Placer placer(block.subject, profile.axis);
  const Columns columns(profile.axis);
  const double error_weight = calls.subject->arity() == 1 ? 0 : 1;
  ErrorColumn open{0, no_error_yet, -no_error_yet};
  // A call whose rough place lies between these is in the open column.
  double lower_edge = 0;
  double upper_edge = 0;
  std::size_t count = 0;
  for (std::size_t i = first; i < calls.size; i += stride) {
    const double error = error_of(i);
    const Raw value = is_unary ? calls.argument(0, i) : calls.results[i];
    const double rough_place = static_cast<double>(value) - error_weight * error;
    if (!(rough_place > lower_edge && rough_place < upper_edge)) [[unlikely]] {
      if (is_nan(error)) continue;
      const double offset = placer.offset_of(value_of(value, type), error);
      const int index = std::clamp(columns.at(offset), 0, columns.count() - 1);
      if (!is_whole_axis && index != columns.at(offset)) continue;
      if (index != open.index) profile.widen(std::exchange(open, {index, error, error}));
      const double rounding = (magnitude(rough_place) + magnitude(offset) + columns.width()) * 0x1p-48;
      const double start = rough_place - (offset + 0.5 - index * columns.width());
      lower_edge = start + rounding;
      upper_edge = start + columns.width() - rounding;
    }
    ++count;
    if (error < open.low || error > open.high) [[unlikely]]
      open = {open.index, std::min(open.low, error), std::max(open.high, error)};
  }
  profile.widen(ErrorColumn(open));
  count_cases(block, profile, count);
}

void prepare_profiles(const Subject& subject, Sketch& sketch) {
  if (!sketch.profiles.empty()) return;
  for (const Range& axis : axes_of(subject)) sketch.profiles.push_back({axis});
}

}  // namespace

void ErrorProfile::widen(const ErrorColumn& column) {
  if (column.low > column.high) return;
  // A sample soon fills every column, and each is then at its index.
  const bool is_at_index =
      static_cast<std::size_t>(column.index) < columns.size() && columns[column.index].index == column.index;
  auto place = is_at_index ? columns.begin() + column.index
                           : std::ranges::lower_bound(columns, column.index, {}, &ErrorColumn::index);
  if (place == columns.end() || place->index != column.index) place = columns.insert(place, column);
  // Adding 0 turns -0 into 0, so that the order of merging cannot show.
  place->low = std::min(place->low, column.low) + 0.0;
  place->high = std::max(place->high, column.high) + 0.0;
}

void Sketch::add(const BiasCell& cell) {
  const auto key = [](const BiasCell& any) { return std::pair(any.signs, any.slot); };
  // A sample of signed operands soon fills every cell.
  const std::size_t index = std::size_t{BiasCell::tie_slot + 1} * cell.signs + cell.slot;
  auto place = index < bias.size() && key(bias[index]) == key(cell)
                   ? bias.begin() + static_cast<std::ptrdiff_t>(index)
                   : std::ranges::lower_bound(bias, key(cell), {}, key);
  if (place == bias.end() || key(*place) != key(cell)) place = bias.insert(place, {cell.signs, cell.slot});
  place->count += cell.count;
  place->excess += cell.excess;
}

void Sketch::merge(const Sketch& other) {
  for (std::size_t i = 0; i < other.profiles.size(); ++i) {
    if (i == profiles.size()) {
      profiles.push_back(other.profiles[i]);
      continue;
    }
    profiles[i].cases += other.profiles[i].cases;
    profiles[i].swept += other.profiles[i].swept;
    for (const ErrorColumn& column : other.profiles[i].columns) profiles[i].widen(column);
  }
  for (const BiasCell& cell : other.bias) add(cell);
  is_thinned = is_thinned || other.is_thinned;
}

void sketch_errors(Block& block, Sketch& sketch) {
  prepare_profiles(block.subject, sketch);
  for (ErrorProfile& profile : sketch.profiles) {
    if (block.calls().is_run) {
      sketch_run(block, profile);
    } else {
      sketch_each(block, profile, &profile == sketch.profiles.data(), 0, 1,
                  [errors = block.errors()](std::size_t i) { return errors[i]; });
    }
  }
}

void sketch_rounding(Block& block, Sketch& sketch, bool has_gone_wrong) {
  constexpr Wide most_unthinned_inputs = 1 << 17;
  constexpr std::size_t thinning = 251;  // A prime, so that it meets every fraction of a binary scale.
  // In LSB. An error beyond both 64 and the declared bound is no matter of rounding. The cap keeps sums in
  // range.
  const Wide most_excess =
      round_up(std::clamp(block.subject.declared.max_error.value_or(0) + 1, 64.0, 0x1p30));
  const Calls& calls = block.calls();
  const bool thins = block.rig.is_sweeping && block.subject.input_count() > most_unthinned_inputs;
  sketch.is_thinned = sketch.is_thinned || thins;
  const std::size_t stride = thins ? thinning : 1;
  const std::size_t first = block.rig.log.calls % stride;
  const Quotient* exact = block.quotients();
  const Range representable = range_of(block.subject.result);
  const auto fits = [&](std::size_t i) {
    return exact[i].exists() && representable.contains(exact[i].floor) &&
           representable.contains(exact[i].rounded(ceiling));
  };

  for (std::size_t i = first; i < calls.size; i += stride) {
    const Wide excess = calls.result(i) - exact[i].floor;
    if (exact[i].remainder == 0 || !fits(i) || magnitude(excess) > most_excess) continue;
    const Case operands = calls.at(i);
    // Doubles cannot tell on which side of a half the nearest fractions lie.
    const int half = 2 * exact[i].remainder > exact[i].divisor ? 8 : 0;
    const int sixteenth = std::clamp(static_cast<int>(16 * exact[i].fraction()), half, half + 7);
    sketch.add({(operands[0] < 0 ? 2 : 0) | (operands[1] < 0 ? 1 : 0),
                exact[i].is_tie() ? BiasCell::tie_slot : sixteenth, 1, static_cast<std::int64_t>(excess)});
  }

  if (block.subject.declared.max_error) return;  // Then that law has every error.
  if (has_gone_wrong) return sketch_errors(block, sketch);
  prepare_profiles(block.subject, sketch);
  sketch_each(block, sketch.profiles.front(), true, first, stride, [&](std::size_t i) {
    return fits(i) ? to_double(calls.result(i) - exact[i].floor) - exact[i].fraction()
                   : std::numeric_limits<double>::quiet_NaN();
  });
}

}  // namespace samebits
