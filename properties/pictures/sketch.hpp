// What a law keeps of its errors, for pictures. Sketches merge in any order to the same result.
#pragma once

#include <vector>

#include "properties/model/value.hpp"

namespace samebits {

class Block;

/// The least and the greatest error in one slice of an axis, in LSB. One input is enough to move either.
struct ErrorColumn {
  int index = 0;
  double low = 0;
  double high = 0;
};

/// Errors along the argument, or along the true result if there are two arguments.
struct ErrorProfile {
  Range axis;
  std::uint64_t cases = 0;
  std::uint64_t swept = 0;             ///< Those of the cases that a sweep gave, and so gave once.
  std::vector<ErrorColumn> columns{};  ///< By index. A slice with no case is left out.

  void widen(const ErrorColumn& column);
};

/// The inexact results that share their operands' signs, and about the same fraction.
struct BiasCell {
  static constexpr int tie_slot = 16;

  int signs = 0;  ///< Bit 1 is set if the first operand is negative, and bit 0 if the second is.
  int slot = 0;   ///< The sixteenth in which the exact result's fraction lies, or `tie_slot` for one half.
  std::uint64_t count = 0;
  std::int64_t excess = 0;  ///< The sum of each result minus the floor of the exact one.
};

struct Sketch {
  /// The whole axis; then, if that is many turns or units long, the part near zero.
  std::vector<ErrorProfile> profiles;
  std::vector<BiasCell> bias;  ///< By signs, then slot.
  bool is_thinned = false;     ///< It has seen only some of the law's cases.

  void add(const BiasCell& cell);
  void merge(const Sketch& other);
};

/// Adds every error of the block.
void sketch_errors(Block& block, Sketch& sketch);

/// For exact arithmetic. A long sweep is thinned, but adds every error once it `has_gone_wrong`.
void sketch_rounding(Block& block, Sketch& sketch, bool has_gone_wrong);

}  // namespace samebits
