#include "properties/simulation/resolution.hpp"

#include <fmt/format.h>

#include <set>

#include "properties/model/names.hpp"
#include "properties/simulation/moves.hpp"
#include "properties/simulation/run.hpp"
#include "properties/simulation/simulation_subject.hpp"

namespace samebits {
namespace {

/// Field values that one measurement may step through and read.
constexpr Wide most_work = 1 << 23;

/// A state, and an input that is held from there with one field varied.
struct Setting {
  Script before;
  std::any state;
  Hold hold;
};

/// A crash or a hang ends the experiment on one field.
template <class Action>
void or_throw(const Action& action) {
  if (const auto incident = guard::run(action)) throw Incident(*incident);
}

class Experiment {
 public:
  Experiment(const Entry& entry, std::size_t field)
      : subject_(entry.subject),
        simulation_(*entry.simulation),
        generator_(subject_),
        field_(field),
        range_(subject_.domain[field]) {}

  /// The setting that tells most values apart, among the first in which the field matters at all.
  std::optional<Setting> telling_setting() {
    const std::vector<Raw> idle = idle_input(simulation_);
    std::vector<Raw> pushed = idle;
    if (simulation_.steering) simulation_.full_push(pushed.data());
    if (simulation_.steering && steering_field(simulation_) == field_) {
      Setting setting = setting_after({}, {simulation_.steering->ticks, pushed});
      if (variety(setting) > 1) return setting;
    }
    std::vector<Raw> highest(idle.size());
    std::ranges::transform(subject_.domain, highest.begin(),
                           [](const Range& range) { return static_cast<Raw>(range.high); });
    for (int ticks = 1; ticks <= 16; ticks *= 4) {
      std::vector<Setting> settings;
      for (const auto& input : {idle, pushed, highest}) settings.push_back(setting_after({}, {ticks, input}));
      const Setting& best =
          *std::ranges::max_element(settings, {}, [&](const Setting& setting) { return variety(setting); });
      if (variety(best) > 1) return best;
    }
    // Some fields matter only in states that take play to reach.
    for (int attempt = 0; attempt < 256; ++attempt) {
      Script script =
          draw_script(subject_, generator_, simulation_.starts.size(), idle, 2 + attempt % 32, entropy_);
      const Hold last{attempt % 4 == 3 ? 64 : 4, script.holds.back().input};
      Setting setting = setting_after(script, last);
      if (variety(setting, 2) > 1) return setting;
    }
    return std::nullopt;
  }

  Resolution measure(const Setting& setting) {
    const Wide cost = Wide{setting.hold.ticks} * std::ssize(observe(simulation_, setting.state));
    const bool is_whole = range_.size() * cost <= most_work;
    Wide longest = 1;
    if (is_whole) {
      std::vector<Raw> previous;
      for (Wide value = range_.low, length = 0; value <= range_.high; ++value) {
        std::vector<Raw> seen = outcome(setting, value);
        length = seen == previous ? length + 1 : 1;
        longest = std::max(longest, length);
        previous = std::move(seen);
      }
    }
    for (Wide i = 0; !is_whole && i < std::clamp<Wide>(most_work / 64 / cost, 4, 256); ++i) {
      const Wide value = generator_.draw_value(field_, entropy_);
      longest = std::max(
          longest, last_alike(setting, value, range_.high) - last_alike(setting, value, range_.low) + 1);
    }
    Script shown = setting.before;
    shown.holds.push_back(setting.hold);
    std::string context = call_text(subject_, encode_script(shown));
    if (!setting.before.holds.empty())
      context = fmt::format("{} ticks into a random run", inputs_of(setting.before).size());
    return {subject_.input_names[field_], longest - 1, longest, is_whole, context};
  }

 private:
  Setting setting_after(const Script& script, const Hold& hold) const {
    Setting setting{script, {}, hold};
    or_throw([&] { setting.state = state_after(simulation_, script); });
    return setting;
  }

  /// The fields alone: a hash that takes in the input would hide that nothing else does.
  std::vector<Raw> outcome(const Setting& setting, Wide value) const {
    std::vector<Raw> input = setting.hold.input;
    input[field_] = static_cast<Raw>(value);
    Fields fields;
    or_throw([&] {
      std::any state = setting.state;
      for (int tick = 0; tick < setting.hold.ticks; ++tick) step(simulation_, state, input.data());
      simulation_.fields(state, fields);
    });
    return fields.values;
  }

  /// The number of different outcomes among a few values.
  std::size_t variety(const Setting& setting, int draws = 32) const {
    Entropy entropy(std::uint64_t{0x5eed} + setting.before.holds.size());
    std::set<Wide> values = {range_.low, range_.high, range_.clamp(0)};
    for (int i = 0; i < draws; ++i) values.insert(generator_.draw_value(field_, entropy));
    std::set<std::vector<Raw>> outcomes;
    for (const Wide value : values) outcomes.insert(outcome(setting, value));
    return outcomes.size();
  }

  /// How far toward `limit` the outcome stays that of `value`, by doubling and then halving.
  Wide last_alike(const Setting& setting, Wide value, Wide limit) const {
    const std::vector<Raw> level = outcome(setting, value);
    const auto is_alike = [&](Wide distance) {
      return distance <= magnitude(limit - value) &&
             outcome(setting, limit < value ? value - distance : value + distance) == level;
    };
    Wide stride = 1;
    Wide distance = 0;
    for (; is_alike(distance + stride); stride *= 2) distance += stride;
    while ((stride /= 2) != 0) distance += is_alike(distance + stride) ? stride : 0;
    return limit < value ? value - distance : value + distance;
  }

  const Subject& subject_;
  const Simulation& simulation_;
  Generator generator_;
  std::size_t field_;
  Range range_;
  Entropy entropy_{std::uint64_t{0x5eed}};
};

}  // namespace

void check_inputs_matter(const Entry& entry, Log& log) {
  Tally& tally = log.tallies[inputs_matter_law];
  std::vector<std::string> dead;
  for (std::size_t field = 0; field < entry.subject.arity(); ++field) {
    if (entry.subject.domain[field].size() == 1) continue;
    Experiment experiment(entry, field);
    try {
      const std::optional<Setting> setting = experiment.telling_setting();
      ++tally.cases;
      if (!setting) dead.push_back(entry.subject.input_names[field]);
      if (setting && entry.subject.domain[field].size() > 2)
        log.resolutions.push_back(experiment.measure(*setting));
    } catch (const Incident& incident) {
      log.record(
          entry.subject,
          {incident.type, fmt::format("with {} varied, {}", entry.subject.input_names[field], incident.text)},
          {});
      ++log.unchecked;
    }
  }
  if (dead.empty()) return;
  tally.show(
      {.arguments = {},
       .note = fmt::format("no value of {} changed any field, in any run tried", fmt::join(dead, " or "))});
  tally.violations = dead.size();
}

}  // namespace samebits
