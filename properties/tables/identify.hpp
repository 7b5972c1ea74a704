// Works out how a table was made, and compares every entry with that.
#pragma once

#include "properties/tables/shapes.hpp"

namespace samebits::tables {

struct Identity {
  Reading reading;
  Comparison comparison;
  std::vector<Rule> other_rules;  ///< Under which the reading fits the same number of entries.
  std::vector<Reading> rivals;    ///< Other readings that do.
};

/// `ways` are the ways to read one list of numbers. Empty if none is a trig table. The result points into
/// `ways`. Throws CannotRun if the table is past the limit.
std::optional<Identity> identify(std::span<const Series> ways, const Demands& demands,
                                 const Damage& damage = {});

}  // namespace samebits::tables
