// The matrix's configurations; and lint's scope file, nm listings and compile commands.
#include <fmt/core.h>

#include "ci/lint/commands.hpp"
#include "ci/lint/scope.hpp"
#include "ci/lint/symbols.hpp"
#include "ci/matrix/configurations.hpp"
#include "fuzz/parsers/entries.hpp"

namespace samebits::parser_fuzz {
namespace {

/// Empty if the file is refused.
std::vector<lint::Rules> rules_under(std::string_view scope_text) {
  static const std::array sources = {scratch_file("project/src/a.cpp"),
                                     scratch_file("project/src/a_test.cpp"),
                                     scratch_file("project/third party/b.h")};
  const std::filesystem::path file = scratch_file("project/.samebits-lint", scope_text);
  lint::Scope scope;
  if (!accepts([&] { scope = lint::Scope(file); }, file)) return {};
  std::vector<lint::Rules> rules;
  for (const std::filesystem::path& source : sources) {
    rules.push_back(scope.rules_for(source));
    require(!scope.skips(source) || rules.back().none(), "no rule applies to a skipped file");
  }
  return rules;
}

void check_scope(std::string_view text) {
  const std::vector<lint::Rules> rules = rules_under(text);
  if (rules.empty()) return;
  std::string from_windows = text.starts_with("\xEF\xBB\xBF") ? "" : "\xEF\xBB\xBF";
  for (const std::string& line : split(text, "\n")) from_windows += line + "\r\n";
  require(rules_under(from_windows) == rules, "a byte-order mark and CRLF change no scope");
}

void check_listing(std::string_view text) {
  for (const lint::Use& use : lint::read_symbols("lib.a", std::string(text)).uses) {
    require(use.file == "lib.a" && lint::rule_of_name(use.symbol) == use.rule,
            "each use is of a name on the deny-list");
  }
}

void check_commands(std::string_view text) {
  const std::filesystem::path folder = scratch_file("build/compile_commands.json", text).parent_path();
  accepts([&] {
    for (const lint::Unit& unit : lint::Build(folder, {"-DUSERS"}).units_of("/src/a.cpp"))
      require(std::ranges::count(unit.flags, "-DUSERS") != 0, "each command takes the user's flags");
  });
}

}  // namespace

/// Patterns for --on follow the file, each after a form feed.
void fuzz_configurations(std::string_view text) {
  const std::size_t end = std::min(text.find('\f'), text.size());
  const matrix::Choice choice{scratch_file("configurations.json", text.substr(0, end)),
                              split(text.substr(std::min(end + 1, text.size())), "\f")};
  std::vector<matrix::Configuration> listed;
  if (!accepts([&] { listed = matrix::list_configurations(choice); })) return;
  std::set<std::string> names;
  for (const matrix::Configuration& configuration : listed) {
    require(!configuration.compiler.empty(), "each configuration has a compiler");
    require(names.insert(configuration.name).second, "each configuration has a name of its own");
    require(configuration.missing.empty() || !configuration.absence().empty(), "what is missing is named");
  }
}

void fuzz_lint(std::string_view text) {
  if (text.starts_with("[")) return check_commands(text);
  check_scope(text);
  check_listing(text);
}

}  // namespace samebits::parser_fuzz
