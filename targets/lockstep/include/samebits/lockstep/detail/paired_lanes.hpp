// A tick of one body with x and y side by side in an SSE4.1 vector, which halves its time.
// It names the instructions itself, so that the scalar headers need no library.
#pragma once

#include <smmintrin.h>

#include <cstdint>
#include <cstring>

#include <samebits/lockstep/detail/scalar_lanes.hpp>
#include <samebits/lockstep/trig.hpp>

namespace samebits::lockstep::detail {

/// The operations of ScalarLanes that a tick needs. Only the first two lanes are used.
struct PairedLanes {
  using Value [[gnu::vector_size(16)]] = std::int16_t;
  using Wide [[gnu::vector_size(16)]] = std::int32_t;
  using Mask = Value;

  static Value splat(std::int32_t constant) { return Value{} + static_cast<std::int16_t>(constant); }
  static auto min(auto a, auto b) { return a < b ? a : b; }
  static auto max(auto a, auto b) { return a < b ? b : a; }
  static Value times(Value a, std::int32_t constant) { return a * splat(constant); }
  static Value select(Mask mask, Value yes, Value no) { return no ^ ((yes ^ no) & mask); }
  static Value scale(Value a, Value b) { return Value(_mm_mulhrs_epi16(bits(a), bits(b))); }
  static Value scale_away(Value magnitude, Value b) { return with_sign_of(b, scale(magnitude, abs(b))); }
  static Value after_friction(Value speed) {
    return with_sign_of(speed, Value(_mm_mulhi_epu16(bits(abs(speed)), bits(splat(friction_keeps_q16)))));
  }
  static Value add_within(Value a, Value b, std::int32_t limit) {
    return min(max(Value(_mm_adds_epi16(bits(a), bits(b))), splat(-limit)), splat(limit));
  }
  /// The first coordinate's answer fills two lanes.
  static Mask is_not_positive(Wide coordinate) { return Mask(coordinate <= 0); }
  static Wide advance(Wide from, Value distance, std::int32_t low, std::int32_t high) {
    using Wrapping [[gnu::vector_size(16)]] = std::uint32_t;
    const auto sum = Wide(Wrapping(from) + Wrapping(_mm_cvtepi16_epi32(bits(distance))));
    return min(max(sum, Wide{} + low), Wide{} + high);
  }

  /// Two neighbouring 16-bit members.
  static Value load_pair(const void* first) {
    std::int32_t pair = 0;
    std::memcpy(&pair, first, sizeof pair);
    return Value(Wide{pair});
  }
  static Value exchanged(Value pair) { return Value(_mm_shufflelo_epi16(bits(pair), 1)); }
  static __m128i bits(auto lanes) { return __m128i(lanes); }

 private:
  static Value abs(Value a) { return Value(_mm_abs_epi16(bits(a))); }
  static Value with_sign_of(Value sign, Value magnitude) {
    return Value(_mm_sign_epi16(bits(magnitude), bits(sign)));
  }
};

/// The second lane is the same body with x and y exchanged. The rules treat both alike, so the x of the two
/// lanes is the whole result, and the compiler drops the work on their y.
[[gnu::flatten]] inline void paired_tick(Body& body, const SineCosine& direction, std::int32_t half_speed,
                                         bool jump) noexcept {
  using L = PairedLanes;
  const L::Value velocity = L::load_pair(&body.vx), sine_first = L::load_pair(&direction.sine);
  std::int64_t position = 0;
  std::memcpy(&position, &body.x, sizeof position);
  Rules<L>::State state{L::Wide(_mm_set_epi64x(0, position)),
                        {},
                        {body.z.raw},
                        velocity,
                        L::exchanged(velocity),
                        L::splat(body.vz.raw)};
  Rules<L>::tick(state, L::exchanged(sine_first), sine_first, L::splat(half_speed), L::splat(-int{jump}));
  std::memcpy(&body.x.raw, &state.x, 2 * sizeof(Coordinate));
  body.z.raw = state.z[0];
  std::memcpy(&body.vx.raw, &state.vx, 2 * sizeof(Speed));
  body.vz.raw = state.vz[0];
}

}  // namespace samebits::lockstep::detail
