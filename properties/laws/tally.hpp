// What a law has seen so far. Tallies merge in any order to the same result.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "properties/model/subject.hpp"
#include "properties/pictures/sketch.hpp"

namespace samebits {

struct Example {
  std::vector<Wide> arguments;  ///< Or an encoded script.
  Wide got = 0;
  double size = 0;              ///< How bad it is, in a measure of the law's own.
  std::vector<Wide> partner{};  ///< The call that it was compared with, if any.
  Wide partner_got = 0;
  std::string note{};  ///< Says what happened, where numbers do not.

  Case as_case() const;
};

struct Tally {
  std::uint64_t cases = 0;  ///< Those that reached the law's condition.
  std::uint64_t hits = 0;   ///< Those that were also of the rare sort that the law is for, such as ties.
  std::uint64_t violations = 0;
  std::optional<Example> first;  ///< The simplest violation.
  std::optional<Example> worst;
  std::optional<Example> peak;  ///< The largest error, violation or not.
  std::map<int, Range> spans;   ///< Where the violations' first arguments lie, in each 64th of the domain.
  Sketch sketch;

  /// Counts `count` violations with first arguments in `where`, which lies close together.
  void count_violations(const Subject& subject, const Range& where, std::uint64_t count);
  /// Whether `show` would keep an example with these arguments and this size.
  bool would_show(std::span<const Wide> arguments, double size) const;
  void show(const Example& example);
  void show_peak(const Example& example);
  void add_violation(const Subject& subject, const Example& example);
  void merge(const Tally& other);
};

/// By the law's name.
using Tallies = std::map<std::string, Tally>;

/// The spans, with those that lie close together joined.
std::vector<Range> intervals_of(const Subject& subject, const Tally& tally);

}  // namespace samebits
