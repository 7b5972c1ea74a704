// Visits every input of a domain once, in chunks that depend on the domain alone.
#pragma once

#include "properties/engines/checker.hpp"

namespace samebits {

/// Domains up to this size are always swept; up to `most_exhaustive_inputs`, on request.
inline constexpr Wide most_default_inputs = Wide{1} << 25;
inline constexpr Wide most_exhaustive_inputs = Wide{1} << 32;

class Sweep {
 public:
  explicit Sweep(const Subject& subject) : Sweep(subject, subject.domain.front()) {}
  /// For a function of one argument, only `window`.
  Sweep(const Subject& subject, const Range& window);

  std::size_t chunk_count() const {
    return static_cast<std::size_t>((length_ + chunk_length_ - 1) / chunk_length_);
  }
  void run_chunk(std::size_t chunk, Checker& checker, Log& log) const;

 private:
  /// A stretch of first arguments that does not cross zero.
  struct Piece {
    Range inputs;
    bool is_mirrored = false;  ///< Its mirror image is swept with it.
  };

  void run_cases(const Range& positions, Checker& checker, std::vector<Case>& cases) const;

  const Subject& subject_;
  Wide pivot_ = 0;
  std::vector<Piece> pieces_;
  Wide length_ = 0;
  Wide chunk_length_ = 0;
};

}  // namespace samebits
