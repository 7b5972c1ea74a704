// The JSON file of a run's ratios. A committed one is the same, and is named after its machine and compiler.
#pragma once

#include <fmt/core.h>
#include <gnu/libc-version.h>

#include <cctype>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "gate.hpp"

namespace samebits::bench {

inline constexpr int ratios_format = 1;

#ifdef __clang__
inline const std::string compiler_family = "clang", compiler = fmt::format("clang {}", __clang_major__);
#else
inline const std::string compiler_family = "g++", compiler = fmt::format("g++ {}", __GNUC__);
#endif

inline std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  return (std::ostringstream{} << file.rdbuf()).str();
}

inline void write_file(const std::filesystem::path& path, const std::string& text,
                       std::ios::openmode mode = std::ios::trunc) {
  std::ofstream file(path, mode);
  if (!(file << text << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

/// What a ratio depends on beside the compiler: the CPU, and the library of most peers.
/// A virtual CPU's name can be as vague as "AMD EPYC", so its numbers follow.
inline std::string machine() {
  std::istringstream lines(read_file("/proc/cpuinfo"));
  std::string name = "CPU", numbers;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    const std::string key = line.substr(0, line.find('\t'));
    const std::string value = line.substr(std::min(line.find(':') + 2, line.size()));
    if (key == "model name") name = value;
    if (key == "cpu family" || key == "model" || key == "CPU part")
      numbers += fmt::format(", {} {}", key, value);
  }
  return fmt::format("{}{}, glibc {}", name, numbers, gnu_get_libc_version());
}

inline std::string committed_file_name() {
  std::string name;
  for (const unsigned char letter : machine() + " " + compiler) {
    if (std::isalnum(letter) != 0 || letter == '+' || letter == '.') {
      name += static_cast<char>(std::tolower(letter));
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return name + ".json";
}

using Json = nlohmann::ordered_json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ratio, peer, our_ns, peer_ns, goal, must_exceed_one)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Row, path, workload, ratios)

inline Json read_ratios(const std::filesystem::path& path) {
  const Json file = Json::parse(read_file(path), nullptr, false);
  const auto is_ratio = [](const Json& entry) {
    return entry.is_object() && entry.value("name", Json{}).is_string() &&
           entry.value("peer", Json{}).is_string() && entry.value("ratio", Json{}).is_number() &&
           entry["ratio"] > 0;
  };
  if (!file.is_object() || file.value("format", Json{}) != ratios_format ||
      !file.value("ratios", Json{}).is_array() || !std::ranges::all_of(file["ratios"], is_ratio)) {
    throw std::runtime_error(
        fmt::format("{} is not a file of ratios in format {}, each with a name, a peer and a ratio above 0",
                    path.string(), ratios_format));
  }
  return file["ratios"];
}

inline Committed read_committed(const std::filesystem::path& path) {
  Committed committed;
  for (const Json& entry : read_ratios(path)) {
    committed[{entry["name"].get<std::string>(), entry["peer"].get<std::string>()}] =
        entry["ratio"].get<double>();
  }
  return committed;
}

inline Json as_json(const Row& row, const Ratio& ratio) {
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  return {{"name", row.name()},
          {"peer", ratio.peer},
          {"ratio", rounded(ratio.value())},
          {"goal", ratio.goal},
          {"compiler", compiler},
          {"our_ns", rounded(ratio.our_ns)},
          {"peer_ns", rounded(ratio.peer_ns)}};
}

/// Writes `ratios` and then those of `all`, one on each line.
inline void write_ratios(const std::filesystem::path& path, Json ratios, const std::vector<Judged>& all,
                         bool with_verdicts) {
  constexpr const char* verdict_names[] = {"held", "failed", "skipped"};
  for (const Judged& judged : all) {
    for (const Ratio& ratio : judged.row.ratios) {
      Json& entry = ratios.emplace_back(as_json(judged.row, ratio));
      if (!with_verdicts) continue;
      entry["verdict"] = verdict_names[static_cast<int>(judged.verdict)];
      entry["share_of_committed"] = judged.share ? Json(*judged.share) : Json{};
    }
  }
  std::string lines;
  for (const Json& entry : ratios) lines += (lines.empty() ? " " : ",\n ") + entry.dump();
  write_file(path, fmt::format("{{\"format\": {}, \"machine\": {}, \"ratios\": [\n{}\n]}}\n", ratios_format,
                               Json(machine()).dump(), lines));
}

}  // namespace samebits::bench
