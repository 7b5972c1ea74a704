#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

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

/// Laws that held on the same cases share a line.
void print_held(const FunctionResult& function) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const Finding& finding : function.findings) {
    if (finding.verdict != Verdict::held) continue;
    const std::string coverage = coverage_text(finding);
    auto group = std::ranges::find(groups, coverage, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {coverage, {}});
    group->second.push_back(finding.message.empty() ? finding.law
                                                    : fmt::format("{} ({})", finding.law, finding.message));
  }
  for (const auto& [coverage, laws] : groups)
    print_line(label(Verdict::held), fmt::format("{}: {}", fmt::join(laws, ", "), coverage));
}

std::string with_followers(const FunctionResult& function, const Finding& finding) {
  std::vector<std::string> followers;
  for (const Finding& other : function.findings) {
    if (other.same_fault_as == finding.law) followers.push_back(other.law);
  }
  return followers.empty() ? finding.law
                           : fmt::format("{} (and through it {})", finding.law, fmt::join(followers, ", "));
}

void print_function(const FunctionResult& function) {
  fmt::print("{}\n", printable(fmt::format("{}/{} ({})", function.target, function.name, function.kind)));
  print_held(function);
  for (Finding finding : function.findings) {
    if (finding.verdict == Verdict::held || !finding.same_fault_as.empty()) continue;
    if (finding.verdict == Verdict::failed) {
      print_line(label(finding.verdict), finding.law + ": see below");
      continue;
    }
    finding.replay.clear();
    if (finding.verdict == Verdict::noted) finding.intervals.clear(), finding.worst_message.clear();
    const std::vector<std::string> lines = finding_lines(finding);
    print_line(label(finding.verdict),
               fmt::format("{}: {}", with_followers(function, finding), lines.empty() ? "" : lines.front()));
    for (std::size_t i = 1; i < lines.size(); ++i) print_line("", "  " + lines[i]);
  }
  for (const Resolution& resolution : function.resolutions) {
    const std::string blind = resolution.unnoticed == 0
                                  ? ""
                                  : fmt::format("a change of {} can go unnoticed; ", resolution.unnoticed);
    print_line(
        "measured",
        fmt::format("{}: {}a change of {} {} ({})", resolution.input, blind, resolution.noticed,
                    resolution.is_exhaustive ? "always has an effect" : "had an effect wherever sampled",
                    resolution.setting));
  }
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
                                     with_followers(*function, *finding))));
    for (const std::string& line : finding_lines(*finding)) fmt::print("  {}\n", printable(line));
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const unsigned char letter : text) {
    shown += letter < ' ' || letter == 0x7f ? fmt::format("\\x{:02x}", letter)
                                            : std::string(1, static_cast<char>(letter));
  }
  return shown;
}

void print_results(const Results& results) {
  for (const FunctionResult& function : results.functions) print_function(function);
  print_failures(results);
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
