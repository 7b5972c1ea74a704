#include "ci/mutate/test_command.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "ci/mutate/contained.hpp"
#include "ci/mutate/workshop.hpp"
#include "properties/workers/pool.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;

/// The tests may take this many times as long as their first run, which built everything, and this much more.
constexpr double slowest_ratio = 5;
constexpr double spare_seconds = 2;
/// Longer than a tick of the clock that dates files, so that a changed file is newer than what was built from
/// it.
constexpr std::chrono::milliseconds file_clock_tick{12};

const Edit no_edit{};

fs::path log_in(const fs::path& bench) { return bench / "tests.log"; }

}  // namespace

TestCommand::TestCommand(ShellCommands commands, const Sites& sites, const std::vector<fs::path>& benches)
    : commands_(std::move(commands)), tree_(fs::canonical(benches.front().parent_path())) {
  require_relative_paths();
  for (const Mutant& mutant : sites.mutants) {
    const std::string& file = mutant.edit.file;
    if (!is_within(file, tree_.home()))
      throw CannotRun(
          fmt::format("{} is outside the current folder, of which --test-command gets a copy. Run from a "
                      "folder that holds it, or name others with --mutate",
                      file));
    if (!readers_.contains(file)) readers_[file] = tree_.sources_naming(fs::path(file).filename());
  }
  for (const Unit& unit : sites.units) {
    const std::string source = fs::canonical(unit.file);
    if (!is_within(source, tree_.home())) continue;
    originals_[source] = read_text(source);
    for (auto& [file, readers] : readers_) {
      if (unit.does_read(file)) readers.insert(source);
    }
  }
  for (const auto& [file, readers] : readers_) originals_[file] = read_text(file);

  for (const fs::path& bench : benches) renew(bench);
  const auto start = std::chrono::steady_clock::now();
  std::string refusal;
  run_in_workers(
      benches.size(), static_cast<int>(benches.size()),
      [&](std::size_t i) {
        return refusal_of([&] {
          require_passes(
              benches[i],
              "It runs in a copy of this folder, once for each of --jobs at the same time. The copy "
              "lacks .git and CMake's build folders, so start with `cmake -S . -B build &&`");
        });
      },
      [&](std::size_t, const JobOutcome& outcome) {
        if (refusal.empty()) refusal = outcome.output.value_or("cannot run the tests");
      });
  if (!refusal.empty()) throw CannotRun(refusal);
  limit_seconds_ =
      spare_seconds +
      slowest_ratio * std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  for (const auto& [file, readers] : readers_) {
    if (try_mutant({file, 0, originals_.at(file).size(), "#error\n"}, benches.front()) != Result::passes)
      continue;
    throw CannotRun(fmt::format(
        "the tests pass even with {} spoilt, so they do not compile it. They run in a copy of this folder: "
        "the command must build as well as test, and use relative paths",
        fs::path(file).lexically_relative(tree_.home()).string()));
  }
  for (const Unit& unit : sites.units) require_same_macros(unit, benches.front());
}

fs::path TestCommand::copy_of(const std::string& file, const fs::path& bench) const {
  return bench / "tree" / fs::path(file).lexically_relative(tree_.home());
}

void TestCommand::renew(const fs::path& bench) const {
  tree_.copy_to(bench / "tree");
  // Newer than anything built from them, so that the first run takes as long as a mutant's.
  for (const auto& [file, text] : originals_) write_text(copy_of(file, bench), text);
}

void TestCommand::plant(const Edit& edit, const fs::path& bench) const {
  std::this_thread::sleep_for(file_clock_tick);
  for (const auto& [file, text] : originals_) {
    const std::string wanted = file == edit.file ? edited(text, edit) : text;
    if (fs::exists(copy_of(file, bench)) && read_text(copy_of(file, bench)) == wanted) continue;
    write_text(copy_of(file, bench), wanted);
    if (!readers_.contains(file)) continue;
    std::error_code gone;
    for (const std::string& reader : readers_.at(file))
      fs::last_write_time(copy_of(reader, bench), fs::last_write_time(copy_of(file, bench)), gone);
  }
}

