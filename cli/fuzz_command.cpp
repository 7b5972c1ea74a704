// samebits fuzz: runs libFuzzer on each function in turn, and reports like samebits check.
#include <fmt/format.h>

#include <sstream>

#include "ci/toolchain/layout.hpp"
#include "cli/verbs.hpp"
#include "fuzz/fuzz_case.hpp"
#include "fuzz/protocol.hpp"
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

using namespace fuzz_protocol;

/// The rest of each line that holds `mark`.
std::vector<std::string> after_each(const std::string& log, std::string_view mark) {
  std::vector<std::string> found;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t place = line.find(mark); place != std::string::npos)
      found.push_back(line.substr(place + mark.size()));
  }
  return found;
}

std::string after_last(const std::string& log, std::string_view mark) {
  const std::vector<std::string> found = after_each(log, mark);
  return found.empty() ? "" : found.back();
}

struct Request {
  std::uint64_t seconds = 60;
  std::optional<std::uint64_t> runs;
  std::filesystem::path corpus;  ///< Empty for the default.
};

class FuzzRun {
 public:
  FuzzRun(const Request& request, const Options& options) : request_(request), options_(options) {
    const std::filesystem::path accepted = accepted_place(options);
    const bool is_shipped = options.sources.files.empty();
    const Layout layout = find_layout();
    fuzzer_ = {is_shipped && !layout.built_fuzzer.empty()
                   ? layout.built_fuzzer
                   : build_program(sources_or_shipped(options), Program::fuzzer, folder_.path(),
                                   options.settings.workers),
               std::string(accepted_option) + accepted.string()};
    corpus_ = !request.corpus.empty() ? request.corpus
              : is_shipped            ? "samebits.corpus"
                                      : declaration_file(options.sources).replace_extension(".corpus");
    if (is_shipped) seeds_ = layout.data / "corpus" / "fuzz";
  }

  Results run() {
    Results results{options_.settings.seed, list_functions()};
    std::vector<FunctionResult*> fuzzed;
    for (FunctionResult& function : results.functions) {
      if (function.findings.empty()) fuzzed.push_back(&function);
    }
    const auto at_once = std::min<std::size_t>(options_.settings.workers, fuzzed.size());
    std::vector<Command> commands;
    for (const FunctionResult* function : fuzzed) {
      const std::size_t rounds = (fuzzed.size() + at_once - 1) / at_once;
      commands.push_back({fuzz_words(*function, std::max<std::size_t>(1, request_.seconds / rounds)),
                          folder_.path() / std::to_string(commands.size())});
    }
    const std::vector<int> statuses = run_commands(commands, options_.settings.workers);
    for (std::size_t i = 0; i < fuzzed.size(); ++i)
      fuzzed[i]->findings = {finding_of(*fuzzed[i], statuses[i], read_text(commands[i].output))};
    return results;
  }

 private:
  std::string output_of(std::vector<std::string> words) const {
    words.insert(words.begin(), fuzzer_.begin(), fuzzer_.end());
    run_command({words, folder_.path() / "output"});
    return read_text(folder_.path() / "output");
  }

  static std::string selector(const FunctionResult& function) {
    return std::string(only_option) + literal_pattern(function.target + "/" + function.name + "/fuzz");
  }

  std::vector<FunctionResult> list_functions() const {
    std::vector<std::string> words = {std::string(list_option)};
    for (const std::string& pattern : options_.settings.selection.patterns)
      words.push_back(std::string(only_option) + pattern);
    const std::string listing = output_of(words);
    std::vector<FunctionResult> functions;
    for (const std::string& line : after_each(listing, function_mark)) {
      FunctionResult& function = functions.emplace_back();
      std::string obstacle;
      std::istringstream parts(line);
      for (std::string* part : {&function.target, &function.name, &function.kind, &obstacle})
        std::getline(parts, *part, separator);
      if (!obstacle.empty())
        function.findings = {{.law = "fuzz", .verdict = Verdict::skipped, .remark = obstacle}};
    }
    if (functions.empty())
      throw CannotRun(listing.empty() ? "no declared function matches"
                                      : "the fuzzer cannot start:\n" + listing);
    return functions;
  }

