// Divides the checking of one subject into jobs, which depend on the domain and the seed alone.
#pragma once

#include "properties/engines/evidence.hpp"

namespace samebits {

/// What a job sends back from its worker.
struct JobReport {
  Log log;
  std::map<std::size_t, std::uint64_t> digest_values;
  std::optional<Subject> surveyed;
  std::optional<Path> path{};
};

struct Job {
  const Entry* entry = nullptr;
  double weight = 1;                           ///< Roughly its inputs, for the estimate of time remaining.
  std::function<void(JobReport&)> run;         ///< In the worker.
  std::function<void(const JobReport&)> file;  ///< In the parent.
};

/// `entry` has been surveyed. It and `evidence` must outlive the jobs.
std::vector<Job> plan_jobs(const Entry& entry, const Settings& settings, Evidence& evidence);

/// Runs the laws on one case, or one encoded script. Does nothing if the subject cannot take it.
void replay_case(const Entry& entry, std::span<const Law> laws, std::span<const Wide> input, Log& log);

/// Whether `input` is a case or a script that the subject can take.
bool can_replay(const Entry& entry, std::span<const Wide> input);

}  // namespace samebits
