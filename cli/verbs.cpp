#include "cli/verbs.hpp"

#include <fmt/core.h>

#include "bench/declared.hpp"
#include "ci/toolchain/layout.hpp"
#include "cli/terminal.hpp"
#include "properties/model/built_in_paths.hpp"

namespace samebits {
namespace {

// What the command tells the runner that it built.
constexpr const char* name_variable = "SAMEBITS_COMMAND";
constexpr const char* accepted_variable = "SAMEBITS_ACCEPTED";
constexpr const char* results_variable = "SAMEBITS_RESULTS";

void refuse_stray_flags(const Options& options) {
  if (options.sources.files.empty() && !options.sources.flags.empty())
    throw CannotRun("flags after -- need a SOURCE to apply to");
}

void require_a_report_writer(const Options& options) {
  if (!options.wants_reports() || options.write_reports != nullptr ||
      std::getenv(results_variable) != nullptr)
    return;
  throw CannotRun(
      "--html and --junit need the samebits command. Write --json FILE here, then run samebits report FILE "
      "with them");
}

}  // namespace

std::vector<Verb> runner_verbs() { return {check_verb(), accept_verb(), bench_verb(), report_verb()}; }

Verb bench_verb() {
  const auto run = [](const Options& options) {
    return with_targets(options, [&] {
      std::vector<std::string> words = {command_name(options), "--benchmark_min_time=0.1"};
      if (!options.json.empty()) words.push_back("--benchmark_out=" + options.json.string());
      benchmark_declared(load_catalogue(), options.settings.selection, words);
      return 0;
    });
  };
  return {"bench",
          "Time each declared function: latency and throughput",
          {source_argument(), only_argument(), json_argument()},
          run};
}

Verb report_verb() {
  const auto files = std::make_shared<std::vector<std::filesystem::path>>();
  const auto add = [files](Options&, const std::string& file) {
    for (const std::filesystem::path& other : *files) {
      std::error_code absent;
      if (std::filesystem::equivalent(file, other, absent)) throw CannotRun(file + " is given twice");
    }
    files->emplace_back(file);
  };
  const auto run = [files](const Options& options) {
    require_a_report_writer(options);
    return conclude(options, {merge_results(*files)});
  };
  return {"report",
          "Merge saved results, and print or render them",
          {{"RESULTS", "", "Files written by --json", add, true, true},
           json_argument(),
           html_argument(),
           junit_argument()},
          run};
}

int with_targets(const Options& options, const std::function<int()>& action) {
  refuse_stray_flags(options);
  require_a_report_writer(options);
  if (options.sources.files.empty() && !options.sanitizes) return action();
  if (options.has_users_targets) {
    if (std::getenv(name_variable) != nullptr) return action();
    throw CannotRun(
        "this program holds its targets already; SOURCE and --sanitize are for the samebits command");
  }
  const ScratchFolder folder;
  const Program program = options.sanitizes ? Program::sanitized_runner : Program::runner;
  return hand_over(
      options, build_program(sources_or_shipped(options), program, folder.path(), options.settings.workers));
}

int hand_over(const Options& options, const std::filesystem::path& program) {
  const ScratchFolder folder;
  const std::filesystem::path results = folder.path() / "results.json";
  Command runner{options.words};
  runner.environment = {fmt::format("{}={}", name_variable, options.words[0]),
                        fmt::format("{}={}", accepted_variable, accepted_place(options, true).string()),
                        fmt::format("{}={}", corpus_variable, project_corpus(options).string()),
                        fmt::format("{}={}", results_variable, results.string()),
                        "ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:print_legend=0"};
  runner.words[0] = program;
  const int status = run_command(runner);
  if (status > 2)
    throw CannotRun(fmt::format("the declaration's own code ended the program, with status {}", status));
  if (std::filesystem::exists(results)) options.write_reports(options, load_results(results));
  return status;
}

Sources sources_or_shipped(const Options& options) {
  refuse_stray_flags(options);
  if (!options.sources.files.empty()) return options.sources;
  const Layout layout = find_layout();
  return {layout.shipped_sources, layout.shipped_flags};
}

std::filesystem::path accepted_place(const Options& options, bool is_for_writing) {
  if (!options.accepted.empty()) {
    if (is_for_writing || std::filesystem::exists(options.accepted)) return options.accepted;
    throw CannotRun(
        fmt::format("--accepted: there is no {}; samebits accept makes it", options.accepted.string()));
  }
  if (!options.sources.files.empty())
    return declaration_file(options.sources).replace_extension(".accepted.json");
  if (!options.has_users_targets) return find_layout().data / "corpus" / "accepted";
  const char* handed_down = std::getenv(accepted_variable);
  return handed_down != nullptr && built_in_accepted().empty() ? handed_down : built_in_accepted();
}

std::filesystem::path project_corpus(const Options& options) {
  if (!options.sources.files.empty()) return declaration_file(options.sources).replace_extension(".corpus");
  if (!options.has_users_targets) return find_layout().data / "corpus" / "fuzz";
  const char* handed_down = std::getenv(corpus_variable);
  return handed_down != nullptr && built_in_corpus().empty() ? handed_down : built_in_corpus();
}

std::string command_name(const Options& options) {
  const char* name = std::getenv(name_variable);
  return name != nullptr ? name : options.words.front();
}

void set_replay_words(Options& options) {
  std::vector<std::string>& before = options.settings.replay_before;
  before = {command_name(options), "check"};
  before.insert(before.end(), options.sources.files.begin(), options.sources.files.end());
  if (options.sanitizes) before.emplace_back("--sanitize");
  if (!options.accepted.empty()) before.push_back("--accepted=" + options.accepted.string());
  if (options.sources.flags.empty()) return;
  options.settings.replay_after = options.sources.flags;
  options.settings.replay_after.insert(options.settings.replay_after.begin(), "--");
}

int conclude(const Options& options, const ResultsFile& contents) {
  print_results(contents.results);
  std::fflush(stdout);
  if (!options.json.empty()) save_results(options.json, contents);
  if (options.write_reports != nullptr) {
    options.write_reports(options, contents);
  } else if (const char* handed_up = std::getenv(results_variable);
             handed_up != nullptr && options.wants_reports()) {
    save_results(handed_up, contents);
  }
  if (contents.results.exit_status() == 2) throw CannotRun("nothing was checked");
  return contents.results.exit_status();
}

}  // namespace samebits
