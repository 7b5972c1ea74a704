// The probe: a program that prints digests and traces of the declarations that it is linked with.
//
//     probe                          the digests of every task
//     probe KEY                      those of one task
//     probe KEY window N             each call of a window, or the trace of a fixed run
//     probe KEY calls N              the same, a call at a time
//     probe KEY run N TICKS          the trace of a fixed run of any length
//     probe KEY replay START FILE    the trace of the inputs in FILE, which holds a hexadecimal number for
//     each
#pragma once

#include <charconv>

#include <samebits/probe/answers.hpp>
#include <samebits/probe/derived_functions.hpp>
#include <samebits/target.hpp>

namespace samebits::probe {

inline constexpr const char* usage = "usage: probe [KEY [window N]], as samebits matrix --compare asks";

/// Empty unless all of `word` is a number.
inline std::optional<std::uint64_t> whole_number(std::string_view word) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// Whether `words` are one of the forms above.
inline bool is_question(std::span<char*> words) {
  if (words.empty()) return true;
  if (words.size() == 1 || !whole_number(words[1])) return false;
  const std::string_view mode = words[0];
  if (words.size() == 2) return mode == "window" || mode == "calls";
  return words.size() == 3 && (mode == "replay" || (mode == "run" && whole_number(words[2])));
}

/// Returns false if the file cannot be read, or the simulation has no such start.
inline bool say_replay(const Simulation& simulation, const Request& request, const char* inputs_file) {
  if (*request.window >= simulation.starts.size()) {
    std::printf("there is no start %d; starts count from 0\n", static_cast<int>(*request.window));
    return false;
  }
  std::FILE* file = std::fopen(inputs_file, "r");
  if (file == nullptr) return std::perror(inputs_file), false;
  std::vector<Raw> input(simulation.inputs.size());
  say_trace(simulation, request, static_cast<std::size_t>(*request.window), [&]() -> const Raw* {
    for (Raw& value : input) {
      std::array<char, 17> digits{};
      if (std::fscanf(file, "%16s", digits.data()) != 1) return nullptr;
      value = static_cast<Raw>(std::strtoull(digits.data(), nullptr, 16));
    }
    return input.data();
  });
  return std::fclose(file) == 0;
}

/// `words` follow the key on the command line. Returns false if there is no answer.
inline bool answer(const Task& task, std::span<char*> words) {
  if (!is_question(words)) return std::puts(usage), false;
  const std::string_view mode = words.size() >= 2 ? words[0] : "";
  Request request{task};
  if (!mode.empty()) request.window = whole_number(words[1]);
  request.wants_single_calls = mode == "calls";
  for (const Registration& registration : Registration::all()) {
    if (registration.name != task.target) continue;
    Target target;
    registration.declare(target);
    const auto begin = [&] {
      request.say(request.window ? "window " + std::to_string(*request.window) : "begin");
      target.run_set_up();
    };
    for (const Simulation& simulation : target.simulations) {
      target.functions.splice(target.functions.end(), steering_functions(simulation));
      if (simulation.name != task.name || simulation.inputs.size() != task.domain.size()) continue;
      begin();
      if (words.size() != 3) return answer(simulation, request), true;
      if (mode == "replay") return say_replay(simulation, request, words[2]);
      return say_fixed_run(simulation, request, *whole_number(words[2])), true;
    }
    for (Function& function : target.functions) {
      if (function.name != task.name || function.callable.arguments.size() != task.domain.size()) continue;
      if (function.kind == Kind::steering && function.second.call) fuse_pair(function);
      begin();
      return FunctionAnswers(function, request).give(), true;
    }
  }
  std::printf("%s/%s is not declared in this build\n", task.target.c_str(), task.name.c_str());
  return false;
}

/// Returns the exit status.
inline int run_probe(const std::vector<Task>& tasks, int argc, char** argv) {
  const std::span<char*> words = argc > 1 ? std::span(argv + 1, argv + argc) : std::span<char*>();
  catch_crashes();
  bool is_known = false;
  bool is_answered = true;
  for (const Task& task : tasks) {
    if (!words.empty() && task.key() != words[0]) continue;
    is_known = true;
    is_answered = answer(task, words.subspan(words.empty() ? 0 : 1)) && is_answered;
  }
  if (!is_known) std::puts(usage);
  return is_known && is_answered ? 0 : 2;
}

}  // namespace samebits::probe
