// A GoogleTest program with one test for each law of each declared function.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "fuzz/corpus_tests.hpp"
#include "properties/gtest/law_tests.hpp"
#include "properties/model/built_in_paths.hpp"
#include "properties/simulation/fresh_process.hpp"

int main(int argc, char** argv) try {
  using namespace samebits;
  resume_if_asked();
  testing::InitGoogleTest(&argc, argv);
  const std::vector<Entry> declared = load_catalogue();
  if (declared.empty())
    throw CannotRun("nothing is declared: no SAMEBITS_TARGET holds a function or a simulation");
  const Accepted accepted = load_accepted(built_in_accepted(), declared);
  const std::vector<Entry> surveyed = surveyed_for_tests(declared);
  register_law_tests(declared, surveyed, accepted);
  register_corpus_tests(declared, surveyed, accepted, built_in_corpus());
  const int status = RUN_ALL_TESTS();
  if (!GTEST_FLAG_GET(list_tests) && testing::UnitTest::GetInstance()->test_to_run_count() == 0)
    throw CannotRun("no test matches the filter");
  return status;
} catch (const std::exception& error) {
  fmt::print(stderr, "samebits: {}\n", error.what());
  return 2;
}
