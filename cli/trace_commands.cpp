// samebits replay and samebits diff.
#include <fmt/os.h>

#include "ci/matrix/trace_path.hpp"
#include "cli/probe_options.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

using namespace matrix;

struct Replay {
  ProbeOptions probe;
  std::filesystem::path output;
  std::filesystem::path recording;
  std::optional<std::uint64_t> run;
  std::optional<std::uint64_t> ticks;
};

Subject choose_simulation(const Options& options, const std::optional<TraceReader>& recording) {
  Selection selection = options.settings.selection;
  if (selection.patterns.empty() && recording) selection.patterns = {literal_pattern(recording->simulation)};
  Words declared;
  std::vector<Subject> chosen;
  for (const Entry& entry : probed_entries(options)) {
    if (entry.subject.kind != Kind::simulation) continue;
    declared.push_back(entry.subject.path());
    if (selection.includes(entry.subject, same_bits_law)) chosen.push_back(entry.subject);
  }
  if (chosen.size() == 1) return chosen[0];
  if (declared.empty()) throw CannotRun("no simulation is declared");
  const std::string cause =
      chosen.empty() ? fmt::format("no simulation matches {}; ", fmt::join(selection.patterns, ", ")) : "";
  throw CannotRun(fmt::format("{}choose with --only one of {}", cause, fmt::join(declared, ", ")));
}

/// Writes the recorded inputs in the declared order, for the probe. Returns whether it read to the end.
bool write_inputs(TraceReader& recording, const Subject& subject, std::uint64_t most_ticks,
                  const std::filesystem::path& file) {
  auto inputs = fmt::output_file(file.string());
  if (!recording.next()) {
    recording.require_whole();
    throw CannotRun("the recording holds no tick");
  }
  for (std::uint64_t tick = 1; tick <= most_ticks; ++tick) {
    if (!recording.next()) return true;
    const auto refuse = [&](const std::string& cause) {
      throw CannotRun(fmt::format("tick {} of the recording {}", tick, cause));
    };
    for (std::size_t k = 0; k < subject.arity(); ++k) {
      const auto field = std::ranges::find(recording.inputs, subject.input_names[k], &TraceField::name);
      if (field == recording.inputs.end()) refuse("lacks the input " + subject.input_names[k]);
      if (field->type.is_float || !range_of(subject.arguments[k]).contains(field->value))
        refuse(fmt::format("has {}, which does not fit the declared input", fields_text({field, 1})));
      inputs.print("{:x}\n", static_cast<std::uint64_t>(field->value));
    }
    if (recording.inputs.size() != subject.arity())
      refuse(fmt::format("has inputs beyond those declared, which are {}",
                         fmt::join(subject.input_names, ", ")));
  }
  return false;
}

/// Copies the trace out of the probe's output. Leaves `output` as it is if there is none.
std::string save_trace(const std::filesystem::path& answer, const std::filesystem::path& output,
                       std::uint64_t& states) {
  std::optional<fmt::ostream> trace;
  std::string last_words =
      for_each_probe_line(answer, [&](auto, std::string_view kind, std::string_view text) {
        if (kind != "detail") return;
        take_word(text);
        if (!trace) trace.emplace(fmt::output_file(output.string()));
        trace->print("{}\n", text);
        if (text.starts_with("tick ")) ++states;
      });
  if (trace) trace->close();
  return last_words;
}

int replay(const Options& options, Replay request) {
  std::optional<TraceReader> recording;
  if (!request.recording.empty()) {
    if (request.run) throw CannotRun("--run and --recording exclude each other");
    recording.emplace(request.recording);
    if (std::filesystem::exists(request.output) &&
        std::filesystem::equivalent(request.output, request.recording))
      throw CannotRun("--output would replace the recording");
  }
  Choice& choice = request.probe.choice;
  if (choice.patterns.empty()) choice.patterns = {"native-gcc-O2"};
  const std::vector<Configuration> configurations = choose_configurations(choice);
  if (configurations.size() != 1) throw CannotRun("--on must name one configuration");
  const Item item = plan_item(choose_simulation(options, recording), {});

  const Probes probes(options.settings.workers, request.probe.limit_seconds);
  Words words = {item.task.key(), "run", std::to_string(request.run.value_or(0)),
                 std::to_string(request.ticks.value_or(probe::fixed_run_ticks))};
  bool is_recording_read = false;
  if (recording) {
    words = {item.task.key(), "replay", std::to_string(recording->start), probes.folder() / "inputs.txt"};
    is_recording_read =
        write_inputs(*recording, item.subject, request.ticks.value_or(UINT64_MAX), words.back());
  }
  Build build = probes.build(probed_sources(options, probes), {&item, 1}, configurations).front();
  if (!build.takes_part()) throw CannotRun("no probe ran for " + build.record.name);
  const Command command = probes.command({&build, words}, probes.folder() / "answer.txt");
  const int status = run_command(command);
  std::uint64_t states = 0;
  const std::string ending = probes.ending(status, save_trace(command.output, request.output, states));
  if (states == 0) throw CannotRun("the probe gave no trace: " + ending);
  fmt::print("Wrote {}: {} ticks of {} on {}\n", request.output.string(), with_commas(states - 1),
             item.subject.path(), build.record.name);
  if (status != 0) fmt::print("The trace is cut there: in tick {}, {}\n", states, ending);
  if (is_recording_read && status == 0) recording->require_whole();
  return status == 0 ? 0 : 1;
}

