#include "properties/results/verdict.hpp"

#include <fmt/format.h>

#include "properties/model/names.hpp"
#include "properties/results/bytes.hpp"

namespace samebits {
namespace {

Tally tally_in(const Log& log, const std::string& law) {
  const auto found = log.tallies.find(law);
  Tally tally = found == log.tallies.end() ? Tally{} : found->second;
  // An incident that was seen only in a repeat, because the job gave up before that input's own turn.
  if (tally.first && tally.violations == 0) tally.violations = 1;
  return tally;
}

struct Coverage {
  Tally tally;
  bool is_exhaustive = false;
  bool has_gaps = false;  ///< Some inputs crashed or hung.
};

Coverage coverage_in(const Log& log, const Law& law, bool is_whole) {
  Coverage coverage{tally_in(log, law.name), is_whole && log.unchecked == 0, log.unchecked != 0};
  if (law.scope == Scope::incidents) {
    coverage.tally.cases = std::max(log.calls, coverage.tally.violations);
    const std::uint64_t incidents =
        tally_in(log, incident_laws[0]).violations + tally_in(log, incident_laws[1]).violations;
    coverage.is_exhaustive = is_whole && log.unchecked == incidents;
  }
  return coverage;
}

/// The fullest account of a law. A violation seen anywhere else overrides a clean one.
Coverage coverage_of(const Evidence& evidence, const Law& law, const Settings& settings) {
  const Subject& subject = evidence.subject;
  Log sampled = evidence.sampled;
  const bool is_swept = evidence.chunk_count != 0 && evidence.sweep.chunks_done == evidence.chunk_count;
  if (!is_swept) sampled.merge(evidence.sweep.log);
  Coverage best = coverage_in(sampled, law, false);
  if (law.scope == Scope::inputs || law.scope == Scope::incidents) {
    // Outside the function's own domain only landmarks are called.
    if (is_swept)
      best = coverage_in(evidence.sweep.log, law,
                         law.scope == Scope::inputs || subject.domain == subject.callable_domain);
  } else if (!settings.input || law.scope == Scope::experiment) {
    best = coverage_in(evidence.listed, law, law.scope != Scope::experiment);
  }
  if (law.is_partial != nullptr && law.is_partial(subject)) best.is_exhaustive = false;

  Log replayed;
  for (std::size_t i = 0; evidence.replayed.tallies.contains(replay_key(law.name, i)); ++i) {
    replayed.tallies[law.name].merge(tally_in(evidence.replayed, replay_key(law.name, i)));
  }
  for (const Log* log : std::array<const Log*, 4>{&sampled, &evidence.listed, &evidence.stray, &replayed}) {
    if (best.tally.violations != 0 || tally_in(*log, law.name).violations == 0) continue;
    const std::uint64_t clean_cases = best.tally.cases;
    best = coverage_in(*log, law, false);
    if (log != &sampled) best.tally.cases += clean_cases;
  }
  // So does a worse one, which may be all that makes the law fail.
  for (const Log* log : {&sampled, &replayed}) {
    const std::optional<Example> worst = tally_in(*log, law.name).worst;
    if (worst && !best.is_exhaustive && worst->size > best.tally.worst->size) best.tally.worst = worst;
  }
  return best;
}

/// Why too few cases reached the law's condition. Empty if enough did.
std::string shortfall(const Subject& subject, const Law& law, const Coverage& coverage) {
  const auto few_samples = static_cast<std::uint64_t>(subject.declared.samples.value_or(INT64_MAX) / 16 + 1);
  const std::uint64_t fewest = coverage.is_exhaustive ? 1 : std::min(law.fewest_cases, few_samples);
  if (coverage.tally.cases < fewest) {
    return fmt::format("only {} {} reached its condition, and it needs {}", coverage.tally.cases, law.counts,
                       fewest);
  }
  const std::string_view rare =
      law.needs_hits == nullptr || coverage.is_exhaustive ? "" : law.needs_hits(subject);
  const std::uint64_t fewest_hits = std::min(fewest, few_samples / 16);
  if (rare.empty() || coverage.tally.hits >= fewest_hits) return {};
  return fmt::format("only {} {} were reached, and it needs {}", coverage.tally.hits, rare, fewest_hits);
}

/// Calls that go wrong come first, then wrong results by their share of full scale.
double severity_of(const Subject& subject, const Law& law, const Example& worst) {
  if (law.scope == Scope::incidents) return 3;
  if (law.scope == Scope::experiment) return 2;
  const KindTraits& kind = traits_of(subject.kind);
  if (!kind.has_oracle()) return 1;
  const bool is_in_lsb = kind.quotient != nullptr || !worst.partner.empty() || law.name == "range" ||
                         law.scope == Scope::step_table;
  const double lsb =
      is_in_lsb ? worst.size : magnitude(Oracle(subject).exact_error(worst.as_case(), worst.got));
  return is_nan(lsb) ? 0 : lsb / (lsb + result_unit(subject).value());
}

}  // namespace

std::optional<Example> peak_error(const Evidence& evidence) {
  Tally all = tally_in(evidence.sweep.log, "max-error");
  if (evidence.chunk_count == 0 || evidence.sweep.chunks_done != evidence.chunk_count)
    all.merge(tally_in(evidence.sampled, "max-error"));
  if (all.peak && traits_of(evidence.subject.kind).approximate != nullptr) {
    all.peak->size = magnitude(Oracle(evidence.subject).exact_error(all.peak->as_case(), all.peak->got));
  }
  return all.peak;
}

std::string describe_violation(const Subject& subject, const Law& law, const Example& example) {
  const std::string call = call_text(subject, example.arguments);
  if (!example.note.empty())
    return fmt::format("{}{} {}", call, subject.kind == Kind::simulation ? ":" : "", example.note);
  if (law.explain == nullptr) return call + " does not hold";
  return fmt::format("{} = {}, {}", call, result_text(subject, example.got), law.explain(subject, example));
}

std::string replay_command(const Subject& subject, const std::string& law, std::span<const Wide> input,
                           const Settings& settings) {
  if (settings.replay_before.empty()) return {};
  std::vector<std::string> words = settings.replay_before;
  std::string pattern = literal_pattern(law.empty() ? subject.path() : subject.path() + "/" + law);
  // No argument can hold a NUL, and a shell drops a last newline.
  pattern.resize(std::min(pattern.size(), pattern.find('\0')));
  if (pattern.ends_with('\n')) pattern.replace(pattern.size() - 1, 1, "[\n]");
  words.push_back("--only=" + pattern);
  if (!input.empty()) words.push_back(fmt::format("--input={}", fmt::join(input, ",")));
  words.insert(words.end(), settings.replay_after.begin(), settings.replay_after.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

Finding judge_law(const Evidence& evidence, const Law& law, const Settings& settings) {
  const Subject& subject = evidence.subject;
  if (law.name == "units")
    return {.law = law.name, .verdict = Verdict::failed, .message = subject.unit_problem, .severity = 2};

  const Coverage coverage = coverage_of(evidence, law, settings);
  const Tally& tally = coverage.tally;
  Finding finding{law.name,    Verdict::held,           coverage.is_exhaustive,
                  tally.cases, std::string(law.counts), tally.violations};
  if (subject.kind == Kind::simulation && law.scope == Scope::incidents) finding.counts = "runs";
  const bool is_seeded = law.scope == Scope::inputs || law.scope == Scope::incidents;
  if (is_seeded && !finding.is_exhaustive && !settings.input) finding.seed = settings.seed;
  const std::optional<Example> peak = peak_error(evidence);

  if (tally.violations != 0) {
    const double worst_error = std::max(peak ? peak->size : 0, evidence.usual_worst_error);
    const auto fails = [&](const Example& example) {
      return law.fails == nullptr || law.fails(subject, example, worst_error);
    };
    finding.verdict = fails(*tally.first) || fails(*tally.worst) ? Verdict::failed : Verdict::noted;
    const Example& telling =
        finding.verdict == Verdict::failed && !fails(*tally.first) ? *tally.worst : *tally.first;
    const Example& shown = law.leads_with_smallest ? *tally.first : telling;
    finding.examples = {shown};
    finding.counterexample = shown.arguments;
    if (law.explain != nullptr || law.name == "call-order") finding.got = shown.got;
    finding.message = describe_violation(subject, law, shown);
    if (tally.worst->size > shown.size) {
      finding.examples.push_back(*tally.worst);
      finding.worst_at = tally.worst->arguments;
      finding.worst_message = describe_violation(subject, law, *tally.worst);
    }
    finding.intervals = intervals_of(subject, tally);
    if (finding.verdict == Verdict::failed && law.advise != nullptr)
      finding.remark = law.advise(subject, telling);
    if (law.name == incident_laws[2])
      finding.remark = "a sanitizer reports each line once in each job, so more inputs may do this";
    finding.severity = severity_of(subject, law, *tally.worst);
    const bool is_one_case = law.scope != Scope::experiment;
    finding.replay = replay_command(
        subject, law.name, is_one_case ? std::span(telling.arguments) : std::span<const Wide>(), settings);
  } else if (const std::string why = settings.input ? "" : shortfall(subject, law, coverage); !why.empty()) {
    // A built-in law that nothing in the whole domain reaches is no fault of the declaration.
    const bool is_unreachable =
        tally.cases == 0 && (law.fewest_cases == 1 || (law.explain != nullptr && coverage.is_exhaustive));
    const bool has_gaps = coverage.has_gaps || evidence.sampled.unchecked != 0;
    finding.is_vacuous =
        !has_gaps && (!is_unreachable || law.name == "above-step" || law.name == "agreement");
    finding.verdict = finding.is_vacuous ? Verdict::failed : Verdict::skipped;
    finding.remark = finding.is_vacuous ? "vacuous: " + why
                     : has_gaps         ? "too many calls crashed or hung"
                                        : "no input that was tried reaches its condition";
    finding.severity = 1;
  } else if (law.name == "max-error" && peak) {
    if (!subject.declared.max_error) finding.verdict = Verdict::noted;
    finding.message = fmt::format("{:.3f} LSB at {}", peak->size, call_text(subject, peak->arguments));
    // The drift of a rounded 2 pi would hide how good the function is where it is used.
    const std::vector<double>& own = subject.habits.own_error;
    if (traits_of(subject.kind).is_sinusoid && own.size() > 1 &&
        peak->size > own_error_factor * own[0] + rounding_allowance_lsb) {
      finding.message += fmt::format("; in the first turn, nine errors in ten are within {:.3f}", own[0]);
    }
  }
  const bool is_cause_shown = evidence.selects(incident_laws[0]) && evidence.selects(incident_laws[1]);
  if (finding.verdict == Verdict::held && coverage.has_gaps && !is_cause_shown &&
      law.scope != Scope::incidents) {
    finding.verdict = Verdict::noted;
    finding.remark = "some calls crashed or hung, and are left out; the laws no-crash and no-hang name them";
  }
  return finding;
}

}  // namespace samebits
