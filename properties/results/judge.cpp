// Turns evidence into results: applies what is expected or accepted, and folds one fault into one finding.
#include <fmt/format.h>

#include "properties/model/names.hpp"
#include "properties/pictures/plots.hpp"
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

/// How an accepted finding has changed. Empty if it has not.
std::string change_in(const Evidence& evidence, const AcceptedFinding& accepted, const Finding& finding,
                      Scope scope) {
  if (finding.verdict != Verdict::failed || finding.is_vacuous) return "the accepted finding has gone";
  if (evidence.accepted.is_erratic() || scope == Scope::experiment) return {};
  if (accepted.violations && finding.is_exhaustive && *accepted.violations != finding.violations) {
    return fmt::format("the accepted finding has changed: it had {} violations",
                       with_commas(*accepted.violations));
  }
  for (std::size_t i = 0; i < accepted.examples.size(); ++i) {
    const auto replayed = evidence.replayed.tallies.find(replay_key(accepted.law, i));
    const bool still_fails = replayed != evidence.replayed.tallies.end() && replayed->second.first;
    // A worker that dies cannot file its replay under a key.
    const bool still_dies = evidence.replayed.tallies.contains(accepted.law);
    if (!still_dies && (!still_fails || replayed->second.first->got != accepted.examples[i].got)) {
      return "the accepted finding has changed: it was " + accepted.text;
    }
  }
  return {};
}

void apply_expectations(const Evidence& evidence, Scope scope, const Settings& settings, Finding& finding) {
  const auto& expected_failures = evidence.subject.declared.expected_failures;
  const auto expected = std::ranges::find(expected_failures, finding.law, &ExpectedFailure::law);
  const bool has_failed = finding.verdict == Verdict::failed && !finding.is_vacuous;
  if (expected != expected_failures.end() && !settings.input && !finding.is_vacuous) {
    finding.verdict = has_failed ? Verdict::accepted : Verdict::failed;
    finding.remark = fmt::format(
        fmt::runtime(has_failed ? "expected: {}"
                                : "expected to fail ({}), but it does not; remove .expect_failure()"),
        expected->reason);
  } else if (const AcceptedFinding* accepted = evidence.accepted.finding(finding.law)) {
    const bool is_erratic = evidence.accepted.is_erratic() && !is_repeatability_law(finding.law);
    if (is_erratic && !has_failed) return;
    const std::string change = change_in(evidence, *accepted, finding, scope);
    finding.verdict = change.empty() ? Verdict::accepted : Verdict::failed;
    if (!change.empty()) finding.remark = change + ". If that is meant, run samebits accept";
  }
}

Finding judge_digest(const Evidence& evidence, const Settings& settings) {
  const AcceptedFunction& accepted = evidence.accepted;
  Finding finding{.law = digest_law, .verdict = Verdict::failed, .severity = 1.5};
  if (evidence.subject.kind == Kind::simulation) finding.counts = "ticks";
  if (!evidence.digest) {
    finding.remark =
        "the domain is not the one whose outputs were accepted. If that is meant, run samebits accept";
    return finding;
  }
  const auto compare = [&](const Digest& before, const std::map<std::size_t, std::uint64_t>& now,
                           bool may_be_partial) {
    for (const auto& [index, value] : before.values) {
      const auto found = now.find(index);
      if (found == now.end() ? may_be_partial : found->second == value) continue;
      finding.add_interval(before.interval(index));
    }
    if (may_be_partial && now.size() < before.values.size()) return;
    finding.is_exhaustive = before.is_whole;
    finding.cases = before.inputs;
  };
  compare(*accepted.digest, evidence.digest->values, false);
  if (evidence.exhaustive_digest && finding.intervals.empty()) {
    compare(*accepted.exhaustive_digest, evidence.sweep.digest_values, settings.shard.count > 1);
  }
  if (finding.intervals.empty()) {
    finding.verdict = Verdict::held;
  } else {
    finding.message = "outputs differ from those accepted";
    finding.remark = "if that is meant, run samebits accept";
    Settings again = settings;
    if (evidence.exhaustive_digest && !again.replay_before.empty())
      again.replay_before.emplace_back("--exhaustive");
    finding.replay = replay_command(evidence.subject, digest_law, {}, again);
  }
  return finding;
}

