// Decodes a fuzzer's bytes into a call or a script, and runs the same laws as every other engine.
#pragma once

#include "properties/engines/checker.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/results/accepted.hpp"
#include "properties/simulation/script.hpp"

namespace samebits {

struct FuzzFinding {
  std::string law;
  std::string message;
};

class FuzzCase {
 public:
  /// `entry` has been surveyed. Laws that are accepted or expected to fail are left out.
  /// If the survey failed, perhaps by tripping a sanitizer, the calls are still made.
  FuzzCase(const Entry& entry, const Accepted& accepted);

  /// The arguments, or the encoded script.
  std::vector<Wide> decode(std::span<const std::uint8_t> bytes) const;

  std::optional<FuzzFinding> run(std::span<const std::uint8_t> bytes);

  /// Whether some case has reached the condition of some law.
  bool has_reached_a_law() const { return has_reached_a_law_; }

  /// Why this subject cannot be fuzzed in one process. Empty if it can.
  const std::string& obstacle() const { return obstacle_; }

 private:
  Script script_of(std::span<const std::uint8_t> bytes) const;

  const Entry& entry_;
  Generator generator_;
  std::vector<Law> laws_;
  Log log_;
  std::optional<Checker> checker_;
  std::vector<Case> singular_cases_;
  std::string obstacle_;
  bool has_reached_a_law_ = false;
};

/// The folder of one subject's inputs: CORPUS/v1/TARGET/FUNCTION. The 1 is the version of the decoding.
std::filesystem::path corpus_folder(const std::filesystem::path& corpus, const std::string& target,
                                    const std::string& name);

}  // namespace samebits
