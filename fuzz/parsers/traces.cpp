// Traces, and the output of probes. A form feed parts two files. Lines are tried as they are, and with the
// checksums added that a fuzzer would never guess.
#include "ci/matrix/traces.hpp"

#include <sstream>

#include <samebits/record.hpp>

#include "ci/matrix/compare.hpp"
#include "cli/terminal.hpp"
#include "fuzz/parsers/entries.hpp"

namespace samebits::parser_fuzz {
namespace {

using matrix::TraceReader;

std::string sealed_trace(std::string_view text) {
  std::string trace = std::string(trace_heading) + '\n';
  std::uint64_t checksum = 0;
  for (const std::string& line : split(text, "\n")) {
    if (!line.empty()) trace += probe::sealed(line, checksum) + '\n';
  }
  return trace;
}

TraceReader reader_of(const std::string& text) {
  return {std::make_unique<std::istringstream>(text), "(fuzzed)"};
}

void copy_fields(std::span<const matrix::TraceField> from, Fields& to) {
  for (const matrix::TraceField& field : from) {
    require(!matrix::exact_text(field.value, field.type).empty(), "a value can be shown");
    to.values.push_back(static_cast<Raw>(field.value));
    to.names.push_back(field.name);
    to.types.push_back(field.type);
  }
}

bool agree(const std::string& first, const std::string& second) {
  std::array traces = {reader_of(first), reader_of(second)};
  const std::optional<matrix::Parting> parting = matrix::first_parting(traces);
  require(!parting || parting->cause == matrix::Parting::Cause::length || !parting->rows.empty(),
          "a parting names a field");
  return !parting;
}

/// Returns whether it is a whole trace.
bool record_again(const std::string& text) {
  std::string copy;
  const auto read_and_record = [&] {
    TraceReader trace = reader_of(text);
    Recorder recorder([&](const std::string& line) { return copy += line + '\n', true; }, trace.simulation,
                      trace.start);
    while (trace.next()) {
      copy_fields(trace.inputs, recorder.input);
      copy_fields(trace.state, recorder.state);
      recorder.commit();
    }
    trace.require_whole();
  };
  if (!accepts(read_and_record, "(fuzzed)")) return false;
  require(agree(text, copy) && reader_of(text).simulation == reader_of(copy).simulation,
          "a trace that is recorded again is the same");
  return true;
}

/// A line that starts with "add " or "walk " answers that task. One that starts with "trace N " is part of
/// the simulation's window N.
std::string sealed_answers(std::string_view text, std::span<const matrix::Item> items) {
  std::string answers;
  const auto say = [&](const matrix::Item& item, std::string_view line) {
    std::uint64_t checksum = 0;
    answers.append(probe::line_mark)
        .append(probe::sealed(item.task.key().append(" ").append(line), checksum));
    answers += '\n';
  };
  std::uint64_t trace_checksum = 0;
  for (const std::string& line : split(text, "\n")) {
    std::string_view rest = line;
    const std::string_view word = matrix::take_word(rest);
    if (word == "add" || word == "walk") {
      say(items[word == "add" ? 0 : 1], rest);
    } else if (word == "trace") {
      const std::string_view window = matrix::take_word(rest);
      say(items[1], fmt::format("detail {} {}", window, probe::sealed(rest, trace_checksum)));
    } else {
      answers += line + '\n';
    }
  }
  return answers;
}

void compare_answers(std::span<const std::string> texts) {
  static const std::array items = {matrix::plan_item(small_entries()[0].subject, {}),
                                   matrix::plan_item(small_entries()[1].subject, {})};
  static const matrix::Probes probes(1, 1);
  std::vector<matrix::Build> builds;
  for (const std::string& text : texts) {
    const std::filesystem::path file =
        scratch_file(fmt::format("build{}", builds.size()), sealed_answers(text, items));
    if (!accepts([&] { builds.push_back(matrix::import_build(file, items)); }, file)) return;
  }
  Results results;
  if (!accepts([&] { results = matrix::compare_builds(items, builds, probes); })) return;
  output_of([&] { print_results(results); });
  for (std::size_t i = 0; i < items.size(); ++i) {
    const matrix::Answer& first = builds[0].answers[items[i].task.key()];
    const matrix::Answer& second = builds[1].answers[items[i].task.key()];
    require(results.functions[i].findings[0].verdict != Verdict::held ||
                (first.is_done() && first.digests == second.digests),
            "builds agree only if both finish with the same digests");
  }
}

}  // namespace

void fuzz_traces(std::string_view text) {
  std::vector<std::string> files = split(text, "\f");
  files.resize(2, std::string(text));
  record_again(files[0]);
  const std::array traces = {sealed_trace(files[0]), sealed_trace(files[1])};
  if (record_again(traces[0]) && record_again(traces[1])) {
    require(agree(traces[0], traces[1]) == agree(traces[1], traces[0]),
            "two traces compare alike in either order");
  }
  compare_answers(files);
}

}  // namespace samebits::parser_fuzz
