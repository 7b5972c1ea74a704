// The verdict on one law, before anything that the project has accepted is taken into account.
#pragma once

#include "properties/results/results.hpp"

namespace samebits {

/// The largest error that the run saw.
std::optional<Example> peak_error(const Evidence& evidence);

Finding judge_law(const Evidence& evidence, const Law& law, const Settings& settings);

/// "fix16_sin(1) = 2 (3.05e-05), wanted ...".
std::string describe_violation(const Subject& subject, const Law& law, const Example& example);

/// The command that checks one law again, or all if `law` is empty, on `input` alone if that is not empty.
std::string replay_command(const Subject& subject, const std::string& law, std::span<const Wide> input,
                           const Settings& settings);

}  // namespace samebits
