// The values of a table's function at its entries, and whether a reading gives those entries.
#pragma once

#include "properties/tables/reading.hpp"

namespace samebits::tables {

/// The function at some entries, to double precision. Angles are in turns.
struct Curve {
  Layout layout;
  double pi = 0;                        ///< As in `Arithmetic`.
  std::span<const std::size_t> sample;  ///< Empty for every entry.
  std::vector<double> values;           ///< NaN at a pole.

  Curve(const Layout& table, double rounded_pi, std::span<const std::size_t> indices = {});
  std::size_t index(std::size_t point) const { return sample.empty() ? point : sample[point]; }
};

/// The search takes the reading for which its own cost and that of its entries are least. So an unusual
/// reading wins only if it accounts for entries that a usual one cannot.
inline constexpr double cost_of_a_misfit = 10;

inline constexpr double any_cost = 0x1p60;

struct Misses {
  std::size_t misfits = 0;  ///< Entries that the reading cannot give.
  std::size_t excused = 0;  ///< Those that it gives only through the errors of float arithmetic.
  double cost_of_excuses = 0;

  double cost() const { return cost_of_a_misfit * static_cast<double>(misfits) + cost_of_excuses; }
};

/// Counts until the cost passes `most`. Some of the indices, spread over the table, are added to `witnesses`.
Misses count_misses(const Reading& reading, const Curve& curve, double most,
                    std::vector<std::size_t>* witnesses = nullptr);

/// The entry where the function has this value, with no care for close calls.
std::int64_t entry_for(const Reading& reading, double value);

struct Difference {
  std::size_t index = 0;
  std::int64_t got = 0;
  std::int64_t wanted = 0;
};

struct WorstError {
  double size = 0;  ///< In units of the entries, from the true function.
  std::size_t index = 0;
};

/// Every entry against the correctly rounded value.
struct Comparison {
  std::vector<Difference> misfits;
  std::vector<Difference> explained;  ///< They differ, but the reading's arithmetic can give them.
  std::vector<Difference> limited;    ///< They are clamped or wrapped; `wanted` is the value before that.
  std::vector<std::size_t> poles;     ///< Nothing can be asked of these.
  std::vector<Rule> tie_rules;        ///< The nearest rules that agree best with the exact ties.
  WorstError worst;                   ///< Leaves out entries that are limited.
};

/// MPFR decides each close call, and gives the worst error.
Comparison compare(const Reading& reading);

}  // namespace samebits::tables
