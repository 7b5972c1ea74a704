// Runs jobs in worker processes. Each is forked afresh, so no job sees what another left behind.
#pragma once

#include <functional>

#include "properties/workers/guard.hpp"

namespace samebits {

struct JobOutcome {
  std::optional<std::string> output;  ///< Empty if every try died.
  std::vector<Death> deaths;
  std::optional<Incident> first_ending;  ///< Why the first try, which knew no inputs, did not finish.
};

/// Runs job(0) to job(count - 1), `workers` at a time, and calls `done` in this process as each ends.
/// A job whose worker dies is tried again, a few times, without the input that killed it.
void run_in_workers(std::size_t count, int workers, const std::function<std::string(std::size_t)>& job,
                    const std::function<void(std::size_t, const JobOutcome&)>& done);

/// The number of cores that this process may use.
int available_cores();

}  // namespace samebits
