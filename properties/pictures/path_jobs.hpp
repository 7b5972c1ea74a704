// Plays simulations again, for the pictures of their paths.
#pragma once

#include "properties/engines/plan.hpp"

namespace samebits {

/// For each simulation: a job for each law that it broke, or else one for a run that breaks none.
/// `evidence` is that of `entries`, in order. Nothing that the jobs see counts toward a verdict.
std::vector<Job> plan_path_jobs(std::span<const Entry> entries, std::span<Evidence> evidence,
                                const Settings& settings);

}  // namespace samebits
