// samebits lint, which hands its command line to the program that holds libclang.
#include "ci/toolchain/layout.hpp"
#include "cli/lint_arguments.hpp"
#include "cli/verbs.hpp"

namespace samebits {

Verb lint_verb() {
  return lint_verb_calling([](const Options& options, const lint::Request&) {
    Command command{options.words};
    command.words[0] = libclang_program();
    return std::min(run_command(command), 2);
  });
}

}  // namespace samebits
