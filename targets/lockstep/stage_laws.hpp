// One exact law for each stage of a tick, and for the hash. The figures are those of docs/lockstep.md,
// written out, so that a changed constant of the core breaks a law instead of moving it.
#pragma once

#include <algorithm>
#include <cstdint>

#include <samebits/lockstep/movement.hpp>

namespace samebits::lockstep::laws {

inline constexpr std::int32_t top_speed = 30720;
inline constexpr std::int32_t furthest = 1 << 30;

constexpr std::int32_t limited(std::int32_t speed) { return std::clamp(speed, -top_speed, top_speed); }
constexpr std::int32_t braked(std::int32_t speed, bool on_floor) {
  return on_floor ? 29 * speed / 32 : speed;
}
constexpr std::int32_t scaled(std::int32_t a, std::int32_t b) { return (a * b + 16384) >> 15; }

template <class Core>
Body stepped(const Body& body, const Input& input) {
  typename Core::State state{body};
  Core::step(state, input);
  return state;
}

/// With an idle stick, only friction changes the horizontal speed.
template <class Core>
bool friction_is_exact(std::int16_t vx, std::int16_t vy, std::int8_t height) {
  const Body after = stepped<Core>({.z = {height}, .vx = {vx}, .vy = {vy}}, {});
  return after.vx.raw == limited(braked(vx, height <= 0)) && after.vy.raw == limited(braked(vy, height <= 0));
}

template <class Core>
bool gravity_is_exact(std::int16_t vz, std::int8_t height, bool jump) {
  const std::int32_t wanted = height > 0 ? limited(vz - 320) : jump ? 6240 : 0;
  return stepped<Core>({.z = {height}, .vz = {vz}}, {.jump = jump}).vz.raw == wanted;
}

/// Also from `place` moved to beside a limit, where few random values fall.
template <class Core>
bool position_is_exact(std::int32_t place, std::int16_t speed) {
  const auto moves = [](Coordinate from, Speed by, std::int32_t low, Coordinate to) {
    return to.raw == std::clamp(static_cast<std::int32_t>(std::int64_t{from.raw} + by.raw), low, furthest);
  };
  const auto holds_from = [&](std::int32_t start) {
    const Body before{{start}, {~start}, {start}, {speed}, {static_cast<std::int16_t>(~speed)}, {speed}};
    const Body after = stepped<Core>(before, {});
    return moves(before.x, after.vx, -furthest, after.x) && moves(before.y, after.vy, -furthest, after.y) &&
           moves(before.z, after.vz, 0, after.z);
  };
  return holds_from(place) && holds_from(furthest - speed + place % 4) &&
         holds_from(place % 4 - furthest - speed);
}

struct Wish {
  SineCosine direction;
  std::int32_t half_speed = 0;
};

constexpr Wish wish_of(const Input& input) {
  const auto push = [](Axis axis) { return std::min(axis.raw < 0 ? -axis.raw : +axis.raw, 127); };
  const std::int32_t ahead = push(input.forward), aside = push(input.strafe), larger = std::max(ahead, aside);
  const std::int32_t t = 258 * scaled(larger == 0 ? 0 : std::min(ahead, aside) * (32767 / larger), 127);
  const std::int32_t stretch = scaled(t, -205 + scaled(t, 18013 + scaled(t, -4235)));
  std::int32_t turn = scaled(t, 671 + scaled(t, -118 + scaled(t, -41)));
  if (aside > ahead) turn = 1024 - turn;
  if (input.forward.raw < 0) turn = 2048 - turn;
  if (input.strafe.raw > 0) turn = -turn;
  const auto heading =
      static_cast<std::uint16_t>(16 * (static_cast<std::int32_t>(step_of(input.yaw)) + turn));
  return {sincos({heading}), std::min(32 * larger + scaled(32 * larger, stretch), 4064)};
}

template <class Core>
bool push_is_exact(std::int16_t vx, std::int16_t vy, std::uint16_t yaw, std::int8_t forward,
                   std::int8_t strafe, bool on_floor) {
  const Input input{{yaw}, {forward}, {strafe}};
  const Wish wish = wish_of(input);
  const std::int32_t dx = wish.direction.cosine.raw, dy = wish.direction.sine.raw;
  const std::int32_t x = braked(vx, on_floor), y = braked(vy, on_floor);
  const std::int32_t half_gain = std::clamp(wish.half_speed - scaled(x, dx) - scaled(y, dy), 0,
                                            std::min(wish.half_speed, on_floor ? 640 : 80));
  const auto gain = [&](std::int32_t d) {
    return d < 0 ? -scaled(4 * half_gain, -d) : scaled(4 * half_gain, d);
  };
  const Body after = stepped<Core>({.z = {on_floor ? 0 : 1}, .vx = {vx}, .vy = {vy}}, input);
  return after.vx.raw == limited(x + gain(dx)) && after.vy.raw == limited(y + gain(dy));
}

/// Every position of the stick, for a body just short of the wished speed, where the push shows that speed.
template <class Core>
bool wish_is_exact(std::int8_t forward, std::int8_t strafe) {
  const Wish wish = wish_of({{}, {forward}, {strafe}});
  const auto near_wish = [&](Q14 component) {
    return static_cast<std::int16_t>(wish.half_speed * component.raw / 8192);
  };
  return push_is_exact<Core>(0, 0, 0, forward, strafe, true) &&
         push_is_exact<Core>(near_wish(wish.direction.cosine), near_wish(wish.direction.sine), 0, forward,
                             strafe, true);
}

template <class Core>
bool hash_is_fnv1a(std::int32_t x, std::int32_t y, std::int32_t z, std::int16_t vx, std::int16_t vy,
                   std::int16_t vz) {
  std::uint64_t wanted = 14'695'981'039'346'656'037U;
  const auto add = [&](std::uint32_t bits, int bytes) {
    for (; bytes > 0; --bytes, bits /= 256) wanted = (wanted ^ (bits % 256)) * 1'099'511'628'211U;
  };
  for (const std::int32_t coordinate : {x, y, z}) add(coordinate, 4);
  for (const std::int16_t speed : {vx, vy, vz}) add(speed, 2);
  return Core::hash({Body{{x}, {y}, {z}, {vx}, {vy}, {vz}}}) == wanted;
}

/// A body is at rest exactly when it is on the floor with no speed. A new value of any type is zero.
template <class Core>
bool rest_is_exact(std::int8_t height, std::int8_t vx, std::int8_t vy, std::int8_t vz) {
  return Core::is_at_rest({.z = {height}, .vx = {vx}, .vy = {vy}, .vz = {vz}}) ==
             (height <= 0 && vx == 0 && vy == 0 && vz == 0) &&
         Body{} == Body{{0}, {0}, {0}, {0}, {0}, {0}} && Input{} == Input{{0}, {0}, {0}, false} &&
         Q14{}.raw == 0;
}

}  // namespace samebits::lockstep::laws
