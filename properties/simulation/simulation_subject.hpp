// Describes a declared simulation to the engines.
#pragma once

#include <samebits/probe/derived_functions.hpp>

#include "properties/model/subject.hpp"

namespace samebits {

/// Throws CannotRun if the declaration makes no sense.
Subject describe(const std::string& target, const Simulation& simulation);

}  // namespace samebits
