// Runs a program so that nothing that it starts outlives it.
#pragma once

#include <optional>

#include "ci/toolchain/process.hpp"

namespace samebits::mutate {

/// The status, as from `run_command`, or nothing if it took over `limit_seconds`. Its descendants are killed
/// when it ends, or when this process does, even those that left its process group, as Ninja's jobs do.
std::optional<int> run_contained(const Command& command, std::optional<double> limit_seconds);

}  // namespace samebits::mutate
