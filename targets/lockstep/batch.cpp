#include <samebits/lockstep/batch.hpp>

#include <algorithm>
#include <array>
#include <new>
#include <string>

#include <samebits/lockstep/movement.hpp>
#include <samebits/lockstep/trig.hpp>

#include "wave_fit.hpp"

// Vectors of run-time length cannot be members of a struct. Arm CPUs with SVE use NEON.
// AVX3_DL adds nothing here, and Highway 1.0.3 does not compile where -march makes it the baseline.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3_DL)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lockstep/batch.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace samebits::lockstep::HWY_NAMESPACE {

// Highway's plain C++ targets have no byte shuffle to gain from, so they leave all to the scalar loops.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128

namespace hn = hwy::HWY_NAMESPACE;

#include <samebits/lockstep/detail/rules-inl.hpp>

#include "vector_lanes-inl.hpp"
#include "vector_trig-inl.hpp"

#include "vector_loops-inl.hpp"

std::size_t sincos_vectors(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines) {
  return on_widest_vectors(count, [=](auto d) { sincos_loop(d, count, angles, sines, cosines); });
}

std::size_t step_vectors(const BodySpans& bodies, const InputSpans& inputs) {
  return on_widest_vectors(bodies.x.size(), [&](auto d) { StepLoop<decltype(d)>::run(bodies, inputs); });
}

#else

std::size_t sincos_vectors(std::size_t, const Angle*, Q14*, Q14*) { return 0; }
std::size_t step_vectors(const BodySpans&, const InputSpans&) { return 0; }

#endif

}  // namespace samebits::lockstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samebits::lockstep {

HWY_EXPORT(sincos_vectors);
HWY_EXPORT(step_vectors);

namespace {

struct Named {
  const char* name;
  std::size_t length;
};

HWY_NOINLINE Status mismatch(Named first, Named other) {
  return {std::string("spans differ in length: ") + first.name + " has " + std::to_string(first.length) +
          " elements, but " + other.name + " has " + std::to_string(other.length)};
}

template <class... Others>
Status check_lengths(Named first, Others... others) {
  if (((others.length == first.length) && ...)) return {};
  const std::array<Named, sizeof...(Others)> all{others...};
  return mismatch(first,
                  *std::ranges::find_if(all, [&](auto other) { return other.length != first.length; }));
}

}  // namespace

Status sincos(std::span<const Angle> angles, std::span<Q14> sines, std::span<Q14> cosines) {
  const std::size_t count = angles.size();
  Status status =
      check_lengths({"angles", count}, Named{"sines", sines.size()}, Named{"cosines", cosines.size()});
  if (!status.ok()) return status;

  std::size_t i = HWY_DYNAMIC_DISPATCH(sincos_vectors)(count, angles.data(), sines.data(), cosines.data());
  for (; i < count; ++i) {
    const SineCosine pair = sincos(angles[i]);
    sines[i] = pair.sine;
    cosines[i] = pair.cosine;
  }
  return {};
}

Status step(const BodySpans& bodies, const InputSpans& inputs) {
  const auto& [x, y, z, vx, vy, vz] = bodies;
  const auto& [yaw, forward, strafe, jump] = inputs;
  Status status = check_lengths({"x", x.size()}, Named{"y", y.size()}, Named{"z", z.size()},
                                Named{"vx", vx.size()}, Named{"vy", vy.size()}, Named{"vz", vz.size()},
                                Named{"yaw", yaw.size()}, Named{"forward", forward.size()},
                                Named{"strafe", strafe.size()}, Named{"jump", jump.size()});
  if (!status.ok()) return status;

  for (std::size_t i = HWY_DYNAMIC_DISPATCH(step_vectors)(bodies, inputs); i < x.size(); ++i) {
    Body body = bodies.get(i);
    step(body, inputs.get(i));
    bodies.set(i, body);
  }
  return {};
}

}  // namespace samebits::lockstep
#endif
