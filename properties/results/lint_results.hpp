// What `samebits lint` found, in the terms of any other results: each file stands where a function would.
#pragma once

#include <fmt/format.h>

#include "properties/results/results.hpp"

namespace samebits {

class LintResults {
 public:
  /// `line` is 0 in an object file.
  void add_use(const std::string& file, std::uint64_t line, const std::string& rule,
               const std::string& reason, const std::string& replacement) {
    by_file_[file].push_back({.law = line == 0 ? rule : fmt::format("{} at line {}", rule, line),
                              .verdict = Verdict::failed,
                              .message = reason,
                              .remark = replacement,
                              .severity = 1});
  }

  void add_gap(const std::string& file, const std::string& reason) {
    by_file_[file].push_back(
        {.law = "examined", .verdict = Verdict::skipped, .message = "not whole: " + reason});
  }

  void add_error(const std::string& file, const std::vector<std::string>& messages) {
    by_file_[file].push_back({.law = "examined",
                              .verdict = Verdict::failed,
                              .message = "it cannot be examined",
                              .remark = fmt::format("{}", fmt::join(messages, "; ")),
                              .severity = 1});
  }

  std::vector<FunctionResult> finish(std::uint64_t examined_files) const {
    std::vector<FunctionResult> results;
    results.reserve(by_file_.size() + 1);
    for (const auto& [file, findings] : by_file_)
      results.push_back({.target = "lint", .name = file, .kind = "file", .findings = findings});
    if (examined_files <= by_file_.size()) return results;
    const Finding clean{.law = "deny-list",
                        .is_exhaustive = true,
                        .cases = examined_files - by_file_.size(),
                        .counts = "files"};
    results.push_back({.target = "lint",
                       .name = by_file_.empty() ? "all files" : "other files",
                       .kind = "files",
                       .findings = {clean}});
    return results;
  }

 private:
  std::map<std::string, std::vector<Finding>> by_file_;
};

}  // namespace samebits
