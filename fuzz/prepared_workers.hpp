// Gives each selected function a worker in which it is ready to be called.
#pragma once

#include "cli/options.hpp"
#include "properties/engines/run.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {

inline std::vector<Entry> selected_entries(const std::vector<Entry>& declared, const Options& options) {
  std::vector<Entry> entries = declared;
  std::erase_if(entries, [&](const Entry& entry) {
    return !options.settings.selection.includes(entry.subject, "fuzz");
  });
  if (entries.empty()) throw CannotRun("no declared function matches");
  return entries;
}

/// Runs job(entry, i) in a worker for each of `entries`, surveyed and set up, and passes on what it returns.
inline void in_prepared_workers(const std::vector<Entry>& entries, int workers,
                                const std::function<std::string(const Entry&, std::size_t)>& job,
                                const std::function<void(std::size_t, const std::string&)>& done) {
  const auto work = [&](std::size_t i) -> std::string {
    try {
      if (guard::wants_single_calls()) return {};  // It has died once.
      Entry entry = entries[i];
      survey_all({&entry, 1}, 1);
      entry.target->run_set_up();
      return job(entry, i);
    } catch (const std::exception& error) {
      return error.what();
    }
  };
  run_in_workers(entries.size(), workers, work, [&](std::size_t i, const JobOutcome& outcome) {
    done(i, outcome.first_ending ? "its process " + outcome.first_ending->text : *outcome.output);
  });
}

}  // namespace samebits
