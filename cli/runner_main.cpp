// The samebits command, holding a user's targets.
#include "cli/survey_verb.hpp"
#include "properties/simulation/fresh_process.hpp"

int main(int argc, char** argv) {
  samebits::resume_if_asked();
  std::vector<samebits::Verb> verbs = samebits::runner_verbs();
  verbs.push_back(samebits::survey_verb());
  return samebits::run_verb({argv, argv + argc}, verbs, true);
}
