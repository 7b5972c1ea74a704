// Runs the deny-list over files and folders.
#pragma once

#include "ci/lint/examined.hpp"
#include "ci/lint/request.hpp"

namespace samebits::lint {

struct NotExamined {
  std::string file;
  std::string reason;
  std::vector<std::pair<unsigned, unsigned>> lines{};  ///< First and last. Empty for the whole file.
};

struct Report {
  std::filesystem::path scope_file;
  std::vector<std::string> files;  ///< Those examined under at least one rule.
  std::vector<Use> findings;       ///< In order of place, each once.
  std::vector<NotExamined> not_examined;
  std::map<std::string, std::vector<std::string>> errors;  ///< Messages, by the file that failed.
};

/// Throws CannotRun if the request, the scope file or the compilation database is bad.
Report run(const Request& request);

/// Below the working folder, a path is shown from there.
std::string shown_path(const std::filesystem::path& file);

/// Throws CannotRun if the file cannot be written.
void save_report(const std::filesystem::path& file, const Report& report);

}  // namespace samebits::lint
