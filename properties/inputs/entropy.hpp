// The bytes from which a case is built. A fuzzer, RapidCheck or a fixed sequence supplies them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <samebits/probe/split_mix.hpp>

namespace samebits {

/// Reads as zeros once the bytes run out, and zeros choose the simplest of everything.
class Entropy {
 public:
  explicit Entropy(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}
  /// Never runs out.
  explicit Entropy(std::uint64_t seed) : random_{seed}, is_endless_(true) {}

  bool is_spent() const { return !is_endless_ && bytes_.empty(); }
  std::size_t bytes_left() const { return bytes_.size(); }

  /// Little-endian, so that a fuzzer can paste in a value that it saw compared.
  std::uint64_t take(int byte_count) {
    if (is_endless_) return random_.next() >> (64 - 8 * byte_count);
    std::uint64_t value = 0;
    for (int i = 0; i < byte_count && !bytes_.empty(); ++i) {
      value |= std::uint64_t{bytes_.front()} << 8 * i;
      bytes_ = bytes_.subspan(1);
    }
    return value;
  }

  /// From 0 to count - 1.
  unsigned pick(std::size_t count) { return static_cast<unsigned>(take(count <= 64 ? 1 : 4) % count); }

  /// 0 half of the time, otherwise +-1.
  int nudge() {
    constexpr std::array<int, 4> nudges = {0, 0, 1, -1};
    return nudges[pick(4)];
  }

 private:
  std::span<const std::uint8_t> bytes_;
  probe::SplitMix random_;
  bool is_endless_ = false;
};

}  // namespace samebits
