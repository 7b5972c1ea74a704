// Looks for an input on which a mutant's result is not the original's.
#pragma once

#include "properties/model/catalogue.hpp"

namespace samebits::mutate {

enum class Depth {
  glance,  ///< The hard cases and a few thousand more.
  sample,  ///< As many as a digest covers.
  sweep,   ///< Every input, where `can_sweep`.
};

struct Comparison {
  std::string difference;  ///< The input and both results. Empty if none was found.
  bool hangs = false;      ///< The difference is that the mutant does not return.
  bool is_whole = false;   ///< Every input was tried.
  std::uint64_t inputs = 0;
};

bool can_sweep(const Subject& subject);

/// Call it in a worker, after both targets' set-up.
Comparison compare(const Entry& original, const Entry& mutant, Depth depth);

}  // namespace samebits::mutate
