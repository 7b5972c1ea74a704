// Slips that a port of the lockstep core may make, beyond the planted faults.
#pragma once

#include "targets/planted/lockstep_variants.hpp"

namespace samebits::lockstep::variants {

struct FrictionByShift : core::ScalarLanes {
  static constexpr Value after_friction(Value speed) { return speed * friction_keeps_32nds >> 5; }
};

struct GainTiesGoUp : core::ScalarLanes {
  static constexpr Value scale_away(Value magnitude, Component b) { return scale(magnitude, b); }
};

struct ScaleByDivision : core::ScalarLanes {
  static constexpr Value scale(Value a, Value b) { return (a * b + (1 << 14)) / (1 << 15); }
};

struct PositionNeverWraps : core::ScalarLanes {
  static constexpr Wide advance(Wide from, Value distance, std::int32_t low, std::int32_t high) {
    return static_cast<Wide>(std::clamp<std::int64_t>(std::int64_t{from} + distance, low, high));
  }
};

struct FloorAtZeroOnly : core::ScalarLanes {
  static constexpr Mask is_not_positive(Wide coordinate) { return coordinate == 0; }
};

struct LowestAxisIdle : core::ScalarLanes {
  static constexpr Value push(Value axis) { return axis == INT8_MIN ? 0 : ScalarLanes::push(axis); }
};

struct StopsOnLanding : Shipped {
  static void step(Body& body, const Input& input) {
    Shipped::step(body, input);
    if (body.z.raw == 0) body.vz = {};
  }
};

struct HashOfWideSpeeds : Shipped {
  static std::uint64_t hash(const Body& body) {
    Hasher hasher;
    for (const std::int32_t field :
         {body.x.raw, body.y.raw, body.z.raw, +body.vx.raw, +body.vy.raw, +body.vz.raw})
      hasher.add(field);
    return hasher.value();
  }
};

struct HashOfMagnitudes : Shipped {
  static std::uint64_t hash(Body body) {
    for (Speed* speed : {&body.vx, &body.vy, &body.vz})
      speed->raw = static_cast<std::int16_t>(std::max(+speed->raw, -speed->raw));
    return Shipped::hash(body);
  }
};

}  // namespace samebits::lockstep::variants
