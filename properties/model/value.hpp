// Integers wide enough for any argument or result, signed or not.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include <samebits/declaration/block_call.hpp>

namespace samebits {

using Wide = __int128;
using UnsignedWide = unsigned __int128;

/// The arguments of one call. Those past the function's last are 0.
using Case = std::array<Wide, max_arguments>;

/// The run could not be made: bad usage, a bad declaration or an unreadable file. Exit status 2.
struct CannotRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The integers from `low` to `high`, both included.
struct Range {
  Wide low = 0;
  Wide high = -1;

  Wide size() const { return high - low + 1; }
  bool empty() const { return high < low; }
  bool contains(Wide value) const { return low <= value && value <= high; }
  Wide clamp(Wide value) const { return std::clamp(value, low, high); }
  Range within(const Range& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  /// The member that is congruent to `value` modulo the size.
  Wide wrap(Wide value) const {
    if (contains(value)) return value;
    const Wide rest = (value - low) % size();
    return low + (rest < 0 ? rest + size() : rest);
  }
  Wide largest_magnitude() const { return std::max(-low, high); }
  friend bool operator==(const Range&, const Range&) = default;
};

/// A float's range is that of its bits.
constexpr Range range_of(ValueType type) {
  const Wide count = Wide{1} << type.bits;
  return type.is_signed ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

constexpr Wide value_of(Raw raw, ValueType type) {
  return type.is_signed ? Wide{raw} : Wide{static_cast<std::uint64_t>(raw)};
}

constexpr Wide value_of(Bound bound) { return value_of(static_cast<Raw>(bound.bits), {64, bound.negative}); }

template <class Number>
constexpr Number magnitude(Number value) {
  return value < 0 ? -value : value;
}

constexpr bool is_narrow(Wide value) { return static_cast<std::int64_t>(value) == value; }

/// The direct conversion is a library call, several times slower.
constexpr double to_double(Wide value) {
  return is_narrow(value) ? static_cast<double>(static_cast<std::int64_t>(value))
                          : static_cast<double>(value);
}

constexpr Wide round_down(double value) {
  const Wide cut = magnitude(value) < 0x1p63 ? static_cast<std::int64_t>(value) : static_cast<Wide>(value);
  return to_double(cut) > value ? cut - 1 : cut;
}
constexpr Wide round_up(double value) { return -round_down(-value); }
constexpr Wide round_to_nearest(double value) { return round_down(value + 0.5); }

/// The number of bits in a value that is not negative.
constexpr int bit_count(Wide value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  return static_cast<int>(high != 0 ? 64 + std::bit_width(high)
                                    : std::bit_width(static_cast<std::uint64_t>(value)));
}

constexpr bool is_nan(double value) { return __builtin_isnan(value) != 0; }

}  // namespace samebits
