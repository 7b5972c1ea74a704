// The operations of ScalarLanes on Highway vectors of 16-bit lanes.
// batch.cpp includes this file once for each instruction set, inside that set's namespace.

template <class D>
inline constexpr bool has_word_look_up = HWY_TARGET == HWY_AVX3 && hn::MaxLanes(D{}) == 32;

/// table[index % 64], where `has_word_look_up`. Highway 1.0.3 has no look-up on 16-bit lanes.
template <class V>
V look_up_64(const std::int16_t* table, V index);

#if HWY_TARGET == HWY_AVX3
template <>
inline hn::Vec512<std::int16_t> look_up_64(const std::int16_t* table, hn::Vec512<std::int16_t> index) {
  const hn::Full512<std::int16_t> tag;
  return {_mm512_permutex2var_epi16(hn::Load(tag, table).raw, index.raw, hn::Load(tag, table + 32).raw)};
}
#endif

template <class D>
struct VectorLanes {
  using WideTag = hn::RepartitionToWide<D>;
  using Value = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  struct Wide {
    hn::Vec<WideTag> low, high;
  };
  /// Rounding the magnitude half up rounds a signed product half away from zero.
  struct Component {
    Value magnitude;
    Value sign;  ///< Any value of the right sign; 0 only if the magnitude is.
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
  static Value scale_away(Value magnitude, Component b) {
    return value_of({scale(magnitude, b.magnitude), b.sign});
  }
  static Value add_within(Value a, Value b, std::int32_t limit) {
    return hn::Clamp(hn::SaturatedAdd(a, b), splat(-limit), splat(limit));
  }
  static Value after_friction(Value speed) {
    return value_of({high_half(abs(speed), friction_keeps_32nds << 11), speed});
  }
  static Value arctangent(Value slope) {
    return Rules<VectorLanes>::evaluate(detail::arctangent_cubic, slope);
  }
  static Value stretch(Value slope) { return Rules<VectorLanes>::evaluate(detail::stretch_cubic, slope); }

  /// Highway 1.0.3 lacks x86's one instruction for this.
  static Value value_of(Component a) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (count == 16) return Value{_mm256_sign_epi16(a.magnitude.raw, a.sign.raw)};
#endif
    return hn::IfNegativeThenElse(a.sign, hn::Neg(a.magnitude), a.magnitude);
  }

  /// (a * b) >> 16, both taken as unsigned.
  static Value high_half(Value a, std::int32_t b) {
    const hn::RebindToUnsigned<D> tag;
    return hn::BitCast(D{}, hn::MulHigh(hn::BitCast(tag, a), hn::BitCast(tag, splat(b))));
  }

  static Value reciprocal(Value axis) {
    if constexpr (has_word_look_up<D>) {
      const std::int16_t* const table = detail::reciprocals.data();
      return select(axis > splat(63), look_up_64(table + 64, axis), look_up_64(table, axis));
    } else {
      const Value small = look_up_16(seeds_below_16, min(axis, splat(16)) & splat(15));
      const Value large = look_up_16(seeds_by_eights, hn::ShiftRight<3>(axis));
      // Newton's method. The wrapping product is the relative error in Q16, and rounding down ends exactly.
      Value estimate = max(hn::ShiftLeft<7>(small), hn::ShiftLeft<3>(large));
      const Value minus_twice = hn::Neg(axis + axis);
      for (int pass = 0; pass < 3; ++pass)
        estimate = estimate + hn::MulHigh(estimate, estimate * minus_twice);
      return estimate;
    }
  }

  static Mask is_not_positive(Wide coordinate) {
    const hn::Half<D> half;
    return hn::Combine(D{}, hn::DemoteTo(half, coordinate.high), hn::DemoteTo(half, coordinate.low)) <
           splat(1);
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
