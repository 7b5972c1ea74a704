// Computes one task and prints the answers, a line each: the mark, the task's key, one of these, a checksum.
//
//     begin                          the task is declared in this build
//     type WHAT TYPE                 of an argument, the result, an input field or a field of the first start
//     checkpoint DIGEST              of all outputs so far, after each window
//     crash ARGUMENT...              the first call that crashed
//     done DIGEST...                 of each interval, as in accepted findings
//     window N                       the start of window N in detail: `detail` lines follow
//     detail N TEXT                  the result of one call, "crash" or "excluded"; or a line of a trace
#pragma once

#include <optional>

#include <samebits/declaration/function.hpp>
#include <samebits/probe/recover.hpp>
#include <samebits/probe/task.hpp>
#include <samebits/record.hpp>

namespace samebits::probe {

struct Request {
  const Task& task;
  std::optional<std::uint64_t> window{};  ///< Asks for this window in detail, in place of the digests.
  bool wants_single_calls = false;        ///< In that window, so that the last line is just before a death.
  std::string key = task.key();

  /// Flushed, so that a probe that dies has said how far it came.
  bool say(const std::string& text) const {
    std::uint64_t checksum = 0;
    const std::string line = std::string(line_mark) + sealed(key + " " + text, checksum);
    return std::puts(line.c_str()) >= 0 && std::fflush(stdout) == 0;
  }
  bool say_detail(const std::string& text) const {
    return say("detail " + std::to_string(*window) + " " + text);
  }
  void say_type(const std::string& what, ValueType type) const {
    say("type " + escaped(what) + " " + type_text(type));
  }
  void say_done(const std::array<std::uint64_t, digest_intervals>& digests) const {
    std::string text = "done";
    for (const std::uint64_t digest : digests) text.append(" ").append(hexadecimal(digest));
    say(text);
  }
};

class FunctionAnswers {
 public:
  FunctionAnswers(const Function& function, const Request& request)
      : function_(function), request_(request) {}

  void give() {
    const Callable& callable = function_.callable;
    for (std::size_t k = 0; k < callable.arguments.size() && !request_.window; ++k)
      request_.say_type("argument " + std::to_string(k + 1), callable.arguments[k]);
    if (!request_.window) request_.say_type("the result", callable.result);
    for_each_task_input(request_.task, [this](const Arguments& arguments) {
      for (std::size_t k = 0; k < max_arguments; ++k) columns_[k * block_inputs + filled_] = arguments[k];
      if (++filled_ == block_inputs) call_block();
    });
    if (filled_ != 0) call_block();
    if (!request_.window) request_.say_done(digests_);
  }

 private:
  bool call(const Callable& callable, std::size_t begin, std::size_t end, std::vector<Raw>& into) {
    std::array<const Raw*, max_arguments> columns{};
    for (std::size_t k = 0; k < max_arguments; ++k) columns[k] = &columns_[k * block_inputs + begin];
    return returns([&] { callable.call(columns.data(), &into[begin], end - begin); });
  }

  /// Earlier windows are called even when a later one is asked for, since a function may remember them.
  void call_block() {
    const std::size_t count = std::exchange(filled_, 0);
    const std::uint64_t window = done_ / request_.task.window_inputs();
    done_ += count;
    if (request_.window && window > *request_.window) return;
    is_in_detail_ = request_.window == window;
    if (function_.excluded.call && !call(function_.excluded, 0, count, excluded_)) std::abort();
    for (std::size_t begin = 0, end = 0; begin < count; begin = ++end) {
      while (end < count && excluded_[end] == 0) ++end;
      call_range(begin, end);
      if (end < count && is_in_detail_) request_.say_detail("excluded");
    }
    if (request_.window || (done_ % request_.task.window_inputs() != 0 && done_ != request_.task.inputs))
      return;
    std::uint64_t all = 0;
    for (const std::uint64_t digest : digests_) all = absorb(all, digest);
    request_.say("checkpoint " + hexadecimal(all));
  }

