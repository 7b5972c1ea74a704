#include "ci/matrix/plan.hpp"

#include <fmt/format.h>
#include <fmt/os.h>

#include <set>

#include "ci/matrix/configurations.hpp"
#include "ci/toolchain/layout.hpp"
#include "properties/engines/sweep.hpp"

namespace samebits::matrix {
namespace {

namespace fs = std::filesystem;

/// A law of the user's has no accepted digest to match, and is often slow.
constexpr std::uint64_t most_law_inputs = 1 << 16;

/// A C++ string literal. Octal escapes, unlike hexadecimal ones, end by themselves.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\' && byte != '?';
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return quoted + '"';
}

fs::path whole_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

/// The file and the headers that it includes, less the system's, as the native compiler finds them.
std::set<fs::path> files_read_by(const std::string& file, const Words& flags) {
  const ScratchFolder scratch;
  Command list{{"c++", "-MM", "-MT", "", "-MF", scratch.path() / "list", "-DSAMEBITS_PROBE", "-isystem",
                find_layout().headers}};
  if (is_c_file(file)) list.words.emplace_back("-xc");
  if (!is_c_file(file)) list.words.emplace_back("-std=gnu++20");
  std::ranges::copy(compile_flags(flags, is_c_file(file)), std::back_inserter(list.words));
  list.words.push_back(whole_path(file));
  if (run_command(list) != 0) throw CannotRun(file + " does not compile");

  // A rule for make: a backslash joins lines or escapes a space or a hash, and a dollar is doubled.
  const std::string rule = read_text(scratch.path() / "list") + '\n';
  std::set<fs::path> files;
  std::string word;
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const bool is_escaped = rule[i] == '\\' || rule[i] == '$';
    if (is_escaped) ++i;
    if (rule[i] != '\n' && (rule[i] != ' ' || is_escaped)) {
      word += rule[i];
    } else if (!word.empty()) {
      files.insert(whole_path(std::exchange(word, "")));
    }
  }
  return files;
}

bool is_within(const fs::path& file, const fs::path& folder) {
  return *file.lexically_relative(folder).begin() != "..";
}

/// The folders of -I and the macros of -D, whether or not a space follows the flag.
Words values_of(const Words& flags, std::string_view flag) {
  Words values;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i].starts_with(flag)) continue;
    values.push_back(flags[i] == flag && i + 1 < flags.size() ? flags[++i] : flags[i].substr(flag.size()));
  }
  return values;
}

}  // namespace

Item plan_item(const Subject& subject, const Accepted& accepted, std::uint64_t most_inputs) {
  Item item{subject, accepted_for(accepted, subject), blank_digest(subject, most_default_inputs), {}};
  Digest& digest = item.digest;
  if (const auto& known = item.accepted.digest; known && known->domain == digest.domain)
    digest = {known->domain, known->is_whole, known->inputs, {}};
  if (subject.kind == Kind::law) most_inputs = std::min(most_inputs, most_law_inputs);
  if (subject.kind != Kind::simulation && digest.inputs > most_inputs)
    digest = {digest.domain, false, most_inputs, {}};
  item.task = {subject.target, subject.name, digest.is_whole, digest.inputs, {}};
  std::ranges::transform(subject.domain, std::back_inserter(item.task.domain), extent_of);
  return item;
}

std::string main_source(std::span<const Item> items) {
  std::string tasks;
  for (const Item& item : items) {
    const probe::Task& task = item.task;
    Words extents;
    for (const probe::Extent& extent : task.domain)
      extents.push_back(fmt::format("{{{:#x}U, {:#x}U}}", extent.low, extent.reach));
    tasks +=
        fmt::format("      {{{}, {}, {}, {}U, {{{}}}}},  // key {}\n", literal(task.target),
                    literal(task.name), task.is_whole, task.inputs, fmt::join(extents, ", "), task.key());
  }
  return fmt::format(R"(// Written by samebits matrix.
#include <samebits/probe/program.hpp>

#undef main
int main(int argc, char** argv) {{
  const std::vector<samebits::probe::Task> tasks = {{
{}  }};
  return samebits::probe::run_probe(tasks, argc, argv);
}}
)",
                     tasks);
}

bool is_in_shipped_probe(const Subject& subject) {
  // Some platforms have no files, and a probe has one instruction set.
  const std::set<std::string> left_out = {"table_round_trip", "table_loader", "store_failures",
                                          "directory_store", "batch_spans"};
  return (subject.target == "lockstep" || subject.target == "q31") && !left_out.contains(subject.name);
}

Sources shipped_cores(const fs::path& folder) {
  const fs::path targets = find_layout().data / "targets";
  fs::create_directory_symlink(SAMEBITS_HIGHWAY_HEADERS "/hwy", folder / "hwy");
  return {{targets / "portable_cores.cpp"},
          {"-I", targets / "lockstep" / "include", "-I", targets / "q31" / "include", "-isystem", folder}};
}

void export_probe(const Sources& sources, std::span<const Item> items, const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw CannotRun(fmt::format("--export: {} exists and is not an empty folder", folder.string()));
  std::set<fs::path> files;
  for (const std::string& file : sources.files) {
    if (is_linker_input(file)) throw CannotRun(file + " is built for this machine; name its sources instead");
    files.merge(files_read_by(file, sources.flags));
  }
  fs::path root = files.begin()->parent_path();
  while (!std::ranges::all_of(files, [&](const fs::path& file) { return is_within(file, root); }))
    root = root.parent_path();
  const auto place_of = [&](const fs::path& file) {
    return "source" / whole_path(file).lexically_relative(root);
  };

  for (const fs::path& file : files) {
    fs::create_directories(folder / place_of(file).parent_path());
    fs::copy_file(file, folder / place_of(file));
  }
  fs::create_directories(folder / "include");
  fs::copy(find_layout().headers / "samebits", folder / "include" / "samebits", fs::copy_options::recursive);
  if (sources.files.front().ends_with("/portable_cores.cpp"))
    fs::copy(SAMEBITS_HIGHWAY_HEADERS "/hwy", folder / "include" / "hwy", fs::copy_options::recursive);
  fmt::output_file((folder / "probe.cpp").string()).print("{}", main_source(items));

  std::string named;
  std::string includes;
  std::string macros;
  for (const std::string& file : sources.files) named += fmt::format(" [=[{}]=]", place_of(file).string());
  for (const std::string& macro : values_of(sources.flags, "-D")) macros += fmt::format(" [=[{}]=]", macro);
  for (const std::string& include : values_of(sources.flags, "-I")) {
    if (is_within(whole_path(include), root))
      includes += fmt::format(" [=[{}]=]", place_of(include).string());
  }
  fmt::output_file((folder / "CMakeLists.txt").string())
      .print(R"(# Written by samebits matrix --export. Build it with the flags that you ship with, run
#   probe > NAME.txt
# and give that file to samebits matrix --compare. Any build system will do: it needs C++20 alone.
cmake_minimum_required(VERSION 3.16)
project(samebits_probe C CXX)
add_executable(probe probe.cpp{})
target_compile_features(probe PRIVATE cxx_std_20)
target_include_directories(probe PRIVATE include source{})
target_compile_definitions(probe PRIVATE SAMEBITS_PROBE main=samebits_unused_main{})
)",
             named, includes, macros);
}

}  // namespace samebits::matrix
