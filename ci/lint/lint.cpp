#include "ci/lint/lint.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "ci/lint/scope.hpp"
#include "ci/lint/symbols.hpp"
#include "ci/lint/unit.hpp"
#include "ci/toolchain/build.hpp"
#include "properties/workers/pool.hpp"

namespace samebits::lint {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Use, file, member, line, column, rule, symbol)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Examined, uses, possible_uses, own_uses, files, errors)

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

enum class Kind { source, header, fragment, binary, other };

Kind kind_of(const fs::path& file, bool is_named) {
  const auto is_among = [&](const std::set<fs::path>& endings) { return endings.contains(file.extension()); };
  if (is_source_file(file)) return Kind::source;
  if (is_header(file)) return Kind::header;
  if (is_among({".inl", ".inc", ".ipp", ".tpp", ".tcc"})) return Kind::fragment;
  // In a game's folders, an .obj file is usually a mesh.
  if (is_among({".o", ".a"}) || is_shared_library(file) || (is_named && is_among({".obj", ".lib"})))
    return Kind::binary;
  return Kind::other;
}

Scope scope_of(const Request& request) {
  if (!request.scope_file.empty()) return Scope(request.scope_file);
  std::set<fs::path> found;
  for (const fs::path& path : request.paths) found.insert(find_scope_file(path));
  found.erase(fs::path());
  if (found.size() > 1) {
    throw CannotRun(fmt::format("both {} and {} apply; lint their paths apart, or choose one with --scope",
                                shown_path(*found.begin()), shown_path(*found.rbegin())));
  }
  return found.empty() ? Scope() : Scope(*found.begin());
}

/// For each unit, the prelude that it shares with others of the same flags, or an empty path.
std::vector<fs::path> make_preludes(const std::vector<Unit>& units, const fs::path& folder, int workers) {
  constexpr std::size_t fewest_to_gain = 4;  // Making one costs about as much as it saves on a few units.
  std::map<std::pair<fs::path, std::vector<std::string>>, std::vector<std::size_t>> by_flags;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (can_use_prelude(units[i])) by_flags[{units[i].folder, units[i].flags}].push_back(i);
  }
  std::vector<fs::path> preludes(units.size());
  std::vector<std::size_t> firsts;
  for (const auto& [flags, group] : by_flags) {
    if (group.size() < fewest_to_gain) continue;
    firsts.push_back(group.front());
    for (const std::size_t i : group) preludes[i] = fs::absolute(folder) / std::to_string(group.front());
  }
  const auto make = [&](std::size_t job) {
    make_prelude(units[firsts[job]], preludes[firsts[job]]);
    return std::string();
  };
  run_in_workers(firsts.size(), workers, make, [](std::size_t, const JobOutcome&) {});
  return preludes;
}

/// The key of a finding. A type counts once on a line, and a name once in a place.
Use place_of(Use use) {
  if (use.rule == Rule::long_double || use.rule == Rule::floating_point) use.column = 0;
  if (use.line != 0 && use.rule != Rule::libm) use.symbol.clear();
  // One instantiation may call ::sin, and another std::sin.
  if (use.line != 0) use.symbol.erase(0, use.symbol.rfind(':') + 1);
  return use;
}

class Run {
 public:
  explicit Run(const Request& request)
      : request_(request), scope_(scope_of(request)), build_(request.build, request.flags) {
    for (const fs::path& path : request.paths) add_path(path);
  }

  Report report() && {
    examine_all(Kind::source);
    // Most headers have been read by now, in the setting that they were written for.
    examine_all(Kind::header);
    for (const fs::path& file : inputs_[Kind::binary]) {
      merge(file, examine_binary(file));
      if (!all_.files.contains(file) && !report_.errors.contains(file))
        report_.not_examined.push_back({file, "it has no symbols"});
    }
    for (const fs::path& file : inputs_[Kind::fragment]) {
      if (!all_.files.contains(file)) report_.not_examined.push_back({file, "no examined file includes it"});
    }
    report_.scope_file = scope_.file();
    list_files();
    list_findings();
    return std::move(report_);
  }

 private:
  void add_file(const fs::path& path, Kind kind) {
    const fs::path file = fs::canonical(path);
    if (!scope_.skips(file)) inputs_[kind].insert(file);
  }

  void add_path(const fs::path& path) {
    if (!fs::is_directory(path)) {
      const Kind kind = kind_of(path, true);
      if (kind == Kind::other || !fs::is_regular_file(path))
        throw CannotRun(path.string() + " is not a C or C++ file, an object file or a library, by its name");
      return add_file(path, kind);
    }
    for (fs::recursive_directory_iterator entry(fs::canonical(path)); entry != end(entry); ++entry) {
      const fs::path& found = entry->path();
      if (found.filename().string().starts_with(".") || scope_.skips(found)) {
        entry.disable_recursion_pending();
      } else if (entry->is_directory()) {
        const bool is_build = fs::exists(found / "CMakeCache.txt") ||
                              (!request_.build.empty() && fs::equivalent(found, request_.build));
        if (!is_build && !entry->is_symlink()) continue;
        entry.disable_recursion_pending();
        report_.not_examined.push_back(
            {found, is_build ? "it is a build folder" : "it is a link to a folder"});
      } else if (const Kind kind = kind_of(found, false); kind != Kind::other) {
        add_file(found, kind);
      }
    }
  }

  bool has_lines_left(const std::string& file) const {
    return !all_.files.at(file).empty() && scope_.rules_for(file).any();
  }

