#include "cli/options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <fstream>
#include <sstream>

namespace samebits {
namespace {

template <class Integer>
std::optional<Integer> whole_number(std::string_view text) {
  Integer value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

/// Whether the file is absent, empty, or a page or XML by its name or its first letter.
bool may_hold_markup(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) return true;
  char first = '<';
  std::ifstream(file) >> first;
  return first == '<' || file.extension() == ".html" || file.extension() == ".xml";
}

Argument output_argument(std::string name, std::string help, std::filesystem::path Options::* member) {
  const auto set = [member](Options& options, const std::string& file) {
    if (file.empty()) throw CannotRun("expected the name of a file");
    if (std::filesystem::is_directory(file)) throw CannotRun(file + " is a folder");
    require_writable(file);
    // Where FILE is forgotten, the next word is a source or a results file.
    if (member != &Options::json && !may_hold_markup(file))
      throw CannotRun(file + " exists and is not a report, so it is not replaced. Name the file to write");
    for (const std::filesystem::path& other : {options.json, options.html, options.junit}) {
      const auto place = [](const auto& name_given) {
        return weakly_canonical(std::filesystem::absolute(name_given));
      };
      if (!other.empty() && place(other) == place(file)) throw CannotRun(file + " is named for two outputs");
    }
    options.*member = file;
  };
  return {std::move(name), "FILE", std::move(help), set};
}

}  // namespace

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto count = whole_number<std::uint64_t>(text);
  if (!count || *count < least || *count > most) {
    throw CannotRun(fmt::format("expected a whole number from {} to {}, found \"{}\"", least, most, text));
  }
  return *count;
}

std::vector<Wide> parse_input(const std::string& text) {
  std::istringstream parts(text + ',');
  std::vector<Wide> values;
  for (std::string word; std::getline(parts >> std::ws, word, ',');) {
    word.erase(word.find_last_not_of(' ') + 1);
    if (const auto value = whole_number<std::int64_t>(word)) {
      values.push_back(*value);
    } else if (const auto large = whole_number<std::uint64_t>(word)) {
      values.push_back(*large);
    } else {
      throw CannotRun(fmt::format("expected decimal integers parted by commas, found \"{}\"", text));
    }
  }
  return values;
}

void require_writable(const std::filesystem::path& file) {
  const std::filesystem::path folder = std::filesystem::absolute(file).parent_path() / ".";
  if (access((std::filesystem::exists(file) ? file : folder).c_str(), W_OK) != 0) {
    throw CannotRun(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
  }
}

Argument source_argument() {
  const auto add = [](Options& options, const std::string& file) {
    if (!std::filesystem::is_regular_file(file)) throw CannotRun(fmt::format("there is no file {}", file));
    options.sources.files.push_back(file);
  };
  return {"SOURCE", "", "A declaration file and the files that it needs. Default: the shipped targets", add,
          true};
}

Argument only_argument() {
  return {"--only", "PATTERN", "Only what matches target/function/law, or a part of that",
          [](Options& options, const std::string& pattern) {
            options.settings.selection.patterns.push_back(pattern);
          },
          true};
}

Argument seed_argument() {
  return {"--seed", "N", "Seed of the samples. Default: 1",
          [](Options& options, const std::string& text) { options.settings.seed = parse_count(text); }};
}

Argument jobs_argument() {
  return {"--jobs", "N", "Processes at once. Default: one for each core",
          [](Options& options, const std::string& text) {
            options.settings.workers = static_cast<int>(parse_count(text, 1, 4096));
          }};
}

Argument accepted_argument() {
  return {"--accepted", "FILE", "Accepted findings. Default: DECLARATION.accepted.json",
          [](Options& options, const std::string& file) { options.accepted = file; }};
}

Argument json_argument() {
  return output_argument("--json", "Also write the results to this file", &Options::json);
}

Argument html_argument() {
  return output_argument("--html", "Also write the results as one page, with plots", &Options::html);
}

Argument junit_argument() {
  return output_argument("--junit", "Also write the results as JUnit XML", &Options::junit);
}

}  // namespace samebits
