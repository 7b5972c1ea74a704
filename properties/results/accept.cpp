// Records what a run found as known.
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

AcceptedFinding record_of(const Finding& finding, Scope scope) {
  AcceptedFinding record{finding.law, finding.message, {}, std::nullopt};
  if (finding.is_exhaustive) record.violations = finding.violations;
  for (const Example& example : finding.examples) {
    if (!example.arguments.empty() && scope != Scope::experiment)
      record.examples.push_back({example.arguments, example.got});
  }
  return record;
}

void update_digests(AcceptedFunction& function, const Evidence& evidence) {
  const bool is_repeatable = !function.is_erratic() && evidence.digest->is_complete();
  const bool is_unchanged = function.digest && function.digest->domain == evidence.digest->domain &&
                            function.digest->values == evidence.digest->values;
  function.digest = is_repeatable ? evidence.digest : std::nullopt;
  if (!is_repeatable || !is_unchanged) function.exhaustive_digest.reset();
  if (is_repeatable && evidence.exhaustive_digest) {
    function.exhaustive_digest = evidence.exhaustive_digest;
    function.exhaustive_digest->values = evidence.sweep.digest_values;
    if (!function.exhaustive_digest->is_complete()) function.exhaustive_digest.reset();
  }
}

AcceptedFunction updated(const Evidence& evidence, const Settings& settings) {
  AcceptedFunction function = evidence.accepted;
  // The selected laws could not run, so their records stand.
  if (!evidence.subject.unit_problem.empty() && !settings.selection.includes(evidence.subject, "units"))
    return function;
  std::erase_if(function.findings,
                [&](const AcceptedFinding& finding) { return evidence.selects(finding.law); });
  for (const Law& law : laws_of(evidence.subject, true)) {
    if (!evidence.selects(law.name)) continue;
    const Finding finding = judge_law(evidence, law, settings);
    // A vacuous law checked nothing, so there is nothing to accept.
    if (finding.verdict == Verdict::failed && !finding.is_vacuous &&
        !evidence.subject.expects_failure(law.name))
      function.findings.push_back(record_of(finding, law.scope));
  }
  if (evidence.digest) update_digests(function, evidence);
  // An unchanged finding keeps its record, which a longer run may have made.
  const Results judged = judge({&evidence, 1}, settings);
  for (const Finding& finding : judged.functions[0].findings) {
    const auto record = std::ranges::find(function.findings, finding.law, &AcceptedFinding::law);
    const AcceptedFinding* old = evidence.accepted.finding(finding.law);
    if (finding.verdict == Verdict::accepted && old != nullptr && record != function.findings.end() &&
        (old->violations || !record->violations))
      *record = *old;
  }
  std::ranges::sort(function.findings, {}, &AcceptedFinding::law);
  return function;
}

}  // namespace

Accepted accept(Accepted accepted, std::span<const Evidence> evidence, const Settings& settings) {
  for (const Evidence& one : evidence) {
    std::erase_if(accepted, [&](const AcceptedFunction& old) {
      return old.target == one.subject.target && old.name == one.subject.name;
    });
    AcceptedFunction function = updated(one, settings);
    if (!function.findings.empty() || function.digest) accepted.push_back(std::move(function));
  }
  std::ranges::sort(accepted, {}, [](const AcceptedFunction& function) {
    return std::tie(function.target, function.name);
  });
  return accepted;
}

}  // namespace samebits
