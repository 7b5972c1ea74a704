// Whether each input field can change a run, and how small a change the simulation notices.
#pragma once

#include "properties/workers/caller.hpp"

namespace samebits {

/// Tallies the law that every field matters, and logs the resolution of each that does.
void check_inputs_matter(const Entry& entry, Log& log);

}  // namespace samebits
