// What the jobs of a run found out about one subject, before anything is judged.
#pragma once

#include "properties/laws/law.hpp"
#include "properties/pictures/pictures.hpp"
#include "properties/results/accepted.hpp"

namespace samebits {

struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;
};

struct Settings {
  Selection selection;
  std::uint64_t seed = 1;
  int workers = 1;
  bool is_exhaustive = false;
  bool records_digests = false;
  bool draws_paths = false;
  Shard shard;
  std::optional<std::vector<Wide>> input;  ///< Replays this one case, and nothing else.
  /// The words of the command that replays a finding, before and after those that name it.
  std::vector<std::string> replay_before;
  std::vector<std::string> replay_after;
};

/// The part of the evidence that shards divide among them.
struct SweepEvidence {
  Log log;
  std::size_t chunks_done = 0;
  std::map<std::size_t, std::uint64_t> digest_values;

  void merge(const SweepEvidence& other) {
    log.merge(other.log);
    chunks_done += other.chunks_done;
    digest_values.insert(other.digest_values.begin(), other.digest_values.end());
  }
};

struct Evidence {
  Subject subject;
  std::vector<std::string> laws;  ///< Those that were selected.
  AcceptedFunction accepted;

  std::size_t chunk_count = 0;   ///< 0 if the domain is not swept.
  bool is_sweep_shared = false;  ///< Each shard does a part. Every shard sweeps a small domain whole.
  SweepEvidence sweep;
  Log sampled;
  Log listed;                    ///< The laws that have a list of cases, or an experiment, of their own.
  Log replayed;                  ///< Each accepted example, under `replay_key`.
  Log stray;                     ///< Incidents in the calls of the survey and the digest.
  double usual_worst_error = 0;  ///< When one input is replayed, the worst error of a default run.
  std::optional<Digest> digest;
  std::optional<Digest> exhaustive_digest;  ///< Its values are in `sweep`.
  std::map<std::string, Path> paths;        ///< By the law that each breaks, or "".

  bool selects(const std::string& law) const { return std::ranges::count(laws, law) != 0; }
};

inline std::string replay_key(const std::string& law, std::size_t example) {
  return law + "#" + std::to_string(example);
}

/// The name of the check that outputs match their accepted digests.
inline constexpr const char* digest_law = "digest";

}  // namespace samebits
