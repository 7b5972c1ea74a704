// Sine, cosine and movement over arrays, on the widest instruction set that the CPU has.
// Each gives the bits of its scalar form. Spans may have any length and alignment, but must not overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <samebits/lockstep/body.hpp>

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

Status sincos(std::span<const Angle> angles, std::span<Q14> sines, std::span<Q14> cosines);

/// Advances every body by one tick.
Status step(const BodySpans& bodies, const InputSpans& inputs);

}  // namespace samebits::lockstep
