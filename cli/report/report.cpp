#include "cli/report/report.hpp"

#include <fmt/core.h>

#include <fstream>

namespace samebits {
namespace {

void write_report(const std::filesystem::path& file, const std::string& text) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << text << std::flush))
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
}

void write_reports(const Options& options, const ResultsFile& contents) {
  if (!options.html.empty()) write_report(options.html, html_report(contents));
  if (!options.junit.empty()) write_report(options.junit, junit_report(contents.results));
}

}  // namespace

std::vector<Verb> with_report_writer(std::vector<Verb> verbs) {
  for (Verb& verb : verbs) {
    verb.run = [run = std::move(verb.run)](Options options) {
      options.write_reports = write_reports;
      return run(std::move(options));
    };
  }
  return verbs;
}

}  // namespace samebits
