// The committed vectors: they are what the generator writes, their tags are true, and the reference agrees.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "ci/toolchain/process.hpp"
#include "properties/vectors/operation.hpp"

namespace samebits::vectors {
namespace {

class Vectors : public testing::TestWithParam<std::string> {
 protected:
  int run_reference(const std::string& path) {
    const Command command{
        {SAMEBITS_PYTHON, "-B", SAMEBITS_SOURCE_DIR "/properties/reference/check_vectors.py", path},
        folder.path() / "output"};
    const int status = run_command(command);
    output = read_text(command.output);
    return status;
  }

  const std::string file = SAMEBITS_SOURCE_DIR "/corpus/vectors/v1/" + GetParam() + ".json";
  const std::vector<Operation> operations = GetParam() == "q31" ? q31_operations() : lockstep_operations();
  const ScratchFolder folder;
  std::string output;
};

TEST_P(Vectors, AreWhatTheGeneratorWrites) {
  EXPECT_TRUE(read_text(file) == vectors_text(GetParam(), operations))
      << "run write_vectors corpus/vectors/v1";
}

TEST_P(Vectors, EachFaultFailsJustTheCasesWithItsTag) {
  const nlohmann::json listed = nlohmann::json::parse(read_text(file))["operations"];
  ASSERT_EQ(listed.size(), operations.size());
  for (std::size_t i = 0; i < operations.size(); ++i) {
    for (const Fault& fault : operations[i].faults) {
      int exposing = 0;
      for (const nlohmann::json& one : listed[i]["cases"]) {
        const auto tags = one["exposes"].get<std::vector<std::string>>();
        const bool is_tagged = std::ranges::count(tags, fault.name) != 0;
        ASSERT_FALSE(tags.empty());
        ASSERT_EQ(fault.answer(one["in"].get<Values>()) != one["out"].get<Values>(), is_tagged)
            << fault.name << one;
        exposing += is_tagged ? 1 : 0;
      }
      EXPECT_GT(exposing, 0) << operations[i].name << ": " << fault.name;
    }
  }
}

TEST_P(Vectors, PassTheIndependentReference) { EXPECT_EQ(run_reference(file), 0) << output; }

TEST_P(Vectors, FailItOnceOneIsChanged) {
  nlohmann::json changed = nlohmann::json::parse(read_text(file));
  changed["operations"] = nlohmann::json::array({changed["operations"][0]});
  nlohmann::json& first = changed["operations"][0]["cases"][0];
  first["out"][0] = first["out"][0].get<std::int64_t>() ^ 1;
  std::ofstream(folder.path() / "changed.json") << changed;
  EXPECT_EQ(run_reference(folder.path() / "changed.json"), 1);
  EXPECT_NE(output.find(first["exposes"][0].get<std::string>()), std::string::npos) << output;
}

INSTANTIATE_TEST_SUITE_P(Cores, Vectors, testing::Values("lockstep", "q31"),
                         [](const auto& core) { return core.param; });

}  // namespace
}  // namespace samebits::vectors
