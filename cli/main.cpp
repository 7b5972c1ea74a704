// The samebits command, holding the shipped targets.
#include "ci/mutate/library.hpp"
#include "cli/probe_options.hpp"
#include "cli/report/report.hpp"
#include "properties/simulation/fresh_process.hpp"

int main(int argc, char** argv) {
  using namespace samebits;
  mutate::adopt_library_if_asked();
  resume_if_asked();
  std::vector<Verb> verbs = runner_verbs();
  verbs.insert(verbs.end(), {init_verb(), fuzz_verb(), lint_verb(), mutate_verb(), table_write_verb(),
                             table_audit_verb()});
  verbs.insert(verbs.end(), {matrix_verb(), replay_verb(), diff_verb()});
  return run_verb({argv, argv + argc}, with_report_writer(verbs), false);
}
