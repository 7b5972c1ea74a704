// Reads and compares traces a tick at a time, so that memory does not grow with their length.
#pragma once

#include <memory>
#include <span>

#include "ci/matrix/lines.hpp"

namespace samebits::matrix {

struct TraceField {
  std::string name;
  ValueType type;
  Wide value = 0;
};

class TraceReader {
 public:
  /// `name` is for messages. Like `next`, it throws CannotRun with the place and the cause.
  TraceReader(std::unique_ptr<std::istream> stream, std::string name);
  explicit TraceReader(const std::filesystem::path& file);

  /// Reads a tick. Returns false at the end of the trace, or where it is cut.
  bool next();

  /// Throws CannotRun if `next` stopped at a cut.
  void require_whole() const;

  std::string simulation;
  std::uint64_t start = 0;
  std::uint64_t ticks = 0;  ///< Read so far, tick 0 included.
  std::vector<TraceField> inputs;
  std::vector<TraceField> state;

 private:
  std::optional<std::string_view> next_line();
  bool read_tick();
  CannotRun refusal(const std::exception& cause) const;

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::string line_;
  std::uint64_t line_number_ = 0;
  std::uint64_t checksum_ = 0;
  bool has_ended_ = false;
};

/// The first tick at which some traces part.
struct Parting {
  enum class Cause {
    input,  ///< They were given different inputs.
    state,
    length,  ///< Some have this tick, and some do not.
  };
  struct Row {
    std::string field;
    std::vector<std::string> values;  ///< For each trace, in words.
  };

  Cause cause = Cause::state;
  std::uint64_t tick = 0;
  std::vector<Row> rows;  ///< Each field that differs, in the order of the first trace.
};

/// Empty if they agree from start to end. Fields are matched by name; a hash counts if all have one.
std::optional<Parting> first_parting(std::span<TraceReader> traces);

/// "yaw=3 forward=127".
std::string fields_text(std::span<const TraceField> fields);

/// An integer, or a float and its bits.
std::string exact_text(Wide value, ValueType type);

}  // namespace samebits::matrix
