#include <samebits/lockstep/batch.hpp>

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <new>
#include <string>
#include <utility>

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

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace samebits::lockstep::HWY_NAMESPACE {

// Highway's plain C++ targets leave all to the scalar loops. The vector code takes lanes to be little-endian.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

namespace hn = hwy::HWY_NAMESPACE;

#include <samebits/lockstep/detail/rules-inl.hpp>

#include "vector_lanes-inl.hpp"
#include "vector_trig-inl.hpp"

#include "vector_loops-inl.hpp"

using Widest = hn::ScalableTag<std::int16_t>;
using Narrowest = hn::CappedTag<std::int16_t, detail::shortest_batch>;

void sincos_kernel(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines) {
  if (count < hn::MaxLanes(Widest{})) return sincos_loop(Narrowest{}, count, angles, sines, cosines);
  sincos_loop(Widest{}, count, angles, sines, cosines);
}

void step_kernel(const BodySpans& bodies, const InputSpans& inputs) {
  if (bodies.x.size() < hn::MaxLanes(Widest{})) return StepLoop<Narrowest>::run(bodies, inputs);
  StepLoop<Widest>::run(bodies, inputs);
}

#else

constexpr auto& sincos_kernel = detail::sincos_each;
constexpr auto& step_kernel = detail::step_each;

#endif

}  // namespace samebits::lockstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samebits::lockstep {

namespace {

#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
/// A build for one instruction set needs no libhwy.
constexpr std::size_t chosen_index() { return 0; }
#else
/// HWY_DYNAMIC_DISPATCH would ask libhwy for this on each call, which takes an eighth of a short batch's
/// time.
const hwy::ChosenTarget* const chosen_target = &hwy::GetChosenTarget();
/// Entry 0 makes the choice itself, so it serves until this file's statics are made.
std::size_t chosen_index() { return chosen_target == nullptr ? 0 : chosen_target->GetIndex(); }
#endif

HWY_EXPORT(sincos_kernel);
HWY_EXPORT(step_kernel);

struct Named {
  const char* name;
  std::size_t length;
};

Status first_mismatch(Named first, std::initializer_list<Named> others) {
  const Named other = *std::ranges::find_if(others, [&](Named span) { return span.length != first.length; });
  return {std::string("spans differ in length: ") + first.name + " has " + std::to_string(first.length) +
          " elements, but " + other.name + " has " + std::to_string(other.length)};
}

}  // namespace

void detail::sincos_batch(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines) {
  HWY_DISPATCH_TABLE(sincos_kernel)[chosen_index()](count, angles, sines, cosines);
}

void detail::step_batch(const BodySpans& bodies, const InputSpans& inputs) {
  HWY_DISPATCH_TABLE(step_kernel)[chosen_index()](bodies, inputs);
}

Status detail::mismatch(std::size_t angles, std::size_t sines, std::size_t cosines) {
  return first_mismatch({"angles", angles}, {{"sines", sines}, {"cosines", cosines}});
}

Status detail::mismatch(const BodySpans& bodies, const InputSpans& inputs) {
  const auto& [x, y, z, vx, vy, vz] = bodies;
  const auto& [yaw, forward, strafe, jump] = inputs;
  return first_mismatch({"x", x.size()}, {{"y", y.size()},
                                          {"z", z.size()},
                                          {"vx", vx.size()},
                                          {"vy", vy.size()},
                                          {"vz", vz.size()},
                                          {"yaw", yaw.size()},
                                          {"forward", forward.size()},
                                          {"strafe", strafe.size()},
                                          {"jump", jump.size()}});
}

}  // namespace samebits::lockstep
#endif
