// Describes a declared simulation to the engines.
#pragma once

#include <list>

#include <samebits/declaration/simulation.hpp>

#include "properties/model/subject.hpp"

namespace samebits {

/// Throws CannotRun if the declaration makes no sense.
Subject describe(const std::string& target, const Simulation& simulation);

/// The state and the hash after a full push, each as a function of the steering angle.
std::list<Function> steering_functions(const Simulation& simulation);

/// The steps of the steering angle, as a contract.
Contract contract_of(const Steering& steering);

/// The place of the steering angle among the input fields.
std::size_t steering_field(const Simulation& simulation);

}  // namespace samebits
