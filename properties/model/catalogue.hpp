// The functions and simulations that the program's declaration files registered.
#pragma once

#include <memory>
#include <span>

#include <samebits/target.hpp>

#include "properties/model/subject.hpp"

namespace samebits {

/// Sees each state of a simulation's run 0, and of run 1, the twin that a law compares it with.
struct Onlooker {
  std::size_t further_ticks = 0;  ///< For which the laws about whole runs go on holding the last input.
  std::function<void(std::size_t run, std::size_t tick, const std::any& state)> see;
};

/// A subject and its code.
struct Entry {
  Subject subject;
  std::shared_ptr<const Target> target;
  const Function* function = nullptr;      ///< Null for a simulation.
  const Simulation* simulation = nullptr;  ///< Null for a function.
  const Onlooker* onlooker = nullptr;      ///< If set, twins play on after they part.
};

/// Runs each declaration, but no code under test. Throws CannotRun if one makes no sense.
std::vector<Entry> load_catalogue(std::span<const Registration> registrations = Registration::all());

/// Selects laws by shell-style patterns. A pattern matches target/function/law or any run of those parts.
struct Selection {
  std::vector<std::string> patterns;  ///< None selects everything.

  bool includes(const Subject& subject, const std::string& law) const;
};

/// The pattern that matches `text` alone.
std::string literal_pattern(std::string_view text);

}  // namespace samebits
