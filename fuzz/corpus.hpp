// A corpus: a fuzzer's inputs in v1/TARGET/FUNCTION, and its findings in regressions/TARGET/FUNCTION.
#pragma once

#include "fuzz/fuzz_case.hpp"

namespace samebits {

/// The folder of one subject's inputs. The 1 in its name is the version of the decoding.
std::filesystem::path corpus_folder(const std::filesystem::path& corpus, const Subject& subject);

/// Runs each input in the folder, if there is one, and names the file of each finding.
std::vector<FuzzFinding> replay_folder(FuzzCase& fuzz_case, const std::filesystem::path& folder);

/// A saved finding. It holds values and the names of input fields, so no contract changes its meaning.
struct Regression {
  std::filesystem::path file;
  Subject named;  ///< Only the target and the name are set.
  std::string law;
  std::vector<Wide> input{};
  std::string obstacle{};  ///< Why today's declaration cannot take it. Empty if it can.

  /// The same, or else that this build would not see the fault again.
  std::string why_unchecked() const;
};

/// Throws CannotRun, naming the file and the cause.
std::vector<Regression> load_regressions(const std::filesystem::path& corpus, std::span<const Entry> entries);
std::filesystem::path save_regression(const std::filesystem::path& corpus, const Subject& subject,
                                      const FuzzFinding& finding);

/// Code that no input can reach. Each part that is given must match: the first three as shell-style patterns.
struct Unreachable {
  std::string file;
  std::string function;
  std::string code;
  std::string cpu_lacks;  ///< A flag of /proc/cpuinfo.
  std::string reason;
};

/// From CORPUS/unreachable.json, if that exists. Throws CannotRun.
std::vector<Unreachable> load_unreachable(const std::filesystem::path& corpus);

}  // namespace samebits