  std::vector<std::string> fuzz_words(const FunctionResult& function, std::size_t seconds) const {
    const std::filesystem::path own = corpus_folder(corpus_, function.target, function.name);
    std::filesystem::create_directories(own);
    std::vector<std::string> words = fuzzer_;
    // libFuzzer takes a seed of 0 as a wish for a random one.
    words.insert(
        words.end(),
        {selector(function), fmt::format("-max_total_time={}", seconds), "-timeout=10",
         "-print_final_stats=1", fmt::format("-seed={}", (options_.settings.seed - 1) % INT32_MAX + 1),
         function.kind == "simulation" ? "-max_len=1024" : "-max_len=96",
         "-artifact_prefix=" + own.string() + "/", "-report_slow_units=100", std::filesystem::absolute(own)});
    if (request_.runs) words.push_back(fmt::format("-runs={}", *request_.runs));
    const std::filesystem::path seeds = corpus_folder(seeds_, function.target, function.name);
    if (!seeds_.empty() && std::filesystem::is_directory(seeds)) words.push_back(seeds);
    return words;
  }

  Finding finding_of(const FunctionResult& function, int status, const std::string& log) const {
    Finding finding{
        .law = "fuzz",
        .cases = std::strtoull(after_last(log, "stat::number_of_executed_units:").c_str(), nullptr, 10),
        .seed = options_.settings.seed};
    finding.counts = "executions";
    if (status == 0 && finding.cases != 0) {
      if (log.find(reached_mark) != std::string::npos) return finding;
      finding.verdict = Verdict::skipped;
      finding.remark =
          "nothing crashed, but no input reached the condition of a law; samebits check says why";
      return finding;
    }
    const std::string saved = after_last(log, "Test unit written to ");
    if (saved.empty())
      throw CannotRun(fmt::format("the fuzzer of {}/{} stopped with status {}:\n{}", function.target,
                                  function.name, status, log));

    // Given one file, the fuzzer runs that alone, and says what the saved bytes mean.
    const std::string shown = output_of({selector(function), std::string(show_option), "-timeout=1",
                                         "-artifact_prefix=" + folder_.path().string() + "/", saved});
    finding.law = after_last(log, law_mark);
    finding.message = after_last(log, finding_mark);
    if (finding.law.empty()) {
      const std::vector<std::string> undefined = after_each(log, "runtime error: ");
      const std::string summary = after_last(log, "SUMMARY: ");
      const bool is_signal = summary.find("FPE") != std::string::npos ||
                             summary.find("SEGV") != std::string::npos || summary.starts_with("libFuzzer");
      finding.law = incident_laws[summary.find("timeout") != std::string::npos ? 1 : is_signal ? 0 : 2];
      finding.message = fmt::format("{}: {}{}", after_last(shown, call_mark),
                                    undefined.empty() ? "" : undefined.front() + "; ", summary);
    }
    finding.verdict = Verdict::failed;
    finding.violations = 1;
    finding.counterexample = parse_input(after_last(shown, input_mark));
    finding.remark = "saved as " + saved;
    Subject subject;
    subject.target = function.target;
    subject.name = function.name;
    // Where check lets a sanitizer go on, the same call may end in a crash instead.
    const bool is_incident = std::ranges::count(incident_laws, finding.law) != 0;
    finding.replay =
        replay_command(subject, is_incident ? "" : finding.law, finding.counterexample, options_.settings);
    return finding;
  }

  const Request& request_;
  const Options& options_;
  ScratchFolder folder_;
  std::vector<std::string> fuzzer_;
  std::filesystem::path corpus_;
  std::filesystem::path seeds_;
};

}  // namespace

Verb fuzz_verb() {
  const auto request = std::make_shared<Request>();
  return {
      "fuzz",
      "Run the laws under libFuzzer, with sanitizers",
      {source_argument(),
       {"--time", "SECONDS", "In all, and at least 1 for each function. Default: 60",
        [request](Options&, const std::string& text) { request->seconds = parse_count(text, 1, INT32_MAX); }},
       {"--runs", "N", "Stop each function after this many inputs",
        [request](Options&, const std::string& text) { request->runs = parse_count(text, 1, INT32_MAX); }},
       {"--corpus", "DIR", "Where inputs and findings are kept. Default: DECLARATION.corpus",
        [request](Options&, const std::string& folder) { request->corpus = folder; }},
       only_argument(),
       seed_argument(),
       jobs_argument(),
       accepted_argument(),
       json_argument(),
       html_argument(),
       junit_argument()},
      [request](Options options) {
        options.sanitizes = true;
        set_replay_words(options);
        return conclude(options, {FuzzRun(*request, options).run()});
      }};
}

}  // namespace samebits
