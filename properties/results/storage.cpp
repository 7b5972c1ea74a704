// Finds a project's accepted findings, and merges results files.
#include <fmt/format.h>

#include "properties/results/json.hpp"

namespace samebits {
namespace {

/// Each file, with the one target that it holds, or "" for any.
std::map<std::filesystem::path, std::string> accepted_files(const std::filesystem::path& place,
                                                            std::span<const Entry> entries) {
  if (!std::filesystem::is_directory(place)) return {{place, ""}};
  std::map<std::filesystem::path, std::string> files;
  for (const Entry& entry : entries) files[place / (entry.subject.target + ".json")] = entry.subject.target;
  return files;
}

struct LoadedShard {
  std::filesystem::path file;
  ResultsFile contents;

  const Shard& shard() const { return contents.shard->settings.shard; }
};

Results merge_shards(std::vector<LoadedShard> shards) {
  std::ranges::sort(shards, {}, [](const LoadedShard& loaded) { return loaded.shard().index; });
  ShardRecord whole = *shards.front().contents.shard;
  const int count = whole.settings.shard.count;
  for (int index = 1; index <= count; ++index) {
    const auto copies =
        std::ranges::count(shards, index, [](const LoadedShard& loaded) { return loaded.shard().index; });
    if (copies != 1) {
      throw CannotRun(fmt::format(
          "shard {}/{} of the run in {} is {}", index, count, shards.front().file.string(),
          copies == 0 ? "missing, or comes from other code, options or seed" : "given more than once"));
    }
  }
  if (whole.release != SAMEBITS_VERSION) {
    throw CannotRun(fmt::format("{} is a shard made by samebits {}; merge it with that release",
                                shards.front().file.string(), whole.release));
  }
  for (const LoadedShard& other : std::span(shards).subspan(1)) {
    for (std::size_t i = 0; i < whole.evidence.size(); ++i) {
      if (whole.evidence[i].is_sweep_shared)
        whole.evidence[i].sweep.merge(other.contents.shard->evidence[i].sweep);
    }
  }
  whole.settings.shard = {};
  Results results = judge(whole.evidence, whole.settings);
  // Accepted functions that are no longer declared have no evidence, and come last.
  const std::vector<FunctionResult>& first = shards.front().contents.results.functions;
  for (std::size_t i = results.functions.size(); i < first.size(); ++i) results.functions.push_back(first[i]);
  return results;
}

}  // namespace

Accepted load_accepted(const std::filesystem::path& place, std::span<const Entry> entries) {
  Accepted accepted;
  for (const auto& [file, target] : accepted_files(place, entries)) {
    if (std::filesystem::exists(file))
      std::ranges::move(load_accepted_file(file), std::back_inserter(accepted));
  }
  return accepted;
}

void save_accepted(const std::filesystem::path& place, std::span<const Entry> entries,
                   const Accepted& accepted) {
  for (const auto& [file, target] : accepted_files(place, entries)) {
    Accepted own = accepted;
    std::erase_if(own, [&name = target](const AcceptedFunction& function) {
      return !name.empty() && function.target != name;
    });
    save_accepted_file(file, own);
  }
}

Results merge_results(std::span<const std::filesystem::path> files) {
  std::vector<Results> runs;
  std::map<std::string, std::vector<LoadedShard>> shards_by_run;
  for (const std::filesystem::path& file : files) {
    ResultsFile contents = load_results(file);
    if (contents.shard) {
      const std::string fingerprint = contents.shard->fingerprint;
      shards_by_run[fingerprint].push_back({file, std::move(contents)});
    } else {
      runs.push_back(std::move(contents.results));
    }
  }
  for (auto& [fingerprint, shards] : shards_by_run) runs.push_back(merge_shards(std::move(shards)));
  Results merged;
  for (Results& run : runs) {
    if (merged.seed == 0) merged.seed = run.seed;
    std::ranges::move(run.ratios, std::back_inserter(merged.ratios));
    std::ranges::move(run.functions, std::back_inserter(merged.functions));
    std::ranges::move(run.mutants, std::back_inserter(merged.mutants));
  }
  for (const Results& run : runs) {
    for (const BuildRecord& build : run.configurations) {
      const auto known = std::ranges::find(merged.configurations, build.name, &BuildRecord::name);
      if (known == merged.configurations.end()) {
        merged.configurations.push_back(build);
      } else if (known->status == "skipped" || build.status == "broken") {
        *known = build;
      }
    }
  }
  return merged;
}

}  // namespace samebits
