// The runs that a simulation's digest covers. They depend on its input fields' ranges alone.
// Stored digests rely on every line, as they do on digest.hpp.
#pragma once

#include <samebits/declaration/simulation.hpp>
#include <samebits/probe/digest.hpp>

namespace samebits::probe {

/// Run r begins at start r modulo the number of starts, and has a digest of its own.
inline constexpr std::size_t fixed_run_count = digest_intervals;
inline constexpr std::uint64_t fixed_run_ticks = 1024;

/// The inputs of one fixed run: now and then a field moves to a limit, to zero, or anywhere.
class FixedInputs {
 public:
  FixedInputs(std::vector<Extent> fields, std::size_t run)
      : fields_(std::move(fields)), random_{mix(run + 1)} {
    for (const Extent& field : fields_) input_.push_back(field.draw(random_));
  }

  /// The next tick's input, a value for each field.
  const std::vector<Raw>& next() {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const Extent& field = fields_[i];
      const std::uint64_t choice = random_.next() % 96;
      if (choice < 3)
        input_[i] = field.wrap(choice == 0 ? field.low : choice == 1 ? field.low + field.reach : 0);
      if (choice >= 3 && choice < 8) input_[i] = field.draw(random_);
    }
    return input_;
  }

 private:
  std::vector<Extent> fields_;
  SplitMix random_;
  std::vector<Raw> input_;
};

/// Extends a run's digest by one state: its fields, then its own hash if it has one.
inline std::uint64_t absorb_state(std::uint64_t digest, const Simulation& simulation, const std::any& state,
                                  Fields& scratch) {
  scratch.values.clear();
  simulation.fields(state, scratch);
  for (const Raw value : scratch.values) digest = absorb(digest, value);
  return simulation.hash ? absorb(digest, simulation.hash(state)) : digest;
}

/// Covers the start and the state after each tick.
inline std::uint64_t fixed_run_digest(const Simulation& simulation, const std::vector<Extent>& fields,
                                      std::size_t run, std::uint64_t ticks) {
  FixedInputs inputs(fields, run);
  Fields scratch;
  std::any state = simulation.starts[run % simulation.starts.size()]();
  std::uint64_t digest = absorb_state(0, simulation, state, scratch);
  for (std::uint64_t tick = 0; tick < ticks; ++tick) {
    simulation.step(state, inputs.next().data());
    digest = absorb_state(digest, simulation, state, scratch);
  }
  return digest;
}

}  // namespace samebits::probe
