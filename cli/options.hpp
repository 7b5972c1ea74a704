// The command line: each verb lists its arguments as data, and one parser reads them.
#pragma once

#include <functional>

#include "ci/toolchain/build.hpp"
#include "properties/engines/evidence.hpp"

namespace samebits {

struct ResultsFile;

/// What several verbs share. A verb keeps its own options beside its code.
struct Options {
  std::vector<std::string> words;  ///< The whole command line.
  bool has_users_targets = false;  ///< This program holds a user's targets, not the shipped ones.
  Sources sources;
  Settings settings;
  bool sanitizes = false;
  std::filesystem::path accepted;  ///< Empty for the default.
  std::filesystem::path json;
  std::filesystem::path html;
  std::filesystem::path junit;
  /// Writes `html` and `junit`. Only the samebits command has it, so that a runner links quickly.
  void (*write_reports)(const Options&, const ResultsFile&) = nullptr;

  bool wants_reports() const { return !html.empty() || !junit.empty(); }
  bool wants_pictures() const { return !html.empty() || !json.empty(); }
};

struct Argument {
  std::string name;   ///< "--option", or a positional such as "SOURCE".
  std::string value;  ///< How the help names an option's value. Empty for a flag or a positional.
  std::string help;
  /// Called for each value; for a flag, with "". Throws CannotRun for a bad one.
  std::function<void(Options&, const std::string&)> set;
  bool repeats = false;
  bool is_required = false;
};

struct Verb {
  std::string name;  ///< One word, or two as in "table write".
  std::string help;
  std::vector<Argument> arguments;
  std::function<int(Options)> run;  ///< Returns the exit status, or throws CannotRun.
};

/// Parses the command line and runs its verb. Returns the exit status.
int run_verb(std::vector<std::string> words, const std::vector<Verb>& verbs, bool has_users_targets);

/// The arguments that set `Options`. A verb with `source_argument` also takes flags after "--".
Argument source_argument();
Argument only_argument();
Argument seed_argument();
Argument jobs_argument();
Argument accepted_argument();
Argument json_argument();
/// For verbs that end in `conclude`.
Argument html_argument();
Argument junit_argument();

/// These throw CannotRun.
std::uint64_t parse_count(const std::string& text, std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);
std::vector<Wide> parse_input(const std::string& text);

/// Throws CannotRun now, so that a long run does not end with nowhere to go.
void require_writable(const std::filesystem::path& file);

}  // namespace samebits
