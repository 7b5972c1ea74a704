// Sine, cosine and movement over arrays, on the widest instruction set that the CPU has.
// Each gives the bits of its scalar form. Spans may have any length and alignment, but must not overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <samebits/lockstep/movement.hpp>

namespace samebits::lockstep {

/// A call whose spans differ in length writes nothing. It throws nothing either, since games often build
/// without exceptions.
struct [[nodiscard]] Status {
  std::string error;  ///< Names the span and both lengths; empty on success.
  [[nodiscard]] bool ok() const noexcept { return error.empty(); }
};

/// Many bodies, one array for each field of `Body`.
struct BodySpans {
  std::span<Coordinate> x, y, z;
  std::span<Speed> vx, vy, vz;

  constexpr Body get(std::size_t i) const { return {x[i], y[i], z[i], vx[i], vy[i], vz[i]}; }
  constexpr void set(std::size_t i, const Body& body) const {
    x[i] = body.x;
    y[i] = body.y;
    z[i] = body.z;
    vx[i] = body.vx;
    vy[i] = body.vy;
    vz[i] = body.vz;
  }
};

/// One input for each body.
struct InputSpans {
  std::span<const Angle> yaw;
  std::span<const Axis> forward, strafe;
  std::span<const std::uint8_t> jump;  ///< Any value but 0 is a jump.

  constexpr Input get(std::size_t i) const { return {yaw[i], forward[i], strafe[i], jump[i] != 0}; }
};

namespace detail {

/// Below this length the scalar loop is the quicker.
inline constexpr std::size_t shortest_batch = 16;

void sincos_batch(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines);
void step_batch(const BodySpans& bodies, const InputSpans& inputs);

inline void sincos_each(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines) {
  for (std::size_t i = 0; i < count; ++i) {
    const SineCosine pair = sincos(angles[i]);
    sines[i] = pair.sine;
    cosines[i] = pair.cosine;
  }
}

inline void step_each(const BodySpans& bodies, const InputSpans& inputs) {
  for (std::size_t i = 0; i < bodies.x.size(); ++i) {
    Body body = bodies.get(i);
    step(body, inputs.get(i));
    bodies.set(i, body);
  }
}

[[gnu::cold]] Status mismatch(std::size_t angles, std::size_t sines, std::size_t cosines);
[[gnu::cold]] Status mismatch(const BodySpans& bodies, const InputSpans& inputs);

}  // namespace detail

// These two are inline, since returning a Status from a call takes as long as the work on a short span.

[[gnu::always_inline]] inline Status sincos(std::span<const Angle> angles, std::span<Q14> sines,
                                            std::span<Q14> cosines) {
  using namespace detail;
  const std::size_t count = angles.size();
  if (sines.size() != count || cosines.size() != count) return mismatch(count, sines.size(), cosines.size());
  (count < shortest_batch ? sincos_each : sincos_batch)(count, angles.data(), sines.data(), cosines.data());
  return {};
}

/// Advances every body by one tick.
[[gnu::always_inline]] inline Status step(const BodySpans& bodies, const InputSpans& inputs) {
  using namespace detail;
  const auto& [x, y, z, vx, vy, vz] = bodies;
  const auto& [yaw, forward, strafe, jump] = inputs;
  const std::size_t count = x.size();
  const auto differ = [count](const auto&... spans) { return ((spans.size() != count) || ...); };
  if (differ(y, z, vx, vy, vz, yaw, forward, strafe, jump)) return mismatch(bodies, inputs);
  (count < shortest_batch ? step_each : step_batch)(bodies, inputs);
  return {};
}

}  // namespace samebits::lockstep
