// The samebits command, holding a user's targets.
#include "cli/verbs.hpp"
#include "properties/simulation/fresh_process.hpp"

int main(int argc, char** argv) {
  samebits::resume_if_asked();
  return samebits::run_verb({argv, argv + argc}, samebits::runner_verbs(), true);
}
