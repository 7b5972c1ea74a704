// How the core reports failure. It throws nothing, since games often build without exceptions.
#pragma once

#include <string>

namespace samebits::q31 {

struct [[nodiscard]] Status {
  std::string error;  ///< Names the cause; empty on success.
  [[nodiscard]] bool ok() const noexcept { return error.empty(); }
};

}  // namespace samebits::q31
