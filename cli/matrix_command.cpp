// samebits matrix.
#include <sstream>

#include "ci/matrix/compare.hpp"
#include "cli/probe_options.hpp"
#include "properties/engines/run.hpp"
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

using namespace matrix;

struct Request {
  ProbeOptions probe;
  bool lists = false;
  std::uint64_t most_inputs = UINT64_MAX;
  std::filesystem::path export_folder;
  std::vector<std::filesystem::path> imports;
};

int list(Choice choice) {
  if (choice.patterns.empty()) choice.patterns = {"*", "*fast-math*"};
  for (const Configuration& configuration : list_configurations(choice)) {
    fmt::print("{:24} {}\n", configuration.name,
               configuration.missing.empty() ? fmt::format("{} {}", fmt::join(configuration.compiler, " "),
                                                           fmt::join(configuration.variant, " "))
                                             : "missing: " + configuration.absence());
  }
  return 0;
}

std::vector<Item> plan(const Options& options, std::uint64_t most_inputs) {
  const std::vector<Entry> entries = probed_entries(options);
  const Accepted accepted = load_accepted(accepted_place(options), entries);
  const Selection& selection = options.settings.selection;
  std::vector<Item> items;
  for (const Entry& entry : entries) {
    if (selection.includes(entry.subject, same_bits_law))
      items.push_back(plan_item(entry.subject, accepted, most_inputs));
  }
  if (items.empty())
    throw CannotRun(fmt::format("nothing matches --only {}", fmt::join(selection.patterns, ", ")));
  return items;
}

void require_two_builds(std::span<const Configuration> configurations, std::size_t imports) {
  std::string absences;
  std::size_t count = imports;
  for (const Configuration& configuration : configurations) {
    if (configuration.missing.empty()) ++count;
    if (!configuration.missing.empty())
      absences += fmt::format("\n{}: {}", configuration.name, configuration.absence());
  }
  if (count < 2)
    throw CannotRun(fmt::format("a comparison needs two builds, and there is {}{}",
                                count == 0 ? "none" : "only one", absences));
}

/// A difference is replayed by comparing one build of each group again.
void set_replays(Options options, const Request& request, Results& results) {
  set_replay_words(options);
  for (FunctionResult& function : results.functions) {
    Finding& finding = function.findings.front();
    if (finding.groups.size() < 2 || !request.imports.empty()) continue;
    Settings settings = options.settings;
    Words& words = settings.replay_before;
    words[1] = "matrix";
    for (const BuildGroup& group : finding.groups)
      words.push_back("--on=" + literal_pattern(group.builds.front()));
    const std::filesystem::path& users_file = request.probe.choice.users_file;
    if (!users_file.empty()) words.push_back("--configurations=" + users_file.string());
    if (request.most_inputs != UINT64_MAX) words.push_back(fmt::format("--inputs={}", request.most_inputs));
    Subject subject;
    subject.target = function.target;
    subject.name = function.name;
    finding.replay = replay_command(subject, same_bits_law, {}, settings);
  }
}

int run_matrix(const Options& options, const Request& request) {
  if (request.lists) return list(request.probe.choice);
  const Probes probes(options.settings.workers, request.probe.limit_seconds);
  if (!request.export_folder.empty()) {
    if (!request.imports.empty() || !options.json.empty() || options.wants_reports())
      throw CannotRun("--export judges nothing, so it takes none of --compare, --json, --html and --junit");
    const std::string folder = request.export_folder;
    export_probe(probed_sources(options, probes), plan(options, request.most_inputs), folder);
    fmt::print(
        "Wrote {}. Build it there, run \"probe > NAME.txt\", then run samebits matrix with --compare "
        "NAME.txt.\n",
        folder);
    return 0;
  }
  const std::vector<Configuration> configurations = choose_configurations(request.probe.choice);
  require_two_builds(configurations, request.imports.size());
  const std::vector<Item> items = plan(options, request.most_inputs);
  std::vector<Build> imported;
  imported.reserve(request.imports.size());
  for (const std::filesystem::path& file : request.imports) imported.push_back(import_build(file, items));

  for (const std::string& file : options.sources.files) {
    if (is_linker_input(file))
      fmt::print(stderr, "{} is built already, so no compiler or flag here can change it.\n", file);
  }
  const auto installed = std::ranges::count(configurations, Words{}, &Configuration::missing);
  fmt::print(stderr, "Building and running {} probe{}\n", installed, installed == 1 ? "" : "s");
  std::vector<Build> builds = probes.build(probed_sources(options, probes), items, configurations);
  std::ranges::move(imported, std::back_inserter(builds));
  ResultsFile contents{compare_builds(items, builds, probes)};
  contents.results.seed = options.settings.seed;
  set_replays(options, request, contents.results);

  Words compared;
  Words broken;
  for (const Build& build : builds) {
    if (build.takes_part()) compared.push_back(build.record.name);
    if (build.record.status == "broken") broken.push_back(build.record.name);
  }
  fmt::print("Builds: {}\n\n", fmt::join(compared, ", "));
  const int status = conclude(options, contents);
  if (!broken.empty()) throw CannotRun(fmt::format("no probe ran for {}", fmt::join(broken, ", ")));
  return status;
}

}  // namespace

