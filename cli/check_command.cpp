// samebits check and samebits accept.
#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "cli/verbs.hpp"
#include "fuzz/saved_findings.hpp"

namespace samebits {
namespace {

void set_shard(Options& options, const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw CannotRun("expected I/N, as in 1/4");
  const std::uint64_t count = parse_count(text.substr(slash + 1), 1, 1 << 16);
  options.settings.shard = {static_cast<int>(parse_count(text.substr(0, slash), 1, count)),
                            static_cast<int>(count)};
}

std::vector<Argument> run_arguments() {
  return {source_argument(),
          {"--exhaustive", "", "Try every input of domains of up to 2^32",
           [](Options& options, auto&) { options.settings.is_exhaustive = true; }},
          {"--sanitize", "", "Build with AddressSanitizer and UndefinedBehaviorSanitizer",
           [](Options& options, auto&) { options.sanitizes = true; }},
          only_argument(),
          seed_argument(),
          jobs_argument(),
          accepted_argument(),
          json_argument(),
          html_argument(),
          junit_argument()};
}

int check(const Options& options) {
  Settings settings = options.settings;
  settings.draws_paths = options.wants_pictures();
  const std::vector<Entry> entries = load_catalogue();
  const Accepted accepted = load_accepted(accepted_place(options), entries);
  const std::vector<Regression> saved = load_regressions(project_corpus(options), entries);
  std::vector<Evidence> evidence = gather_evidence(entries, accepted, settings, terminal_progress());
  replay_saved_findings(saved, entries, settings, evidence);
  ResultsFile contents{judge(evidence, settings)};
  std::ranges::move(undeclared(accepted, entries, settings.selection),
                    std::back_inserter(contents.results.functions));
  list_unchecked_findings(saved, settings, contents.results);
  if (settings.shard.count > 1) contents.shard = ShardRecord{settings, std::move(evidence)};
  const int status = conclude(options, contents);
  if (contents.shard)
    fmt::print("This is shard {}/{}. samebits report merges the shards' --json files.\n",
               settings.shard.index, settings.shard.count);
  return status;
}

int accept_findings(Options options) {
  const std::filesystem::path place = accepted_place(options, true);
  require_writable(place);
  const std::vector<Entry> entries = load_catalogue();
  Accepted accepted = load_accepted(place, entries);
  for (const FunctionResult& gone : undeclared(accepted, entries, options.settings.selection)) {
    std::erase_if(accepted, [&](const AcceptedFunction& old) {
      return old.target == gone.target && old.name == gone.name;
    });
  }
  Settings recording = options.settings;
  recording.records_digests = true;
  std::vector<Evidence> evidence = gather_evidence(entries, accepted, recording, terminal_progress());
  replay_saved_findings(load_regressions(project_corpus(options), entries), entries, recording, evidence);
  save_accepted(place, entries, accept(accepted, evidence, recording));
  // What is shown is what the next check will find.
  options.settings.is_exhaustive = false;
  const int status = check(options);
  fmt::print("Recorded in {}. Review it and commit it.\n", place.string());
  return status;
}

}  // namespace

Verb check_verb() {
  std::vector<Argument> arguments = run_arguments();
  arguments.push_back(
      {"--shard", "I/N", "Do part I of N of the long sweeps; samebits report merges the parts", set_shard});
  arguments.push_back(
      {"--input", "A,B", "Replay one input, or one script",
       [](Options& options, const std::string& text) { options.settings.input = parse_input(text); }});
  return {"check", "Check each declared function against its laws", arguments, [](Options options) {
            if (options.settings.input && options.settings.is_exhaustive)
              throw CannotRun("--input and --exhaustive exclude each other");
            set_replay_words(options);
            return with_targets(options, [&] { return check(options); });
          }};
}

Verb accept_verb() {
  return {"accept", "Record today's findings and output digests as known", run_arguments(),
          [](Options options) {
            set_replay_words(options);
            return with_targets(options, [&] { return accept_findings(options); });
          }};
}

}  // namespace samebits
