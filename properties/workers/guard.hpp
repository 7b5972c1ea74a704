// Survives code under test that crashes or hangs. Outside a worker it only calls.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/model/value.hpp"

namespace samebits {

struct Incident {
  enum class Type { crash, hang, sanitizer };
  Type type = Type::crash;
  std::string text;
};

/// An input that took a whole worker down, as `exit` or a smashed stack does.
struct Death {
  std::vector<Wide> input;  ///< Empty if the worker was not in a call.
  std::string text;
};

/// Memory that a worker shares with its parent: the input that it is calling.
struct Whereabouts {
  std::size_t size = 0;
  std::array<Wide, 4096> input{};
};

struct WorkerSetting {
  int output_file = -1;                ///< Receives what the code under test prints.
  Whereabouts* whereabouts = nullptr;  ///< Set when an earlier try died: calls then go one at a time.
  std::vector<Death> deaths;
};

namespace guard {

/// CPU time after which one call has hung. Waiting without computing gets ten times as long.
inline constexpr int hang_limit_ms = 1000;
/// Once a function has hung, later calls are given up much sooner, so that the run can finish.
inline constexpr int impatient_limit_ms = 20;

/// The exit status of a worker that wants its job tried again, to trace a sanitizer's report.
inline constexpr int sanitizer_status = 86;

void install(WorkerSetting setting);
void lose_patience();
/// Says that a long call is making progress.
void restart_clock();

/// Whether the program was linked with AddressSanitizer or UndefinedBehaviorSanitizer.
bool has_sanitizer();

/// Whether calls go one at a time: after a hang, and when a job is tried again.
bool wants_single_calls();

/// Whether the last `run` took more than a few milliseconds.
bool was_slow();

std::optional<Incident> run(void (*action)(const void*), const void* context);

template <class Action>
std::optional<Incident> run(const Action& action) {
  return run([](const void* context) { (*static_cast<const Action*>(context))(); }, &action);
}

/// Publishes the input of the next call. If it killed an earlier worker, returns that instead.
std::optional<Incident> announce(std::span<const Wide> input);

/// "was killed by SIGSEGV" or "exited with status 3", from a status of wait().
std::string ending_of(int status);

/// The line of a process's output that best says what went wrong, after ": ". Empty if there is none.
std::string last_words(int output_file);

}  // namespace guard
}  // namespace samebits