/// A mutant may print without end, so its output is not kept.
TestCommand::Result TestCommand::run(const Edit& edit, const fs::path& bench, bool is_logged) const {
  plant(edit, bench);
  // The user's text is a shell command by design, and is the only text in it.
  const auto status_of = [&](const std::string& text) {
    return run_contained(
        {.words = {"env", "PWD=" + (bench / "tree").string(), "sh", "-c", "exec </dev/null\n" + text},
         .output = is_logged ? log_in(bench) : "/dev/null",
         .folder = bench / "tree"},
        limit_seconds_);
  };
  if (!commands_.build.empty() && status_of(commands_.build) != 0) return Result::does_not_build;
  const std::optional<int> status = status_of(commands_.test);
  return !status ? Result::hangs : *status == 0 ? Result::passes : Result::fails;
}

void TestCommand::require_passes(const fs::path& bench, const std::string& advice) const {
  const Result result = run(no_edit, bench, true);
  if (result == Result::passes) return;
  throw CannotRun(fmt::format("{}`{}` {} on the original. {}", read_text(log_in(bench)),
                              result == Result::does_not_build ? commands_.build : commands_.test,
                              result == Result::hangs ? "runs out of time" : "fails", advice));
}

void TestCommand::require_relative_paths() const {
  const std::string home = tree_.home(), text = commands_.build + '\n' + commands_.test + '\n';
  for (const char next : std::string_view("/\"' ;&|)\n")) {
    if (text.find(home + next) == std::string::npos) continue;
    throw CannotRun(fmt::format(
        "the command names {}, so it would build and write in your own folder instead of its copy. Use "
        "relative paths, or $PWD inside single quotes",
        home));
  }
}

/// Otherwise lines that the tests compile would get no mutant, and a proof would be of other code than
/// theirs.
void TestCommand::require_same_macros(const Unit& unit, const fs::path& bench) const {
  const std::string source = fs::canonical(unit.file);
  if (unit.switches.empty() || !originals_.contains(source)) return;
  std::string probe;
  for (const std::string& name : unit.switches)
    probe +=
        fmt::format("#if __INCLUDE_LEVEL__ == 0 && defined({0})\n#error samebits saw {0}.\n#endif\n", name);
  const std::size_t start = originals_.at(source).starts_with("\xEF\xBB\xBF") ? 3 : 0;
  const Edit probed{source, start, start, probe};
  if (try_mutant(probed, bench) == Result::passes) return;
  run(probed, bench, true);
  const std::string log = read_text(log_in(bench));
  std::vector<std::string> defined;
  std::ranges::copy_if(unit.switches, std::back_inserter(defined), [&](const std::string& name) {
    return log.find("samebits saw " + name + '.') != std::string::npos;
  });
  throw CannotRun(
      fmt::format("your build defines {}, which {} tests with #if. Repeat the build's -D flags after --, so "
                  "that the same lines are mutated",
                  defined.empty() ? fmt::format("one of {}", fmt::join(unit.switches, ", "))
                                  : fmt::format("{}", fmt::join(defined, ", ")),
                  fs::path(source).lexically_relative(tree_.home()).string()));
}

TestCommand::Result TestCommand::try_mutant(const Edit& edit, const fs::path& bench) const {
  Result result = run(edit, bench);
  // A busy machine can stall any one run.
  if (result == Result::hangs) result = run(edit, bench);
  if (result == Result::passes || run(no_edit, bench) == Result::passes) return result;
  // A run has left something behind, which may also be what failed this one.
  renew(bench);
  result = run(edit, bench);
  renew(bench);
  require_passes(bench,
                 "It passed at first, so the tests are unsteady, or depend on something outside this folder");
  renew(bench);
  return result;
}

}  // namespace samebits::mutate
