// A test fixture that runs the samebits command in an empty folder.
#pragma once

#include <gmock/gmock.h>

#include <fstream>

#include "ci/toolchain/process.hpp"

namespace samebits {

class InScratchFolder : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::current_path(folder_.path()); }
  void TearDown() override { std::filesystem::current_path(before_); }

  static void write(const std::string& name, const std::string& text) { std::ofstream(name) << text; }
  static void declare(const std::string& body) {
    write("decl.cpp", "#include <samebits/target.hpp>\nSAMEBITS_TARGET(mine) {\n" + body + "\n}\n");
  }

  int samebits(std::vector<std::string> words, const std::vector<std::string>& settings = {}) {
    words.insert(words.begin(), SAMEBITS_COMMAND);
    words.insert(words.begin(), settings.begin(), settings.end());
    words.insert(words.begin(), "env");
    const int status = run_command({words, "output"});
    output = read_text("output");
    return status;
  }

  std::string output;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  ScratchFolder folder_;
};

}  // namespace samebits
