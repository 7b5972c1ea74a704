// The look-ups of trig.hpp on Highway vectors. Each has two parts, so that a loop can overlap them.
// batch.cpp includes this file once for each instruction set, inside that set's namespace.

template <class D>
class VectorTrig {
  using L = VectorLanes<D>;
  using Value = typename L::Value;

 public:
  struct Pair {
    Value sine, cosine;
  };

  /// The scalar `step_of`, modulo a turn.
  static Value step_of(Value angle) {
    const Value minus_one_if_ties_go_down = hn::BroadcastSignBit(angle + angle);
    return nearest_step(angle + minus_one_if_ties_go_down);
  }

#if HWY_TARGET == HWY_AVX3
  // One instruction chooses among 64 coefficients, so fitted polynomials stand in for the table.

  /// An angle folded into the first quarter, and the signs that unfold the results.
  struct Place {
    Value segment, w, sine_sign, cosine_sign;
  };

  static Place place_of_angle(Value angle) {
    // The magnitude of 180 degrees stays 0x8000, and wraps to the right difference.
    const Value short_of_quarter = L::splat(quarter_turn.raw) - L::abs(angle);
    const Value step = nearest_step(L::splat(quarter_turn.raw) - L::abs(short_of_quarter));
    constexpr std::int32_t stride = detail::WaveFit::stride;
    return {L::high_half(step, stride), L::times(step, stride) ^ L::splat(0x8000), angle, short_of_quarter};
  }

  static Place place_of_step(Value step) { return place_of_angle(L::times(step, angles_per_step)); }

  static Pair sincos(const Place& place) {
    return {with_sign_of(place.sine_sign, entry(detail::sine_fit, place)),
            with_sign_of(place.cosine_sign, entry(detail::cosine_fit, place))};
  }

 private:
  static Value entry(const detail::WaveFit& fit, const Place& place) {
    const auto pick = [&](const auto& column) { return look_up_64(column.data(), place.segment); };
    const Value curve = pick(fit.c0) + L::scale(place.w, pick(fit.c1) + L::scale(place.w, pick(fit.c2)));
    return pick(fit.base) + hn::ShiftRight<detail::WaveFit::fraction_bits>(curve);
  }

#else
  // One plain load fetches a lane's sine and cosine. That is quicker than a gather, and than the cubics that
  // a byte shuffle could choose among.

  struct Place {
    alignas(sizeof(Value)) std::int16_t steps[L::count];
  };

  static Place place_of_angle(Value angle) { return place_of_step(step_of(angle)); }

  static Place place_of_step(Value step) {
    Place place;
    hn::Store(step & L::splat(steps_per_turn - 1), D{}, place.steps);
    return place;
  }

  static Pair sincos(const Place& place) {
    constexpr std::make_index_sequence<L::count / 2> half;
    auto even = entries(place.steps, half), odd = entries(place.steps + 1, half);
    return {hn::OddEven(hn::BitCast(D{}, hn::ShiftLeft<16>(odd)), hn::BitCast(D{}, even)),
            hn::OddEven(hn::BitCast(D{}, odd), hn::BitCast(D{}, hn::ShiftRight<16>(even)))};
  }

 private:
  /// The entries of every second step, each with its sine in the low half. The steps are volatile, since
  /// g++ would otherwise take them out of a register, at twice the cost of a load.
  template <std::size_t... Lane>
  static hn::Vec<typename L::WideTag> entries(const volatile std::int16_t* steps,
                                              std::index_sequence<Lane...>) {
#ifdef __GNUC__
    using Pairs [[gnu::vector_size(sizeof(Value))]] = std::int32_t;  // g++ would stall on reloading an array.
#else
    using Pairs = std::int32_t[sizeof...(Lane)];
#endif
    const Pairs pairs{std::bit_cast<std::int32_t>(detail::turn_table[steps[2 * Lane]])...};
    return std::bit_cast<hn::Vec<typename L::WideTag> >(pairs);
  }
#endif

  static Value nearest_step(Value angle) { return L::scale(angle, L::splat(0x8000 / angles_per_step)); }
};
