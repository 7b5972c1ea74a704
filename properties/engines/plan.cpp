#include "properties/engines/plan.hpp"

#include "properties/engines/call_order.hpp"
#include "properties/engines/rapid_sample.hpp"
#include "properties/engines/sweep.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/simulation/resolution.hpp"
#include "properties/simulation/run.hpp"

namespace samebits {
namespace {

constexpr std::int64_t default_draws = 1 << 18;
constexpr std::int64_t default_rapid_cases = 2000;
constexpr std::int64_t default_scripts = 400;
constexpr std::int64_t fresh_process_scripts = 64;
/// A function of one argument is swept this far either side of zero, whatever its domain.
constexpr Wide window_reach = 1 << 19;

/// Calls go in blocks that double from 1, so this reaches one of 256.
constexpr std::size_t batch_replay_length = 511;

bool is_on_inputs(const Law& law) { return law.scope != Scope::experiment; }

class Planner {
 public:
  Planner(const Entry& entry, const Settings& settings, Evidence& evidence)
      : entry_(entry),
        subject_(entry.subject),
        settings_(settings),
        evidence_(evidence),
        laws_(std::make_shared<std::vector<Law>>(laws_of(subject_))) {
    // The verdict on an asymmetry depends on the worst error.
    const bool needs_error = evidence.selects("odd-symmetry") || evidence.selects("even-symmetry");
    // A simulation may crash only in the further ticks that another law plays.
    const bool needs_all =
        entry.simulation != nullptr &&
        std::ranges::any_of(incident_laws, [&](const char* law) { return evidence.selects(law); });
    std::erase_if(*laws_, [&](const Law& law) {
      return !evidence.selects(law.name) && !needs_all && !(needs_error && law.name == "max-error");
    });
  }

  std::vector<Job> plan() {
    if (settings_.input) {
      add(evidence_.sampled, 1, [&entry = entry_, laws = laws_, &input = *settings_.input](Log& log) {
        replay_case(entry, *laws, input, log);
      });
    } else if (entry_.simulation != nullptr) {
      plan_scripts();
      plan_digests();
    } else {
      if (std::ranges::any_of(*laws_, is_on_inputs)) plan_inputs();
      plan_lists();
      plan_digests();
    }
    if (evidence_.selects("call-order") && !settings_.input)
      add(evidence_.listed, 1 << 16, [&entry = entry_](Log& log) { check_call_order(entry, log); });
    if (!settings_.input) plan_accepted_examples();
    return std::move(jobs_);
  }

 private:
  void add(Log& into, double weight, const std::function<void(Log&)>& run) {
    jobs_.push_back({&entry_, weight, [run](JobReport& report) { run(report.log); },
                     [&into](const JobReport& report) { into.merge(report.log); }});
  }

  void add_checks(Log& into, double weight, const std::function<void(Checker&, Log&)>& run) {
    add(into, weight, [&entry = entry_, laws = laws_, run](Log& log) {
      Checker checker(entry, *laws, log);
      run(checker, log);
      checker.finish();
    });
  }

  bool is_mine(std::size_t part) const {
    return static_cast<int>(part % settings_.shard.count) + 1 == settings_.shard.index;
  }

  void plan_rapid_sample(const std::vector<Law>& laws, std::int64_t count, double weight_each) {
    add(evidence_.sampled, weight_each * static_cast<double>(count),
        [&entry = entry_, laws, count, seed = settings_.seed](Log& log) {
          rapid_sample(entry, laws, static_cast<int>(std::min<std::int64_t>(count, INT32_MAX)), seed, log);
        });
  }

  void plan_scripts() {
    const std::int64_t count = subject_.declared.samples.value_or(default_scripts);
    std::vector<Law> quick = *laws_;
    if (const auto fresh = std::ranges::find(quick, fresh_process_law, &Law::name); fresh != quick.end()) {
      plan_rapid_sample({*fresh}, std::min(count, fresh_process_scripts), 1e5);
      quick.erase(fresh);
    }
    if (std::ranges::any_of(quick, is_on_inputs)) plan_rapid_sample(quick, count, 1e4);
    if (evidence_.selects(inputs_matter_law))
      add(evidence_.listed, 1e6, [&entry = entry_](Log& log) { check_inputs_matter(entry, log); });
  }

