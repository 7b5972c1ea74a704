#include "ci/mutate/test_command.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "ci/mutate/workshop.hpp"
#include "properties/model/value.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes = std::uintmax_t{4} << 30;
constexpr std::size_t most_files = 500'000;
/// The tests may take this many times as long as their first run, which built everything, and this much more.
constexpr double slowest_ratio = 5;
constexpr double spare_seconds = 2;
/// Longer than a tick of the clock that dates files, so that a changed file is newer than what was built from
/// it.
constexpr std::chrono::milliseconds file_clock_tick{12};
constexpr int timed_out_status = 124;
constexpr int killed_status = 128 + 9;

/// CMake's cache names the user's own folders, and a build through it would write there.
bool is_left_out(const fs::path& path) {
  std::error_code unreadable;
  return path.filename() == ".git" || path.filename() == "CMakeCache.txt" ||
         fs::exists(path / "CMakeCache.txt", unreadable);
}

std::vector<fs::path> files_under(const fs::path& home, const fs::path& scratch) {
  std::vector<fs::path> files;
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator item(home, fs::directory_options::skip_permission_denied), end;
       item != end; ++item) {
    if (item->path() == scratch || is_left_out(item->path())) {
      item.disable_recursion_pending();
      continue;
    }
    files.push_back(item->path());
    if (!item->is_symlink() && item->is_regular_file()) bytes += item->file_size();
    if (bytes > most_bytes || files.size() > most_files)
      throw CannotRun(
          "--test-command runs in a copy of the current folder, which holds more than 4 GiB or 500,000 "
          "files");
  }
  return files;
}

/// Dates are kept, so that what is up to date stays so. A link into the folder leads into the copy.
void copy_tree(const std::vector<fs::path>& files, const fs::path& home, const fs::path& copy) {
  fs::create_directories(copy);
  for (const fs::path& file : files) {
    const fs::path place = copy / file.lexically_relative(home);
    if (fs::is_symlink(file)) {
      const fs::path target = fs::weakly_canonical(file.parent_path() / fs::read_symlink(file));
      fs::create_symlink(is_within(target, home) ? copy / target.lexically_relative(home) : target, place);
    } else if (fs::is_directory(file)) {
      fs::create_directory(place);
    } else if (fs::is_regular_file(file)) {
      fs::copy_file(file, place);
      fs::permissions(place, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(place, fs::last_write_time(file));
    }
  }
}

}  // namespace

TestCommand::TestCommand(ShellCommands commands, const std::vector<Mutant>& mutants,
                         const std::vector<fs::path>& benches)
    : commands_(std::move(commands)) {
  for (const Mutant& mutant : mutants) {
    const std::string& file = mutant.edit.file;
    if (!is_within(file, home_))
      throw CannotRun(
          fmt::format("{} is outside the current folder, of which --test-command gets a copy. Run from a "
                      "folder that holds it, or name others with --mutate",
                      file));
    if (!originals_.contains(file)) originals_[file] = read_text(file);
  }
  const std::vector<fs::path> files = files_under(home_, fs::canonical(benches.front().parent_path()));
  for (const fs::path& bench : benches) {
    copy_tree(files, home_, bench / "tree");
    // Newer than anything built from them, so that the first run takes as long as a mutant's.
    for (const auto& [file, text] : originals_) write_text(copy_of(file, bench), text);
  }
  const auto start = std::chrono::steady_clock::now();
  require_passes(benches);
  limit_seconds_ =
      spare_seconds +
      slowest_ratio * std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  for (const auto& [file, text] : originals_) {
    if (try_mutant({file, 0, text.size(), "#error\n"}, benches.front()) != Result::passes) continue;
    throw CannotRun(fmt::format(
        "the tests pass even with {} spoilt, so they do not compile it. They run in a copy of this folder: "
        "the command must build as well as test, and use relative paths",
        fs::path(file).lexically_relative(home_).string()));
  }
}

fs::path TestCommand::copy_of(const std::string& file, const fs::path& bench) const {
  return bench / "tree" / fs::path(file).lexically_relative(home_);
}

/// The user's text is a shell command by design, and is the only text in it. `timeout` ends its children too.
Command TestCommand::command(const std::string& text, const fs::path& bench) const {
  return {.words = {"timeout", "--signal=KILL", fmt::format("{:.2f}", limit_seconds_), "env",
                    "PWD=" + (bench / "tree").string(), "sh", "-c", "exec </dev/null\n" + text},
          // A mutant may print without end.
          .output = limit_seconds_ == 0 ? bench / "tests.log" : "/dev/null",
          .folder = bench / "tree"};
}

void TestCommand::require_passes(const std::vector<fs::path>& benches) const {
  for (const std::string& text : {commands_.build, commands_.test}) {
    std::vector<Command> runs;
    runs.reserve(benches.size());
    for (const fs::path& bench : benches) runs.push_back(command(text, bench));
    const std::vector<int> statuses = run_commands(runs, static_cast<int>(runs.size()));
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (statuses[i] == 0) continue;
      throw CannotRun(
          fmt::format("{}`{}` fails on the original, with status {}. It runs in a copy of this folder, less "
                      ".git and CMake's build folders, "
                      "and once for each of --jobs at the same time",
                      read_text(runs[i].output), text, statuses[i]));
    }
  }
}

TestCommand::Result TestCommand::try_mutant(const Edit& edit, const fs::path& bench) const {
  std::this_thread::sleep_for(file_clock_tick);
  for (const auto& [file, text] : originals_) {
    const std::string wanted = file == edit.file ? edited(text, edit) : text;
    if (read_text(copy_of(file, bench)) != wanted) write_text(copy_of(file, bench), wanted);
  }
  if (!commands_.build.empty() && run_command(command(commands_.build, bench)) != 0)
    return Result::does_not_build;
  const int status = run_command(command(commands_.test, bench));
  return status == 0                                             ? Result::passes
         : status == timed_out_status || status == killed_status ? Result::hangs
                                                                 : Result::fails;
}

}  // namespace samebits::mutate
