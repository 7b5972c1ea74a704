// Results, accepted findings, and the messages of workers, as JSON.
#pragma once

#include "properties/engines/plan.hpp"
#include "properties/results/results.hpp"

namespace samebits {

std::string encode_report(const JobReport& report);
JobReport decode_report(const std::string& text);

/// What `samebits report` needs to merge a shard with the others.
struct ShardRecord {
  Settings settings;
  std::vector<Evidence> evidence;
  std::string release = SAMEBITS_VERSION;
  std::string fingerprint{};  ///< Set on loading: equal for the shards of one run.
};

struct ResultsFile {
  Results results;
  std::optional<ShardRecord> shard{};
};

void save_results(const std::filesystem::path& file, const ResultsFile& contents);

/// Throws CannotRun, naming the file and the cause.
ResultsFile load_results(const std::filesystem::path& file);

/// Throw CannotRun, naming the file and the cause. Saving replaces the file in one step.
Accepted load_accepted_file(const std::filesystem::path& file);
void save_accepted_file(const std::filesystem::path& file, const Accepted& accepted);

/// The results of several runs, with each set of shards merged into the result of one whole run.
/// Throws CannotRun if a shard is missing or repeated.
Results merge_results(std::span<const std::filesystem::path> files);

}  // namespace samebits
