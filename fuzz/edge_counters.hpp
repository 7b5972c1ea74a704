// The counters from which libFuzzer learns what an input reached. It clears and reads all of them for every
// input, so they are few, and go only to code that has run: the size of the rest of a program costs nothing.
#pragma once

#include <cstdint>
#include <span>

namespace samebits {

/// Gives libFuzzer its counters, once. Returns those that the laws may mark.
std::span<std::uint8_t> start_counting_edges(bool is_one_function);

}  // namespace samebits