std::vector<Argument> probe_arguments(ProbeOptions& probe) {
  return {{"--configurations", "FILE", "Your own compilers, runners, flags and sets",
           [&probe](Options&, const std::string& file) {
             if (!std::filesystem::is_regular_file(file)) throw CannotRun("there is no file " + file);
             probe.choice.users_file = file;
           }},
          {"--timeout", "SECONDS", "For one function or simulation in one build. Default: 120",
           [&probe](Options&, const std::string& text) {
             probe.limit_seconds = parse_count(text, 1, 1'000'000);
           }}};
}

std::vector<Entry> probed_entries(const Options& options) {
  std::vector<Entry> entries;
  const ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "survey";
  Options surveying = options;
  surveying.words = {options.words[0], "survey", file, fmt::format("--jobs={}", options.settings.workers)};
  if (!options.sources.files.empty()) surveying.sources.flags.emplace_back("-DSAMEBITS_PROBE");
  const int status = with_targets(surveying, [&] {
    entries = load_catalogue();
    std::erase_if(entries, [](const Entry& entry) { return !is_in_shipped_probe(entry.subject); });
    survey_all(entries, options.settings.workers);
    return 0;
  });
  if (status != 0) throw CannotRun("the declarations could not be surveyed");
  std::istringstream lines(options.sources.files.empty() ? "" : read_text(file));
  for (std::string line; std::getline(lines, line);)
    entries.push_back({*decode_report(line).surveyed, nullptr});
  if (entries.empty())
    throw CannotRun("nothing is declared: no SAMEBITS_TARGET holds a function or a simulation");
  return entries;
}

Verb matrix_verb() {
  const auto request = std::make_shared<Request>();
  const auto choose = [request](Options&, const std::string& text) {
    std::istringstream names(text + ",");
    for (std::string name; std::getline(names, name, ',');) request->probe.choice.patterns.push_back(name);
  };
  const auto add_import = [request](Options&, const std::string& file) {
    open_file(file);
    for (const std::filesystem::path& other : request->imports) {
      if (std::filesystem::equivalent(file, other)) throw CannotRun(file + " is given twice");
    }
    request->imports.emplace_back(file);
  };
  std::vector<Argument> arguments = {
      source_argument(),
      {"--on", "NAME,...", "Configurations, patterns or sets: default, short, all, fast-math, none", choose,
       true},
      {"--list", "", "Show the configurations, and what is missing for each",
       [request](Options&, auto&) { request->lists = true; }},
      {"--inputs", "N", "At most N inputs for each function. Default: those of its accepted digest",
       [request](Options&, const std::string& text) { request->most_inputs = parse_count(text, 1); }},
      {"--export", "DIR", "Write the probe as source, for a machine that is not here",
       [request](Options&, const std::string& folder) {
         if (folder.empty()) throw CannotRun("expected a folder");
         request->export_folder = folder;
       }},
      {"--compare", "FILE", "Also compare with the output of an exported probe", add_import, true},
      only_argument(),
      jobs_argument(),
      accepted_argument(),
      json_argument(),
      html_argument(),
      junit_argument()};
  std::ranges::move(probe_arguments(request->probe), std::back_inserter(arguments));
  return {"matrix", "Compare the bits that each compiler and CPU gives", arguments,
          [request](const Options& options) { return run_matrix(options, *request); }};
}

}  // namespace samebits