  void plan_inputs() {
    const Wide cap = subject_.declared.samples.value_or(INT64_MAX);
    const bool is_small = subject_.input_count() <= std::min(cap, most_default_inputs);
    if (is_small ||
        (settings_.is_exhaustive && subject_.input_count() <= std::min(cap, most_exhaustive_inputs)))
      plan_sweep(is_small);
    const bool has_slow_oracle = subject_.unit_problem.empty() &&
                                 traits_of(subject_.kind).approximate != nullptr &&
                                 Oracle(subject_).is_slow();
    const std::int64_t draws = subject_.declared.samples ? (*subject_.declared.samples + 1) / 2
                                                         : default_draws / (has_slow_oracle ? 8 : 1);
    if (!is_small) plan_sample(draws, !has_slow_oracle && !subject_.declared.samples);
    plan_rapid_sample(*laws_, std::min(default_rapid_cases, (draws + 3) / 4), 100);
    if (subject_.domain == subject_.callable_domain) return;
    add_checks(evidence_.sampled, 1, [&subject = subject_](Checker& checker, Log&) {
      checker.check(Generator(subject).cases_outside_domain(), {});
    });
  }

  /// Every shard sweeps a small domain whole, so that its own verdicts are those of a default run.
  void plan_sweep(bool is_small) {
    const Sweep sweep(subject_);
    evidence_.chunk_count = sweep.chunk_count();
    evidence_.is_sweep_shared = !is_small;
    for (std::size_t chunk = 0; chunk < sweep.chunk_count(); ++chunk) {
      if (!is_small && !is_mine(chunk)) continue;
      add_checks(evidence_.sweep.log,
                 to_double(subject_.input_count()) / static_cast<double>(sweep.chunk_count()),
                 [sweep, chunk](Checker& checker, Log& log) { sweep.run_chunk(chunk, checker, log); });
      ++evidence_.sweep.chunks_done;
    }
  }

  void plan_sample(std::int64_t draws, bool sweeps_window) {
    const auto weight = 16 * static_cast<double>(draws);
    add_checks(evidence_.sampled, weight,
               [&subject = subject_, draws, sweeps_window](Checker& checker, Log& log) {
                 checker.check(thinned(Generator(subject).hard_cases(), static_cast<std::size_t>(draws)));
                 if (subject.arity() != 1 || !sweeps_window || subject.arguments[0].is_float) return;
                 const Wide centre = subject.domain[0].clamp(0);
                 const Sweep window(subject,
                                    subject.domain[0].within({centre - window_reach, centre + window_reach}));
                 for (std::size_t chunk = 0; chunk < window.chunk_count(); ++chunk)
                   window.run_chunk(chunk, checker, log);
               });
    add_checks(evidence_.sampled, weight,
               [&subject = subject_, draws, seed = settings_.seed](Checker& checker, Log&) {
                 const Generator generator(subject);
                 Entropy entropy(probe::mix(seed));
                 std::vector<Case> cases;
                 for (auto left = static_cast<std::size_t>(draws); left > 0 && !checker.has_given_up();
                      left -= cases.size()) {
                   cases.resize(std::min(left, Checker::block_size));
                   for (Case& arguments : cases) arguments = generator.draw(entropy);
                   checker.check(cases);
                 }
               });
  }

  void plan_lists() {
    const auto has = [&](Scope scope) { return std::ranges::count(*laws_, scope, &Law::scope) != 0; };
    if (!has(Scope::singular_points) && !has(Scope::step_table)) return;
    add_checks(evidence_.listed, 1 << 16,
               [&subject = subject_, has_steps = has(Scope::step_table)](Checker& checker, Log&) {
                 const Generator generator(subject);
                 checker.check(generator.singular_cases(), {Scope::singular_points});
                 if (has_steps) checker.check(generator.step_middles(most_listed_steps), {Scope::step_table});
               });
  }

  void plan_digest(const Digest& digest, std::map<std::size_t, std::uint64_t>& into, bool is_shared) {
    for (std::size_t interval = 0; interval < (digest.is_whole ? digest.interval_count() : 1); ++interval) {
      if (is_shared && !is_mine(interval)) continue;
      jobs_.push_back({&entry_, static_cast<double>(digest.inputs) / (digest.is_whole ? 16 : 1),
                       [&entry = entry_, &digest, interval](JobReport& report) {
                         report.digest_values = digest_values(entry, digest, interval, report.log);
                       },
                       [&into, &stray = evidence_.stray, is_shared](const JobReport& report) {
                         into.insert(report.digest_values.begin(), report.digest_values.end());
                         if (!is_shared) stray.merge(report.log);
                       }});
    }
  }

