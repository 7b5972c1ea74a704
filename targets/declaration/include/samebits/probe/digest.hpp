// The inputs that a function's digest covers. They depend on its domain alone, never on a seed or a platform.
// Stored digests rely on every line: a change needs a new `digest_version`, with this one kept beside it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <samebits/declaration/block_call.hpp>
#include <samebits/probe/split_mix.hpp>

namespace samebits::probe {

inline constexpr int digest_version = 1;

/// A digest is kept for each of up to this many intervals of the first argument.
inline constexpr std::size_t digest_intervals = 16;

/// Stands for the result of a call that crashed. Excluded inputs add nothing.
inline constexpr std::uint64_t crash_mark = 0xc4a5'4ed0'c4a5'4ed0;

/// The values from `low` to `low + reach`, modulo 2^64.
struct Extent {
  std::uint64_t low = 0;
  std::uint64_t reach = 0;

  int bits() const { return std::max(1, static_cast<int>(std::bit_width(reach))); }
  int interval_bits() const { return std::max(0, bits() - 4); }
  bool contains(std::uint64_t value) const { return value - low <= reach; }
  std::size_t interval_of(Raw value) const {
    return static_cast<std::size_t>((value - low) >> interval_bits());
  }
  Raw wrap(std::uint64_t value) const {
    return static_cast<Raw>(contains(value) ? value : low + (value - low) % (reach + 1));
  }

  /// The limits, and each power of two of either sign with its neighbours.
  std::vector<Raw> edges() const {
    std::vector<Raw> values = {wrap(low), wrap(low + reach)};
    for (int bit = 0; bit < 64; ++bit) {
      for (const std::uint64_t power : {std::uint64_t{1} << bit, 0 - (std::uint64_t{1} << bit)}) {
        for (const std::uint64_t value : {power - 1, power, power + 1}) {
          if (contains(value)) values.push_back(static_cast<Raw>(value));
        }
      }
    }
    return values;
  }

  /// Uniform, log-uniform, or with many low zeros, which makes ties and step edges.
  Raw draw(SplitMix& random) const {
    const std::uint64_t choice = random.next();
    const auto any = static_cast<Raw>(random.next()) >> (64 - bits());
    const auto shift = static_cast<int>((choice >> 8) % bits());
    if (choice % 4 == 0) return wrap(low + any);
    if (choice % 4 == 1) return wrap(any >> shift);
    const auto zeros = static_cast<int>((choice >> 32) % (shift + 1));
    return wrap((static_cast<std::uint64_t>((any >> shift) | 1) << zeros) - (choice % 16 == 2 ? 1 : 0));
  }
};

using Arguments = std::array<Raw, max_arguments>;

/// Calls visit(arguments) for every input whose first argument is in `interval`. The last varies fastest.
template <class Visit>
void for_each_input(const std::vector<Extent>& domain, std::size_t interval, Visit visit) {
  const std::uint64_t width = std::uint64_t{1} << domain[0].interval_bits();
  if (interval * width > domain[0].reach) return;
  std::vector<Extent> part = domain;
  part[0] = {domain[0].low + interval * width, std::min(width - 1, domain[0].reach - interval * width)};
  Arguments arguments{};
  for (std::size_t k = 0; k < part.size(); ++k) arguments[k] = static_cast<Raw>(part[k].low);
  for (std::size_t moved = 0; moved < part.size();) {
    visit(arguments);
    for (moved = 0; moved < part.size(); ++moved) {
      const std::size_t k = part.size() - 1 - moved;
      const bool carries = arguments[k] - part[k].low == part[k].reach;
      arguments[k] = static_cast<Raw>(carries ? part[k].low : static_cast<std::uint64_t>(arguments[k]) + 1);
      if (!carries) break;
    }
  }
}

/// Calls visit(arguments) for `count` inputs. One argument: edges, then half of `count` around zero, then
/// draws. More: the pairs of edges of the first two, up to half of `count`, then draws.
template <class Visit>
void for_each_sampled_input(const std::vector<Extent>& domain, std::uint64_t count, Visit visit) {
  SplitMix random;
  std::uint64_t done = 0;
  Arguments arguments{};
  const auto draw_all = [&] {
    for (std::size_t k = 0; k < domain.size(); ++k) arguments[k] = domain[k].draw(random);
  };
  const std::vector<Raw> second_edges = domain.size() > 1 ? domain[1].edges() : std::vector<Raw>{0};
  for (const Raw first : domain[0].edges()) {
    for (std::size_t i = 0; i < second_edges.size() && done < count / 2; ++i, ++done) {
      draw_all();
      arguments[0] = first;
      arguments[1] = second_edges[i];
      visit(arguments);
    }
  }
  for (std::uint64_t i = 0; domain.size() == 1 && i < count / 2; ++i, ++done) {
    arguments[0] = domain[0].wrap(i - count / 4);
    visit(arguments);
  }
  for (; done < count; ++done) {
    draw_all();
    visit(arguments);
  }
}

}  // namespace samebits::probe
