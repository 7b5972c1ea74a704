// The operations of ScalarLanes on Highway vectors of 16-bit lanes.
// batch.cpp includes this file once for each instruction set, inside that set's namespace.

// Highway 1.0.3 lacks the three operations below, which x86 has.

#if HWY_TARGET == HWY_AVX3
/// table[index % 64]
inline hn::Vec512<std::int16_t> look_up_64(const std::int16_t* table, hn::Vec512<std::int16_t> index) {
  return {_mm512_permutex2var_epi16(_mm512_load_si512(table), index.raw, _mm512_load_si512(table + 32))};
}
inline hn::Vec256<std::int16_t> look_up_64(const std::int16_t* table, hn::Vec256<std::int16_t> index) {
  return hn::LowerHalf(look_up_64(table, hn::Vec512<std::int16_t>{_mm512_zextsi256_si512(index.raw)}));
}
#endif

/// `sign` may be 0 only where the magnitude is.
template <class V>
V with_sign_of(V sign, V magnitude) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  if constexpr (sizeof(V) == 32) return V{_mm256_sign_epi16(magnitude.raw, sign.raw)};
#endif
  return hn::IfNegativeThenElse(sign, hn::Neg(magnitude), magnitude);
}

/// The lanes of `low` and then of `high`, saturated to 16 bits.
template <class D, class V>
hn::Vec<D> narrowed(D d, V low, V high) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // x86 takes 64 bits from each vector in turn.
  alignas(64) static constexpr std::int64_t order[2][8] = {{0, 2, 1, 3}, {0, 2, 4, 6, 1, 3, 5, 7}};
  const hn::Repartition<std::int64_t, D> tag;
  return hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(tag, hn::ReorderDemote2To(d, low, high)),
                                             hn::SetTableIndices(tag, order[sizeof(V) / 64])));
#else
  return hn::Combine(d, hn::DemoteTo(hn::Half<D>{}, high), hn::DemoteTo(hn::Half<D>{}, low));
#endif
}

template <class D>
struct VectorLanes {
  using WideTag = hn::RepartitionToWide<D>;
  using Value = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  struct Wide {
    hn::Vec<WideTag> low, high;
  };

  static constexpr std::size_t count = hn::MaxLanes(D{});

  static Value splat(std::int32_t constant) { return hn::Set(D{}, static_cast<std::int16_t>(constant)); }
  static Value min(Value a, Value b) { return hn::Min(a, b); }
  static Value max(Value a, Value b) { return hn::Max(a, b); }
  static Value abs(Value a) { return hn::Abs(a); }
  static Value push(Value axis) { return min(abs(axis), splat(Axis::full)); }
  static Value times(Value a, std::int32_t constant) { return a * splat(constant); }
  static Value select(Mask mask, Value yes, Value no) { return hn::IfThenElse(mask, yes, no); }
  static Value subtract_from_if(Mask mask, std::int32_t constant, Value a) {
    return select(mask, splat(constant) - a, a);
  }
  static Value scale(Value a, Value b) { return hn::MulFixedPoint15(a, b); }
  /// Rounding the magnitude half up rounds a signed product half away from zero.
  static Value scale_away(Value magnitude, Value b) { return with_sign_of(b, scale(magnitude, abs(b))); }
  static Value add_within(Value a, Value b, std::int32_t limit) {
    return hn::Clamp(hn::SaturatedAdd(a, b), splat(-limit), splat(limit));
  }
  static Value after_friction(Value speed) {
    return with_sign_of(speed, high_half(abs(speed), detail::friction_keeps_q16));
  }
  static Value slope(Value smaller, Value larger) {
    return scale(smaller * reciprocal(larger), splat(Axis::full));
  }
  static Value turn(Value slope, Mask is_mostly_aside, Value forward, Value strafe) {
    return Rules<VectorLanes>::unfold(slope, is_mostly_aside, forward, strafe);
  }
  static Value stretch(Value slope) { return Rules<VectorLanes>::evaluate(detail::stretch_cubic, slope); }

  /// (a * b) >> 16, both taken as unsigned.
  static Value high_half(Value a, std::int32_t b) {
    const hn::RebindToUnsigned<D> tag;
    return hn::BitCast(D{}, hn::MulHigh(hn::BitCast(tag, a), hn::BitCast(tag, splat(b))));
  }

#if HWY_TARGET == HWY_AVX3
  static Value reciprocal(Value axis) {
    const std::int16_t* const table = detail::reciprocals.data();
    return select(axis > splat(63), look_up_64(table + 64, axis), look_up_64(table, axis));
  }
#else
  static Value reciprocal(Value axis) {
    const Value small = look_up_16(seeds_below_16, min(axis, splat(16)) & splat(15));
    const Value large = look_up_16(seeds_by_eights, hn::ShiftRight<3>(axis));
    // Newton's method. The wrapping product is the relative error in Q16, and rounding down ends exactly.
    Value estimate = max(hn::ShiftLeft<7>(small), hn::ShiftLeft<3>(large));
    const Value minus_twice = hn::Neg(axis + axis);
    for (int pass = 0; pass < 3; ++pass) estimate = estimate + hn::MulHigh(estimate, estimate * minus_twice);
    return estimate;
  }
#endif

  static Mask is_not_positive(Wide coordinate) {
    return narrowed(D{}, coordinate.low, coordinate.high) < splat(1);
  }

  static Wide advance(Wide from, Value distance, std::int32_t low, std::int32_t high) {
    const hn::Half<D> half;
    return {advance_half(from.low, hn::LowerHalf(half, distance), low, high),
            advance_half(from.high, hn::UpperHalf(half, distance), low, high)};
  }

 private:
  using ByteTable = std::array<std::uint8_t, 16>;
  alignas(16) static constexpr ByteTable seeds_below_16 = [] {
    ByteTable seeds{};
    for (int i = 1; i < 16; ++i) seeds[i] = static_cast<std::uint8_t>(detail::reciprocals[i] >> 7);
    return seeds;
  }();
  alignas(16) static constexpr ByteTable seeds_by_eights = [] {
    ByteTable seeds{};
    for (int i = 2; i < 16; ++i) seeds[i] = static_cast<std::uint8_t>(detail::reciprocals[8 * i + 4] >> 3);
    return seeds;
  }();

  /// The high byte of each lane reads entry 0, which must be 0.
  static Value look_up_16(const ByteTable& table, Value index) {
    return hn::TableLookupBytes(hn::LoadDup128(hn::Repartition<std::uint8_t, D>{}, table.data()), index);
  }

  static hn::Vec<WideTag> advance_half(hn::Vec<WideTag> from, hn::Vec<hn::Half<D>> distance, std::int32_t low,
                                       std::int32_t high) {
    const WideTag tag;
    return hn::Clamp(from + hn::PromoteTo(tag, distance), hn::Set(tag, low), hn::Set(tag, high));
  }
};
