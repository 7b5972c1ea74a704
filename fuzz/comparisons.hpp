// The constants with which the code under test has compared its values. libFuzzer keeps only the latest few,
// and none of 16 bits; and it changes one at a time, which cannot pass `a == A && b == B` without a branch.
#pragma once

#include <array>
#include <cstdint>

namespace samebits {

struct Comparisons {
  struct Pair {
    std::int64_t constant = 0;
    std::int64_t value = 0;  ///< The latest.
  };
  static constexpr int slot_bits = 10;

  std::array<Pair, 1 << slot_bits> slots{};
  std::array<std::uint16_t, 1 << slot_bits> used{};
  std::size_t count = 0;

  void note(std::int64_t constant, std::int64_t value) {
    if (-16 <= constant && constant <= 16) return;  // Chance finds these.
    const std::uint64_t slot = static_cast<std::uint64_t>(constant) * 0x9e3779b97f4a7c15 >> (64 - slot_bits);
    if (slots[slot].constant == 0) used[count++ % used.size()] = static_cast<std::uint16_t>(slot);
    slots[slot] = {constant, value};
  }
};

inline Comparisons comparisons;

}  // namespace samebits
