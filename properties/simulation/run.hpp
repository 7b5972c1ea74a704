// One run of a simulation, with its laws checked on every tick and at its end.
#pragma once

#include "properties/laws/law.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {

class SimulationRun {
 public:
  SimulationRun(const Entry& entry, std::span<const Law> laws, std::size_t start, Log& log);

  void play(const Hold& hold);
  /// Checks the laws about the whole run.
  void finish();

 private:
  template <class Action>
  void guarded(Action action, std::string_view law = {});
  /// Whether `law` is selected and unbroken. Each law is broken at most once a run.
  bool watches(std::string_view law) const { return std::ranges::count(watched_, law) != 0; }
  void tick(const std::vector<Raw>& input);
  void show_to_onlooker() const;
  RunOutcome check_mirror(std::vector<Raw> input);
  RunOutcome check_sub_step(std::vector<Raw> input);
  RunOutcome check_rest() const;
  void count(const std::string& law, const RunOutcome& outcome);

  const Entry& entry_;
  const Subject& subject_;
  const Simulation& simulation_;
  Log& log_;
  std::vector<std::string_view> watched_;
  std::optional<StepGrid> grid_;
  Script played_;
  int ticks_ = 0;
  bool has_ended_ = false;
  std::any state_;
  std::any mirrored_;  ///< Gets the mirrored inputs.
  std::any nudged_;    ///< Gets each angle moved within its step.
};

std::vector<Raw> idle_input(const Simulation& simulation);

/// Plays a whole script.
void check_script(const Entry& entry, std::span<const Law> laws, const Script& script, Log& log);

}  // namespace samebits
