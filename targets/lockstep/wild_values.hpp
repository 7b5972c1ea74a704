// Bodies and inputs for the tests.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include <samebits/lockstep/body.hpp>

namespace samebits::lockstep {

/// Any bits at all, with each field often at or beside an edge.
class WildValues {
 public:
  Body body() { return {coordinate(), coordinate(), coordinate(), speed(), speed(), speed()}; }
  Input input() { return {{static_cast<std::uint16_t>(random_())}, axis(), axis(), random_() % 2 == 0}; }

 private:
  template <class Raw>
  Raw near(std::array<std::int64_t, 4> edges) {
    const auto bits = static_cast<std::int64_t>(random_());
    return static_cast<Raw>(random_() % 2 == 0 ? bits : edges[bits % 4] + bits / 4 % 5 - 2);
  }
  Coordinate coordinate() { return {near<std::int32_t>({0, position_limit, -position_limit, INT32_MAX})}; }
  Speed speed() { return {near<std::int16_t>({0, speed_limit, -speed_limit, INT16_MAX})}; }
  Axis axis() { return {near<std::int8_t>({0, 16, 64, INT8_MAX})}; }

  std::mt19937 random_{1};
};

}  // namespace samebits::lockstep
