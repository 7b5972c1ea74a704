// Steele, Lea and Flood's SplitMix64: the same numbers on every platform, with no library.
#pragma once

#include <cstdint>

namespace samebits::probe {

/// A bijection, in which each input bit moves about half of the output bits.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

struct SplitMix {
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;
  std::uint64_t state = 0;

  constexpr std::uint64_t next() { return mix(state += increment); }
};

/// Extends a digest by one value. Changing any one value of a sequence always changes its digest.
constexpr std::uint64_t absorb(std::uint64_t digest, std::uint64_t value) {
  return mix(digest + SplitMix::increment + value);
}

}  // namespace samebits::probe