/// Whether `later` fails only where `cause` does.
bool is_same_fault(const Subject& subject, const Finding& cause, const Finding& later) {
  if (subject.kind == Kind::simulation) {
    return later.violations != 0 &&
           (is_repeatability_law(cause.law) || (cause.law == "snapshot" && later.law == fresh_process_law));
  }
  if (!cause.got || !later.got || cause.law == "call-order") return false;
  if (later.law == "sign-bias") return cause.law == "rounding";
  if (later.law == "spikes" && cause.law == "max-error") return true;
  const bool is_local =
      subject.arity() == 1 && cause.violations <= std::max<std::uint64_t>(cause.cases / 8, 2);
  const Wide margin = cause.law == "step-values" ? round_up(StepGrid(subject).pitch()) : 0;
  const auto is_at_cause = [&](const std::vector<Wide>& arguments) {
    if (std::ranges::count(cause.examples, arguments, &Example::arguments) != 0) return true;
    return is_local && !arguments.empty() && std::ranges::any_of(cause.intervals, [&](const Range& range) {
             return Range{range.low - margin, range.high + margin}.contains(arguments[0]);
           });
  };
  const auto touches = [&](const Example& example) {
    return is_at_cause(example.arguments) || is_at_cause(example.partner);
  };
  return std::ranges::all_of(later.examples, touches);
}

void fold_same_faults(const Subject& subject, std::vector<Finding>& findings) {
  for (auto later = findings.begin(); later != findings.end(); ++later) {
    const auto cause = std::find_if(findings.begin(), later, [&](const Finding& earlier) {
      const bool is_as_grave = earlier.verdict == Verdict::failed ||
                               (earlier.verdict == Verdict::accepted && later->verdict != Verdict::failed);
      return is_as_grave && earlier.same_fault_as.empty() && is_same_fault(subject, earlier, *later);
    });
    if (cause == later) continue;
    later->same_fault_as = cause->law;
    cause->severity = std::max(cause->severity, later->severity);
  }
}

/// Leaves out whatever would turn a fault into part of the contract.
std::string methods_to_add(const Subject& subject, const FunctionResult& result) {
  const bool is_sound = std::ranges::none_of(result.findings, [](const Finding& finding) {
    return finding.verdict == Verdict::failed || finding.verdict == Verdict::accepted;
  });
  std::string methods;
  for (const Inference& inference : subject.inferences) {
    if (is_sound || !inference.is_of_table) methods += inference.method;
  }
  // Only a sweep gives a bound that a later run cannot pass.
  const Finding* error = result.finding("max-error");
  if (is_sound && error != nullptr && error->is_exhaustive && result.max_error &&
      !subject.declared.max_error && !traits_of(subject.kind).has_poles) {
    methods += methods_of(only(&Contract::max_error, to_double(round_up(*result.max_error * 1000)) / 1000));
  }
  return methods;
}

FunctionResult judge_function(const Evidence& evidence, const Settings& settings) {
  const Subject& subject = evidence.subject;
  FunctionResult result{subject.target,   subject.name,   std::string(traits_of(subject.kind).name),
                        subject.contract, subject.domain, subject.inferences};
  if (const std::optional<Example> peak = peak_error(evidence)) {
    result.max_error = peak->size;
    result.max_error_at = peak->arguments;
  }
  result.resolutions = evidence.listed.resolutions;
  const std::vector<Law> laws = laws_of(subject, true);
  for (const std::string& name : evidence.laws) {
    if (name == digest_law) {
      if (!settings.records_digests) result.findings.push_back(judge_digest(evidence, settings));
      continue;
    }
    const auto law = std::ranges::find(laws, name, &Law::name);
    Finding finding = law == laws.end() ? Finding{.law = name, .verdict = Verdict::skipped}
                                        : judge_law(evidence, *law, settings);
    apply_expectations(evidence, law == laws.end() ? Scope::inputs : law->scope, settings, finding);
    if (law == laws.end()) finding.message = "no law of this name applies to the function";
    const bool is_untouched = settings.input && finding.cases == 0 && finding.verdict == Verdict::held;
    if (!is_untouched) result.findings.push_back(std::move(finding));
  }
  if (!subject.unit_problem.empty()) {
    result.findings.push_back({.law = "results",
                               .verdict = Verdict::skipped,
                               .remark = "no law on its results can run until the units fit"});
  }
  fold_same_faults(subject, result.findings);
  result.declaration = methods_to_add(subject, result);
  add_pictures(evidence, result);
  return result;
}

}  // namespace

Results judge(std::span<const Evidence> evidence, const Settings& settings) {
  Results results{settings.seed, {}};
  for (const Evidence& one : evidence) results.functions.push_back(judge_function(one, settings));
  return results;
}

std::vector<FunctionResult> undeclared(const Accepted& accepted, std::span<const Entry> entries,
                                       const Selection& selection) {
  std::vector<FunctionResult> missing;
  for (const AcceptedFunction& function : accepted) {
    Subject subject;
    subject.target = function.target;
    subject.name = function.name;
    const bool is_declared = std::ranges::any_of(
        entries, [&](const Entry& entry) { return entry.subject.path() == subject.path(); });
    if (is_declared || !selection.includes(subject, "declared")) continue;
    missing.push_back({function.target, function.name, "unknown"});
    missing.back().findings = {
        {.law = "declared",
         .verdict = Verdict::failed,
         .remark =
             "it has an accepted record, but is no longer declared. If that is meant, run samebits accept"}};
  }
  return missing;
}

}  // namespace samebits
