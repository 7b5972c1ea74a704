// Turns a run's sketches into the pictures of its results.
#pragma once

#include "properties/results/results.hpp"

namespace samebits {

/// Gives `result`, whose findings are judged, its plots and paths.
void add_pictures(const Evidence& evidence, FunctionResult& result);

}  // namespace samebits