  /// Examines the files of a kind. Those that reach lines which were left out get a pass for each target.
  void examine_all(Kind kind) {
    std::vector<Unit> units;
    for (const fs::path& file : inputs_[kind]) {
      if (kind == Kind::source || !all_.files.contains(file))
        std::ranges::move(build_.units_of(file), std::back_inserter(units));
    }
    const std::vector<std::vector<std::string>> reached = examine(units);
    for (const std::string& target : request_.targets) {
      std::vector<Unit> again;
      for (std::size_t i = 0; i < units.size(); ++i) {
        if (std::ranges::any_of(reached[i], [this](const std::string& file) { return has_lines_left(file); }))
          again.emplace_back(units[i]).target = target;
      }
      examine(again);
    }
  }

  /// Returns the files that each unit read.
  std::vector<std::vector<std::string>> examine(const std::vector<Unit>& units) {
    const ScratchFolder scratch;
    const std::vector<fs::path> preludes = make_preludes(units, scratch.path(), request_.workers);
    std::vector<std::vector<std::string>> reached(units.size());
    const auto job = [&](std::size_t i) {
      // CBOR, because a file's name need not be UTF-8.
      std::string bytes;
      try {
        Json::to_cbor(examine_unit(units[i], preludes[i]), bytes);
      } catch (const fs::filesystem_error& error) {
        Json::to_cbor(Examined{{}, {}, {}, {}, {error.what()}}, bytes);
      }
      return bytes;
    };
    run_in_workers(units.size(), request_.workers, job, [&](std::size_t i, const JobOutcome& outcome) {
      Examined examined;
      if (outcome.output) {
        Json::from_cbor(*outcome.output).get_to(examined);
      } else {
        examined.errors = {units[i].file.string() + ": error: the parser " + outcome.deaths.back().text};
      }
      for (const auto& [file, lines] : examined.files) reached[i].push_back(file);
      for (std::string& error : examined.errors) {
        if (!units[i].target.empty()) error += " (with --target " + units[i].target + ")";
      }
      merge(units[i].file, std::move(examined));
    });
    return reached;
  }

  void merge(const fs::path& input, Examined examined) {
    if (!examined.errors.empty()) report_.errors.try_emplace(input, std::move(examined.errors));
    for (const auto list : {&Examined::uses, &Examined::possible_uses, &Examined::own_uses})
      std::ranges::move(examined.*list, std::back_inserter(all_.*list));
    for (const auto& read : examined.files) {
      std::set<unsigned>& left_out = all_.files.insert(read).first->second;
      std::erase_if(left_out, [&](unsigned line) { return !read.second.contains(line); });
    }
  }

  void list_files() {
    for (const auto& [file, left_out] : all_.files) {
      if (scope_.rules_for(file).none()) continue;
      report_.files.push_back(file);
      if (left_out.empty()) continue;
      auto& spans =
          report_.not_examined.emplace_back(NotExamined{file, "the preprocessor left them out"}).lines;
      for (const unsigned line : left_out) {
        if (spans.empty() || spans.back().second + 1 != line) spans.emplace_back(line, line);
        spans.back().second = line;
      }
    }
    std::ranges::sort(report_.not_examined, {}, &NotExamined::file);
  }

  void list_findings() {
    std::set<Use> settled;
    for (const Use& use : all_.own_uses) settled.insert(place_of(use));
    std::ranges::copy_if(all_.possible_uses, std::back_inserter(all_.uses),
                         [&](const Use& use) { return !settled.contains(place_of(use)); });
    std::ranges::sort(all_.uses);
    std::map<std::string, Rules> rules;
    for (const std::string& file : report_.files) rules[file] = scope_.rules_for(file);
    std::set<Use> seen;
    for (const Use& use : all_.uses) {
      if (has(rules[use.file], use.rule) && seen.insert(place_of(use)).second)
        report_.findings.push_back(use);
    }
  }

  const Request& request_;
  Scope scope_;
  Build build_;
  std::map<Kind, std::set<fs::path>> inputs_;
  Examined all_;
  Report report_;
};

}  // namespace

Report run(const Request& request) { return Run(request).report(); }

std::string shown_path(const fs::path& file) {
  const fs::path relative = file.lexically_proximate(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? file : relative;
}

void save_report(const fs::path& file, const Report& report) {
  Json json = {{"format", 1},
               {"scope", report.scope_file.empty() ? Json() : Json(shown_path(report.scope_file))}};
  for (const char* list : {"files", "findings", "not_examined", "errors"}) json[list] = Json::array();
  for (const std::string& examined : report.files) json["files"].push_back(shown_path(examined));
  for (const Use& use : report.findings) {
    const RuleText& text = text_of(use.rule);
    Json& finding = json["findings"].emplace_back(use);
    finding.update({{"file", shown_path(use.file)},
                    {"rule", text.name},
                    {"reason", fmt::format("{} {}", use.symbol, text.reason)},
                    {"replacement", text.replacement}});
  }
  for (const NotExamined& part : report.not_examined)
    json["not_examined"].push_back(
        {{"file", shown_path(part.file)}, {"lines", part.lines}, {"reason", part.reason}});
  for (const auto& [failed, messages] : report.errors)
    json["errors"].push_back({{"file", shown_path(failed)}, {"messages", messages}});
  std::ofstream stream(file);
  stream << json.dump(1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  if (!stream)
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
}

}  // namespace samebits::lint
