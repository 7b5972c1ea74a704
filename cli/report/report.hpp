// Results as a page and as JUnit XML.
#pragma once

#include "cli/verbs.hpp"

namespace samebits {

std::string html_report(const ResultsFile& contents);
std::string junit_report(const Results& results);

/// The same verbs, able to write what --html and --junit ask for.
std::vector<Verb> with_report_writer(std::vector<Verb> verbs);

}  // namespace samebits
