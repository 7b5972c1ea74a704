// Results in the order of the page: each function once, and each fault once.
#pragma once

#include "properties/results/results.hpp"

namespace samebits::report {

struct Fault {
  std::size_t function = 0;  ///< Its place in the outline.
  const Finding* finding = nullptr;
};

/// Joins what several runs found about one function. Those that fail come first, worst first.
std::vector<FunctionResult> outline_of(const Results& results);

/// The findings with this verdict that follow from no other, worst first.
std::vector<Fault> faults_of(const std::vector<FunctionResult>& outline, Verdict verdict);

/// The verdict that stands for the whole function.
Verdict verdict_of(const FunctionResult& function);

}  // namespace samebits::report
