// Peers written on Highway, so that each runs on the instruction set of the core that it is timed against.
// They are spared the cost of a tail: the last vector runs past the end, into the slack of a Column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <samebits/lockstep/batch.hpp>

namespace samebits::bench {

/// The lockstep body in floats, in the same units.
struct FloatBody {
  float x, y, z, vx, vy, vz;
};

struct FloatBodies {
  float *x, *y, *z, *vx, *vy, *vz;
};

using VectorTrig = void (*)(const float* angles, float* sines, float* cosines, std::size_t count);

/// Those from `sleef_sincos` on need AVX2 or AVX-512, and are null elsewhere.
struct VectorPeers {
  /// Steps one body at a time with glibc's sincosf. Input i goes to `bodies[i * stride]`.
  void (*float_steps)(FloatBody* bodies, std::size_t stride, std::span<const lockstep::Input> inputs);
  /// Two loads, an exclusive or and a store: the least that a product over arrays can cost.
  void (*load_and_store)(const std::int32_t* a, const std::int32_t* b, std::int32_t* results,
                         std::size_t count);

  VectorTrig sleef_sincos = nullptr;     ///< Sleef_sincosf, 3.5 ULP.
  VectorTrig sleef_sincos_pi = nullptr;  ///< Sleef_sincospif, 3.5 ULP. Its angles are in half turns.
  VectorTrig sleef_fast = nullptr;       ///< Sleef_fastsinf and Sleef_fastcosf, 350 ULP.
  VectorTrig glibc = nullptr;  ///< libmvec's sinf and cosf. Its sincosf scatters through vectors of pointers.
  /// Steps a vector of bodies at a time with SLEEF's quickest trig.
  void (*float_batch_step)(const FloatBodies& bodies, const lockstep::InputSpans& inputs) = nullptr;
};

/// For the instruction set in use. Unlike the cores, the peers are thus spared a dispatch on each call.
VectorPeers vector_peers();

}  // namespace samebits::bench
