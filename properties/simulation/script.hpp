// A simulation's test case: where it starts, and the inputs that it holds, each for some ticks.
#pragma once

#include <span>
#include <vector>

#include "properties/model/value.hpp"

namespace samebits {

inline constexpr int most_ticks_in_hold = 1 << 20;

struct Hold {
  int ticks = 1;
  std::vector<Raw> input;
};

struct Script {
  std::size_t start = 0;
  std::vector<Hold> holds;
};

/// The start, then each hold's ticks and input fields. This is a simulation's counterexample.
inline std::vector<Wide> encode_script(const Script& script) {
  std::vector<Wide> encoded = {script.start};
  for (const Hold& hold : script.holds) {
    encoded.push_back(hold.ticks);
    encoded.insert(encoded.end(), hold.input.begin(), hold.input.end());
  }
  return encoded;
}

/// Ignores an unfinished last hold.
inline Script decode_script(std::span<const Wide> encoded, std::size_t field_count) {
  Script script{static_cast<std::size_t>(encoded.front()), {}};
  for (auto rest = encoded.subspan(1); rest.size() > field_count; rest = rest.subspan(field_count + 1)) {
    Hold& hold = script.holds.emplace_back(Hold{static_cast<int>(rest.front()), {}});
    for (const Wide value : rest.subspan(1, field_count)) hold.input.push_back(static_cast<Raw>(value));
  }
  return script;
}

}  // namespace samebits
