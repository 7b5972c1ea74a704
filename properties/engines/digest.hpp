// Digests of a function's outputs, which show that no bit has changed.
#pragma once

#include <samebits/probe/fixed_runs.hpp>

#include "properties/workers/caller.hpp"

namespace samebits {

struct Digest {
  std::vector<Range> domain;  ///< For a simulation, the numbers of its fixed runs, then its input fields.
  bool is_whole = false;
  std::uint64_t inputs = 0;
  /// By interval of the first argument. An interval is missing if it was not computed, or a call hung.
  std::map<std::size_t, std::uint64_t> values;

  std::size_t interval_count() const;
  Range interval(std::size_t index) const;
  bool is_complete() const { return values.size() == interval_count(); }
};

/// The domain in the form that a digest records.
std::vector<Range> digest_domain(const Subject& subject);

probe::Extent extent_of(const Range& range);

/// The digest that `accept` records, with no values yet: whole up to `most_whole` inputs, else sampled.
Digest blank_digest(const Subject& subject, Wide most_whole);

/// The values of one interval of a whole digest, or all those of a sampled one.
std::map<std::size_t, std::uint64_t> digest_values(const Entry& entry, const Digest& digest,
                                                   std::size_t interval, Log& log);

}  // namespace samebits
