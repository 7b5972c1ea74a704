// Times both cores beside their peers, and compares the ratios with the committed ones.
// docs/benchmarks.md gives the method.
#include <fmt/core.h>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <span>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "fresh_process.hpp"
#include "ratio_files.hpp"
#include "report.hpp"
#include "timing.hpp"

namespace samebits::bench {
namespace {

constexpr const char* usage = R"(usage: ci/bench [OPTION...]
  --json FILE      also write the ratios and their verdicts to FILE
  --append         add to the ratios in that file, as ci/bench does for its second compiler
  --only TEXT      time only the rows whose name contains TEXT
  --plant PERCENT  make the cores do that much more work, to see the gate fail
  --record         rewrite this machine's committed ratios, in place of comparing with them
  --docs FILE      rewrite this compiler's table in FILE
  --ratios DIR     where the committed ratios are; the default is corpus/ratios
  --row NAME       only print the times of this row as JSON, as the process for each row does)";

struct Options {
  std::string json_path, only, docs_path, row;
  std::string ratios_folder = SAMEBITS_SOURCE_DIR "/corpus/ratios";
  int planted_percent = 0;
  bool appends = false, records = false, wants_help = false;
};

int percent_of(std::string_view text) {
  int percent = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), percent);
  if (error != std::errc{} || end != text.end() || percent < 0 || percent > 1000) {
    throw std::runtime_error(fmt::format("--plant takes a whole number from 0 to 1000, not \"{}\"", text));
  }
  return percent;
}

Options parse(std::span<char*> arguments) {
  Options options;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view option = arguments[i];
    const auto value = [&] {
      if (++i == arguments.size())
        throw std::runtime_error(fmt::format("{} needs a value\n{}", option, usage));
      return arguments[i];
    };
    if (option == "--help")
      options.wants_help = true;
    else if (option == "--json")
      options.json_path = value();
    else if (option == "--append")
      options.appends = true;
    else if (option == "--only")
      options.only = value();
    else if (option == "--plant")
      options.planted_percent = percent_of(value());
    else if (option == "--record")
      options.records = true;
    else if (option == "--row")
      options.row = value();
    else if (option == "--docs")
      options.docs_path = value();
    else if (option == "--ratios")
      options.ratios_folder = value();
    else
      throw std::runtime_error(fmt::format("unknown option {}\n{}", option, usage));
  }
  if ((options.records || !options.docs_path.empty()) &&
      (!options.only.empty() || options.planted_percent != 0)) {
    throw std::runtime_error(
        "--record and --docs keep a whole, true run, so they take neither --only nor --plant");
  }
  return options;
}

void interleave_repetitions(char* program) {
  char flag[] = "--benchmark_enable_random_interleaving=true";
  char* arguments[] = {program, flag};
  int count = 2;
  benchmark::Initialize(&count, arguments);
}

std::string name_of(const Contest& contest, const Workload& workload) {
  return Row{contest.name, workload.name, {}}.name();
}

std::vector<std::string> rows_to_time(const Options& options) {
  std::vector<std::string> rows;
  for (const Contest& contest : all_contests()) {
    for (const Workload& workload : contest.workloads) rows.push_back(name_of(contest, workload));
  }
  std::erase_if(rows, [&](const std::string& name) { return name.find(options.only) == std::string::npos; });
  if (rows.empty()) throw std::runtime_error(fmt::format("no row's name contains \"{}\"", options.only));
  return rows;
}

Row time_here(const Options& options) {
  for (const Contest& contest : all_contests()) {
    for (const Workload& workload : contest.workloads) {
      if (name_of(contest, workload) == options.row)
        return run_contest(contest, workload, options.planted_percent);
    }
  }
  throw std::runtime_error(fmt::format("there is no row \"{}\"", options.row));
}

Row time_afresh(const std::string& row, int planted_percent) {
  return nlohmann::json::parse(
             output_of_fresh_process({"--plant", std::to_string(planted_percent), "--row", row}))
      .get<Row>();
}

/// From half a second to four.
void pause_before(int attempt) { std::this_thread::sleep_for(std::chrono::milliseconds(125 << attempt)); }

int run(const Options& options) {
  // All that can be wrong with a file is found before the long wait. Appending nothing keeps a file whole.
  const auto rows = rows_to_time(options);
  if (!std::filesystem::is_directory(options.ratios_folder)) {
    throw std::runtime_error("there is no folder of ratios at " + options.ratios_folder);
  }
  const auto committed_path = std::filesystem::path(options.ratios_folder) / committed_file_name();
  const bool compares = !options.records && std::filesystem::exists(committed_path);
  const Committed committed = compares ? read_committed(committed_path) : Committed{};
  const bool writes_json = !options.json_path.empty();
  const Json earlier = writes_json && options.appends ? read_ratios(options.json_path) : Json::array();
  const auto write_docs = [&](const std::string& block) {
    write_file(options.docs_path, with_block(read_file(options.docs_path), compiler_family, block));
  };
  if (!options.docs_path.empty()) with_block(read_file(options.docs_path), compiler_family, "");
  if (writes_json) write_file(options.json_path, "", std::ios::app);

  const std::string heading = fmt::format("{} on {}:\n\n", compiler, machine());
  fmt::print("{}", heading);
  std::fflush(stdout);
  const MeasureRow measure = [&](std::size_t index) {
    return time_afresh(rows[index], options.planted_percent);
  };
  std::vector<Judged> all;
  if (options.records) {
    for (Row& row : typical_rows(rows.size(), measure)) all.push_back({std::move(row), Verdict::skipped, {}});
  } else {
    all = run_gate(rows.size(), measure, committed, pause_before);
  }

  fmt::print("{}\nA ratio above 1 means that samebits is faster. A star marks one short of its goal.\n",
             as_table(all));
  if (vector_instruction_sets().empty()) fmt::print("The vector rows are left out: their peers need AVX2.\n");
  if (writes_json) write_ratios(options.json_path, earlier, all, true);
  if (!options.docs_path.empty()) write_docs(heading + as_table(all));
  if (options.records) {
    write_ratios(committed_path, Json::array(), all, false);
    fmt::print("Recorded {}\n", committed_path.string());
    return 0;
  }
  if (!compares) {
    fmt::print("NOT CHECKED for regressions: there is no {}. `ci/bench --record` writes it.\n",
               committed_path.string());
  }
  fmt::print("{}", as_summary(all));
  return exit_status(all);
}

}  // namespace
}  // namespace samebits::bench

int main(int count, char** arguments) {
  using namespace samebits::bench;
  try {
    const Options options = parse({arguments, static_cast<std::size_t>(count)});
    if (options.wants_help) return std::puts(usage) < 0 ? 2 : 0;
    if (options.row.empty()) return run(options);
    interleave_repetitions(arguments[0]);
    fmt::print("{}\n", nlohmann::json(time_here(options)).dump());
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "samebits_bench: {}\n", error.what());
    return 2;
  }
}
