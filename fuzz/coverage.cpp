#include "fuzz/coverage.hpp"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "ci/toolchain/layout.hpp"
#include "cli/verbs.hpp"
#include "fuzz/corpus.hpp"

namespace samebits {
namespace {

namespace fs = std::filesystem;

/// A line, or one outcome of a condition. All instances of a template or a macro count as one.
struct Site {
  int line = 0;
  int column = 0;  ///< 0 for a line.
  int end_line = 0;
  int end_column = 0;
  bool outcome = false;
  friend auto operator<=>(const Site&, const Site&) = default;
};

/// A stretch of one instance of a function, as lines and columns. Later ones lie inside earlier ones, or
/// after.
struct Region {
  std::pair<int, int> begin;
  std::pair<int, int> end;
  bool has_run = false;
};

struct FileCoverage {
  std::vector<std::vector<Region>> instances;
  std::map<Site, bool> is_reached;
  std::multimap<std::pair<int, int>, std::string> functions;  ///< By first and last line.
};

using Profile = std::map<fs::path, FileCoverage>;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The name of a static function starts with that of its file.
std::string demangled(const std::string& symbol) {
  const std::string bare = symbol.substr(symbol.find_last_of(":;") + 1);
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(bare.c_str(), nullptr, nullptr, nullptr), std::free);
  return name && bare.starts_with("_Z") ? name.get() : bare;
}

void read_branches(const std::string& exported, Profile& profile) {
  // llvm-cov may warn before it prints.
  const auto document = nlohmann::json::parse(exported.substr(exported.find("{\"")));
  for (const auto& function : document.at("data").at(0).at("functions")) {
    const auto file = [&](const nlohmann::json& index) -> FileCoverage& {
      return profile[fs::weakly_canonical(function.at("filenames").at(index.get<int>()).get<std::string>())];
    };
    // A region is two positions, a count and a file; a branch has two counts.
    const auto& body = function.at("regions").at(0);
    file(body.at(5))
        .functions.emplace(std::pair<int, int>(body.at(0), body.at(2)), demangled(function.at("name")));
    std::vector<Region>& regions = file(body.at(5)).instances.emplace_back();
    for (const auto& region : function.at("regions")) {
      if (region.at(5) == body.at(5))
        regions.push_back({{region.at(0), region.at(1)}, {region.at(2), region.at(3)}, region.at(4) != 0});
    }
    for (const auto& branch : function.at("branches")) {
      for (const bool outcome : {true, false}) {
        const Site site{branch.at(0), branch.at(1), branch.at(2), branch.at(3), outcome};
        file(branch.at(6)).is_reached[site] |= branch.at(outcome ? 4 : 5) != 0;
      }
    }
  }
}

void read_lines(const std::string& lcov, Profile& profile) {
  FileCoverage* file = nullptr;
  for (const std::string& line : lines_of(lcov)) {
    if (line.starts_with("SF:")) file = &profile[fs::weakly_canonical(line.substr(3))];
    if (line.starts_with("DA:")) file->is_reached[{std::stoi(line.substr(3))}] |= !line.ends_with(",0");
  }
}

Profile measure(const Options& options, int& status) {
  const Layout layout = find_layout();
  const char* chosen = std::getenv("CXX");
  const bool is_chosen = chosen != nullptr && std::string_view(chosen).find("clang") != std::string::npos;
  const std::string compiler = is_chosen ? chosen : layout.clang;
  if (compiler.empty())
    throw CannotRun("--coverage needs clang and llvm: install them, and set CXX to clang++");
  setenv("CXX", compiler.c_str(), 1);
  const ScratchFolder folder;
  const auto output_of = [&](const std::vector<std::string>& words) {
    const bool has_failed = run_command({words, folder.path() / "output"}) != 0;
    std::string output = read_text(folder.path() / "output");
    if (has_failed) throw CannotRun(fmt::format("{} failed: {}", words[0], output));
    return output;
  };
  const auto tool = [&](const std::string& name) {
    return lines_of(output_of({compiler.substr(compiler.rfind(' ') + 1), "-print-prog-name=" + name})).at(0);
  };

  Sources sources = sources_or_shipped(options);
  sources.flags.insert(sources.flags.end(),
                       {"-O0", "-g0", "-w", "-fprofile-instr-generate", "-fcoverage-mapping",
                        "-fno-sanitize-coverage=trace-pc-guard,trace-cmp"});
  // Highway includes a source again for each instruction set. From a system header it would not be counted.
  sources.flags.emplace_back("--no-system-header-prefix=hwy/");
  if (!guard::has_sanitizer()) sources.flags.emplace_back("-fno-sanitize=address,undefined");
  const fs::path program = build_program(sources, Program::fuzzer, folder.path(), options.settings.workers);
  const fs::path raw = folder.path() / "raw";
  const std::string merged = folder.path() / "merged";
  setenv("LLVM_PROFILE_FILE", (raw / "%m.profraw").c_str(), 1);
  status = hand_over(options, program);
  if (status == 2) return {};
  output_of({tool("llvm-profdata"), "merge", "-o", merged, raw});
  const auto exported = [&](const char* format, const char* skip) {
    return output_of({tool("llvm-cov"), "export", format, skip, "-instr-profile=" + merged, program});
  };
  Profile profile;
  read_branches(exported("-format=text", "-skip-expansions"), profile);
  read_lines(exported("-format=lcov", "-skip-functions"), profile);

  const std::string our_headers = fs::weakly_canonical(layout.headers / "samebits").string();
  std::erase_if(profile, [&](const auto& file) {
    const std::string rest = file.first.lexically_relative(our_headers).string();
    return file.second.is_reached.empty() || rest == "target.hpp" || rest.starts_with("declaration/") ||
           rest.starts_with("probe/") || rest.find("/hwy/") != std::string::npos;
  });
  return profile;
}

/// A declaration is no code under test, unless there is no other. Nor are the cores' laws and the peers.
void keep_code_under_test(const Options& options, Profile& profile) {
  if (!options.sources.files.empty()) {
    if (profile.size() > 1) profile.erase(fs::weakly_canonical(declaration_file(options.sources)));
    return;
  }
  std::erase_if(profile, [targets = fs::weakly_canonical(find_layout().data / "targets")](const auto& file) {
    const std::string name = file.first.lexically_relative(targets).string();
    return !(name.starts_with("lockstep/") || name.starts_with("q31/")) ||
           name.find("declaration.") != std::string::npos || name.find("laws") != std::string::npos ||
           name.ends_with("body_arrays.hpp");
  });
}

std::string code_at(const std::vector<std::string>& lines, const Site& site) {
  if (site.line > std::ssize(lines)) return {};
  std::string code = lines[site.line - 1];
  if (site.end_line == site.line) code = code.substr(0, site.end_column - 1);
  code.erase(0, std::max(site.column - 1, 0));
  code.erase(0, code.find_first_not_of(" \t"));
  return code.erase(code.find_last_not_of(" \t\r") + 1);
}

/// llvm-cov's count for a line can come from one instance alone, where the preprocessor makes them differ.
bool runs_in_an_instance(const FileCoverage& file, std::pair<int, int> place) {
  return std::ranges::any_of(file.instances, [&](const std::vector<Region>& regions) {
    const auto innermost = std::find_if(regions.rbegin(), regions.rend(), [&](const Region& region) {
      return region.begin <= place && place < region.end;
    });
    return innermost != regions.rend() && innermost->has_run;
  });
}

/// Empty if there is none. A function's name serves for the lambdas inside it too.
std::string reason_for(std::span<const Unreachable> reasons, const fs::path& name, const FileCoverage& file,
                       const Site& site, const std::string& code) {
  const auto fits = [](const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  };
  for (const Unreachable& entry : reasons) {
    const auto is_around = [&](const auto& function) {
      return function.first.first <= site.line && site.line <= function.first.second &&
             fits("*" + entry.function + "*", function.second);
    };
    if (fits("*/" + entry.file, name.string()) && fits("*" + entry.code + "*", code) &&
        (entry.function == "*" || std::ranges::any_of(file.functions, is_around)) &&
        (entry.cpu_lacks.empty() || !fits("* " + entry.cpu_lacks + "[ \n]*", read_text("/proc/cpuinfo"))))
      return entry.reason;
  }
  return {};
}

/// Lines and branches, each as a finding whose violations have no reason; then one finding for each miss.
FunctionResult judge_file(const fs::path& path, const FileCoverage& file,
                          std::span<const Unreachable> reasons) {
  FunctionResult result{"coverage", fs::proximate(path).string(), "source"};
  result.findings = {{.law = "lines", .is_exhaustive = true, .counts = "lines"},
                     {.law = "branches", .is_exhaustive = true, .counts = "branches"}};
  const std::vector<std::string> lines = lines_of(read_text(path));
  for (const auto& [site, is_reached] : file.is_reached) {
    // A directive is no code, and the counts of an operator that the compiler writes fit no source.
    const std::string line = code_at(lines, {site.line});
    if (line.ends_with("= default;") || (site.column == 0 && line.starts_with("#"))) continue;
    Finding& total = result.findings[site.column == 0 ? 0 : 1];
    ++total.cases;
    if (is_reached) continue;
    const int indent = static_cast<int>(lines.at(site.line - 1).find(line));
    if (site.column == 0 && runs_in_an_instance(file, {site.line, indent + 1})) continue;
    const std::string code = code_at(lines, site);
    const std::string reason = reason_for(reasons, path, file, site, code);
    ++total.violations;
    total.verdict = reason.empty() || total.verdict == Verdict::failed ? Verdict::failed : Verdict::accepted;
    result.findings.push_back(
        {.law = site.column == 0 ? "line" : "branch",
         .verdict = reason.empty() ? Verdict::failed : Verdict::accepted,
         .counterexample = {site.line, site.column},
         .message = site.column == 0
                        ? fmt::format("line {} is never run: {}", site.line, code)
                        : fmt::format("{}:{} is never {}: {}", site.line, site.column, site.outcome, code),
         .remark = reason,
         .same_fault_as = total.law});
  }
  return result;
}

/// Lines that have a reason are only counted.
void print_file(const FunctionResult& file) {
  const auto share = [](const Finding& total) {
    return fmt::format("{} of {} {}", total.cases - total.violations, total.cases, total.counts);
  };
  fmt::print("{}: {}, {}\n", file.name, share(file.findings[0]), share(file.findings[1]));
  std::map<std::string, std::vector<const Finding*>> by_reason;
  for (const Finding& miss : std::span(file.findings).subspan(2)) by_reason[miss.remark].push_back(&miss);
  for (const auto& [reason, misses] : by_reason) {
    if (!reason.empty()) fmt::print("  unreachable: {}\n", reason);
    for (const Finding* miss : misses) {
      if (reason.empty() || miss->law == "branch")
        fmt::print("{}{}\n", reason.empty() ? "  missed: " : "    ", miss->message);
    }
  }
}

void print_totals(const Results& results) {
  fmt::print("\n");
  for (const std::size_t kind : {0, 1}) {
    std::uint64_t all = 0;
    std::uint64_t unreached = 0;
    std::uint64_t missed = 0;
    for (const FunctionResult& file : results.functions) {
      const Finding& total = file.findings[kind];
      all += total.cases;
      unreached += total.violations;
      missed += std::ranges::count_if(file.findings, [&](const Finding& miss) {
        return miss.same_fault_as == total.law && miss.verdict == Verdict::failed;
      });
    }
    fmt::print("{} {}: {} reached, {} unreachable, {} missed\n", all, kind == 0 ? "lines" : "branches",
               all - unreached, unreached - missed, missed);
  }
}

}  // namespace

int report_coverage(const Options& options) {
  const std::vector<Unreachable> reasons = load_unreachable(project_corpus(options));
  int status = 0;
  Profile profile = measure(options, status);
  if (status == 2) return status;
  keep_code_under_test(options, profile);
  if (profile.empty()) throw CannotRun("no source file holds code to cover");
  Results results{options.settings.seed, {}};
  for (const auto& [path, file] : profile)
    print_file(results.functions.emplace_back(judge_file(path, file, reasons)));
  print_totals(results);
  if (!options.json.empty()) save_results(options.json, {results});
  if (options.write_reports != nullptr) options.write_reports(options, {results});
  if (results.exit_status() != 0) {
    fmt::print("Fuzz for longer, declare a law that gets there, or give the reason in {}\n",
               (project_corpus(options) / "unreachable.json").string());
  }
  return std::max(status, results.exit_status());
}

}  // namespace samebits
