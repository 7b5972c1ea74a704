// Refuses declarations that make no sense, so that no claim goes unchecked in silence.
#pragma once

#include "properties/model/subject.hpp"

namespace samebits {

/// Throws CannotRun, naming the function and the cause.
void validate(const Subject& subject, const Function& function);

/// Each argument's range after the contract's `domain` calls. Throws CannotRun for one that does not fit.
std::vector<Range> declared_domain(const Subject& subject);

}  // namespace samebits