/// In the terms of any other results, so that they print and merge alike.
Finding compare_traces(std::span<TraceReader> traces, const Words& files) {
  constexpr std::size_t most_shown_fields = 8;
  const std::optional<Parting> parting = first_parting(traces);
  const std::uint64_t agreed = parting ? parting->tick : traces[0].ticks;
  Finding finding{.law = "same-trace", .is_exhaustive = true, .counts = "states"};
  for (const TraceReader& trace : traces) {
    if (trace.ticks == agreed) trace.require_whole();
  }
  if (!parting) {
    if (agreed == 0 || traces[0].state.empty()) throw CannotRun("the traces hold no state");
    finding.cases = agreed;
    return finding;
  }
  finding.verdict = Verdict::failed;
  finding.counterexample = {agreed};
  if (parting->cause == Parting::Cause::length) {
    const std::size_t shorter = traces[0].ticks == agreed ? 0 : 1;
    finding.message = fmt::format("they agree until {} ends, but {} goes on with tick {}", files[shorter],
                                  files[1 - shorter], agreed);
    return finding;
  }
  const bool is_input = parting->cause == Parting::Cause::input;
  finding.message =
      fmt::format("first at tick {}, in {} {}", agreed, is_input ? "input" : "field", parting->rows[0].field);
  if (parting->rows.size() > 1) finding.message += fmt::format(" and {} more", parting->rows.size() - 1);
  for (std::size_t t = 0; t < traces.size(); ++t) {
    Words values;
    for (const Parting::Row& row :
         std::span(parting->rows).first(std::min(most_shown_fields, parting->rows.size())))
      values.push_back(fmt::format("{} = {}", row.field, row.values[t]));
    finding.groups.push_back({{files[t]}, "", fmt::format("{}", fmt::join(values, ", "))});
  }
  finding.remark = is_input      ? "the inputs differ, so the cause lies before the simulation"
                   : agreed == 0 ? "they start from different states"
                                 : "both had the input " + fields_text(traces[0].inputs);
  return finding;
}

int diff(const Options& options, const Words& files) {
  if (files.size() != 2) throw CannotRun("diff takes two traces");
  std::array traces = {TraceReader(files[0]), TraceReader(files[1])};
  const std::string path = traces[0].simulation;
  if (path != traces[1].simulation) {
    throw CannotRun(fmt::format("{} is a trace of {}, but {} is one of {}", files[0], probe::escaped(path),
                                files[1], probe::escaped(traces[1].simulation)));
  }
  const std::size_t slash = path.find('/');
  FunctionResult result{slash == std::string::npos ? "trace" : path.substr(0, slash), path.substr(slash + 1),
                        "simulation"};
  result.findings = {compare_traces(traces, files)};
  // The picture takes a second reading, which a pipe cannot give.
  if (Finding& finding = result.findings[0]; finding.verdict == Verdict::failed && options.wants_pictures() &&
                                             std::filesystem::is_regular_file(files[0]) &&
                                             std::filesystem::is_regular_file(files[1])) {
    std::array unread = {TraceReader(files[0]), TraceReader(files[1])};
    finding.path =
        path_of_traces(unread, files, finding.law, static_cast<std::uint64_t>(finding.counterexample[0]));
  }
  return conclude(options, {{options.settings.seed, {result}}});
}

}  // namespace

Verb replay_verb() {
  const auto request = std::make_shared<Replay>();
  const auto set_output = [request](Options&, const std::string& file) {
    if (std::filesystem::is_directory(file)) throw CannotRun(file + " is a folder");
    require_writable(file);
    request->output = file;
  };
  std::vector<Argument> arguments = {
      source_argument(),
      {"--output", "FILE", "The trace to write", set_output, false, true},
      {"--recording", "TRACE", "Take the start and the inputs from this trace. Default: a fixed run",
       [request](Options&, const std::string& file) { request->recording = file; }},
      {"--run", "N", "The fixed run. Default: 0",
       [request](Options&, const std::string& text) { request->run = parse_count(text, 0, INT32_MAX); }},
      {"--ticks", "N", "Default: 1024, or all those of the recording",
       [request](Options&, const std::string& text) { request->ticks = parse_count(text, 0, UINT32_MAX); }},
      {"--on", "NAME", "The configuration to build and run. Default: native-gcc-O2",
       [request](Options&, const std::string& name) { request->probe.choice.patterns = {name}; }},
      only_argument(),
      jobs_argument()};
  std::ranges::move(probe_arguments(request->probe), std::back_inserter(arguments));
  return {"replay", "Run a simulation and write its trace", arguments,
          [request](const Options& options) { return replay(options, *request); }};
}

Verb diff_verb() {
  const auto files = std::make_shared<Words>();
  return {"diff",
          "Find the first tick and field where two traces differ",
          {{"TRACE", "", "Two traces, from samebits replay or <samebits/record.hpp>",
            [files](Options&, const std::string& file) { files->push_back(file); }, true, true},
           json_argument(),
           html_argument(),
           junit_argument()},
          [files](const Options& options) { return diff(options, *files); }};
}

}  // namespace samebits
