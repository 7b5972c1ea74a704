// For tests that declare a target on the spot and check it.
#pragma once

#include <gtest/gtest.h>

#include "properties/engines/run.hpp"
#include "properties/results/results.hpp"

namespace samebits::testing_support {

inline std::vector<Entry> declared(void (*declare)(Target&)) {
  const Registration registration{"test", declare};
  return load_catalogue({&registration, 1});
}

/// The entries of one registered target.
inline std::vector<Entry> registered(std::string_view name) {
  const auto found = std::ranges::find(Registration::all(), name, &Registration::name);
  return load_catalogue({&*found, 1});
}

inline Settings settings_for(std::vector<std::string> patterns = {}) {
  Settings settings;
  settings.selection.patterns = std::move(patterns);
  settings.workers = 2;
  return settings;
}

inline Results check(const std::vector<Entry>& entries, const Settings& settings = settings_for(),
                     const Accepted& accepted = {}) {
  return judge(gather_evidence(entries, accepted, settings), settings);
}

/// Of the first function. Throws if it has no such law.
inline Finding finding_of(const Results& results, std::string_view law) {
  const Finding* finding = results.functions.at(0).finding(law);
  if (finding == nullptr) throw std::out_of_range("no finding for " + std::string(law));
  return *finding;
}

/// GoogleTest cannot print 128-bit integers.
inline std::vector<std::int64_t> narrow(const std::vector<Wide>& values) {
  return {values.begin(), values.end()};
}

/// The message of each failure.
inline std::string failures_of(const Results& results) {
  std::string text;
  for (const FunctionResult& function : results.functions) {
    for (const Finding& finding : function.findings) {
      if (finding.verdict == Verdict::failed)
        text += finding.law + ": " + finding.message + finding.remark + "\n";
    }
  }
  return text;
}

}  // namespace samebits::testing_support
