// The changes of input from which scripts are built.
#pragma once

#include "properties/inputs/generator.hpp"
#include "properties/simulation/script.hpp"

namespace samebits {

/// What a player does next: some fields change, the rest stay held.
struct Move {
  bool releases = false;  ///< Every field first goes back to idle.
  std::vector<std::pair<std::size_t, Wide>> changes;
  int ticks = 1;

  /// Appends the move to a script.
  void extend(Script& script, const std::vector<Raw>& idle) const {
    Hold hold{ticks, releases || script.holds.empty() ? idle : script.holds.back().input};
    for (const auto& [field, value] : changes) hold.input[field] = static_cast<Raw>(value);
    script.holds.push_back(std::move(hold));
  }
};

inline Move draw_move(const Subject& subject, const Generator& generator, Entropy& entropy) {
  Move move;
  const unsigned style = entropy.pick(8);
  move.releases = style >= 6;
  move.ticks = 1 + static_cast<int>(entropy.pick(64) >> entropy.pick(6));
  const std::size_t count = style == 7 ? 0 : style == 5 ? subject.arity() : 1 + style % 2;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t field = style == 5 ? i : entropy.pick(subject.arity());
    const Range& range = subject.domain[field];
    // Sticks and keys spend most of their time at a limit or at rest.
    const std::array<Wide, 3> held = {range.high, range.low, range.clamp(0)};
    const unsigned choice = entropy.pick(6);
    move.changes.emplace_back(field,
                              choice < held.size() ? held[choice] : generator.draw_value(field, entropy));
  }
  return move;
}

/// At most `most_moves` moves; fewer if the entropy runs out.
inline Script draw_script(const Subject& subject, const Generator& generator, std::size_t start_count,
                          const std::vector<Raw>& idle, std::size_t most_moves, Entropy& entropy) {
  // Half of all scripts begin at the first start.
  const std::size_t start = entropy.pick(2 * start_count);
  Script script{start < start_count ? start : 0, {}};
  while (script.holds.size() < most_moves && !entropy.is_spent())
    draw_move(subject, generator, entropy).extend(script, idle);
  return script;
}

}  // namespace samebits