  /// An accepted digest is computed again on the inputs that it names, whatever today's default is.
  void plan_digests() {
    if (!evidence_.selects(digest_law)) return;
    const auto to_compute = [&](const std::optional<Digest>& accepted,
                                Wide most_whole) -> std::optional<Digest> {
      if (settings_.records_digests) return blank_digest(subject_, most_whole);
      if (!accepted || accepted->domain != digest_domain(subject_)) return std::nullopt;
      return Digest{accepted->domain, accepted->is_whole, accepted->inputs, {}};
    };
    evidence_.digest = to_compute(evidence_.accepted.digest, most_default_inputs);
    if (evidence_.digest) plan_digest(*evidence_.digest, evidence_.digest->values, false);
    if (!settings_.is_exhaustive || !evidence_.digest || evidence_.digest->is_whole) return;
    const std::optional<Digest> whole =
        to_compute(evidence_.accepted.exhaustive_digest, most_exhaustive_inputs);
    if (!whole || !whole->is_whole) return;
    evidence_.is_sweep_shared = true;
    plan_digest(evidence_.exhaustive_digest.emplace(*whole), evidence_.sweep.digest_values, true);
  }

  void plan_accepted_examples() {
    for (const AcceptedFinding& finding : evidence_.accepted.findings) {
      for (std::size_t i = 0; i < finding.examples.size() && evidence_.selects(finding.law); ++i) {
        add(evidence_.replayed, 1, [&entry = entry_, laws = laws_, &finding, i](Log& log) {
          Log own;
          replay_case(entry, *laws, finding.examples[i].input, own);
          log.tallies[replay_key(finding.law, i)] = own.tallies[finding.law];
        });
      }
    }
  }

  const Entry& entry_;
  const Subject& subject_;
  const Settings& settings_;
  Evidence& evidence_;
  std::shared_ptr<std::vector<Law>> laws_;
  std::vector<Job> jobs_;
};

}  // namespace

std::vector<Job> plan_jobs(const Entry& entry, const Settings& settings, Evidence& evidence) {
  return Planner(entry, settings, evidence).plan();
}

bool can_replay(const Entry& entry, std::span<const Wide> input) {
  const Subject& subject = entry.subject;
  // A simulation's idle input need not be within the ranges of its fields.
  const std::vector<Raw> idle =
      entry.simulation != nullptr ? idle_input(*entry.simulation) : std::vector<Raw>{};
  const auto fits = [&](std::span<const Wide> values) {
    bool all_fit = values.size() == subject.arity();
    for (std::size_t k = 0; all_fit && k < values.size(); ++k) {
      // A script holds raw values, so the upper half of a 64-bit unsigned field reads as negative.
      const Wide value = !idle.empty() && subject.arguments[k].bits == 64
                             ? value_of(static_cast<Raw>(values[k]), subject.arguments[k])
                             : values[k];
      all_fit = subject.callable_domain[k].contains(value) || (!idle.empty() && values[k] == idle[k]);
    }
    return all_fit;
  };
  if (entry.function != nullptr) return fits(input);
  const std::size_t width = subject.arity() + 1;
  if (input.size() % width != 1 || !Range{0, std::ssize(entry.simulation->starts) - 1}.contains(input[0]))
    return false;
  for (std::size_t i = 1; i < input.size(); i += width) {
    if (!Range{1, most_ticks_in_hold}.contains(input[i]) || !fits(input.subspan(i + 1, subject.arity())))
      return false;
  }
  return true;
}

void replay_case(const Entry& entry, std::span<const Law> laws, std::span<const Wide> input, Log& log) {
  if (!can_replay(entry, input)) return;
  if (entry.simulation != nullptr)
    return check_script(entry, laws, decode_script(input, entry.subject.arity()), log);
  Case arguments{};
  std::ranges::copy(input, arguments.begin());
  Checker checker(entry, laws, log);
  if (!entry.subject.contains(arguments)) return checker.check({&arguments, 1}, {});
  if (std::ranges::count(Generator(entry.subject).singular_cases(), arguments) != 0) {
    checker.check({&arguments, 1}, {Scope::inputs, Scope::step_table, Scope::singular_points});
  } else {
    // A batch form may go wrong only in its vector loop, which a lone call never enters.
    const Function& function = *entry.function;
    const bool has_batch =
        function.kind == Kind::agree && !(function.callable.chain && function.second.chain);
    checker.check(std::vector(has_batch ? batch_replay_length : 1, arguments));
  }
  checker.finish();
}

}  // namespace samebits
