// What ci/bench measured, as data.
#pragma once

#include <optional>
#include <string>

namespace samebits {

struct RatioRecord {
  std::string name;
  std::string peer{};
  std::string compiler{};
  double ratio = 0;  ///< Above 1, samebits is faster than the peer.
  std::optional<double> goal{};

  bool is_short() const { return goal && ratio < *goal; }
};

}  // namespace samebits
