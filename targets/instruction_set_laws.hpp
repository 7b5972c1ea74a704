// Lets a law about a batch form run on each instruction set of the CPU.
#pragma once

#include <hwy/targets.h>

#include <bit>
#include <cstdint>

namespace samebits {

/// Returns law() with the CPU's best `skipped` instruction sets switched off, modulo their number.
template <class Law>
bool on_instruction_set(unsigned skipped, Law law) {
  static const std::int64_t all = hwy::SupportedTargets();
  std::int64_t rest = all;
  for (skipped %= std::popcount(static_cast<std::uint64_t>(all)); skipped > 0; --skipped) rest &= rest - 1;
  hwy::SetSupportedTargetsForTest(rest);
  const bool holds = law();
  hwy::SetSupportedTargetsForTest(all);
  return holds;
}

}  // namespace samebits
