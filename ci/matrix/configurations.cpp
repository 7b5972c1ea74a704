#include "ci/matrix/configurations.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "ci/toolchain/layout.hpp"
#include "ci/toolchain/process.hpp"
#include "properties/model/value.hpp"
#include "properties/results/json_depth.hpp"

namespace samebits::matrix {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::uintmax_t most_file_bytes = 1 << 20;
constexpr const char* default_set = "default";
constexpr const char* opt_in = "fast-math";

void require(bool condition, const std::string& cause) {
  if (!condition) throw CannotRun(cause);
}

/// A misspelt key would drop a flag in silence.
void require_keys(const Json& object, const std::string& what, const Words& known) {
  require(object.is_object(), what + " must be an object");
  for (const auto& item : object.items()) {
    require(
        known.empty() || std::ranges::count(known, item.key()) != 0,
        fmt::format(R"({} has the unknown key "{}"; expected {})", what, item.key(), fmt::join(known, ", ")));
  }
}

void require_lists(const Json& object, const std::string& what, const Words& known = {}) {
  require_keys(object, what, known);
  for (const auto& [key, list] : object.items()) {
    require(list.is_array() && std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string)),
            fmt::format(R"("{}" of {} must be a list of strings, a word each)", key, what));
  }
}

/// Lays `file` over `merged`, and returns its own contents.
Json merge_file(const std::filesystem::path& file, Json& merged) {
  try {
    require(std::filesystem::file_size(file) <= most_file_bytes, "it is larger than 1 MiB");
    Json own = Json::parse(json::shallow(read_text(file)), nullptr, true, true);
    require_keys(own, "the file", {"format", "sets", "variants", "toolchains"});
    require(own["format"] == 1, R"(expected "format": 1 (a later format needs a later samebits))");
    merged.merge_patch(own);
    require_lists(merged["sets"], "sets");
    require_lists(merged["variants"], "variants");
    require_keys(merged["toolchains"], "toolchains", {});
    std::set<std::string> names;
    for (const auto& [name, toolchain] : merged["toolchains"].items()) {
      require_lists(toolchain, name,
                    {"compiler", "flags", "link", "runner", "needs", "packages", "variants"});
      require(!toolchain.value("compiler", Words{}).empty(), name + R"( needs a "compiler")");
      if (!toolchain.contains("variants")) toolchain["variants"] = Words{"O2"};
      for (const std::string& variant : toolchain["variants"].get<Words>()) {
        require(merged["variants"].contains(variant),
                fmt::format("{} has the unknown variant {}", name, variant));
        // A build would agree with itself.
        require(names.insert(fmt::format("{}-{}", name, variant)).second,
                fmt::format("{}-{} is listed twice", name, variant));
      }
    }
    return own;
  } catch (const std::exception& error) {
    throw CannotRun(fmt::format("cannot read configurations from {}: {}", file.string(), error.what()));
  }
}

bool is_present(const std::string& need) {
  if (need.find('/') != std::string::npos) return access(need.c_str(), F_OK) == 0;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((std::filesystem::path(folder) / need).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::filesystem::path data_folder(const Layout& layout) { return layout.data / "ci" / "matrix"; }

Configuration describe(const Json& toolchain, const Layout& layout) {
  const auto words = [&](const char* key) {
    Words list = toolchain.value(key, Words{});
    for (std::string& word : list) {
      if (word == "{clang}")
        word = layout.clang.empty() || !is_present(layout.clang) ? "clang++-19" : layout.clang;
      if (word.starts_with("{matrix}")) word.replace(0, 8, data_folder(layout).string());
    }
    return list;
  };
  Configuration described{
      "", words("compiler"), {}, words("flags"), words("link"), words("runner"), words("packages")};
  described.missing = words("needs");
  described.missing.insert(described.missing.begin(), described.compiler.front());
  if (!described.runner.empty()) described.missing.push_back(described.runner.front());
  std::erase_if(described.missing, is_present);
  return described;
}

bool matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 &&
         (name.find(opt_in) == std::string::npos || pattern.find(opt_in) != std::string::npos);
}

std::vector<Configuration> select(const Choice& choice, bool refuses_missing) {
  const Layout layout = find_layout();
  Json merged;
  const Json shipped = merge_file(data_folder(layout) / "configurations.json", merged);
  if (!choice.users_file.empty()) merge_file(choice.users_file, merged);
  const Words patterns = choice.patterns.empty() ? Words{default_set} : choice.patterns;

  Words unmatched = patterns;
  std::erase_if(unmatched,
                [&](const std::string& set) { return merged["sets"].value(set, Words{set}).empty(); });
  Words absences;
  std::vector<Configuration> chosen;
  for (const auto& [family, toolchain] : merged["toolchains"].items()) {
    const bool is_users = !shipped["toolchains"].contains(family);
    Configuration configuration = describe(toolchain, layout);
    for (const std::string& variant : toolchain["variants"].get<Words>()) {
      const std::string& name = configuration.name = fmt::format("{}-{}", family, variant);
      configuration.variant = merged["variants"][variant].get<Words>();
      bool is_chosen = false;
      bool is_asked_for = is_users;
      for (const std::string& pattern : patterns) {
        const Words members = merged["sets"].value(pattern, Words{pattern});
        const auto names_it = [&](const std::string& member) { return matches(member, name); };
        if (!(is_users && pattern == default_set) && std::ranges::none_of(members, names_it)) continue;
        std::erase(unmatched, pattern);
        is_chosen = true;
        is_asked_for = is_asked_for || pattern != default_set;
      }
      if (!is_chosen) continue;
      chosen.push_back(configuration);
      if (refuses_missing && is_asked_for && !configuration.missing.empty())
        absences.push_back(fmt::format("{} was asked for, but {}", name, configuration.absence()));
    }
  }
  require(unmatched.empty(), fmt::format("no configuration matches {}; samebits matrix --list shows them all",
                                         fmt::join(unmatched, ", ")));
  require(absences.empty(), fmt::format("{}", fmt::join(absences, "\n")));
  return chosen;
}

}  // namespace

std::string Configuration::absence() const {
  const std::string cause = fmt::format("there is no {}", fmt::join(missing, ", "));
  return packages.empty() ? cause
                          : fmt::format("{}. To add it: apt install {}", cause, fmt::join(packages, " "));
}

std::vector<Configuration> list_configurations(const Choice& choice) { return select(choice, false); }

std::vector<Configuration> choose_configurations(const Choice& choice) { return select(choice, true); }

}  // namespace samebits::matrix
