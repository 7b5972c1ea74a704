#include "ci/toolchain/build.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "ci/toolchain/layout.hpp"
#include "properties/model/value.hpp"

namespace samebits {
namespace {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

bool is_clang(Words words, const std::filesystem::path& folder) {
  words.emplace_back("--version");
  run_command({words, folder / "version"});
  return read_text(folder / "version").find("clang") != std::string::npos;
}

struct Toolchain {
  Words c;
  Words cxx;
  Words compile;
  Words link;
  Words libraries;  ///< Ours, by name.
};

Toolchain toolchain_for(Program program, const Layout& layout, const std::filesystem::path& folder) {
  const bool prefers_clang = program == Program::fuzzer && !layout.clang.empty();
  Toolchain tools{{},
                  compiler("CXX", prefers_clang ? layout.clang : "c++"),
                  {"-O2"},
                  {},
                  {"runner", "cli", "properties"}};
  tools.c = compiler("CC", "cc");
  if (program == Program::runner) return tools;

  // Sanitizers of two compilers do not mix, so one driver compiles both languages.
  tools.c = tools.cxx;
  append(tools.c, {"-x", "c"});
  tools.link = {"-fsanitize=address,undefined"};
  // Shifting a negative value left is defined in C++20, and harmless in C on any compiler in use.
  tools.compile = {"-O1", "-g", "-fno-omit-frame-pointer", tools.link[0], "-fno-sanitize=shift-base,vptr"};
  if (program == Program::sanitized_runner) {
    tools.compile.emplace_back("-fsanitize-recover=address");
    return tools;
  }
  tools.compile.emplace_back("-fno-sanitize-recover=all");
  tools.libraries = {"fuzzer", "cli", "properties"};
  // See fuzz/edge_counters.cpp.
  for (const char* callback : {"pc", "pc_guard", "pc_guard_init", "const_cmp2", "const_cmp4", "const_cmp8"})
    tools.link.push_back(fmt::format("-Wl,--wrap=__sanitizer_cov_trace_{}", callback));
  if (is_clang(tools.cxx, folder)) {
    append(tools.compile,
           {"-fsanitize=fuzzer-no-link", "-fsanitize-coverage=trace-pc-guard",
            "-fno-sanitize-coverage=inline-8bit-counters,pc-table,indirect-calls,stack-depth"});
    tools.link.emplace_back("-fsanitize=fuzzer");
    return tools;
  }
  if (layout.fuzzer_runtime.empty())
    throw CannotRun(
        "fuzzing needs libFuzzer: install clang and its run-time libraries, and set CXX to clang++");
  tools.compile.emplace_back("-fsanitize-coverage=trace-pc,trace-cmp");
  tools.link.push_back(layout.fuzzer_runtime);
  return tools;
}

}  // namespace

Words compiler(const char* variable, const std::string& usual) {
  const char* setting = std::getenv(variable);
  std::istringstream stream(setting == nullptr ? "" : setting);
  const Words words(std::istream_iterator<std::string>(stream), {});
  return words.empty() ? Words{usual} : words;
}

Words with_absolute_paths(Words flags) {
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const bool may_be_path = i > 0 && (flags[i - 1] == "-I" || flags[i - 1].starts_with("-i"));
    if (flags[i].starts_with("-I") && flags[i] != "-I") {
      flags[i] = "-I" + std::filesystem::absolute(flags[i].substr(2)).string();
    } else if (may_be_path && std::filesystem::exists(flags[i])) {
      flags[i] = std::filesystem::absolute(flags[i]);
    }
  }
  return flags;
}

bool is_source_file(const std::filesystem::path& file) {
  return std::set<std::filesystem::path>{".c", ".C", ".cc", ".cpp", ".CPP", ".cxx", ".c++"}.contains(
      file.extension());
}

bool is_header(const std::filesystem::path& file) {
  return std::set<std::filesystem::path>{".h", ".H", ".hh", ".hpp", ".hxx", ".h++"}.contains(
      file.extension());
}

