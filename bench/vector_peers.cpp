#include "vector_peers.hpp"

#include <cmath>
#include <numbers>

#include "contest.hpp"

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector_peers.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace samebits::bench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#include "float_movement-inl.hpp"

constexpr float radians_per_unit = std::numbers::pi_v<float> / 32768;

void float_steps(FloatBody* bodies, std::size_t stride, std::span<const lockstep::Input> inputs) {
  const hn::CappedTag<float, 1> one;
  for (const lockstep::Input& input : inputs) {
    float sine = 0, cosine = 0;
    sincosf(static_cast<float>(static_cast<std::int16_t>(input.yaw.raw)) * radians_per_unit, &sine, &cosine);
    float_tick(one, {&bodies->x, &bodies->y, &bodies->z, &bodies->vx, &bodies->vy, &bodies->vz}, 0,
               hn::Set(one, sine), hn::Set(one, cosine), hn::Set(one, input.forward.raw),
               hn::Set(one, input.strafe.raw), hn::Set(one, input.jump ? 1 : 0));
    bodies += stride;
  }
}

void load_and_store(const std::int32_t* a, const std::int32_t* b, std::int32_t* results, std::size_t count) {
  const hn::ScalableTag<std::int32_t> d;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    hn::StoreU(hn::LoadU(d, a + i) ^ hn::LoadU(d, b + i), d, results + i);
  }
}

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2

// The libraries' headers declare these only where the whole file is compiled for the instruction set.
#if HWY_TARGET == HWY_AVX3
using Native = __m512;
#define SAMEBITS_SLEEF(function, accuracy) __asm__("Sleef_" function "16_" accuracy "avx512f")
#define SAMEBITS_GLIBC(function) __asm__("_ZGVeN16v_" function)
#else
using Native = __m256;
#define SAMEBITS_SLEEF(function, accuracy) __asm__("Sleef_" function "8_" accuracy "avx2")
#define SAMEBITS_GLIBC(function) __asm__("_ZGVdN8v_" function)
#endif
struct NativePair {
  Native sine, cosine;
};
NativePair sleef_sincos(Native) SAMEBITS_SLEEF("sincosf", "u35");
NativePair sleef_sincos_pi(Native) SAMEBITS_SLEEF("sincospif", "u35");
Native sleef_fast_sine(Native) SAMEBITS_SLEEF("fastsinf", "u3500");
Native sleef_fast_cosine(Native) SAMEBITS_SLEEF("fastcosf", "u3500");
Native glibc_sine(Native) SAMEBITS_GLIBC("sinf");
Native glibc_cosine(Native) SAMEBITS_GLIBC("cosf");
#undef SAMEBITS_SLEEF
#undef SAMEBITS_GLIBC

template <Native (*Sine)(Native), Native (*Cosine)(Native)>
HWY_INLINE NativePair both(Native angle) {
  return {Sine(angle), Cosine(angle)};
}

constexpr hn::ScalableTag<float> floats;
using Floats = hn::Vec<decltype(floats)>;

template <NativePair (*Sincos)(Native)>
void sincos_loop(const float* angles, float* sines, float* cosines, std::size_t count) {
  for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
    const NativePair pair = Sincos(hn::LoadU(floats, angles + i).raw);
    hn::StoreU(Floats{pair.sine}, floats, sines + i);
    hn::StoreU(Floats{pair.cosine}, floats, cosines + i);
  }
}

template <class Lane, class Field>
HWY_INLINE Floats load_as_floats(const Field* from) {
  const auto narrow = hn::LoadU(hn::Rebind<Lane, decltype(floats)>{}, reinterpret_cast<const Lane*>(from));
  return hn::ConvertTo(floats, hn::PromoteTo(hn::RebindToSigned<decltype(floats)>{}, narrow));
}

/// The trig of a chunk goes first, since a call in the main loop would evict its constants from registers.
void float_batch_step(const FloatBodies& given_bodies, const lockstep::InputSpans& given_inputs) {
  // Copies, since a vector store may alias anything that a reference leads to.
  const FloatBodies bodies = given_bodies;
  const lockstep::InputSpans inputs = given_inputs;
  constexpr std::size_t lanes = hn::MaxLanes(floats), chunk = 16 * lanes;
  NativePair facings[chunk / lanes];
  for (std::size_t start = 0; start < inputs.yaw.size(); start += chunk) {
    const std::size_t end = HWY_MIN(start + chunk, inputs.yaw.size());
    for (std::size_t i = start, v = 0; i < end; i += lanes, ++v) {
      const Floats radians = load_as_floats<std::int16_t>(&inputs.yaw[i]) * hn::Set(floats, radians_per_unit);
      facings[v] = both<sleef_fast_sine, sleef_fast_cosine>(radians.raw);
    }
    for (std::size_t i = start, v = 0; i < end; i += lanes, ++v) {
      float_tick(floats, bodies, i, Floats{facings[v].sine}, Floats{facings[v].cosine},
                 load_as_floats<std::int8_t>(&inputs.forward[i]),
                 load_as_floats<std::int8_t>(&inputs.strafe[i]),
                 load_as_floats<std::uint8_t>(&inputs.jump[i]));
    }
  }
}

VectorPeers peers() {
  return {float_steps,
          load_and_store,
          sincos_loop<sleef_sincos>,
          sincos_loop<sleef_sincos_pi>,
          sincos_loop<both<sleef_fast_sine, sleef_fast_cosine>>,
          sincos_loop<both<glibc_sine, glibc_cosine>>,
          float_batch_step};
}

#else

VectorPeers peers() { return {float_steps, load_and_store}; }

#endif

}  // namespace samebits::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samebits::bench {

HWY_EXPORT(peers);

VectorPeers vector_peers() { return HWY_DYNAMIC_DISPATCH(peers)(); }

std::vector<InstructionSet> vector_instruction_sets() {
  std::vector<InstructionSet> sets{{"AVX-512", HWY_AVX3}, {"AVX2", HWY_AVX2}};
  use_instruction_set(0);
  std::erase_if(sets, [](InstructionSet set) { return (hwy::SupportedTargets() & set.highway_target) == 0; });
  return sets;
}

void use_instruction_set(std::int64_t highway_target) { hwy::SetSupportedTargetsForTest(highway_target); }

}  // namespace samebits::bench
#endif
