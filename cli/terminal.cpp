#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "properties/results/bytes.hpp"

namespace samebits {
namespace {

std::string label(Verdict verdict) {
  constexpr std::array<int, 5> colours = {32, 31, 33, 36, 35};
  const char* no_colour = std::getenv("NO_COLOR");
  std::string padded = fmt::format("{:9}", name_of(verdict));
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0')) return padded;
  return fmt::format("\x1b[{}m{}\x1b[0m", colours[static_cast<std::size_t>(verdict)], padded);
}

void print_line(const std::string& heading, std::string_view text) {
  fmt::print("  {:9} {}\n", heading, printable(text));
}

void print_function(const FunctionResult& function) {
  fmt::print("{}\n", printable(fmt::format("{}/{} ({})", function.target, function.name, function.kind)));
  for (const auto& [coverage, laws] : held_laws(function))
    print_line(label(Verdict::held), fmt::format("{}: {}", fmt::join(laws, ", "), coverage));
  for (Finding finding : function.findings) {
    if (finding.verdict == Verdict::held || !finding.same_fault_as.empty()) continue;
    if (finding.verdict == Verdict::failed) {
      print_line(label(finding.verdict), finding.law + ": see below");
      continue;
    }
    finding.replay.clear();
    if (finding.verdict == Verdict::noted) finding.intervals.clear(), finding.worst_message.clear();
    const std::vector<std::string> lines = finding_lines(finding);
    print_line(label(finding.verdict), fmt::format("{}: {}", law_with_followers(function, finding),
                                                   lines.empty() ? "" : lines.front()));
    for (std::size_t i = 1; i < lines.size(); ++i) print_line("", "  " + lines[i]);
  }
  for (const Resolution& resolution : function.resolutions)
    print_line("measured", resolution_text(resolution));
  for (const Inference& inference : function.inferences) {
    print_line("inferred", fmt::format("{}, from {}", inference.method, inference.witness));
    if (!inference.alternative.empty()) {
      print_line(
          "", fmt::format("  ambiguous: {} fits as well. Add the one that you mean", inference.alternative));
    }
  }
  if (!function.declaration.empty()) print_line("to claim", function.declaration);
}

void print_failures(const Results& results) {
  std::multimap<double, std::pair<const FunctionResult*, const Finding*>, std::greater<>> failures;
  for (const FunctionResult& function : results.functions) {
    for (const Finding& finding : function.findings) {
      if (finding.verdict == Verdict::failed && finding.same_fault_as.empty())
        failures.emplace(finding.severity, std::pair(&function, &finding));
    }
  }

  if (!failures.empty()) fmt::print("\nFailures, worst first:\n");
  for (const auto& [severity, failure] : failures) {
    const auto [function, finding] = failure;
    fmt::print("\n{}{}\n", label(Verdict::failed),
               printable(fmt::format("{}/{}: {}", function->target, function->name,
                                     law_with_followers(*function, *finding))));
    for (const std::string& line : finding_lines(*finding)) fmt::print("  {}\n", printable(line));
  }
}

/// A line for each kill; then each other mutant with its diff, the worst last; then the kills by law.
void print_mutants(const std::vector<MutantRecord>& mutants) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> kills;
  for (const MutantRecord& mutant : mutants) {
    for (const std::string& law : mutant.killed_by)
      ++kills[law].first, kills[law].second += mutant.killed_by.size() == 1;
    if (mutant.status == MutantStatus::killed && !mutant.needs_digest)
      fmt::print("killed   {}\n", printable(fmt::format("{}, by {}", mutant_title(mutant),
                                                        fmt::join(mutant.killed_by, ", "))));
  }
  const auto print_group = [&](std::string_view heading, auto is_member) {
    if (std::ranges::any_of(mutants, is_member)) fmt::print("\n{}:\n", heading);
    for (const MutantRecord& mutant : mutants) {
      if (!is_member(mutant)) continue;
      fmt::print("\n{}\n", printable(mutant_title(mutant)));
      for (const std::string& line : mutant_lines(mutant)) fmt::print("  {}\n", printable(line));
    }
  };
  print_group("Equivalent to the original",
              [](const MutantRecord& one) { return one.status == MutantStatus::equivalent; });
  print_group("Survivors with an excuse", [](const MutantRecord& one) { return !one.excuse.empty(); });
  print_group("Killed by a digest, but by no law", std::mem_fn(&MutantRecord::needs_digest));
  print_group("Survivors", std::mem_fn(&MutantRecord::fails_the_run));
  if (!kills.empty()) fmt::print("\n Kills  Alone  By\n");
  for (const auto& [law, counts] : kills)
    fmt::print("{:6} {:6}  {}\n", counts.first, counts.second, printable(law));
  fmt::print("\n{}\n", mutation_summary(mutants));
}

void print_ratios(const std::vector<RatioRecord>& ratios) {
  fmt::print("\nBenchmarks; a ratio above 1 means that samebits is faster:\n");
  for (const RatioRecord& row : ratios) print_line(row.is_short() ? "short" : "", ratio_text(row));
}

}  // namespace

void print_results(const Results& results) {
  for (const FunctionResult& function : results.functions) print_function(function);
  print_failures(results);
  if (!results.ratios.empty()) print_ratios(results.ratios);
  if (!results.mutants.empty()) print_mutants(results.mutants);
  if (results.functions.empty() && (!results.ratios.empty() || !results.mutants.empty())) return;
  fmt::print("\n{} function{}: {} held, {} noted, {} accepted, {} skipped, {} failed\n",
             results.functions.size(), results.functions.size() == 1 ? "" : "s", results.count(Verdict::held),
             results.count(Verdict::noted), results.count(Verdict::accepted), results.count(Verdict::skipped),
             results.count(Verdict::failed));
}

Progress terminal_progress() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [start = std::chrono::steady_clock::now()](double done) {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (seconds < 0.5) return;
    const auto left = static_cast<long>(seconds * (1 - done) / done) + 1;
    fmt::print(stderr, "\r\x1b[K");
    if (done < 1 - 1e-12)
      fmt::print(stderr, "{:.0f}% checked, about {}:{:02} left", 100 * done, left / 60, left % 60);
  };
}

}  // namespace samebits
