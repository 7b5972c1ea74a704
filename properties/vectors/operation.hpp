// What the test vectors cover: each operation of a core, and the faults that a port of it may have.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <samebits/probe/split_mix.hpp>

namespace samebits::vectors {

/// Each fits 32 bits, signed or not. Anything wider is a high word and a low word.
using Values = std::vector<std::int64_t>;
using Answer = Values (*)(const Values& inputs);

struct Fault {
  std::string name;
  std::string text;
  Answer answer;
};

/// A source of inputs that gives the same ones on every platform.
class Draw {
 public:
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random_.next() % static_cast<std::uint64_t>(high - low + 1));
  }
  std::int64_t one_of(const Values& values) { return values[random_.next() % values.size()]; }
  /// One of `hard` half of the time, and otherwise any value.
  std::int64_t hard_or_between(const Values& hard, std::int64_t low, std::int64_t high) {
    return between(0, 1) == 0 ? one_of(hard) : between(low, high);
  }

 private:
  probe::SplitMix random_;
};

struct Operation {
  std::string name;
  std::string inputs;  ///< Names, parted by spaces.
  std::string outputs;
  Answer answer;
  Values (*draw)(Draw&);
  std::vector<Fault> faults;
};

constexpr std::int64_t high_word(std::uint64_t bits) { return static_cast<std::int64_t>(bits >> 32); }
constexpr std::int64_t low_word(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }

/// The sum of the entries, and of each times its index plus one, both modulo 2^32.
inline Values sums_of(std::int64_t count, auto entry) {
  std::uint64_t plain = 0;
  std::uint64_t weighted = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const auto value = static_cast<std::uint64_t>(entry(i));
    plain += value;
    weighted += value * static_cast<std::uint64_t>(i + 1);
  }
  return {low_word(plain), low_word(weighted)};
}

std::vector<Operation> lockstep_operations();
std::vector<Operation> q31_operations();

/// The contents of corpus/vectors/v1/CORE.json.
std::string vectors_text(const std::string& core, std::span<const Operation> operations);

}  // namespace samebits::vectors
