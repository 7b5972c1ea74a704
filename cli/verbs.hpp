// The verbs, and what they share.
#pragma once

#include "cli/options.hpp"
#include "properties/results/json.hpp"

namespace samebits {

/// Those that call declared code in their own program, which a user's runner therefore has too.
std::vector<Verb> runner_verbs();

Verb check_verb();
Verb accept_verb();
Verb bench_verb();
Verb report_verb();
Verb init_verb();
Verb fuzz_verb();
Verb lint_verb();
Verb mutate_verb();
Verb table_write_verb();
Verb table_audit_verb();

/// Calls `action` in a program that holds the targets of the command line: this one, or else a runner
/// that is built for them and given the same command line.
int with_targets(const Options& options, const std::function<int()>& action);

/// Runs the command line again in `program`, which holds its targets. Returns the exit status.
int hand_over(const Options& options, const std::filesystem::path& program);

/// The user's sources, or those of the shipped targets if there are none.
Sources sources_or_shipped(const Options& options);

/// The file or folder of accepted findings. It need not exist, unless --accepted names it for reading.
std::filesystem::path accepted_place(const Options& options, bool is_for_writing = false);

/// The folder of a project's fuzz inputs and findings. It need not exist. Empty if there is none.
std::filesystem::path project_corpus(const Options& options);
/// How a program that the command built learns that folder.
inline constexpr const char* corpus_variable = "SAMEBITS_CORPUS";

/// The name by which the user ran the command, even inside a runner.
std::string command_name(const Options& options);

/// Sets the words of the `samebits check` command that replays a finding of this run.
void set_replay_words(Options& options);

/// Prints, writes what --json, --html and --junit ask for, and returns the exit status.
int conclude(const Options& options, const ResultsFile& contents);

}  // namespace samebits
