#include "properties/workers/guard.hpp"

#include <fmt/core.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstring>
#include <ctime>

namespace samebits::guard {
namespace {

constexpr int tick_ms = 10;
constexpr off_t most_output_bytes = 1 << 20;

WorkerSetting setting;
bool is_installed = false;
sigjmp_buf escape;
volatile std::sig_atomic_t in_call = 0;
volatile std::sig_atomic_t ticks_in_call = 0;
volatile std::sig_atomic_t limit_ms = hang_limit_ms;
volatile std::sig_atomic_t sanitizer_spoke = 0;

long cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void forget_output() {
  if (ftruncate(setting.output_file, 0) == 0) lseek(setting.output_file, 0, SEEK_SET);
}

void on_tick(int) {
  static long cpu_ms_at_first_tick = 0;
  if (lseek(setting.output_file, 0, SEEK_CUR) > most_output_bytes) forget_output();
  // A sanitizer takes its time to find line numbers.
  if (in_call == 0 || (sanitizer_spoke != 0 && ticks_in_call * tick_ms < 10 * hang_limit_ms)) {
    ticks_in_call = ticks_in_call + in_call;
    return;
  }
  if (ticks_in_call == 0) cpu_ms_at_first_tick = cpu_ms();
  ticks_in_call = ticks_in_call + 1;
  if (cpu_ms() - cpu_ms_at_first_tick >= limit_ms || ticks_in_call * tick_ms > 10 * limit_ms) {
    siglongjmp(escape, SIGALRM);
  }
}

void on_crash(int signal_number) {
  if (in_call != 0) siglongjmp(escape, signal_number);
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void handle(int signal_number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  // Not deferred, so that a jump out of the handler need not restore the signal mask.
  action.sa_flags = SA_NODEFER | SA_ONSTACK | SA_RESTART;
  sigaction(signal_number, &action, nullptr);
}

Incident incident_of(Incident::Type type, const std::string& what) {
  in_call = 0;
  Incident incident{type, what + last_words(setting.output_file)};
  forget_output();
  return incident;
}

}  // namespace

void install(WorkerSetting worker_setting) {
  setting = std::move(worker_setting);
  is_installed = true;
  static std::array<char, 1 << 18> stack;  // A stack overflow leaves the handler no room of its own.
  const stack_t alternate{.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
  sigaltstack(&alternate, nullptr);
  for (const int signal_number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
    handle(signal_number, on_crash);
  handle(SIGALRM, on_tick);
  const timeval tick{.tv_sec = 0, .tv_usec = tick_ms * 1000L};
  const itimerval timer{tick, tick};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void lose_patience() { limit_ms = impatient_limit_ms; }

void restart_clock() { ticks_in_call = 0; }

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __sanitizer_set_report_path(const char*);

bool has_sanitizer() { return __sanitizer_set_report_path != nullptr; }

bool wants_single_calls() { return setting.whereabouts != nullptr || limit_ms != hang_limit_ms; }

bool was_slow() { return ticks_in_call > 1; }

std::optional<Incident> run(void (*action)(const void*), const void* context) {
  if (!is_installed) {
    action(context);
    return std::nullopt;
  }
  ticks_in_call = 0;
  sanitizer_spoke = 0;
  switch (const int signal_number = sigsetjmp(escape, 0)) {
    case 0:
      break;
    case SIGALRM:
      return incident_of(Incident::Type::hang, fmt::format("did not return within {} ms", +limit_ms));
    default:
      return incident_of(Incident::Type::crash,
                         fmt::format("crashed with SIG{}", sigabbrev_np(signal_number)));
  }
  in_call = 1;
  try {
    action(context);
  } catch (const std::exception& error) {
    return incident_of(Incident::Type::crash, fmt::format("threw an exception ({})", error.what()));
  } catch (...) {
    return incident_of(Incident::Type::crash, "threw an exception");
  }
  in_call = 0;
  // A sanitizer reports each line of code once, so only a fresh worker can trace the report to its input.
  if (sanitizer_spoke != 0 && setting.whereabouts == nullptr) _exit(sanitizer_status);
  if (setting.whereabouts != nullptr) setting.whereabouts->size = 0;
  if (sanitizer_spoke != 0) return incident_of(Incident::Type::sanitizer, "tripped a sanitizer");
  return std::nullopt;
}

std::optional<Incident> announce(std::span<const Wide> input) {
  if (setting.whereabouts == nullptr) return std::nullopt;
  input = input.first(std::min(input.size(), setting.whereabouts->input.size()));
  for (const Death& death : setting.deaths) {
    if (std::ranges::equal(death.input, input)) return Incident{Incident::Type::crash, death.text};
  }
  std::ranges::copy(input, setting.whereabouts->input.begin());
  setting.whereabouts->size = input.size();
  return std::nullopt;
}

std::string ending_of(int status) {
  return WIFSIGNALED(status) ? fmt::format("was killed by SIG{}", sigabbrev_np(WTERMSIG(status)))
                             : fmt::format("exited with status {}", WEXITSTATUS(status));
}

std::string last_words(int output_file) {
  constexpr off_t tail_bytes = 1 << 14;
  const off_t size = lseek(output_file, 0, SEEK_CUR);
  if (size <= 0) return {};
  std::string text(std::min(size, tail_bytes), '\0');
  text.resize(std::max<ssize_t>(0, pread(output_file, text.data(), text.size(), size - std::ssize(text))));
  text.erase(text.find_last_not_of("\r\n") + 1);
  if (text.empty()) return {};
  std::size_t inside = text.rfind("runtime error:");
  if (inside == std::string::npos) inside = text.rfind("SUMMARY:");
  if (inside == std::string::npos) inside = text.size() - 1;
  const std::size_t begin = text.rfind('\n', inside) + 1;
  return ": " + text.substr(begin, std::min<std::size_t>(text.find('\n', inside) - begin, 400));
}

// The sanitizers' run-time libraries call these.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __ubsan_on_report() { sanitizer_spoke = 1; }
extern "C" void __asan_on_error() { sanitizer_spoke = 1; }
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace samebits::guard
