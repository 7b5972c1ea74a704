// The verdicts of a run, as data. Only reporters print.
#pragma once

#include "properties/engines/evidence.hpp"
#include "properties/results/mutants.hpp"
#include "properties/results/ratios.hpp"

namespace samebits {

enum class Verdict { held, failed, noted, accepted, skipped };
inline constexpr std::array<std::string_view, 5> verdict_names = {"held", "failed", "noted", "accepted",
                                                                  "skipped"};
inline std::string_view name_of(Verdict verdict) { return verdict_names[static_cast<std::size_t>(verdict)]; }

/// The builds of a matrix that give the same bits for one function.
struct BuildGroup {
  std::vector<std::string> builds;
  std::string digest{};      ///< Of all their outputs, in hexadecimal. Empty if they did not finish.
  std::string outcome{};     ///< What they give where the groups first part.
  bool is_right = false;     ///< The oracle sides with them there.
  bool is_accepted = false;  ///< Their outputs are the accepted ones.
};

/// One configuration of a matrix.
struct BuildRecord {
  std::string name;
  std::string status;     ///< "ran", "imported", "skipped" or "broken".
  std::string command{};  ///< The compiler and its flags.
  std::string reason{};   ///< Why it is skipped or broken.
  std::vector<std::string> packages{};
};

struct Finding {
  std::string law;
  Verdict verdict = Verdict::held;
  bool is_exhaustive = false;
  std::uint64_t cases = 0;
  std::string counts = "inputs";  ///< What the cases are.
  std::uint64_t violations = 0;
  bool is_vacuous = false;
  std::optional<std::uint64_t> seed{};  ///< Of the sample. Empty if the cases are a fixed set.
  std::vector<Wide> counterexample{};
  std::optional<Wide> got{};
  std::vector<Wide> worst_at{};  ///< Empty if the counterexample is also the worst.
  std::string message{};         ///< The counterexample: got and wanted.
  std::string worst_message{};
  std::string remark{};  ///< Why the verdict is what it is, where that is not plain.
  std::vector<Range> intervals{};
  std::string same_fault_as{};  ///< The law that reports this fault best.
  std::string replay{};
  double severity = 0;              ///< For putting the worst first.
  std::vector<Example> examples{};  ///< The counterexample and the worst, in full. Not stored.
  std::vector<BuildGroup> groups{};
  std::optional<Path> path{};  ///< Of the simulation's failing runs.

  /// Takes them in rising order, and joins those that touch.
  void add_interval(const Range& next) {
    const bool goes_on = !intervals.empty() && intervals.back().high + 1 == next.low;
    (goes_on ? intervals.back() : intervals.emplace_back(next)).high = next.high;
  }
};

struct FunctionResult {
  std::string target;
  std::string name;
  std::string kind;
  Contract contract{};
  std::vector<Range> domain{};
  std::vector<Inference> inferences{};
  std::string declaration{};  ///< The methods to add, to turn what was inferred into claims.
  std::optional<double> max_error{};
  std::vector<Wide> max_error_at{};
  std::vector<Resolution> resolutions{};
  std::vector<Finding> findings{};
  std::vector<ErrorPlot> error_plots{};
  std::optional<BiasPlot> bias{};
  std::optional<Path> path{};  ///< Of a simulation that breaks no law.

  std::string full_name() const { return target + "/" + name; }

  const Finding* finding(std::string_view law) const {
    const auto found = std::ranges::find(findings, law, &Finding::law);
    return found == findings.end() ? nullptr : &*found;
  }
};

struct Results {
  std::uint64_t seed = 0;
  std::vector<FunctionResult> functions;
  std::vector<BuildRecord> configurations{};
  std::vector<MutantRecord> mutants{};
  std::vector<RatioRecord> ratios{};

  std::size_t count(Verdict verdict) const {
    std::size_t total = 0;
    for (const FunctionResult& function : functions)
      total += std::ranges::count(function.findings, verdict, &Finding::verdict);
    return total;
  }

  /// 0 if nothing failed, 1 if something did, 2 if nothing was checked.
  int exit_status() const {
    if (count(Verdict::failed) != 0 || std::ranges::any_of(mutants, &MutantRecord::fails_the_run)) return 1;
    if (!mutants.empty() || (functions.empty() && !ratios.empty())) return 0;
    return count(Verdict::held) + count(Verdict::noted) + count(Verdict::accepted) == 0 ? 2 : 0;
  }
};

/// "all 65,536 inputs" or "1,000 pairs sampled, seed 1".
std::string coverage_text(const Finding& finding);

/// Everything about a finding, a line each.
std::vector<std::string> finding_lines(const Finding& finding);

/// Laws that held on the same cases.
struct HeldLaws {
  std::string coverage;
  std::vector<std::string> laws;  ///< Each with what it measured, if anything.
};
std::vector<HeldLaws> held_laws(const FunctionResult& function);

/// "max-error (and through it spikes)": its law, and those that fail through the same fault.
std::string law_with_followers(const FunctionResult& function, const Finding& finding);

/// "yaw: a change of 15 can go unnoticed; ...".
std::string resolution_text(const Resolution& resolution);

/// "fx.c:12:9: shift-off-by-one".
std::string mutant_title(const MutantRecord& mutant);

/// The lines of its diff, then its evidence and its excuse.
std::vector<std::string> mutant_lines(const MutantRecord& mutant);

/// "40 mutants: 36 of 38 killed (94.7%), ...".
std::string mutation_summary(const std::vector<MutantRecord>& mutants);

/// Rounded down, so that only all of them are 100%.
std::string percent_text(std::size_t part, std::size_t whole);

/// "batch sine: 2.20 against SLEEF, goal 2".
std::string ratio_text(const RatioRecord& row);

Results judge(std::span<const Evidence> evidence, const Settings& settings);

/// A failed result for each accepted function that is no longer declared.
std::vector<FunctionResult> undeclared(const Accepted& accepted, std::span<const Entry> entries,
                                       const Selection& selection);

/// `accepted` brought up to date with a run that recorded digests. What the run left out stays as it is.
Accepted accept(Accepted accepted, std::span<const Evidence> evidence, const Settings& settings);

}  // namespace samebits
