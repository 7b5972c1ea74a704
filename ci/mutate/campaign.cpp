#include "ci/mutate/campaign.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "ci/mutate/fate.hpp"
#include "ci/toolchain/layout.hpp"
#include "properties/workers/pool.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;

/// A diff shows no more than this either side of an edit, since a table may stand on one line.
constexpr std::size_t most_context = 120;

Sites find_sites(const Campaign& campaign, const fs::path& scratch) {
  Command command{{libclang_program(), "sites", scratch / "sites"}, scratch / "sites.log"};
  for (const std::string& file : campaign.sources.files) command.words.push_back(fs::absolute(file));
  for (const fs::path& place : campaign.mutated) command.words.push_back("--mutate=" + place.string());
  command.words.emplace_back("--");
  command.words.insert(command.words.end(), campaign.sources.flags.begin(), campaign.sources.flags.end());
  if (run_command(command) == 0) return unpacked<Sites>(read_text(scratch / "sites"));
  std::string message = read_text(command.output);
  if (const std::string prefix = "samebits: "; message.starts_with(prefix)) message.erase(0, prefix.size());
  throw CannotRun(message.substr(0, message.find_last_not_of('\n') + 1));
}

std::string marked_lines(const std::string& text, char mark) {
  std::string lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
    lines += mark + line.substr(0, line.find_last_not_of('\r') + 1) + '\n';
  return lines;
}

MutantRecord describe(const Mutant& mutant, const std::string& text, const fs::path& home) {
  const Edit& edit = mutant.edit;
  const std::size_t line_start = text.substr(0, edit.begin).rfind('\n') + 1;
  const std::size_t first = std::max(line_start + most_context, edit.begin) - most_context;
  const std::size_t last = std::min({text.find('\n', edit.end), text.size(), edit.end + most_context});
  const std::string before = text.substr(first, last - first);
  return {fs::proximate(edit.file, home),
          1 + static_cast<std::uint64_t>(std::count(text.data(), text.data() + edit.begin, '\n')),
          edit.begin - line_start + 1, mutant.change,
          marked_lines(before, '-') +
              marked_lines(edited(before, {"", edit.begin - first, edit.end - first, edit.text}), '+')};
}

/// There is a bench for each worker. The lock lasts until this process ends.
const fs::path& claim_bench(const std::vector<fs::path>& benches) {
  for (std::size_t i = 0;; i = (i + 1) % benches.size()) {
    const int lock = open(benches[i].c_str(), O_RDONLY | O_CLOEXEC);
    if (lock < 0) throw std::system_error(errno, std::generic_category(), benches[i]);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) return benches[i];
    close(lock);
  }
}

}  // namespace

void run_campaign(const Campaign& campaign, const CampaignSettings& settings, const Progress& progress,
                  CampaignResults& results) {
  const ScratchFolder scratch;
  Sites sites = find_sites(campaign, scratch.path());
  const bool has_tests = !settings.commands.test.empty();
  if (!sites.has_declaration && !has_tests)
    throw CannotRun(
        "nothing is declared: give a declaration file, or score your own tests with --test-command");
  std::map<std::string, std::string> texts;
  const auto record_of = [&](const Mutant& mutant) {
    const auto [text, is_new] = texts.try_emplace(mutant.edit.file);
    if (is_new) text->second = read_text(mutant.edit.file);
    return describe(mutant, text->second, campaign.home);
  };
  std::erase_if(sites.mutants, [&](const Mutant& mutant) {
    return !settings.lines.empty() &&
           std::ranges::none_of(settings.lines, [line = record_of(mutant).line](const Range& range) {
             return range.contains(line);
           });
  });
  if (sites.mutants.empty()) return;

  const int workers = settings.check.workers;
  const Workshop workshop(sites, campaign.sources, campaign.usual_cxx, scratch.path() / "original", workers);
  std::vector<fs::path> benches;
  for (int i = 0; i < workers; ++i)
    fs::create_directory(benches.emplace_back(scratch.path() / std::to_string(i)));
  Referee referee(workshop.original(Level::optimised), has_tests ? "" : settings.accepted, settings.check);
  std::optional<TestCommand> tests;
  if (has_tests) {
    tests.emplace(settings.commands, sites, benches);
    referee.try_loading_original();
  } else {
    referee.try_original(workshop.has_quick_level() ? workshop.original(Level::quick) : "");
  }
  results.has_digests = results.has_digests || referee.has_digests();

  const Court court{workshop, referee, tests ? &*tests : nullptr, sites.has_declaration};
  std::vector<Fate> fates(sites.mutants.size());
  std::size_t done = 0;
  std::string refusal;
  run_in_workers(
      fates.size(), workers,
      [&](std::size_t i) {
        Fate fate;
        if (refusal.empty())
          fate.refusal = refusal_of([&] { fate = court.judge(sites.mutants[i], claim_bench(benches)); });
        return packed(fate);
      },
      [&](std::size_t i, const JobOutcome& outcome) {
        if (!outcome.output) throw CannotRun("the trial of a mutant " + outcome.first_ending->text);
        fates[i] = unpacked<Fate>(*outcome.output);
        if (refusal.empty()) refusal = fates[i].refusal;
        if (progress) progress(static_cast<double>(++done) / static_cast<double>(fates.size()));
      });
  if (!refusal.empty()) throw CannotRun(refusal);
  for (std::size_t i = 0; i < fates.size(); ++i) {
    results.uncompiled += !fates[i].compiles;
    if (!fates[i].compiles) continue;
    MutantRecord& record = results.mutants.emplace_back(record_of(sites.mutants[i]));
    std::tie(std::ignore, record.status, record.killed_by, record.needs_digest, record.evidence,
             std::ignore) = fates[i].members();
  }
}

}  // namespace samebits::mutate
