// How the samebits command learns what a user's files declare.
#pragma once

#include <fstream>

#include "cli/verbs.hpp"
#include "properties/engines/run.hpp"

namespace samebits {

/// For a runner: writes each surveyed subject as a line of a file.
inline Verb survey_verb() {
  const auto file = std::make_shared<std::string>();
  const auto run = [file](const Options& options) {
    std::vector<Entry> entries = load_catalogue();
    survey_all(entries, options.settings.workers);
    std::ofstream stream(*file);
    for (const Entry& entry : entries) stream << encode_report({{}, {}, entry.subject}) << '\n';
    if (!stream.flush()) throw CannotRun("cannot write " + *file);
    return 0;
  };
  return {"survey",
          "Write what is declared and inferred, for samebits matrix and samebits replay",
          {{"FILE", "", "The file to write", [file](Options&, const std::string& name) { *file = name; },
            false, true},
           jobs_argument()},
          run};
}

}  // namespace samebits
