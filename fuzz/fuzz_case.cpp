#include "fuzz/fuzz_case.hpp"

#include <fmt/format.h>

#include <limits>

#include "fuzz/script_decoding.hpp"
#include "properties/results/json.hpp"
#include "properties/results/verdict.hpp"
#include "properties/simulation/run.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

constexpr double unbounded_error = std::numeric_limits<double>::infinity();

/// The worst error that a default check finds. In a worker, where it leaves no trace in the coverage.
double error_of_default_check(const Entry& entry) {
  const auto measure = [&](std::size_t) {
    Evidence evidence;
    evidence.subject = entry.subject;
    evidence.laws = {"max-error"};
    const Settings settings;
    for (const Job& job : plan_jobs(entry, settings, evidence)) {
      JobReport report;
      job.run(report);
      job.file(report);
    }
    const std::optional<Example> peak = peak_error(evidence);
    return fmt::format("{}", peak ? peak->size : unbounded_error);
  };
  double error = unbounded_error;
  run_in_workers(1, 1, measure, [&](std::size_t, const JobOutcome& outcome) {
    if (outcome.output) error = std::stod(*outcome.output);
  });
  return error;
}

}  // namespace

std::string_view hidden_from_fuzzer(const std::string& law) {
  if (law == "call-order") return "it compares processes that make their calls in different orders";
  if (law == "units") return "it judges the whole curve, before any input is tried";
  if (law == digest_law) return "it compares a fixed set of outputs with a record";
  if (law == inputs_matter_law) return "no one run shows that an input never matters";
  if (law == fresh_process_law) return "it starts a program for each run";
  if (needs_glibc_heap(law)) return "it prepares glibc's heap, which AddressSanitizer replaces";
  return {};
}

std::string fuzzing_obstacle(const Subject& subject, const Accepted& accepted) {
  std::vector<std::string> fatal = {"call-order"};
  fatal.insert(fatal.end(), incident_laws.begin(), incident_laws.end());
  fatal.insert(fatal.end(), repeatability_laws.begin(), repeatability_laws.end());
  for (const std::string& law : fatal) {
    if (accepted_for(accepted, subject).is_known_to_fail(subject, law))
      return fmt::format("its known {} finding would end or confuse the fuzzer", law);
  }
  return {};
}

std::vector<Law> fuzzed_laws(const Subject& subject, const Accepted& accepted) {
  std::vector<Law> laws = laws_of(subject, true);
  std::erase_if(laws, [&](const Law& law) {
    return !hidden_from_fuzzer(law.name).empty() ||
           accepted_for(accepted, subject).is_known_to_fail(subject, law.name);
  });
  return laws;
}

FuzzCase::FuzzCase(const Entry& entry, std::vector<Law> laws)
    : entry_(entry), generator_(entry.subject), laws_(std::move(laws)) {
  for (const Law& law : laws_) tallies_.push_back(&log_.tallies[law.name]);
  if (entry.simulation != nullptr) {
    idle_ = idle_input(*entry.simulation);
    return;
  }
  checker_.emplace(entry, laws_, log_);
  singular_cases_ = generator_.singular_cases();
  std::ranges::sort(singular_cases_);
}

Script FuzzCase::script_of(std::span<const std::uint8_t> bytes) const {
  return script_from_bytes(entry_.subject, generator_, entry_.simulation->starts.size(), idle_, bytes);
}

std::vector<Wide> FuzzCase::decode(std::span<const std::uint8_t> bytes) const {
  if (!checker_) return encode_script(script_of(bytes));
  Entropy entropy(bytes);
  const Case arguments = generator_.draw(entropy);
  return {arguments.begin(), arguments.begin() + std::ssize(entry_.subject.arguments)};
}

void FuzzCase::play(const Script& script) {
  ticks_ += tick_count(script);
  const std::uint64_t unfinished = log_.unchecked;
  check_script(entry_, laws_, script, log_);
  if (!marks_.states.empty() && log_.unchecked == unfinished) mark_state(script);
}

