// The counters from which libFuzzer learns what an input reached. It clears and reads all of them for every
// input, so they are few, and go only to code that has run: the size of the rest of a program costs nothing.
#pragma once

#include <cstdint>
#include <span>

namespace samebits {

/// Counters for what an input did that no edge shows.
struct Marks {
  std::span<std::uint8_t> laws;    ///< Two for each law: its condition was reached, and a rare case of it.
  std::span<std::uint8_t> states;  ///< For the rough size of each field at the end of a script.
};

/// Gives libFuzzer its counters, once.
Marks start_counting_edges(bool is_one_function);

}  // namespace samebits
