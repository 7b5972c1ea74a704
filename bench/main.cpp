// Times both cores beside their peers, and prints the ratios. docs/benchmarks.md gives the method.
#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "timing.hpp"

namespace samebits::bench {
namespace {

constexpr const char* usage = R"(usage: samebits_bench [--json FILE] [--only TEXT]
  --json FILE  also write the ratios to FILE
  --only TEXT  time only the rows whose name contains TEXT)";

struct Options {
  std::string json_path;
  std::string only;
  bool wants_help = false;
};

Options parse(std::span<char*> arguments) {
  Options options;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view option = arguments[i];
    if (option == "--help") return {"", "", true};
    if (option != "--json" && option != "--only") {
      throw std::runtime_error(fmt::format("unknown option {}\n{}", option, usage));
    }
    if (++i == arguments.size()) throw std::runtime_error(fmt::format("{} needs a value\n{}", option, usage));
    (option == "--json" ? options.json_path : options.only) = arguments[i];
  }
  return options;
}

void write_file(const std::string& path, std::ios::openmode mode, const std::string& text) {
  std::ofstream file(path, mode);
  if (!(file << text << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

std::string as_json(const std::vector<Ratio>& ratios) {
  nlohmann::ordered_json rows = nlohmann::ordered_json::array();
  for (const Ratio& row : ratios) {
    rows.push_back({{"name", row.name}, {"peer", row.peer}, {"ratio", row.ratio()}, {"goal", row.goal}});
  }
  return nlohmann::ordered_json{{"format", 1}, {"ratios", rows}}.dump(1) + "\n";
}

void print_heading() {
  fmt::print("Times are CPU nanoseconds for one element. A ratio above 1 means that samebits is faster.\n\n");
  fmt::print("{:44} {:25} {:>7} {:>7} {:>6} {:>5}\n", "Path", "Peer", "Ours", "Peer", "Ratio", "Goal");
}

void print(const Ratio& row) {
  fmt::print("{:44} {:25} {:7.3f} {:7.3f} {:6.2f} {:5}{}\n", row.name, row.peer, row.our_ns, row.peer_ns,
             row.ratio(), row.goal, row.ratio() < row.goal ? "  short" : "");
  std::fflush(stdout);
}

void interleave_repetitions(char* program) {
  char flag[] = "--benchmark_enable_random_interleaving=true";
  char* arguments[] = {program, flag};
  int count = 2;
  benchmark::Initialize(&count, arguments);
}

void run(const Options& options) {
  // Appending nothing finds a bad path before the long wait, and keeps an earlier file whole.
  if (!options.json_path.empty()) write_file(options.json_path, std::ios::app, "");
  if (vector_instruction_sets().empty()) fmt::print("Batch rows are skipped: their peers need AVX2.\n");

  std::vector<Ratio> ratios;
  for (const Contest& contest : all_contests()) {
    for (const Workload& workload : workloads) {
      const bool applies = workload.measure == Measure::throughput || contest.instruction_set == 0;
      if (!applies || row_name(contest, workload).find(options.only) == std::string::npos) continue;
      if (ratios.empty()) print_heading();
      for (const Ratio& row : run_contest(contest, workload)) print(ratios.emplace_back(row));
    }
  }
  if (ratios.empty()) throw std::runtime_error(fmt::format("no row's name contains \"{}\"", options.only));
  if (!options.json_path.empty()) write_file(options.json_path, std::ios::trunc, as_json(ratios));
}

}  // namespace
}  // namespace samebits::bench

int main(int count, char** arguments) {
  using namespace samebits::bench;
  try {
    const Options options = parse({arguments, static_cast<std::size_t>(count)});
    if (options.wants_help) return std::puts(usage) < 0 ? 2 : 0;
    interleave_repetitions(arguments[0]);
    run(options);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "samebits_bench: {}\n", error.what());
    return 2;
  }
}