bool is_assembly_file(const std::filesystem::path& file) {
  return file.extension() == ".s" || file.extension() == ".S";
}

bool is_linker_input(const std::filesystem::path& file) {
  return file.extension() == ".o" || file.extension() == ".a" || file.extension() == ".so" ||
         file.filename().string().find(".so.") != std::string::npos;
}

Words compile_flags(const Words& flags, bool is_c) {
  Words kept;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const bool takes_next = flag == "-l" || flag == "-L" || flag == "-Xlinker";
    const bool links = flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,") ||
                       (!flag.starts_with("-") && is_linker_input(flag));
    const bool is_other_standard =
        flag.starts_with("-std=") && (flag.find("++") == std::string::npos) != is_c;
    if (takes_next) ++i;
    if (!takes_next && !links && !is_other_standard) kept.push_back(flag);
  }
  return kept;
}

bool is_c_file(const std::filesystem::path& file) { return file.extension() == ".c"; }

std::filesystem::path declaration_file(const Sources& sources) {
  const auto found = std::ranges::find_if(sources.files, [](const std::string& file) {
    return !is_linker_input(file) && read_text(file).find("SAMEBITS_TARGET") != std::string::npos;
  });
  return found != sources.files.end() ? *found : sources.files.front();
}

std::filesystem::path build_program(const Sources& sources, Program program,
                                    const std::filesystem::path& folder, int workers) {
  const Layout layout = find_layout();
  const Toolchain tools = toolchain_for(program, layout, folder);
  std::filesystem::path executable = folder / "samebits";
  Words link = tools.cxx;
  append(link, {"-o", executable});
  std::vector<Command> compiles;
  for (const std::string& name : sources.files) {
    const std::filesystem::path file = name.starts_with("-") ? "./" + name : name;
    if (is_header(file)) {
      throw CannotRun(fmt::format(
          "{} is a header. Give a declaration file that includes it; samebits init writes one", name));
    }
    link.push_back(is_linker_input(file)
                       ? file
                       : folder / fmt::format("{}-{}.o", compiles.size(), file.stem().string()));
    if (is_linker_input(file)) continue;
    const bool is_assembly = is_assembly_file(file);
    Words words = is_assembly ? compiler("CC", "cc") : is_c_file(file) ? tools.c : tools.cxx;
    if (!is_c_file(file) && !is_assembly) words.emplace_back("-std=gnu++20");
    if (!is_assembly) append(words, tools.compile);
    // A main() among the user's files must not take the place of ours.
    words.emplace_back("-Dmain=samebits_unused_main");
    append(words, compile_flags(sources.flags, is_c_file(file) || is_assembly));
    // Last, since an installed copy holds the cores' headers too, which must not hide the user's own.
    append(words, {"-I" + layout.headers.string(), "-c", file, "-o", link.back()});
    compiles.push_back({words, link.back() + ".log"});
  }
  const std::vector<int> statuses = run_commands(compiles, workers);
  for (const Command& compile : compiles) fmt::print(stderr, "{}", read_text(compile.output));
  for (std::size_t i = 0; i < compiles.size(); ++i) {
    if (statuses[i] != 0) throw CannotRun(fmt::format("{} does not compile", compiles[i].words.end()[-3]));
  }

  append(link, tools.link);
  for (const std::string& library : tools.libraries)
    link.push_back(layout.libraries / fmt::format("libsamebits_{}.a", library));
  std::ranges::copy_if(sources.flags, std::back_inserter(link),
                       [](const std::string& flag) { return !flag.starts_with("-std="); });
  append(link, layout.dependencies);
  link.emplace_back("-Wno-unused-command-line-argument");
  const int status = run_command({link, folder / "link.log"});
  const std::string messages = read_text(folder / "link.log");
  fmt::print(stderr, "{}", messages);
  if (status == 0) return executable;
  throw CannotRun(messages.find("undefined") == std::string::npos
                      ? "the program does not link"
                      : "the program does not link. Name each source file, put libraries after --, and "
                        "include a C header "
                        "inside extern \"C\" { }");
}

}  // namespace samebits
