#include "cli/report/outline.hpp"

namespace samebits::report {
namespace {

void join_finding(FunctionResult& function, const Finding& finding, std::size_t earlier_findings) {
  const bool is_fault = finding.verdict == Verdict::failed || finding.verdict == Verdict::accepted;
  for (Finding& known : std::span(function.findings).first(earlier_findings)) {
    if (known.law != finding.law || known.verdict != finding.verdict) continue;
    if (is_fault && known.message != finding.message)
      known.remark += (known.remark.empty() ? "" : ". ") + ("Another run found: " + finding.message);
    if (is_fault || (known.message == finding.message && coverage_text(known) == coverage_text(finding)))
      return;
  }
  function.findings.push_back(finding);
}

void join_function(FunctionResult& into, FunctionResult other) {
  // The run that saw the most inputs speaks for the function.
  const auto breadth = [](const FunctionResult& function) {
    return std::tuple(function.error_plots.empty() ? 0 : function.error_plots.front().profile.cases,
                      function.path.has_value(), function.findings.size());
  };
  if (breadth(other) > breadth(into)) std::swap(into, other);
  const std::size_t earlier_findings = into.findings.size();
  for (const Finding& finding : other.findings) join_finding(into, finding, earlier_findings);
  if (other.max_error > into.max_error) into.max_error = other.max_error;
}

/// Below 0 if nothing failed.
double worst_failure(const FunctionResult& function) {
  double worst = -1;
  for (const Finding& finding : function.findings) {
    if (finding.verdict == Verdict::failed) worst = std::max({worst, finding.severity, 0.0});
  }
  return worst;
}

/// Sorted by falling weight. Those of one weight keep their order.
template <class Item>
std::vector<Item> heaviest_first(std::multimap<double, Item, std::greater<>> weighed) {
  std::vector<Item> items;
  items.reserve(weighed.size());
  for (auto& [weight, item] : weighed) items.push_back(std::move(item));
  return items;
}

}  // namespace

std::vector<FunctionResult> outline_of(const Results& results) {
  std::map<std::string, std::vector<FunctionResult>> by_target;
  for (const FunctionResult& function : results.functions) {
    // The grid shows the builds that a matrix skipped.
    if (function.kind == "builds" && verdict_of(function) == Verdict::skipped) continue;
    std::vector<FunctionResult>& known = by_target[function.target];
    const auto same = std::ranges::find(known, function.name, &FunctionResult::name);
    if (same == known.end()) {
      known.push_back(function);
    } else {
      join_function(*same, function);
    }
  }
  std::multimap<double, FunctionResult, std::greater<>> weighed;
  for (const auto& [target, functions] : by_target) {
    for (const FunctionResult& function : functions) weighed.emplace(worst_failure(function), function);
  }
  return heaviest_first(std::move(weighed));
}

std::vector<Fault> faults_of(const std::vector<FunctionResult>& outline, Verdict verdict) {
  std::multimap<double, Fault, std::greater<>> weighed;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (const Finding& finding : outline[i].findings) {
      if (finding.verdict == verdict && finding.same_fault_as.empty())
        weighed.emplace(finding.severity, Fault{i, &finding});
    }
  }
  return heaviest_first(std::move(weighed));
}

Verdict verdict_of(const FunctionResult& function) {
  for (const Verdict verdict : {Verdict::failed, Verdict::accepted, Verdict::held, Verdict::noted}) {
    if (std::ranges::count(function.findings, verdict, &Finding::verdict) != 0) return verdict;
  }
  return Verdict::skipped;
}

}  // namespace samebits::report
