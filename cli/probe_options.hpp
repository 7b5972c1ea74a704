// What the verbs that build probes share.
#pragma once

#include "ci/matrix/probes.hpp"
#include "cli/verbs.hpp"

namespace samebits {

Verb matrix_verb();
Verb replay_verb();
Verb diff_verb();

struct ProbeOptions {
  matrix::Choice choice;
  std::uint64_t limit_seconds = 120;
};

/// --configurations and --timeout. `probe` must outlive the parsing.
std::vector<Argument> probe_arguments(ProbeOptions& probe);

/// What a probe of the command line's sources declares, as surveyed natively.
std::vector<Entry> probed_entries(const Options& options);

inline Sources probed_sources(const Options& options, const matrix::Probes& probes) {
  return options.sources.files.empty() ? matrix::shipped_cores(probes.folder()) : options.sources;
}

}  // namespace samebits
