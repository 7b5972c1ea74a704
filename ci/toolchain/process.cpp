#include "ci/toolchain/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <map>
#include <utility>

#include "properties/model/value.hpp"

namespace samebits {
namespace {

pid_t start(Command command) {
  std::vector<char*> words;
  words.reserve(command.words.size() + 1);
  for (std::string& word : command.words) words.push_back(word.data());
  words.push_back(nullptr);
  // The first setting of a name is the one that counts.
  std::vector<char*> environment;
  for (char** setting = environ; *setting != nullptr; ++setting) environment.push_back(*setting);
  for (std::string& setting : command.environment) environment.push_back(setting.data());
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!command.output.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  pid_t child = 0;
  std::fflush(nullptr);
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw CannotRun(
        fmt::format("cannot run {}: {}", command.words[0], std::generic_category().message(error)));
  return child;
}

/// The command that removes this process's scratch folders. Those past its room stay after a signal.
std::array<const char*, 16> removal = {"rm", "-rf"};
pid_t removal_owner = 0;

void remove_scratch_and_end(int signal_number) {
  if (getpid() == removal_owner && _Fork() == 0) {
    setsid();
    const timespec pause{0, 200'000'000};  // For the programs that write there to end.
    nanosleep(&pause, nullptr);
    execv("/bin/rm", const_cast<char* const*>(removal.data()));
    _exit(1);
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void remove_on_signal(const char* folder) {
  // A forked worker has a copy of its parent's list.
  if (std::exchange(removal_owner, getpid()) != getpid())
    std::fill(removal.begin() + 2, removal.end(), nullptr);
  if (const auto free = std::ranges::find(removal, nullptr); free + 1 != removal.end()) *free = folder;
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL)
      std::signal(number, remove_scratch_and_end);
  }
}

}  // namespace

std::vector<int> run_commands(std::span<const Command> commands, int at_once) {
  std::vector<int> statuses(commands.size());
  std::map<pid_t, std::size_t> running;
  for (std::size_t next = 0; next < commands.size() || !running.empty();) {
    for (; next < commands.size() && std::ssize(running) < at_once; ++next)
      running[start(commands[next])] = next;
    int status = 0;
    const pid_t child = wait(&status);
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for a program");
    if (const auto ended = running.extract(child))
      statuses[ended.mapped()] = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return statuses;
}

std::string read_text(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw CannotRun(fmt::format("cannot read {}: {}", file.string(), std::generic_category().message(errno)));
  return {std::istreambuf_iterator<char>(stream), {}};
}

void write_text(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  stream << text << std::flush;
  if (!stream)
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "samebits-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
  remove_on_signal(path_.c_str());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  std::ranges::fill(std::ranges::remove(removal, path_.c_str()), nullptr);
}

}  // namespace samebits
