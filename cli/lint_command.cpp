// samebits lint, which hands its command line to the program that holds libclang.
#include "cli/lint_arguments.hpp"
#include "cli/verbs.hpp"

namespace samebits {

Verb lint_verb() {
  return lint_verb_calling([](const Options& options, const lint::Request&) {
    Command command{options.words};
    command.words[0] = std::filesystem::canonical("/proc/self/exe").replace_filename("samebits-lint");
    if (!std::filesystem::exists(command.words[0])) {
      throw CannotRun("lint needs libclang, which this copy was built without: there is no " +
                      command.words[0] +
                      ". Install libclang-19-dev, then configure and build samebits again");
    }
    return std::min(run_command(command), 2);
  });
}

}  // namespace samebits
