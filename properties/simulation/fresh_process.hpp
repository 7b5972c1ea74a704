// Restores a snapshot in a new copy of this program, where no address is what it was.
#pragma once

#include "properties/simulation/trace.hpp"

namespace samebits {

struct Resumption {
  std::string path;  ///< Of the simulation.
  Script script;
  std::size_t ticks_done = 0;
  Bytes snapshot;
  std::vector<std::vector<Raw>> wanted;  ///< Observed at the snapshot, and after each later tick.
};

/// Returns how the resumed run went wrong, or nothing.
std::string resume_in_fresh_process(const Resumption& request);

/// The first call of each main() that may check a simulation. In such a new copy, it never returns.
void resume_if_asked();

}  // namespace samebits
