#include "properties/engines/call_order.hpp"

#include <fmt/format.h>

#include <cstring>

#include "properties/inputs/generator.hpp"
#include "properties/model/names.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

constexpr Wide no_result = Wide{1} << 100;

/// The results of these calls in a fresh process.
std::vector<Wide> fresh_results(const Entry& entry, std::span<const Case> cases) {
  std::vector<Wide> results(cases.size(), no_result);
  const auto call_all = [&](std::size_t) {
    Log ignored;  // Other jobs report crashes.
    Caller caller(entry, ignored);
    for (std::size_t i = 0; i < cases.size(); ++i) results[i] = caller(cases[i]).value_or(no_result);
    return std::string(reinterpret_cast<const char*>(results.data()), results.size() * sizeof(Wide));
  };
  run_in_workers(1, 1, call_all, [&](std::size_t, const JobOutcome& outcome) {
    if (outcome.output) std::memcpy(results.data(), outcome.output->data(), outcome.output->size());
  });
  return results;
}

/// Hard cases, then families whose members differ in one bit or in argument order: a cache with a bad key
/// confuses those.
std::vector<Case> provoking_cases(const Subject& subject) {
  const Generator generator(subject);
  const std::size_t budget = std::clamp<std::size_t>(subject.declared.samples.value_or(8192), 4, 8192);
  std::vector<Case> cases = thinned(generator.hard_cases(), budget / 4);
  Entropy entropy(std::uint64_t{0x5eed});
  while (cases.size() + 1 < budget) {
    const Case base = generator.draw(entropy);
    const std::size_t k = entropy.pick(subject.arity());
    Case relative = base;
    relative[k] =
        range_of(subject.arguments[k]).wrap(base[k] ^ (Wide{1} << entropy.pick(subject.arguments[k].bits)));
    if (entropy.pick(8) == 0) relative = base, std::swap(relative[0], relative[k]);
    cases.push_back(base);
    if (subject.contains(relative)) cases.push_back(relative);
  }
  return cases;
}

/// Halves the calls before `victim` for as long as its result stays other than `fresh`.
Example blame(const Entry& entry, std::span<const Case> earlier, const Case& victim, Wide fresh, Wide got) {
  const auto result_after = [&](std::span<const Case> calls) {
    std::vector<Case> all(calls.begin(), calls.end());
    all.push_back(victim);
    return fresh_results(entry, all).back();
  };
  for (bool has_shrunk = true; has_shrunk && earlier.size() > 1;) {
    has_shrunk = false;
    for (const auto half : {earlier.first(earlier.size() / 2), earlier.subspan(earlier.size() / 2)}) {
      const Wide result = result_after(half);
      if (result == fresh || result == no_result) continue;
      earlier = half;
      got = result;
      has_shrunk = true;
      break;
    }
  }
  const Subject& subject = entry.subject;
  const std::string cause = earlier.empty()       ? "in another fresh process"
                            : earlier.size() == 1 ? "after " + call_text(subject, earlier[0])
                                                  : fmt::format("after {} other calls", earlier.size());
  return {.arguments = {victim.begin(), victim.begin() + std::ssize(subject.arguments)},
          .got = got,
          .size = 1,
          .note = fmt::format("gives {} in a fresh process, but {} {}", fresh, got, cause)};
}

}  // namespace

void check_call_order(const Entry& entry, Log& log) {
  check_call_order(entry, provoking_cases(entry.subject), log);
}

void check_call_order(const Entry& entry, std::vector<Case> forward, Log& log) {
  // One process makes the calls twice over; another makes them backward.
  const std::size_t count = forward.size();
  const std::vector<Case> backward(forward.rbegin(), forward.rend());
  forward.insert(forward.end(), backward.rbegin(), backward.rend());
  const std::vector<Wide> forward_results = fresh_results(entry, forward);
  const std::vector<Wide> backward_results = fresh_results(entry, backward);

  Tally& tally = log.tallies["call-order"];
  std::optional<std::size_t> simplest;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [least, most] =
        std::minmax({forward_results[i], forward_results[count + i], backward_results[count - 1 - i]});
    if (most == no_result) continue;
    ++tally.cases;
    if (least == most) continue;
    tally.count_violations(entry.subject, {forward[i][0], forward[i][0]}, 1);
    if (!simplest || is_simpler(forward[i], forward[*simplest])) simplest = i;
  }
  if (!simplest) return;
  const std::size_t i = *simplest;
  const Wide fresh = fresh_results(entry, {&forward[i], 1}).front();
  if (const std::size_t place = forward_results[i] != fresh ? i : count + i;
      forward_results[place] != fresh) {
    tally.show(blame(entry, std::span(forward).first(place), forward[i], fresh, forward_results[place]));
  } else {
    tally.show(blame(entry, std::span(backward).first(count - 1 - i), forward[i], fresh,
                     backward_results[count - 1 - i]));
  }
}

}  // namespace samebits
