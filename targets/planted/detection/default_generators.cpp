// The same laws, on the inputs that rc::gen::arbitrary gives.
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "properties/engines/call_order.hpp"
#include "properties/engines/checker.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/results/verdict.hpp"
#include "properties/simulation/run.hpp"
#include "properties/workers/pool.hpp"
#include "targets/planted/detection/detection.hpp"

namespace samebits::detection {
namespace {

/// RapidCheck gives up, and so fails the test, after this many discards for each case that is asked for.
constexpr std::uint64_t most_discards = 10;

template <class Signed>
rc::Gen<Wide> arbitrary_as(bool is_signed) {
  return is_signed ? rc::gen::cast<Wide>(rc::gen::arbitrary<Signed>())
                   : rc::gen::cast<Wide>(rc::gen::arbitrary<std::make_unsigned_t<Signed>>());
}

rc::Gen<Wide> arbitrary_of(ValueType type) {
  return type.bits <= 8    ? arbitrary_as<std::int8_t>(type.is_signed)
         : type.bits == 16 ? arbitrary_as<std::int16_t>(type.is_signed)
         : type.bits == 32 ? arbitrary_as<std::int32_t>(type.is_signed)
                           : arbitrary_as<std::int64_t>(type.is_signed);
}

struct ArbitraryCase {
  Case arguments{};
};

/// A value outside the domain is wrapped into it, so that no case is lost.
rc::Gen<ArbitraryCase> arbitrary_case(const Subject& subject) {
  std::vector<rc::Gen<Wide>> values;
  std::ranges::transform(subject.arguments, std::back_inserter(values), arbitrary_of);
  return [values, domain = subject.domain](const rc::Random& source, int size) {
    rc::Random random = source;
    ArbitraryCase drawn;
    for (std::size_t k = 0; k < values.size(); ++k)
      drawn.arguments[k] = domain[k].wrap(values[k](random.split(), size).value());
    return rc::shrinkable::just(drawn);
  };
}

/// RapidCheck runs the property, so sizes grow from 0 to 100 as they do for a user.
template <class Value, class Holds>
void for_each_draw(const rc::Gen<Value>& generator, int count, std::uint64_t seed, Holds holds) {
  rc::detail::TestParams parameters;
  parameters.seed = seed;
  parameters.maxSuccess = count;
  parameters.disableShrinking = true;
  rc::detail::TestListenerAdapter silence;
  rc::detail::checkTestable([&] { return holds(*generator); }, rc::detail::TestMetadata{}, parameters,
                            silence);
}

class Attempt {
 public:
  Attempt(const Ordinary& fault, const DefaultRun& run) : entry_(fault.entry), meant_law_(fault.meant_law) {
    entry_.subject = evidence_.subject = run.evidence.subject;
    laws_ = laws_of(entry_.subject);
    if (meant_law_ != fresh_process_law)
      std::erase_if(laws_, [](const Law& law) { return law.name == fresh_process_law; });
  }

  bool catches(int count, std::uint64_t seed) {
    entry_.simulation != nullptr ? play_scripts(count, seed) : make_calls(count, seed);
    const Log& log = evidence_.sampled;
    const bool gives_up =
        meant_law_ == "holds" && log.tallies.at("holds").cases * (1 + most_discards) < log.calls;
    return gives_up || has_failed();
  }

 private:
  bool has_failed() const {
    return std::ranges::any_of(laws_, [&](const Law& law) {
      const Finding finding = judge_law(evidence_, law, {});
      return finding.verdict == Verdict::failed && !finding.is_vacuous;
    });
  }

  void make_calls(int count, std::uint64_t seed) {
    Checker checker(entry_, laws_, evidence_.sampled);
    const std::vector<Case> singular = Generator(entry_.subject).singular_cases();
    const bool tries_orders = meant_law_ == "call-order";
    std::vector<Case> cases;
    for_each_draw(arbitrary_case(entry_.subject), count, seed, [&](const ArbitraryCase& drawn) {
      cases.push_back(drawn.arguments);
      if (tries_orders) return true;
      if (std::ranges::count(singular, drawn.arguments) != 0)
        checker.check({&drawn.arguments, 1}, {Scope::singular_points});
      // An odd size, so that a batch form runs both its vectors and its tail.
      if (cases.size() < Checker::block_size - 1) return true;
      checker.check(std::exchange(cases, {}));
      return !has_failed();
    });
    if (tries_orders) check_call_order(entry_, cases, evidence_.listed);
    checker.check(cases);
  }

  void play_scripts(int count, std::uint64_t seed) {
    const Subject& subject = entry_.subject;
    const auto scripts = rc::gen::container<std::vector<ArbitraryCase>>(arbitrary_case(subject));
    for_each_draw(scripts, count, seed, [&](const std::vector<ArbitraryCase>& ticks) {
      Script script;
      for (const ArbitraryCase& tick : ticks)
        script.holds.push_back(
            {1, {tick.arguments.begin(), tick.arguments.begin() + std::ssize(subject.arguments)}});
      check_script(entry_, laws_, script, evidence_.sampled);
      return !has_failed();
    });
  }

  Entry entry_;
  std::string meant_law_;
  std::vector<Law> laws_;
  Evidence evidence_;
};

}  // namespace

bool rapidcheck_catches(const Ordinary& fault, const DefaultRun& run, int count, std::uint64_t seed) {
  // RapidCheck announces its configuration on first use.
  std::cerr.setstate(std::ios::failbit);
  rc::detail::configuration();
  std::cerr.clear();
  std::string answer;
  run_in_workers(
      1, 1, [&](std::size_t) { return Attempt(fault, run).catches(count, seed) ? "caught" : "missed"; },
      [&](std::size_t, const JobOutcome& outcome) { answer = outcome.output.value_or(""); });
  if (answer.empty()) throw CannotRun("RapidCheck's run of " + fault.entry.subject.name + " did not finish");
  return answer == "caught";
}

int cases_tried(const Ordinary& fault, const DefaultRun& run) {
  if (fault.meant_law == inputs_matter_law) return 0;
  const Evidence& evidence = run.evidence;
  if (fault.meant_law == "call-order")
    return static_cast<int>(evidence.listed.tallies.at("call-order").cases);
  return static_cast<int>(evidence.sweep.log.calls + evidence.sampled.calls + evidence.listed.calls);
}

}  // namespace samebits::detection
