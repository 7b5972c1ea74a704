// libFuzzer's entry points: parser_fuzz --entry=NAME [libFuzzer's arguments].
#include <fmt/core.h>
#include <sanitizer/common_interface_defs.h>

#include <fstream>
#include <map>
#include <numeric>
#include <ranges>

#include "ci/toolchain/process.hpp"
#include "fuzz/parsers/entries.hpp"
#include "properties/engines/run.hpp"

namespace samebits::parser_fuzz {
namespace {

void (*chosen_entry)(std::string_view) = nullptr;

/// The compiler sets a flag on each edge of the parsers. libFuzzer reads the section of `extra_counters`.
constinit std::span<bool> coverage_flags;
std::size_t guard_count = 0;
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] std::array<bool, 1 << 17> extra_counters;

}  // namespace

void require(bool condition, std::string_view claim) {
  if (condition) return;
  __sanitizer_report_error_summary(fmt::format("SUMMARY: it is not true that {}", claim).c_str());
  std::abort();
}

bool accepts(const std::function<void()>& parse, const std::string& place) {
  try {
    parse();
    return true;
  } catch (const CannotRun& error) {
    const std::string_view message = error.what();
    require(!message.empty() && message.find(place) != std::string_view::npos,
            fmt::format(R"(the error "{}" names {})", message, place));
  } catch (const std::exception& error) {
    require(false, fmt::format(R"(the error "{}" is one of ours)", error.what()));
  }
  return false;
}

std::filesystem::path scratch_file(const std::string& name, std::string_view text) {
  static const ScratchFolder folder;
  std::filesystem::path file = std::filesystem::canonical(folder.path()) / name;
  std::filesystem::create_directories(file.parent_path());
  // Some file systems flush a file that is truncated and written again.
  std::filesystem::remove(file);
  require(static_cast<bool>(std::ofstream(file, std::ios::binary) << text << std::flush),
          "a scratch file can be written");
  return file;
}

std::filesystem::path output_of(const std::function<void()>& action) {
  std::filesystem::path file = scratch_file("output");
  require(std::freopen(file.c_str(), "a", stdout) != nullptr, "standard output can be sent to a file");
  action();
  std::fflush(stdout);
  return file;
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

const std::vector<Entry>& small_entries() {
  static const std::vector<Entry> surveyed = [] {
    std::vector<Entry> entries = load_catalogue();
    survey_all(entries, 1);
    return entries;
  }();
  return surveyed;
}

// NOLINTBEGIN(bugprone-reserved-identifier): clang names the first.
extern "C" void __sanitizer_cov_bool_flag_init(bool* begin, bool* end) { coverage_flags = {begin, end}; }

// The q31 core, whose table loader is a parser too, marks its edges with guards. They take the last counters.
extern "C" void __wrap___sanitizer_cov_trace_pc_guard_init(std::uint32_t* begin, std::uint32_t* end) {
  std::iota(begin, end, 1);
  guard_count = end - begin;
}
extern "C" void __wrap___sanitizer_cov_trace_pc_guard(const std::uint32_t* guard) {
  extra_counters[extra_counters.size() - *guard] = 1;
}

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::map<std::string_view, void (*)(std::string_view)> entries = {
      {"--entry=audit", fuzz_audit},
      {"--entry=command-line", fuzz_command_line},
      {"--entry=configurations", fuzz_configurations},
      {"--entry=corpus", fuzz_corpus},
      {"--entry=lint", fuzz_lint},
      {"--entry=results", fuzz_results},
      {"--entry=tables", fuzz_tables},
      {"--entry=traces", fuzz_traces}};
  const auto found = entries.find(*argc > 1 ? (*argv)[1] : "");
  if (found == entries.end()) {
    fmt::print(stderr, "The first argument must be one of:\n");
    for (const auto& entry : entries) fmt::print(stderr, "  {}\n", entry.first);
    std::exit(2);
  }
  chosen_entry = found->second;
  require(!coverage_flags.empty() && coverage_flags.size() + guard_count <= extra_counters.size(),
          "the parsers have coverage flags, and the extra counters hold them all");
  small_entries();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  std::ranges::fill(coverage_flags, false);
  chosen_entry({data, size});
  std::ranges::copy(coverage_flags, extra_counters.begin());
  return 0;
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace samebits::parser_fuzz
