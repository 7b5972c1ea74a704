// The sweep of a table sine with all its laws, against a loop that only compares it with libm.
#include <benchmark/benchmark.h>

#include <cmath>

#include "contest.hpp"
#include "properties/engines/checker.hpp"
#include "properties/infer/survey.hpp"
#include "targets/q31/declaration.hpp"

namespace samebits::bench {
namespace {

// One call takes a whole table step at each of four places in the first half turn, and their mirror images.
// libm's time depends on the angle, and the sweep's on how often it meets a step's edge.
constexpr std::int64_t turn = std::int64_t{1} << 32, stretch = turn / q31::sine_steps, stretches = 4;
constexpr std::size_t inputs_per_call = 2 * stretches * stretch;

std::int64_t start_of(std::int64_t index, std::size_t first) {
  return 1 + (2 * index + 1) * (turn / 4 / stretches) +
         static_cast<std::int64_t>(first / inputs_per_call) * stretch;
}

struct SweptSine {
  SweptSine() {
    const Registration look_ups{"q31", q31::declare_look_ups<q31::Shipped>};
    entry = load_catalogue({&look_ups, 1}).front();
    entry.subject = survey(entry, log);
    laws = laws_of(entry.subject);
    checker.emplace(entry, laws, log);
  }

  Entry entry;
  Log log;
  std::vector<Law> laws;
  std::optional<Checker> checker;
};

Entrants sweep_entrants(std::size_t, Measure) {
  const Work ours = [sine = std::make_shared<SweptSine>()](std::size_t first, std::size_t) {
    for (std::int64_t index = 0; index < stretches; ++index) {
      for (std::int64_t done = 0; done < stretch; done += Checker::block_size)
        sine->checker->sweep(start_of(index, first) + done, Checker::block_size, turn);
    }
  };
  const Work libm_loop = [&tables = q31::standard_tables()](std::size_t first, std::size_t) {
    double worst = 0;
    for (std::int64_t index = 0; index < stretches; ++index) {
      for (const std::int64_t start : {start_of(index, first), turn - start_of(index, first) - stretch}) {
        for (std::int64_t angle = start; angle < start + stretch; ++angle) {
          const double wanted =
              INT32_MAX * std::sin(static_cast<double>(angle) * (2 * std::numbers::pi / turn));
          worst =
              std::max(worst, std::abs(q31::sine(tables, {static_cast<std::uint32_t>(angle)}).raw - wanted));
        }
      }
    }
    benchmark::DoNotOptimize(worst);
  };
  return {ours, {{"a loop over glibc sin", 15, libm_loop}}};
}

}  // namespace

Contest sweep_contest() {
  return {"sweep of the q31 sine, all laws",
          1,
          sweep_entrants,
          {{"2^32 inputs", inputs_per_call, 64 * inputs_per_call}}};
}

}  // namespace samebits::bench
