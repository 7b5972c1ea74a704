// Builds the probe for each configuration, and runs it.
#pragma once

#include "ci/matrix/answers.hpp"
#include "ci/matrix/configurations.hpp"
#include "ci/matrix/plan.hpp"
#include "properties/results/results.hpp"

namespace samebits::matrix {

struct Build {
  BuildRecord record;
  Words program{};  ///< With its runner. Empty unless it can be run here.
  Answers answers{};

  bool takes_part() const { return record.status == "ran" || record.status == "imported"; }
};

/// A run of one build's probe.
struct Question {
  Build* build;
  Words words;  ///< A task's key, and what follows it.
};

class Probes {
 public:
  Probes(int workers, std::uint64_t limit_seconds) : workers_(workers), limit_seconds_(limit_seconds) {}

  const std::filesystem::path& folder() const { return scratch_.path(); }

  /// A build for each configuration. One that fails is "broken", and its compiler's messages are shown.
  std::vector<Build> build(const Sources& sources, std::span<const Item> items,
                           std::span<const Configuration> configurations) const;

  /// Runs each question in a process of its own, and adds to its build's answers.
  void ask(std::span<const Question> questions) const;

  /// The command of one question, under the time limit.
  Command command(const Question& question, const std::filesystem::path& output) const;

  /// Why a probe stopped, from its exit status and the last line that it printed by itself.
  std::string ending(int status, const std::string& last_words) const;

 private:
  ScratchFolder scratch_;
  int workers_;
  std::uint64_t limit_seconds_;
};

/// The output of an exported probe. Throws CannotRun if it is damaged, or answers none of `items`.
Build import_build(const std::filesystem::path& file, std::span<const Item> items);

}  // namespace samebits::matrix
