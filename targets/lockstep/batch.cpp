#include <samebits/lockstep/batch.hpp>

#include <algorithm>
#include <array>

#include <samebits/lockstep/movement.hpp>
#include <samebits/lockstep/trig.hpp>

#include "wave_fit.hpp"

// Vectors of run-time length cannot be members of a struct. Arm CPUs with SVE use NEON.
// AVX3_DL adds nothing here, and Highway 1.0.3 does not compile where -march makes it the baseline.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3_DL)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch.cpp"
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

/// Every strong type is a struct of one integer, so an array of them loads as an array of lanes.
template <class Tag, class Field>
hn::Vec<Tag> load(Tag tag, const Field* from) {
  static_assert(sizeof(Field) == sizeof(hn::TFromD<Tag>));
  return hn::LoadU(tag, reinterpret_cast<const hn::TFromD<Tag>*>(from));
}

template <class Tag, class Field>
void store(Tag tag, hn::Vec<Tag> lanes, Field* to) {
  static_assert(sizeof(Field) == sizeof(hn::TFromD<Tag>));
  hn::StoreU(lanes, tag, reinterpret_cast<hn::TFromD<Tag>*>(to));
}

template <class D, class Field>
hn::Vec<D> load_bytes(D d, const Field* from) {
  return hn::PromoteTo(d, load(hn::Rebind<std::int8_t, D>{}, from));
}

template <class L>
typename L::Wide load_wide(const Coordinate* from) {
  return {load(typename L::WideTag{}, from), load(typename L::WideTag{}, from + L::count / 2)};
}

template <class L>
void store_wide(typename L::Wide lanes, Coordinate* to) {
  store(typename L::WideTag{}, lanes.low, to);
  store(typename L::WideTag{}, lanes.high, to + L::count / 2);
}

/// Fills whole vectors from element `first` on, and returns the first element left over.
template <class D>
HWY_FLATTEN std::size_t sincos_blocks(D d, std::size_t first, std::size_t count, const Angle* angles,
                                      Q14* sines, Q14* cosines) {
  using L = VectorLanes<D>;
  const std::size_t end = count - (count - first) % L::count;
  for (std::size_t i = first; i < end; i += L::count) {
    const auto [sine, cosine] = VectorTrig<D>::sincos(load(d, angles + i));
    store(d, L::value_of(sine), sines + i);
    store(d, L::value_of(cosine), cosines + i);
  }
  return end;
}

/// Three short loops over a chunk are quicker than one long one: the CPU can overlap their rounds.
/// The spans come by value, since a vector store may alias anything that a reference leads to.
template <class D>
HWY_FLATTEN std::size_t step_blocks(D d, std::size_t first, BodySpans bodies, InputSpans inputs) {
  using L = VectorLanes<D>;
  constexpr std::size_t vectors_per_chunk = 16;
  typename Rules<L>::Wish wishes[vectors_per_chunk];
  typename VectorTrig<D>::Pair directions[vectors_per_chunk];

  const std::size_t end = bodies.x.size() - (bodies.x.size() - first) % L::count;
  for (std::size_t start = first; start < end; start += vectors_per_chunk * L::count) {
    const std::size_t vectors = std::min(vectors_per_chunk, (end - start) / L::count);
    for (std::size_t v = 0, i = start; v < vectors; ++v, i += L::count) {
      wishes[v] = Rules<L>::wish(VectorTrig<D>::step_of(load(d, &inputs.yaw[i])),
                                 load_bytes(d, &inputs.forward[i]), load_bytes(d, &inputs.strafe[i]));
    }
    for (std::size_t v = 0; v < vectors; ++v) {
      directions[v] = VectorTrig<D>::sincos(L::times(wishes[v].step, angles_per_step));
    }
    for (std::size_t v = 0, i = start; v < vectors; ++v, i += L::count) {
      typename Rules<L>::State state{load_wide<L>(&bodies.x[i]), load_wide<L>(&bodies.y[i]),
                                     load_wide<L>(&bodies.z[i]), load(d, &bodies.vx[i]),
                                     load(d, &bodies.vy[i]),     load(d, &bodies.vz[i])};
      Rules<L>::tick(state, directions[v].cosine, directions[v].sine, wishes[v].half_speed,
                     load_bytes(d, &inputs.jump[i]) != L::splat(0));
      store_wide<L>(state.x, &bodies.x[i]);
      store_wide<L>(state.y, &bodies.y[i]);
      store_wide<L>(state.z, &bodies.z[i]);
      store(d, state.vx, &bodies.vx[i]);
      store(d, state.vy, &bodies.vy[i]);
      store(d, state.vz, &bodies.vz[i]);
    }
  }
  return end;
}

// The widest vectors go first, then vectors of eight lanes.
constexpr hn::ScalableTag<std::int16_t> widest;
constexpr hn::Full128<std::int16_t> narrowest;

std::size_t sincos_vectors(std::size_t count, const Angle* angles, Q14* sines, Q14* cosines) {
  const std::size_t done = sincos_blocks(widest, 0, count, angles, sines, cosines);
  return sincos_blocks(narrowest, done, count, angles, sines, cosines);
}

std::size_t step_vectors(const BodySpans& bodies, const InputSpans& inputs) {
  return step_blocks(narrowest, step_blocks(widest, 0, bodies, inputs), bodies, inputs);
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
