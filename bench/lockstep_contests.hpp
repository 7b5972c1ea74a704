// The lockstep core against glibc, SLEEF, libfixmath and the same movement in floats.
#pragma once

#include <libfixmath/fix16.h>

#include <cmath>

#include <samebits/lockstep/batch.hpp>
#include <samebits/lockstep/movement.hpp>

#include "vector_peers.hpp"
#include "work.hpp"

namespace samebits::bench::lockstep_entrants {

using namespace lockstep;

constexpr Angle angle_of(std::uint64_t bits) { return {static_cast<std::uint16_t>(bits >> 16)}; }

/// Any yaw and any axes. One body in four holds its jump, and so is mostly in the air.
constexpr Input input_of(std::uint64_t bits) {
  return {angle_of(bits),
          {static_cast<std::int8_t>(bits)},
          {static_cast<std::int8_t>(bits >> 8)},
          bits >> 62 == 0};
}

inline Entrants scalar_sincos(std::size_t length, Measure measure) {
  const auto work = [=](auto make, auto function) { return scalar_work(length, measure, make, function); };
  const Work ours = work([](std::uint64_t bits) { return std::array{angle_of(bits).raw}; },
                         [](auto angle) { return lockstep::sincos({angle[0]}); });
  const Work glibc = work([](std::uint64_t bits) { return std::array{static_cast<float>(radians_of(bits))}; },
                          [](auto angle) {
                            float sine, cosine;
                            sincosf(angle[0], &sine, &cosine);
                            return std::array{sine, cosine};
                          });
  const Work libfixmath =
      work([](std::uint64_t bits) { return std::array{fix16_radians_of(bits)}; },
           [](auto angle) { return std::array{fix16_sin(angle[0]), fix16_cos(angle[0])}; });
  return {ours, {{"glibc sincosf", 4, glibc}, {"libfixmath", 20, libfixmath}}};
}

inline Entrants batch_sincos(std::size_t length, Measure) {
  const Column<Angle> angles(length, 1, angle_of);
  const Column<Q14> sines(length), cosines(length);
  const Work ours = [=](std::size_t first, std::size_t count) {
    require(
        lockstep::sincos(angles.span(first, count), sines.span(first, count), cosines.span(first, count)));
  };
  const Work scalar_loop = [=](std::size_t first, std::size_t count) {
    Q14 *sine = sines.at(first), *cosine = cosines.at(first);
    for (const Angle angle : angles.span(first, count)) {
      const SineCosine pair = lockstep::sincos(angle);
      *sine++ = pair.sine;
      *cosine++ = pair.cosine;
      benchmark::ClobberMemory();  // Keeps the loop scalar.
    }
  };

  const Column<float> radians(length, 1,
                              [](std::uint64_t bits) { return static_cast<float>(radians_of(bits)); });
  const Column<float> float_sines(length), float_cosines(length);
  const VectorPeers peers = vector_peers();
  const auto peer = [&](VectorTrig form) -> Work {
    return [=](std::size_t first, std::size_t count) {
      form(radians.at(first), float_sines.at(first), float_cosines.at(first), count);
    };
  };
  return {ours,
          {{"SLEEF sincosf", 2, peer(peers.sleef_sincos)},
           {"SLEEF sincospif", 2, peer(peers.sleef_sincos_pi)},
           {"SLEEF fastsinf, fastcosf", 2, peer(peers.sleef_fast)},
           {"glibc vector sinf, cosf", 2, peer(peers.glibc)},
           {"own scalar loop", 1, scalar_loop, true}}};
}

/// What `step` is in a build without SSE4.1.
constexpr auto portable_step = detail::step_under<detail::Rules<detail::ScalarLanes>>;

/// For latency one body takes every input; for throughput each input has a body of its own.
template <void (*Step)(Body&, const Input&)>
Entrants scalar_step(std::size_t length, Measure measure) {
  const std::size_t stride = measure == Measure::latency ? 0 : 1;
  const Column<Input> inputs(length, 1, input_of);
  const Column<Body> bodies(length);
  const Column<FloatBody> float_bodies(length);
  const Work ours = [=](std::size_t first, std::size_t count) {
    Body* body = bodies.at(first * stride);
    for (const Input& input : inputs.span(first, count)) {
      Step(*body, input);
      body += stride;
    }
  };
  const Work floats = [=, float_steps = vector_peers().float_steps](std::size_t first, std::size_t count) {
    float_steps(float_bodies.at(first * stride), stride, inputs.span(first, count));
  };
  return {ours, {{"float, glibc sincosf", 2, floats}}};
}

inline Entrants batch_step(std::size_t length, Measure) {
  const Column<Angle> yaw(length, 1, angle_of);
  const Column<Axis> forward(length, 1, [](std::uint64_t bits) { return input_of(bits).forward; });
  const Column<Axis> strafe(length, 1, [](std::uint64_t bits) { return input_of(bits).strafe; });
  const Column<std::uint8_t> jump(length, 1, [](std::uint64_t bits) { return input_of(bits).jump; });
  const auto inputs = [=](std::size_t i, std::size_t n) {
    return InputSpans{yaw.span(i, n), forward.span(i, n), strafe.span(i, n), jump.span(i, n)};
  };

  const Column<Coordinate> x(length), y(length), z(length);
  const Column<Speed> vx(length), vy(length), vz(length);
  const auto bodies = [=](std::size_t i, std::size_t n) {
    return BodySpans{x.span(i, n), y.span(i, n), z.span(i, n), vx.span(i, n), vy.span(i, n), vz.span(i, n)};
  };
  const Work ours = [=](std::size_t first, std::size_t count) {
    require(step(bodies(first, count), inputs(first, count)));
  };

  const Column<float> fx(length), fy(length), fz(length), fvx(length), fvy(length), fvz(length);
  const Work floats = [=, float_batch_step = vector_peers().float_batch_step](std::size_t i,
                                                                              std::size_t count) {
    float_batch_step({fx.at(i), fy.at(i), fz.at(i), fvx.at(i), fvy.at(i), fvz.at(i)}, inputs(i, count));
  };
  return {ours,
          {{"float, SLEEF fast trig", 2, floats},
           {"own scalar loop", 1, scalar_step<step>(length, Measure::throughput).ours, true}}};
}

inline std::vector<Contest> contests() {
  std::vector<Contest> all{{"lockstep sincos, scalar", 6, scalar_sincos},
                           {"lockstep step, scalar", 26, scalar_step<step>},
                           {"lockstep step, scalar, portable", 26, scalar_step<portable_step>}};
  for (const auto& [name, target] : vector_instruction_sets()) {
    all.push_back({std::string("lockstep sincos, batch ") + name, 6, batch_sincos, batch_workloads, target});
    all.push_back({std::string("lockstep step, batch ") + name, 23, batch_step, batch_workloads, target});
  }
  return all;
}

}  // namespace samebits::bench::lockstep_entrants
