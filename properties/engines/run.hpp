// Surveys and checks subjects in worker processes.
#pragma once

#include "properties/engines/evidence.hpp"

namespace samebits {

/// Told the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// Whether the selection may include one of the subject's laws.
bool may_be_selected(const Subject& subject, const Selection& selection);

/// Completes each entry's subject. Returns the incidents of each survey.
std::vector<Log> survey_all(std::span<Entry> entries, int workers);

/// The names of the laws that a check of a surveyed subject reports on.
std::vector<std::string> law_names(const Subject& subject, const AcceptedFunction& accepted);

/// Checks the selected laws. Throws CannotRun if there are none.
std::vector<Evidence> gather_evidence(std::vector<Entry> entries, const Accepted& accepted,
                                      const Settings& settings, const Progress& progress = {});

}  // namespace samebits
