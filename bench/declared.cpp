#include "bench/declared.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "properties/engines/run.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/laws/block.hpp"
#include "properties/simulation/moves.hpp"
#include "properties/simulation/run.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

/// Too many for a branch predictor to learn, and few enough to stay in the second-level cache.
constexpr std::size_t input_count = 1 << 14;

/// Angles and ratios are spread evenly over one turn or +-1.0; other operands are those that the laws draw.
std::vector<Case> varied_cases(const Subject& subject) {
  const Generator generator(subject);
  const KindTraits& kind = traits_of(subject.kind);
  const Wide unit = round_up(input_unit(subject).value());
  const Range usual = subject.domain[0].within({-unit, unit});
  const bool is_spread =
      kind.uses(Quantity::angle) && subject.arity() == 1 && has_units(subject) && !usual.empty();
  Entropy entropy(std::uint64_t{1});
  std::vector<Case> cases(std::min<std::size_t>(input_count, subject.declared.samples.value_or(input_count)));
  for (Case& arguments : cases)
    arguments = is_spread ? Case{usual.wrap(entropy.take(8))} : generator.draw(entropy);
  return cases;
}

/// The timed loop runs in this process, so a worker first weeds out the inputs that crash or hang.
CallBuffer safe_calls(const Entry& entry) {
  const Subject& subject = entry.subject;
  const std::vector<Case> cases = varied_cases(subject);
  CallBuffer calls;
  calls.resize(subject, cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) calls.set(subject, i, cases[i]);
  const auto try_all = [&](std::size_t) {
    Log log;
    Caller caller(entry, log);
    std::string marks;
    for (const Case& arguments : cases) marks += caller(arguments) ? 'y' : 'n';
    return marks;
  };
  run_in_workers(1, 1, try_all, [&](std::size_t, const JobOutcome& outcome) {
    std::vector<CallStatus> statuses(cases.size(), CallStatus::failed);
    for (std::size_t i = 0; outcome.output && i < cases.size(); ++i) {
      if ((*outcome.output)[i] == 'y') statuses[i] = CallStatus::returned;
    }
    calls.keep_returned(subject, statuses);
  });
  return calls;
}

void report_each(benchmark::State& state, const char* name, std::size_t count) {
  state.counters[name] =
      benchmark::Counter(static_cast<double>(count),
                         benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

void time_calls(benchmark::State& state, const Subject& subject, const BlockCall& call, CallBuffer calls) {
  if (calls.results.empty()) return state.SkipWithError("no input gives a result");
  const Calls view = calls.view(subject);
  for ([[maybe_unused]] const auto iteration : state) {
    call(view.arguments.data(), calls.results.data(), view.size);
    benchmark::ClobberMemory();
  }
  report_each(state, "per_call", view.size);
}

void time_ticks(benchmark::State& state, const Entry& entry) {
  const Simulation& simulation = *entry.simulation;
  Entropy entropy(std::uint64_t{1});
  const Script script =
      draw_script(entry.subject, Generator(entry.subject), 1, idle_input(simulation), 256, entropy);
  std::size_t ticks = 0;
  for (const Hold& hold : script.holds) ticks += hold.ticks;
  for ([[maybe_unused]] const auto iteration : state) {
    std::any world = simulation.starts.front()();
    for (const Hold& hold : script.holds) {
      for (int tick = 0; tick < hold.ticks; ++tick) simulation.step(world, hold.input.data());
    }
    benchmark::DoNotOptimize(world);
  }
  report_each(state, "per_tick", ticks);
}

void register_benchmarks(const Entry& entry) {
  const Subject& subject = entry.subject;
  if (entry.simulation != nullptr) {
    benchmark::RegisterBenchmark((subject.path() + "/latency").c_str(),
                                 [&entry](benchmark::State& state) { time_ticks(state, entry); });
    return;
  }
  const CallBuffer calls = safe_calls(entry);
  const auto add = [&](const char* name, const BlockCall& call) {
    if (!call) return;
    benchmark::RegisterBenchmark(
        (subject.path() + name).c_str(),
        [&subject, &call, calls](benchmark::State& state) { time_calls(state, subject, call, calls); });
  };
  add("/latency", entry.function->callable.chain);
  add("/throughput", entry.function->callable.call);
  add("/reference-throughput", entry.function->second.call);
}

}  // namespace

void benchmark_declared(std::vector<Entry> entries, const Selection& selection,
                        std::vector<std::string> options) {
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.subject.kind == Kind::law || entry.subject.kind == Kind::steering ||
           !selection.includes(entry.subject, "bench");
  });
  survey_all(entries, available_cores());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i == 0 || entries[i].target != entries[i - 1].target) {
      entries[i].target->run_set_up();
    }
    register_benchmarks(entries[i]);
  }
  std::vector<char*> words(options.size());
  std::ranges::transform(options, words.begin(), [](std::string& option) { return option.data(); });
  auto count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) throw CannotRun("unknown option");
  if (benchmark::RunSpecifiedBenchmarks() == 0) throw CannotRun("there is nothing to time");
  benchmark::Shutdown();
}

}  // namespace samebits
