// The samebits-lint program, which alone holds libclang. It runs the deny-list and prints its report in the
// compiler's format, and lists mutants for samebits mutate.
#include <fmt/format.h>

#include "ci/lint/lint.hpp"
#include "ci/mutate/sites/find_sites.hpp"
#include "cli/lint_arguments.hpp"

namespace samebits::lint {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_finding(const Use& use) {
  std::string place = shown_path(use.file);
  if (!use.member.empty()) place += "(" + use.member + ")";
  if (use.line != 0) place += fmt::format(":{}:{}", use.line, use.column);
  const RuleText& text = text_of(use.rule);
  fmt::print("{}: error: {} {}; {} [{}]\n", place, use.symbol, text.reason, text.replacement, text.name);
}

/// Returns the number of lines that it names.
std::size_t print_not_examined(const NotExamined& part) {
  if (part.lines.empty()) {
    fmt::print("{}: note: not examined: {}\n", shown_path(part.file), part.reason);
    return 0;
  }
  std::vector<std::string> spans;
  std::size_t count = 0;
  for (const auto& [first, last] : part.lines) {
    spans.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    count += last - first + 1;
  }
  fmt::print("{}:{}: note: lines not examined, because {}: {}\n", shown_path(part.file),
             part.lines.front().first, part.reason, fmt::join(spans, ", "));
  return count;
}

int run_and_print(const Options& options, const Request& request) {
  const Report report = run(request);
  for (const Use& use : report.findings) print_finding(use);
  std::size_t lines_left = 0;
  for (const NotExamined& part : report.not_examined) lines_left += print_not_examined(part);
  std::fflush(stdout);
  std::set<std::string> printed;
  for (const auto& [file, messages] : report.errors) {
    for (const std::string& message : messages) {
      if (printed.insert(message).second) fmt::print(stderr, "{}\n", message);
    }
    fmt::print(stderr, "{}: error: cannot be examined\n", shown_path(file));
  }

  fmt::print("{} in {}; scope: {}\n", counted(report.findings.size(), "finding"),
             counted(report.files.size(), "file"),
             report.scope_file.empty() ? "the default rules" : shown_path(report.scope_file));
  if (lines_left != 0) {
    fmt::print("Not examined: {} under #if. Reach them with --target TRIPLE, or with -D after --\n",
               counted(lines_left, "line"));
  }
  if (!options.json.empty()) save_report(options.json, report);
  if (!report.errors.empty()) {
    throw CannotRun(counted(report.errors.size(), "file") +
                    " could not be examined. If flags are missing, give -p BUILD_DIR, or the flags after --");
  }
  if (report.files.empty())
    throw CannotRun("nothing was examined: no rule applies to a C, C++ or object file there");
  return report.findings.empty() ? 0 : 1;
}

}  // namespace
}  // namespace samebits::lint

int main(int argc, char** argv) {
  using namespace samebits;
  return run_verb({argv, argv + argc}, {lint_verb_calling(lint::run_and_print), mutate::sites_verb()}, false);
}
