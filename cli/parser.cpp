// Binds verbs to CLI11.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/options.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

void add_argument(CLI::App& command, const Argument& argument, Options& options) {
  const auto set = [&argument, &options](const std::vector<std::string>& values) {
    try {
      for (const std::string& value : values) argument.set(options, value);
    } catch (const CannotRun& error) {
      throw CannotRun(argument.name + ": " + error.what());
    }
  };
  const bool is_positional = !argument.name.starts_with("-");
  if (!is_positional && argument.value.empty()) {
    command.add_flag_callback(argument.name, [set] { set({""}); }, argument.help);
    return;
  }
  CLI::Option* option =
      command.add_option_function<std::vector<std::string>>(argument.name, set, argument.help);
  option->type_name(argument.value)
      ->required(argument.is_required)
      ->allow_extra_args(is_positional && argument.repeats);
  if (!is_positional || !argument.repeats) option->expected(1);
  if (!is_positional && argument.repeats) option->take_all();
}

CLI::App& add_command(CLI::App& app, const Verb& verb) {
  const std::size_t space = verb.name.find(' ');
  if (space == std::string::npos) return *app.add_subcommand(verb.name, verb.help);
  const std::string family = verb.name.substr(0, space);
  const std::vector<CLI::App*> known =
      app.get_subcommands([&](CLI::App* other) { return other->get_name() == family; });
  CLI::App* parent = known.empty() ? app.add_subcommand(family)->require_subcommand(1) : known.front();
  parent->description((known.empty() ? "" : parent->get_description() + ". ") + verb.name.substr(space + 1) +
                      ": " + verb.help);
  return *parent->add_subcommand(verb.name.substr(space + 1), verb.help);
}

int parse_and_run(std::vector<std::string> words, const std::vector<Verb>& verbs, bool has_users_targets) {
  Options options;
  options.words = words;
  options.has_users_targets = has_users_targets;
  options.settings.workers = available_cores();
  CLI::App app("Checks, fuzzes and times deterministic fixed-point code.", "samebits");
  app.set_version_flag("--version", "samebits " SAMEBITS_VERSION);
  app.require_subcommand(0, 1);
  const Verb* chosen = nullptr;
  for (const Verb& verb : verbs) {
    CLI::App& command = add_command(app, verb);
    command.callback([&] { chosen = &verb; });
    for (const Argument& argument : verb.arguments) {
      add_argument(command, argument, options);
      if (argument.name == "SOURCE") command.footer("Flags after -- go to the compiler and the linker.");
    }
  }
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) options.sources.flags.assign(dashes + 1, words.end());
  // CLI11 takes its words last first.
  std::vector<std::string> ours(std::make_reverse_iterator(dashes), words.rend() - 1);
  try {
    app.parse(ours);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (chosen == nullptr) {
    std::cerr << app.help();
    return 2;
  }
  return chosen->run(std::move(options));
}

}  // namespace

int run_verb(std::vector<std::string> words, const std::vector<Verb>& verbs, bool has_users_targets) {
  try {
    return parse_and_run(std::move(words), verbs, has_users_targets);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::cerr << "samebits: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace samebits
