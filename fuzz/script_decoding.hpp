// Reads a fuzzer's bytes as a script. A few bytes can ask for thousands of ticks.
#pragma once

#include "properties/simulation/moves.hpp"

namespace samebits {

/// The first byte limits a script to one of these many lengths, each twice the one before.
inline constexpr unsigned script_length_count = 12;
constexpr int script_length(unsigned choice) { return 8 << choice; }

/// The length, the start and the ending.
inline constexpr std::size_t script_header_bytes = 3;

/// A move during which one field may change on every tick, as a yaw does while the mouse moves.
struct Gesture {
  Move move;
  std::size_t swept_field = 0;
  Wide sweep = 0;  ///< For each tick.

  /// Appends at most `most_ticks`, and returns their number.
  int extend(Script& script, const Subject& subject, const std::vector<Raw>& idle, int most_ticks) const {
    const int ticks = std::min(move.ticks, most_ticks);
    move.extend(script, idle);
    script.holds.back().ticks = sweep == 0 ? ticks : 1;
    for (int tick = 0; sweep != 0 && tick < ticks; ++tick) {
      if (tick != 0) script.holds.push_back(Hold(script.holds.back()));
      Raw& field = script.holds.back().input[swept_field];
      const Wide swept = value_of(field, subject.arguments[swept_field]) + sweep;
      field = static_cast<Raw>(subject.domain[swept_field].wrap(swept));
    }
    return ticks;
  }
};

inline Gesture draw_gesture(const Subject& subject, const Generator& generator, Entropy& entropy) {
  Gesture gesture{draw_move(subject, generator, entropy)};
  if (entropy.pick(4) != 3) return gesture;
  gesture.swept_field = entropy.pick(subject.arity());
  // Log-uniform, from half of the field's range down.
  const Wide size = subject.domain[gesture.swept_field].size();
  const Wide share = (size * (128 + entropy.pick(2) * 64 + entropy.pick(64))) >> 9;
  const Wide pace = std::max<Wide>(1, share >> entropy.pick(bit_count(size)));
  gesture.sweep = entropy.pick(2) == 0 ? pace : -pace;
  return gesture;
}

inline Script script_from_bytes(const Subject& subject, const Generator& generator, std::size_t start_count,
                                const std::vector<Raw>& idle, std::span<const std::uint8_t> bytes) {
  enum Ending { stop, hold_the_last, repeat, ending_count };
  Entropy entropy(bytes);
  int ticks_left = script_length(entropy.pick(script_length_count));
  // Half of all scripts begin at the first start.
  const std::size_t start = entropy.take(1) % (2 * start_count);
  Script script{start < start_count ? start : 0, {}};
  const unsigned ending = entropy.pick(ending_count);
  std::vector<Gesture> gestures;
  while (ticks_left > 0 && !entropy.is_spent()) {
    gestures.push_back(draw_gesture(subject, generator, entropy));
    ticks_left -= gestures.back().extend(script, subject, idle, ticks_left);
  }
  if (gestures.empty()) return script;
  if (ending == hold_the_last) script.holds.back().ticks += ticks_left;
  for (std::size_t i = 0; ending == repeat && ticks_left > 0; ++i)
    ticks_left -= gestures[i % gestures.size()].extend(script, subject, idle, ticks_left);
  return script;
}

inline std::uint64_t tick_count(const Script& script) {
  std::uint64_t ticks = 0;
  for (const Hold& hold : script.holds) ticks += hold.ticks;
  return ticks;
}

}  // namespace samebits
