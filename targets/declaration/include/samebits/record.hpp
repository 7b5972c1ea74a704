// Lets a running game write its inputs and states as a trace, for `samebits replay` and `samebits diff`:
//
//     samebits::Recorder trace("match.trace", "game/match");
//     name_fields(world, trace.state);  // The function that the declaration gives to .state().
//     trace.commit(checksum(world));
//     while (playing) {
//       world.step(in);
//       trace.input("yaw", in.yaw);
//       name_fields(world, trace.state);
//       trace.commit(checksum(world));
//     }
//     if (!trace.finish()) report("the trace could not be written");
//
// It is standard C++20 and needs neither exceptions nor a library. docs/traces.md describes the format.
#pragma once

#include <cstdio>
#include <string_view>

#include <samebits/declaration/fields.hpp>
#include <samebits/probe/text.hpp>

namespace samebits {

inline constexpr const char* trace_heading = "samebits-trace 1";

/// The field under which a trace keeps the simulation's own hash.
inline constexpr const char* hash_field = "(hash)";

class Recorder {
 public:
  /// Takes one line, without its line end. Returns whether it was stored.
  using Sink = std::function<bool(const std::string& line)>;

  Fields input;  ///< The input that led to `state`. Empty for the first commit.
  Fields state;

  /// `simulation` is "target/name" as declared; `start` counts its declared starts from 0.
  Recorder(Sink sink, std::string_view simulation, std::size_t start = 0) : sink_(std::move(sink)) {
    begin(simulation, start);
  }

  /// Replaces `file`. Each tick is flushed, so a crash loses none.
  Recorder(const std::string& file, std::string_view simulation, std::size_t start = 0)
      : file_(std::fopen(file.c_str(), "wb")) {
    sink_ = [this](const std::string& line) {
      return file_ != nullptr && std::fprintf(file_, "%s\n", line.c_str()) >= 0 && std::fflush(file_) == 0;
    };
    begin(simulation, start);
  }

  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { finish(); }

  /// Writes `input` and `state` as the next tick, and empties them. Tick 0 is the state before any step.
  void commit() {
    std::string line = "tick " + std::to_string(ticks_++);
    append("inputs", input, last_input_, line);
    append("fields", state, last_state_, line);
    write(line);
  }

  /// The same, with the simulation's own hash of the state.
  void commit(std::uint64_t hash) {
    state(hash_field, hash);
    commit();
  }

  /// Marks the trace as complete. Returns `ok()`.
  bool finish() {
    if (std::exchange(is_finished_, true)) return ok();
    write("end " + std::to_string(ticks_));
    if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) is_ok_ = false;
    return ok();
  }

  /// Whether every line so far was stored.
  bool ok() const { return is_ok_; }

 private:
  void begin(std::string_view simulation, std::size_t start) {
    input.wants_details = state.wants_details = last_input_.wants_details = last_state_.wants_details = true;
    is_ok_ = sink_(trace_heading);
    write("simulation " + probe::escaped(simulation) + " " + std::to_string(start));
  }

  void write(const std::string& line) { is_ok_ = is_ok_ && sink_(probe::sealed(line, checksum_)); }

  /// Names the fields on a line of their own if they are not those of the tick before.
  void append(std::string layout, Fields& now, Fields& last, std::string& line) {
    const bool is_as_before = now.names == last.names && now.types == last.types;
    for (std::size_t i = 0; i < now.values.size(); ++i) {
      const bool is_unchanged = is_as_before && now.values[i] == last.values[i];
      line.append(" ").append(is_unchanged ? "=" : probe::decimal(now.values[i], now.types[i]));
      if (is_as_before) continue;
      layout.append(" ")
          .append(probe::type_text(now.types[i]))
          .append(":")
          .append(probe::escaped(now.names[i]));
    }
    if (!is_as_before) write(layout);
    std::swap(now, last);
    now.values.clear(), now.names.clear(), now.types.clear(), now.places.clear();
  }

  std::FILE* file_ = nullptr;
  Sink sink_;
  Fields last_input_;
  Fields last_state_;
  std::uint64_t ticks_ = 0;
  std::uint64_t checksum_ = 0;
  bool is_ok_ = true;
  bool is_finished_ = false;
};

}  // namespace samebits