  void call_range(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    const bool all_returned =
        !(is_in_detail_ && request_.wants_single_calls) && call(function_.callable, begin, end, results_);
    const Extent first = request_.task.domain[0];
    const int interval_bits = first.interval_bits();
    for (std::size_t i = begin; i < end; ++i) {
      const bool has_returned = all_returned || call(function_.callable, i, i + 1, results_);
      std::uint64_t& digest = digests_[static_cast<std::size_t>((columns_[i] - first.low) >> interval_bits)];
      digest = absorb(digest, has_returned ? results_[i] : crash_mark);
      if (is_in_detail_) request_.say_detail(has_returned ? hexadecimal(results_[i]) : "crash");
      if (!has_returned && !request_.window && !std::exchange(has_crashed_, true))
        request_.say("crash" + arguments_text(i));
    }
  }

  std::string arguments_text(std::size_t i) const {
    std::string text;
    for (std::size_t k = 0; k < request_.task.domain.size(); ++k)
      text.append(" ").append(hexadecimal(columns_[k * block_inputs + i]));
    return text;
  }

  const Function& function_;
  const Request& request_;
  std::vector<Raw> columns_ = std::vector<Raw>(max_arguments * block_inputs);
  std::vector<Raw> results_ = std::vector<Raw>(block_inputs);
  std::vector<Raw> excluded_ = std::vector<Raw>(block_inputs);
  std::array<std::uint64_t, digest_intervals> digests_{};
  std::size_t filled_ = 0;
  std::uint64_t done_ = 0;
  bool is_in_detail_ = false;
  bool has_crashed_ = false;
};

/// Records a run for as long as `next_input` gives one tick's input and not null.
inline void record_run(const Simulation& simulation, std::size_t start,
                       const std::function<const Raw*()>& next_input, Recorder& trace) {
  std::any state = simulation.starts[start]();
  while (true) {
    simulation.fields(state, trace.state);
    simulation.hash ? trace.commit(simulation.hash(state)) : trace.commit();
    const Raw* input = next_input();
    if (input == nullptr || !trace.ok()) return;
    for (std::size_t i = 0; i < simulation.inputs.size(); ++i) {
      trace.input(simulation.inputs[i].name, input[i]);
      trace.input.types.back() = simulation.inputs[i].type;
    }
    simulation.step(state, input);
  }
}

/// Prints the trace of a run as the detail of the request's window.
inline void say_trace(const Simulation& simulation, const Request& request, std::size_t start,
                      const std::function<const Raw*()>& next_input) {
  Recorder trace([&](const std::string& line) { return request.say_detail(line); },
                 request.task.target + "/" + request.task.name, start);
  record_run(simulation, start, next_input, trace);
}

inline void say_fixed_run(const Simulation& simulation, const Request& request, std::uint64_t ticks) {
  const auto run = static_cast<std::size_t>(*request.window);
  FixedInputs inputs(request.task.domain, run);
  say_trace(simulation, request, run % simulation.starts.size(),
            [&] { return ticks-- == 0 ? nullptr : inputs.next().data(); });
}

inline void answer(const Simulation& simulation, const Request& request) {
  const std::uint64_t ticks = request.task.inputs / fixed_run_count;
  if (request.window) return say_fixed_run(simulation, request, ticks);
  for (const Simulation::Input& input : simulation.inputs)
    request.say_type("input " + input.name, input.type);
  Fields fields;
  fields.wants_details = true;
  simulation.fields(simulation.starts.front()(), fields);
  for (std::size_t i = 0; i < fields.names.size(); ++i)
    request.say_type("field " + fields.names[i], fields.types[i]);
  std::array<std::uint64_t, digest_intervals> digests{};
  for (std::size_t run = 0; run < fixed_run_count; ++run) {
    digests[run] = fixed_run_digest(simulation, request.task.domain, run, ticks);
    request.say("checkpoint " + hexadecimal(digests[run]));
  }
  request.say_done(digests);
}

}  // namespace samebits::probe
