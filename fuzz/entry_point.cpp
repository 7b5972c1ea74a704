// libFuzzer's entry points. With more than one function selected, an input's first byte picks among them.
#include <fmt/format.h>

#include <deque>

#include "fuzz/fuzz_case.hpp"
#include "fuzz/protocol.hpp"
#include "properties/engines/run.hpp"
#include "properties/model/built_in_paths.hpp"
#include "properties/model/names.hpp"
#include "properties/workers/pool.hpp"

namespace {

using namespace samebits;
using namespace samebits::fuzz_protocol;

std::vector<Entry> entries;
std::deque<FuzzCase> cases;
std::vector<std::size_t> fuzzable;
bool shows_inputs = false;
bool has_reached_a_law = false;

void prepare(std::span<char*> words) {
  Selection selection;
  std::filesystem::path accepted_place = built_in_accepted();
  bool lists = false;
  for (const std::string_view word : words) {
    if (word.starts_with(only_option)) selection.patterns.emplace_back(word.substr(only_option.size()));
    if (word.starts_with(accepted_option)) accepted_place = word.substr(accepted_option.size());
    lists = lists || word == list_option;
    shows_inputs = shows_inputs || word == show_option;
  }
  entries = load_catalogue();
  const Accepted accepted = load_accepted(accepted_place, entries);
  std::erase_if(entries, [&](const Entry& entry) { return !selection.includes(entry.subject, "fuzz"); });
  survey_all(entries, available_cores());
  for (const Entry& entry : entries) {
    const Subject& subject = entry.subject;
    const std::string& obstacle = cases.emplace_back(entry, accepted).obstacle();
    if (obstacle.empty()) fuzzable.push_back(cases.size() - 1);
    if (lists) {
      fmt::print("{1}{2}{0}{3}{0}{4}{0}{5}\n", separator, function_mark, subject.target, subject.name,
                 traits_of(subject.kind).name, obstacle);
    } else if (!obstacle.empty()) {
      fmt::print(stderr, "samebits: skipping {}: {}\n", subject.path(), obstacle);
    }
  }
  if (lists) std::exit(0);
  if (fuzzable.empty()) throw CannotRun("there is nothing to fuzz");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i != 0 && entries[i].target == entries[i - 1].target) continue;
    for (const auto& action : entries[i].target->set_up_actions) action();
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  try {
    prepare({*argv, static_cast<std::size_t>(*argc)});
  } catch (const std::exception& error) {
    fmt::print(stderr, "samebits: {}\n", error.what());
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::span<const std::uint8_t> bytes(data, size);
  std::size_t chosen = fuzzable.front();
  if (fuzzable.size() > 1 && !bytes.empty()) {
    chosen = fuzzable[bytes.front() % fuzzable.size()];
    bytes = bytes.subspan(1);
  }
  const auto show = [&] {
    const std::vector<Wide> input = cases[chosen].decode(bytes);
    fmt::print(stderr, "{}{}\n{}{}\n", input_mark, fmt::join(input, ","), call_mark,
               call_text(entries[chosen].subject, input));
  };
  if (shows_inputs) show();
  if (const std::optional<FuzzFinding> finding = cases[chosen].run(bytes)) {
    fmt::print(stderr, "{}{}\n{}{}\n", law_mark, finding->law, finding_mark, finding->message);
    std::abort();
  }
  if (cases[chosen].has_reached_a_law() && !std::exchange(has_reached_a_law, true))
    fmt::print(stderr, "{}\n", reached_mark);
  return 0;
}
