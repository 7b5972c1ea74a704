// Runs a function's laws on the cases that an engine hands it.
#pragma once

#include "properties/laws/law.hpp"

namespace samebits {

class Checker {
 public:
  /// The log's `tallies` get an entry for each law.
  Checker(const Entry& entry, std::span<const Law> laws, Log& log);

  /// Runs the laws of the given scopes.
  void check(std::span<const Case> cases,
             std::initializer_list<Scope> scopes = {Scope::inputs, Scope::step_table});

  /// Sweeps `count` inputs upward from `first`, and with them their mirror images about `pivot`, if given.
  void sweep(Wide first, std::size_t count, std::optional<Wide> pivot);
  /// Sweeps cases of several arguments.
  void sweep(std::span<const Case> cases);

  /// Has MPFR settle the largest error.
  void finish();

  bool has_given_up() const { return rig_.caller.has_given_up(); }

  /// Calls in a block: enough to spread the cost of each law's set-up, few enough to stay in cache.
  static constexpr std::size_t block_size = 4096;

 private:
  void run_laws(Block& block, std::initializer_list<Scope> scopes);

  Rig rig_;
  Block block_;
  Block mirror_;
  std::vector<std::pair<const Law*, Tally*>> laws_;
};

}  // namespace samebits
