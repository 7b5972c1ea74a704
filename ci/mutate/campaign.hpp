// Finds the mutants of some sources, and settles the fate of each.
#pragma once

#include "ci/mutate/test_command.hpp"
#include "ci/toolchain/build.hpp"
#include "properties/engines/run.hpp"
#include "properties/results/mutants.hpp"

namespace samebits::mutate {

struct Campaign {
  Sources sources;
  std::vector<std::filesystem::path> mutated;  ///< Files and folders. Empty for all but declaration files.
  std::string usual_cxx = "c++";
  std::filesystem::path home = ".";  ///< Files are named from here.
};

struct CampaignSettings {
  Settings check;
  std::filesystem::path accepted;
  ShellCommands commands;    ///< If there is a test, it takes the place of the laws.
  std::vector<Range> lines;  ///< Only mutants on these. Empty for all.
};

struct CampaignResults {
  std::vector<MutantRecord> mutants;
  std::size_t uncompiled = 0;
  bool has_digests = false;
};

/// Adds to `results`. Throws CannotRun if the original does not build or does not pass.
void run_campaign(const Campaign& campaign, const CampaignSettings& settings, const Progress& progress,
                  CampaignResults& results);

/// The two cores, in parts that compile quickly.
std::vector<Campaign> shipped_campaigns();

}  // namespace samebits::mutate
