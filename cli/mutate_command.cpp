// samebits mutate.
#include <fmt/core.h>

#include "ci/mutate/campaign.hpp"
#include "ci/toolchain/layout.hpp"
#include "cli/terminal.hpp"
#include "cli/verbs.hpp"

namespace samebits {
namespace {

struct MutateRequest {
  std::vector<std::filesystem::path> mutated;
  mutate::CampaignSettings settings;
  std::filesystem::path excuses;
};

std::vector<mutate::Campaign> campaigns_of(const Options& options, const MutateRequest& request) {
  if (!options.sources.files.empty()) return {{options.sources, request.mutated}};
  if (!request.settings.commands.test.empty())
    throw CannotRun("--test-command needs a SOURCE: the files to mutate");
  if (!options.sources.flags.empty()) throw CannotRun("flags after -- need a SOURCE to apply to");
  std::vector<mutate::Campaign> campaigns = mutate::shipped_campaigns();
  for (mutate::Campaign& campaign : campaigns) {
    std::erase_if(campaign.mutated, [&](const std::filesystem::path& file) {
      return !request.mutated.empty() && std::ranges::none_of(request.mutated, [&](const auto& place) {
        return is_within(std::filesystem::canonical(file), std::filesystem::canonical(place));
      });
    });
  }
  std::erase_if(campaigns, [](const mutate::Campaign& campaign) { return campaign.mutated.empty(); });
  return campaigns;
}

std::vector<MutantRecord> load_excuses(const Options& options, std::filesystem::path file) {
  if (file.empty()) {
    file = options.sources.files.empty()
               ? find_layout().data / "corpus" / "mutants" / "excuses.json"
               : declaration_file(options.sources).replace_extension(".excuses.json");
    if (!std::filesystem::exists(file)) return {};
  }
  return load_results(file).results.mutants;
}

/// An excuse holds while its file has the same name and its lines read the same, wherever they now stand.
void apply_excuses(const std::vector<MutantRecord>& excuses, std::vector<MutantRecord>& mutants) {
  for (MutantRecord& mutant : mutants) {
    const auto known = std::ranges::find_if(excuses, [&](const MutantRecord& other) {
      return other.diff == mutant.diff &&
             std::filesystem::path(other.file).filename() == std::filesystem::path(mutant.file).filename();
    });
    if (mutant.status == MutantStatus::survived && known != excuses.end()) mutant.excuse = known->excuse;
  }
}

int mutate_sources(const Options& options, MutateRequest request) {
  if (request.settings.commands.test.empty() && !request.settings.commands.build.empty())
    throw CannotRun("--build-command needs --test-command");
  request.settings.check = options.settings;
  request.settings.accepted = accepted_place(options);
  const std::vector<MutantRecord> excuses = load_excuses(options, request.excuses);
  mutate::CampaignResults found;
  for (const mutate::Campaign& campaign : campaigns_of(options, request))
    mutate::run_campaign(campaign, request.settings, terminal_progress(), found);
  if (found.mutants.empty())
    throw CannotRun(fmt::format("nothing was checked: {} hold nothing that can be changed and still compile",
                                request.settings.lines.empty() ? "the sources" : "those --lines"));
  apply_excuses(excuses, found.mutants);
  const int status =
      conclude(options, {{.seed = options.settings.seed, .functions = {}, .mutants = found.mutants}});
  if (found.uncompiled != 0)
    fmt::print("{} more did not compile, and count for nothing.\n", found.uncompiled);
  if (!found.has_digests && request.settings.commands.test.empty())
    fmt::print("No digests are accepted, so the two scores are the same. samebits accept records them.\n");
  return status;
}

Range parse_lines(const std::string& text) {
  const std::size_t dash = text.find('-');
  const std::uint64_t first = parse_count(text.substr(0, dash), 1);
  return {first, dash == std::string::npos ? first : parse_count(text.substr(dash + 1), first)};
}

}  // namespace

Verb mutate_verb() {
  const auto request = std::make_shared<MutateRequest>();
  const auto add_place = [request](Options&, const std::string& place) {
    if (!std::filesystem::exists(place)) throw CannotRun("there is no file or folder " + place);
    request->mutated.emplace_back(place);
  };
  const auto set_command = [](std::string& command) {
    return [&command](Options&, const std::string& text) {
      if (text.find_first_not_of(" \t\n") == std::string::npos) throw CannotRun("the command is empty");
      command = text;
    };
  };
  Verb verb{
      "mutate",
      "Plant one fault at a time in a copy of the sources, and see which the laws or your tests miss",
      {source_argument(),
       {"--mutate", "PATH",
        "Change only this file or folder. Default: all that the sources read, but declaration files",
        add_place, true},
       {"--lines", "FIRST-LAST", "Change only these lines",
        [request](Options&, const std::string& text) {
          request->settings.lines.push_back(parse_lines(text));
        },
        true},
       {"--test-command", "COMMAND",
        "Score this shell command, which builds and runs your tests, instead of the laws",
        set_command(request->settings.commands.test)},
       {"--build-command", "COMMAND", "Run this first. A mutant that it refuses counts for nothing",
        set_command(request->settings.commands.build)},
       {"--excuses", "FILE", "Survivors that are accepted, with reasons. Default: DECLARATION.excuses.json",
        [request](Options&, const std::string& file) { request->excuses = file; }},
       {"--exhaustive", "", "Try the laws on every input of domains of up to 2^32",
        [](Options& options, auto&) { options.settings.is_exhaustive = true; }},
       only_argument(),
       seed_argument(),
       jobs_argument(),
       accepted_argument(),
       json_argument(),
       html_argument(),
       junit_argument()},
      [request](const Options& options) { return mutate_sources(options, *request); }};
  return verb;
}

}  // namespace samebits
