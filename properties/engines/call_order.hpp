// Finds results that depend on earlier calls, by making the same calls in other orders.
#pragma once

#include "properties/workers/caller.hpp"

namespace samebits {

/// Must run in a process that has not called the function yet: each order starts from a copy of it.
void check_call_order(const Entry& entry, Log& log);

/// The same, on the given calls.
void check_call_order(const Entry& entry, std::vector<Case> forward, Log& log);

}  // namespace samebits
