// The words of a command line, one a line: given to samebits and to a probe.
#include <iostream>
#include <sstream>

#include <samebits/probe/program.hpp>

#include "ci/matrix/answers.hpp"
#include "ci/matrix/plan.hpp"
#include "cli/verbs.hpp"
#include "fuzz/parsers/entries.hpp"

namespace samebits::parser_fuzz {
namespace {

/// A longer run is valid, but only slow.
constexpr std::uint64_t most_asked_ticks = 64;

std::size_t count_numbers(std::string_view text) {
  const auto is_digit = [&](std::size_t i) { return i < text.size() && text[i] >= '0' && text[i] <= '9'; };
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) count += is_digit(i) && !is_digit(i + 1) ? 1 : 0;
  return count;
}

void check_value(const std::string& word) {
  if (std::vector<Wide> input; accepts([&] { input = parse_input(word); })) {
    require(!input.empty() && input.size() == count_numbers(word), "--input has a value for each number");
    require(parse_input(fmt::format("{}", fmt::join(input, ","))) == input, "a printed --input reads back");
  }
  Subject subject;
  subject.target = "target";
  subject.name = word;
  const Selection selection{{literal_pattern(subject.path() + "/law")}};
  require(selection.includes(subject, "law") && !selection.includes(subject, "lawn"),
          "the --only of a replay command selects its own law alone");
}

/// Stands in for a verb's work, which would compile and write files.
int use_options(const Options& options) {
  const Settings& settings = options.settings;
  require(settings.workers >= 1 && settings.shard.index >= 1 && settings.shard.index <= settings.shard.count,
          "--jobs and --shard are within their limits");
  for (const Entry& entry : small_entries()) {
    if (!settings.selection.includes(entry.subject, "stays-put") || !settings.input) continue;
    const auto is_long = [](Wide value) { return value > 1024; };
    if (!can_replay(entry, *settings.input) || std::ranges::any_of(*settings.input, is_long)) continue;
    std::vector<Law> laws = laws_of(entry.subject);
    std::erase_if(laws, [](const Law& law) { return law.name != "overflow" && law.name != "stays-put"; });
    Log log;
    replay_case(entry, laws, *settings.input, log);
    require(log.unchecked == 0, "an --input that fits is replayed");
  }
  return 0;
}

void run_samebits(std::vector<std::string> words) {
  static const std::vector<Verb> verbs = [] {
    std::vector<Verb> all = runner_verbs();
    for (Verb& verb : all) verb.run = use_options;
    return all;
  }();
  words.insert(words.begin(), "samebits");
  const std::ostringstream errors;
  std::streambuf* const usual = std::cerr.rdbuf(errors.rdbuf());
  int status = 0;
  output_of([&] { status = run_verb(words, verbs, false); });
  std::cerr.rdbuf(usual);
  require(status == 0 || (status == 2 && !errors.str().empty()), "a refused command line has a message");
}

/// The first word names the task. The words after those of a replay are its file of inputs.
void run_probe(std::vector<std::string> words) {
  const matrix::Item item =
      matrix::plan_item(small_entries()[words[0] == "add" ? 0 : 1].subject, {}, most_asked_ticks);
  words.erase(words.begin());
  if (words.size() > 2 && words[0] == "replay") {
    words[2] = scratch_file("inputs", fmt::format("{}", fmt::join(std::span(words).subspan(2), "\n")));
    words.resize(3);
  } else if (words.size() > 2 && std::strtoull(words[2].c_str(), nullptr, 10) > most_asked_ticks) {
    return;
  }
  std::vector<char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  bool is_answered = false;
  const std::filesystem::path output = output_of([&] { is_answered = probe::answer(item.task, pointers); });
  matrix::Answers answers;
  const std::string message = matrix::read_answers(output, answers);
  if (!is_answered) return require(!message.empty(), "a probe that refuses says why");
  const matrix::Answer& answer = answers[item.task.key()];
  require(words.empty() ? answer.is_done()
                        : words.size() > 1 && accepts([&] { matrix::number_in(words[1]); }) &&
                              answer.details.contains(matrix::number_in(words[1])),
          "a probe answers the question that it was asked");
}

}  // namespace

void fuzz_command_line(std::string_view text) {
  // No word of a command line can hold a NUL.
  const std::vector<std::string> words = split(text.substr(0, text.find('\0')), "\n");
  std::ranges::for_each(words, check_value);
  if (!words.empty() && (words[0] == "add" || words[0] == "walk")) return run_probe(words);
  run_samebits(words);
}

}  // namespace samebits::parser_fuzz
