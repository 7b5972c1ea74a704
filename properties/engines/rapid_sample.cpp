#include "properties/engines/rapid_sample.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <rapidcheck/state.h>

#include <set>

#include "properties/engines/checker.hpp"
#include "properties/simulation/moves.hpp"
#include "properties/simulation/run.hpp"

namespace samebits {
namespace {

/// Makes one property of all laws. It fails for the first law newly broken, and while RapidCheck shrinks,
/// for that law alone; then it starts again on the cases that are left.
class Campaign {
 public:
  Campaign(Log& log, int count) : log_(log), cases_left_(count) {}

  template <class Property>
  void run(std::uint64_t seed, Property property) {
    while (cases_left_ > 0) {
      quarry_.reset();
      rc::detail::TestParams parameters;
      parameters.seed = seed++;
      parameters.maxSuccess = cases_left_;
      rc::detail::TestListenerAdapter silence;
      const auto result =
          rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters, silence);
      if (result.template is<rc::detail::SuccessResult>()) return;
      if (!quarry_) throw std::logic_error("RapidCheck stopped without a counterexample");
      caught_.insert(*quarry_);
    }
  }

  /// Takes in what one case left in `trial`, and empties it. Returns whether the property fails.
  bool judge(Log& trial) {
    const bool is_shrinking = quarry_.has_value();
    bool fails = false;
    if (!is_shrinking) {
      --cases_left_;
      log_.merge(trial);
    }
    for (auto& [law, tally] : trial.tallies) {
      if (tally.first && !quarry_ && !caught_.contains(law)) quarry_ = law;
      if (tally.first && quarry_ == law) {
        log_.tallies[law].show(*tally.first);
        fails = true;
      }
      tally = {};
    }
    trial.calls = trial.unchecked = 0;
    return fails;
  }

 private:
  Log& log_;
  int cases_left_;
  std::optional<std::string> quarry_;
  std::set<std::string> caught_;
};

/// Nearer and nearer to `value`, from `simplest`.
std::vector<Wide> steps_toward(Wide value, Wide simplest) {
  std::vector<Wide> nearer;
  for (Wide gap = value - simplest; gap != 0; gap /= 2) nearer.push_back(value - gap);
  return nearer;
}

/// RapidCheck's own integers never make a tie or a limit, so it supplies the entropy for `draw` instead.
template <class Draw, class Shrink>
auto drawn(Draw draw, Shrink shrink) {
  using Value = std::invoke_result_t<Draw, Entropy&>;
  return rc::Gen<Value>([=](const rc::Random& random, int) {
    Entropy entropy(rc::Random(random).next());
    return rc::shrinkable::shrinkRecur(
        draw(entropy), [=](const Value& value) { return rc::seq::fromContainer(shrink(value)); });
  });
}

struct DrawnCase {
  Case arguments;
};

void sample_function(const Entry& entry, std::span<const Law> laws, std::uint64_t seed, Campaign& campaign) {
  const Subject& subject = entry.subject;
  const Generator generator(subject);
  const auto cases =
      drawn([&](Entropy& entropy) { return DrawnCase{generator.draw(entropy)}; },
            [&](const DrawnCase& from) {
              std::vector<DrawnCase> simpler;
              for (std::size_t k = 0; k < subject.arity(); ++k) {
                for (const Wide value : steps_toward(from.arguments[k], subject.domain[k].clamp(0))) {
                  simpler.emplace_back(from).arguments[k] = value;
                }
              }
              return simpler;
            });
  Log trial;
  Checker checker(entry, laws, trial);
  campaign.run(seed, [&] {
    const DrawnCase drawn_case = *cases;
    checker.check({&drawn_case.arguments, 1});
    return !campaign.judge(trial);
  });
}

/// The model is the script so far; the system under test is a run that checks its laws on every tick.
class PlayMove : public rc::state::Command<Script, SimulationRun> {
 public:
  PlayMove(Move move, const std::vector<Raw>& idle) : move_(std::move(move)), idle_(idle) {}

  void apply(Script& script) const override { move_.extend(script, idle_); }
  void run(const Script& script, SimulationRun& run) const override {
    run.play(nextState(script).holds.back());
  }

 private:
  Move move_;
  const std::vector<Raw>& idle_;
};

std::vector<Move> simpler_moves(const Subject& subject, const Move& move) {
  std::vector<Move> simpler;
  for (const Wide ticks : steps_toward(move.ticks, 1))
    simpler.emplace_back(move).ticks = static_cast<int>(ticks);
  for (std::size_t i = 0; i < move.changes.size(); ++i) {
    auto& changes = simpler.emplace_back(move).changes;
    changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(i));
    const auto& [field, value] = move.changes[i];
    for (const Wide nearer : steps_toward(value, subject.domain[field].clamp(0)))
      simpler.emplace_back(move).changes[i].second = nearer;
  }
  return simpler;
}

void sample_simulation(const Entry& entry, std::span<const Law> laws, std::uint64_t seed,
                       Campaign& campaign) {
  const Subject& subject = entry.subject;
  const Generator generator(subject);
  const std::vector<Raw> idle = idle_input(*entry.simulation);
  const auto moves = drawn([&](Entropy& entropy) { return draw_move(subject, generator, entropy); },
                           [&](const Move& move) { return simpler_moves(subject, move); });
  auto command = rc::gen::map(moves, [&](Move move) -> std::shared_ptr<const PlayMove::CommandType> {
    return std::make_shared<PlayMove>(std::move(move), idle);
  });
  const auto starts =
      rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, entry.simulation->starts.size()));
  campaign.run(seed, [&] {
    const Script empty{*starts, {}};
    const auto commands =
        *rc::gen::scale(0.25, rc::state::gen::commands(empty, [&](const Script&) { return command; }));
    Log trial;
    SimulationRun run(entry, laws, empty.start, trial);
    rc::state::runAll(commands, empty, run);
    run.finish();
    return !campaign.judge(trial);
  });
}

}  // namespace

void rapid_sample(const Entry& entry, std::span<const Law> laws, int count, std::uint64_t seed, Log& log) {
  // RapidCheck announces its configuration on first use, which would pass for a crash's last words.
  std::cerr.setstate(std::ios::failbit);
  rc::detail::configuration();
  std::cerr.clear();
  Campaign campaign(log, count);
  if (entry.simulation != nullptr) return sample_simulation(entry, laws, seed, campaign);
  sample_function(entry, laws, seed, campaign);
}

}  // namespace samebits
