// Decodes a fuzzer's bytes into a call or a script, and runs the same laws as every other engine.
#pragma once

#include "fuzz/edge_counters.hpp"
#include "properties/engines/checker.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/results/accepted.hpp"
#include "properties/simulation/script.hpp"

namespace samebits {

struct FuzzFinding {
  std::string law;
  std::string message;
  std::vector<Wide> input{};  ///< The arguments, or the encoded script.
};

/// Why no single call or script can break the law. Empty if one can.
std::string_view hidden_from_fuzzer(const std::string& law);

/// Why the subject cannot be fuzzed in one process. Empty if it can.
std::string fuzzing_obstacle(const Subject& subject, const Accepted& accepted);

/// The laws of a surveyed subject that a fuzzer can see, less those accepted or expected to fail.
std::vector<Law> fuzzed_laws(const Subject& subject, const Accepted& accepted);

class FuzzCase {
 public:
  /// `entry` has been surveyed. If that failed, perhaps by tripping a sanitizer, the calls are still made.
  FuzzCase(const Entry& entry, std::vector<Law> laws);

  std::vector<Wide> decode(std::span<const std::uint8_t> bytes) const;

  std::optional<FuzzFinding> run_bytes(std::span<const std::uint8_t> bytes);
  /// `input` is one that the subject can take.
  std::optional<FuzzFinding> run(std::span<const Wide> input);

  void report_reach_to(Marks marks) { marks_ = marks; }

  /// Whether some case has reached the condition of some law.
  bool has_reached_a_law() const { return has_reached_a_law_; }

  /// The ticks of all scripts so far.
  std::uint64_t ticks() const { return ticks_; }

  const Subject& subject() const { return entry_.subject; }
  const Generator& generator() const { return generator_; }

 private:
  Script script_of(std::span<const std::uint8_t> bytes) const;
  void play(const Script& script);
  void mark_state(const Script& script);
  void call(const Case& arguments);
  std::optional<FuzzFinding> take_finding();
  bool fails(const Law& law, const Example& example);

  const Entry& entry_;
  Generator generator_;
  std::vector<Law> laws_;
  Log log_;
  std::vector<Tally*> tallies_;  ///< One for each law.
  std::optional<Checker> checker_;
  std::vector<Case> singular_cases_;  ///< Sorted.
  std::vector<Raw> idle_;
  Marks marks_;
  std::optional<double> usual_error_;
  std::uint64_t ticks_ = 0;
  bool has_reached_a_law_ = false;
};

}  // namespace samebits
