#include "ci/mutate/contained.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "properties/workers/memory_file.hpp"

namespace samebits::mutate {
namespace {

/// Each orphan becomes this process's child, and is killed in the next round.
void kill_descendants() {
  for (bool has_children = true; has_children;) {
    has_children = false;
    std::ifstream children(fmt::format("/proc/self/task/{}/children", getpid()));
    for (pid_t child = 0; children >> child; has_children = true) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
  }
}

/// Exits with the command's status, or dies of the signal that came first.
[[noreturn]] void keep(const Command& command, std::optional<double> limit_seconds) noexcept {
  sigset_t awaited, before;
  sigemptyset(&awaited);
  for (const int number : {SIGCHLD, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&awaited, number);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  const pid_t runner = checked(fork(), "cannot start the tests");
  if (runner == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    _exit(run_command(command));
  }
  if (limit_seconds) alarm(static_cast<unsigned>(*limit_seconds) + 1);
  int status = 0, received = 0;
  while (sigwait(&awaited, &received) == 0 && received == SIGCHLD && waitpid(runner, &status, WNOHANG) == 0) {
  }
  kill_descendants();
  if (received != SIGCHLD) raise(SIGKILL);
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

}  // namespace

std::optional<int> run_contained(const Command& command, std::optional<double> limit_seconds) {
  std::fflush(nullptr);
  const pid_t keeper = checked(fork(), "cannot start the tests");
  if (keeper == 0) keep(command, limit_seconds);
  int status = 0;
  checked(waitpid(keeper, &status, 0), "cannot wait for the tests");
  return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

}  // namespace samebits::mutate
