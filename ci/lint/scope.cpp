#include "ci/lint/scope.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <iomanip>
#include <sstream>

#include "ci/toolchain/process.hpp"
#include "properties/model/value.hpp"

namespace samebits::lint {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes = 1 << 20;

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; (stream >> std::ws).peek() != '#' && stream >> std::quoted(word);)
    words.push_back(word);
  return words;
}

Rules parse_rules(const std::string& list) {
  Rules rules;
  std::istringstream stream(lower_case(list));
  for (std::string name; std::getline(stream, name, ',');) {
    const auto* const found = std::ranges::find(rule_texts, name, &RuleText::name);
    if (found != rule_texts.end()) {
      rules.set(found - rule_texts.begin());
    } else if (name == "all") {
      rules.set();
    } else {
      std::string known;
      for (const RuleText& rule : rule_texts) known += fmt::format("{}, ", rule.name);
      throw CannotRun(fmt::format("there is no rule \"{}\"; the rules are {}and all", name, known));
    }
  }
  if (rules.none() || list.ends_with(','))
    throw CannotRun(fmt::format("expected rules parted by commas with no spaces, found \"{}\"", list));
  return rules;
}

}  // namespace

Scope::Scope(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw CannotRun(fmt::format("there is no scope file {}", file.string()));
  if (fs::file_size(file) > most_bytes)
    throw CannotRun(fmt::format("{}: a scope file may hold at most 1 MiB", file.string()));
  file_ = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
  std::string text = read_text(file);
  if (text.find('\0') != std::string::npos)
    throw CannotRun(fmt::format("{}: expected UTF-8 text, found UTF-16 or binary data", file.string()));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  // A lone carriage return ends a line too; otherwise a comment would swallow the rest of the file.
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }

  std::istringstream stream(text);
  bool has_version = false;
  int number = 1;
  try {
    for (std::string line; std::getline(stream, line); ++number) {
      const std::vector<std::string> words = words_of(line);
      if (words.empty()) continue;
      if (std::exchange(has_version, true)) {
        add_line(words);
      } else if (words.size() != 2 || lower_case(words[0]) != "version") {
        throw CannotRun("expected \"version 1\" before anything else");
      } else if (words[1] != "1") {
        throw CannotRun(fmt::format("this release reads version 1, found version {}", words[1]));
      }
    }
    if (!has_version) throw CannotRun("expected \"version 1\", found the end of the file");
  } catch (const CannotRun& error) {
    throw CannotRun(fmt::format("{}:{}: {}", file.string(), number, error.what()));
  }
}

void Scope::add_line(const std::vector<std::string>& words) {
  constexpr std::array<std::string_view, 3> verbs = {"deny", "allow", "skip"};
  const auto* const found = std::ranges::find(verbs, lower_case(words[0]));
  if (found == verbs.end())
    throw CannotRun(fmt::format("expected deny, allow or skip, found \"{}\"", words[0]));
  const auto verb = static_cast<Line::Verb>(found - verbs.begin());
  const std::size_t first_pattern = verb == Line::Verb::skip ? 1 : 2;
  if (words.size() <= first_pattern)
    throw CannotRun(fmt::format("expected {} {}PATTERN...", *found, first_pattern == 2 ? "RULES " : ""));
  const Rules rules = verb == Line::Verb::skip ? Rules() : parse_rules(words[1]);

  for (const std::string& word : std::span(words).subspan(first_pattern)) {
    std::string pattern = fs::path(word).lexically_normal();
    if (pattern.ends_with('/')) pattern.pop_back();
    if (pattern == ".") pattern = "*";
    const fs::recursive_directory_iterator tree(file_.parent_path(),
                                                fs::directory_options::skip_permission_denied);
    if (std::none_of(begin(tree), end(tree),
                     [&](const auto& entry) { return matches(pattern, entry.path()); })) {
      throw CannotRun(
          fmt::format("the pattern \"{}\" matches nothing in {}", word, file_.parent_path().string()));
    }
    lines_.push_back({verb, rules, pattern});
  }
}

bool Scope::matches(const std::string& pattern, const fs::path& file) const {
  return fnmatch(pattern.c_str(), file.lexically_relative(file_.parent_path()).c_str(), FNM_LEADING_DIR) == 0;
}

bool Scope::skips(const fs::path& file) const {
  return std::ranges::any_of(
      lines_, [&](const Line& line) { return line.verb == Line::Verb::skip && matches(line.pattern, file); });
}

Rules Scope::rules_for(const fs::path& file) const {
  if (skips(file)) return {};
  Rules rules = Rules().set().reset(static_cast<std::size_t>(Rule::floating_point));
  for (const Line& line : lines_) {
    if (matches(line.pattern, file))
      rules = line.verb == Line::Verb::deny ? rules | line.rules : rules & ~line.rules;
  }
  return rules;
}

fs::path find_scope_file(const fs::path& path) {
  for (fs::path folder = fs::canonical(path);; folder = folder.parent_path()) {
    if (fs::exists(folder / scope_file_name)) return folder / scope_file_name;
    if (!folder.has_relative_path()) return {};
  }
}

}  // namespace samebits::lint