/// A counter or a state machine often moves with no branch, and would give the fuzzer nothing to build on.
void FuzzCase::mark_state(const Script& script) {
  const Simulation& simulation = *entry_.simulation;
  std::vector<Raw> fields;
  if (const auto incident =
          guard::run([&] { fields = observe(simulation, state_after(simulation, script), false); }))
    return log_.record(entry_.subject, *incident, encode_script(script));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    // Each value up to 7, and then each power of four.
    const Wide size = magnitude<Wide>(fields[i]);
    const auto rough = static_cast<std::size_t>(size < 8 ? size : 6 + bit_count(size) / 2);
    marks_.states[(80 * i + 2 * rough + (fields[i] < 0 ? 1 : 0)) % marks_.states.size()] = 1;
  }
}

void FuzzCase::call(const Case& arguments) {
  // One element never reaches a batch form's vector loop, so every eighth case fills a block too.
  // The caller doubles its spans from 1, so these copies make one of 64 and then a tail.
  if (!entry_.function->callable.chain && log_.calls % 8 == 0) {
    checker_->check(std::vector<Case>(131, arguments));
    log_.calls = 0;
  }
  if (!singular_cases_.empty() && std::ranges::binary_search(singular_cases_, arguments)) {
    checker_->check({&arguments, 1}, {Scope::inputs, Scope::step_table, Scope::singular_points});
  } else {
    checker_->check({&arguments, 1});
  }
}

std::optional<FuzzFinding> FuzzCase::run_bytes(std::span<const std::uint8_t> bytes) {
  if (checker_) {
    Entropy entropy(bytes);
    call(generator_.draw(entropy));
  } else {
    play(script_of(bytes));
  }
  std::optional<FuzzFinding> finding = take_finding();
  if (finding) finding->input = decode(bytes);
  return finding;
}

std::optional<FuzzFinding> FuzzCase::run(std::span<const Wide> input) {
  if (checker_) {
    Case arguments{};
    std::ranges::copy(input, arguments.begin());
    log_.calls = 0;  // So that a batch form gets its block.
    if (entry_.subject.contains(arguments)) {
      call(arguments);
    } else {
      checker_->check({&arguments, 1}, {});
    }
  } else {
    play(decode_script(input, entry_.subject.arity()));
  }
  std::optional<FuzzFinding> finding = take_finding();
  if (finding) finding->input.assign(input.begin(), input.end());
  return finding;
}

bool FuzzCase::fails(const Law& law, const Example& example) {
  const Subject& subject = entry_.subject;
  if (law.fails == nullptr || law.fails(subject, example, unbounded_error)) return true;
  if (!law.fails(subject, example, 0)) return false;
  // The verdict rests on the function's worst error, which one case cannot show.
  if (!usual_error_) usual_error_ = error_of_default_check(entry_);
  if (!law.fails(subject, example, *usual_error_)) return false;
  const double own_error = magnitude(Oracle(subject).exact_error(example.as_case(), example.got));
  return law.fails(subject, example, std::max(*usual_error_, own_error));
}

std::optional<FuzzFinding> FuzzCase::take_finding() {
  std::optional<FuzzFinding> finding;
  const std::size_t count = laws_.size();
  for (std::size_t i = 0; i < count; ++i) {
    Tally& tally = *tallies_[i];
    if (tally.cases != 0) {
      has_reached_a_law_ = true;
      if (2 * i + 1 < marks_.laws.size()) marks_.laws[2 * i + (tally.hits != 0 ? 1 : 0)] = 1;
      tally.cases = tally.hits = 0;
    }
    if (!tally.worst) continue;
    const Example worst = *std::exchange(tally, {}).worst;
    const Law& law = laws_[i];
    if (!finding && fails(law, worst)) finding = {law.name, describe_violation(entry_.subject, law, worst)};
    // After many crashes or hangs a checker gives up its calls.
    if (checker_ && law.scope == Scope::incidents) checker_.emplace(entry_, laws_, log_);
  }
  return finding;
}

}  // namespace samebits
