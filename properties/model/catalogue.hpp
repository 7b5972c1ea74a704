// The functions and simulations that the program's declaration files registered.
#pragma once

#include <memory>
#include <span>

#include <samebits/target.hpp>

#include "properties/model/subject.hpp"

namespace samebits {

/// A subject and its code.
struct Entry {
  Subject subject;
  std::shared_ptr<const Target> target;
  const Function* function = nullptr;      ///< Null for a simulation.
  const Simulation* simulation = nullptr;  ///< Null for a function.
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
