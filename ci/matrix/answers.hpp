// What one build's probe printed. <samebits/probe/answers.hpp> lists the lines.
#pragma once

#include <functional>
#include <map>

#include <samebits/probe/task.hpp>

#include "ci/matrix/lines.hpp"

namespace samebits::matrix {

/// To one task.
struct Answer {
  bool has_begun = false;
  std::vector<std::pair<std::string, ValueType>> types;
  std::vector<std::uint64_t> checkpoints;
  std::vector<Raw> first_crash;                               ///< The arguments. Empty if no call crashed.
  std::vector<std::uint64_t> digests;                         ///< Empty if the probe did not finish.
  std::map<std::uint64_t, std::vector<std::string>> details;  ///< By window.
  std::string ending = "its output stops early";              ///< Why it did not finish.

  bool is_done() const { return !digests.empty(); }
};

/// By the task's key.
using Answers = std::map<std::string, Answer>;

inline std::vector<std::uint64_t> hexadecimals_in(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  while (!text.empty()) numbers.push_back(number_in(take_word(text), 16));
  return numbers;
}

/// Calls visit(key, kind, rest) for each line that is a probe's. Returns the last line that is not.
inline std::string for_each_probe_line(
    const std::filesystem::path& file,
    const std::function<void(std::string_view, std::string_view, std::string_view)>& visit) {
  std::ifstream stream = open_file(file);
  std::string other;
  std::uint64_t number = 0;
  try {
    for (std::string line; read_line(stream, line, number);) {
      const std::size_t mark = line.find(probe::line_mark);
      if (mark == std::string::npos) {
        other = line;
        continue;
      }
      std::uint64_t checksum = 0;
      auto text = unsealed(std::string_view(line).substr(mark + probe::line_mark.size()), checksum);
      if (!text && stream.rdbuf()->sgetc() == EOF) break;  // A probe may be stopped within a line.
      if (!text) throw CannotRun("it is corrupt: the checksum is wrong");
      const std::string_view key = take_word(*text);
      const std::string_view kind = take_word(*text);
      visit(key, kind, *text);
    }
  } catch (const CannotRun& cause) {
    throw CannotRun(fmt::format("cannot read a probe's output from {}, line {}: {}", file.string(), number,
                                cause.what()));
  }
  return other;
}

/// Adds a file's answers. Returns its last line that is not a probe's.
inline std::string read_answers(const std::filesystem::path& file, Answers& answers) {
  return for_each_probe_line(file, [&](std::string_view key, std::string_view kind, std::string_view text) {
    Answer& answer = answers[std::string(key)];
    if (kind == "begin") {
      answer = {};
      answer.has_begun = true;
    } else if (kind == "type") {
      std::string what = unescaped(take_word(text));
      answer.types.emplace_back(std::move(what), type_in(text));
    } else if (kind == "checkpoint") {
      answer.checkpoints.push_back(number_in(text, 16));
    } else if (kind == "crash") {
      for (const std::uint64_t argument : hexadecimals_in(text))
        answer.first_crash.push_back(static_cast<Raw>(argument));
    } else if (kind == "done") {
      answer.digests = hexadecimals_in(text);
      if (answer.digests.size() != probe::digest_intervals) throw CannotRun("expected 16 digests");
    } else if (kind == "window") {
      answer.details[number_in(text)].clear();
    } else if (kind == "detail") {
      std::vector<std::string>& lines = answer.details[number_in(take_word(text))];
      lines.emplace_back(text);
    }
  });
}

}  // namespace samebits::matrix
