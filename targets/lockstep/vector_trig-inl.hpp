// The look-ups of trig.hpp on Highway vectors, with fitted polynomials in place of the table.
// batch.cpp includes this file once for each instruction set, inside that set's namespace.

template <class D>
class VectorTrig {
  using L = VectorLanes<D>;
  using Value = typename L::Value;

 public:
  struct Pair {
    typename L::Component sine, cosine;
  };

  /// The scalar `step_of`, modulo a turn.
  static Value step_of(Value angle) {
    const Value minus_one_if_ties_go_down = hn::BroadcastSignBit(angle + angle);
    return nearest_step(angle + minus_one_if_ties_go_down);
  }

  /// An angle folded into the fitted range, and what it takes to unfold the results.
  struct Place {
    Value step, w;
    Value segment;  ///< For a byte shuffle, the indices of both of its bytes.
    Value quarter_step, sine_sign, cosine_sign;
  };

  static Place place_of(Value angle) {
    // The magnitude of 180 degrees stays 0x8000, and wraps to the right difference.
    const Value short_of_quarter = L::splat(quarter_turn.raw) - L::abs(angle);
    const Value quarter_step = nearest_step(L::splat(quarter_turn.raw) - L::abs(short_of_quarter));
    const Value step =
        Fit::is_long ? L::min(quarter_step, L::splat(steps_per_quarter) - quarter_step) : quarter_step;
    const Value segment = L::high_half(step, Fit::stride);
    return {step,
            L::times(step, Fit::stride) ^ L::splat(0x8000),
            has_word_look_up<D> ? segment : L::times(segment, 0x0202) + L::splat(0x0100),
            quarter_step,
            angle,
            short_of_quarter};
  }

  static Pair sincos(const Place& place) {
    const Value sine = entry<detail::Wave::sine>(place);
    const Value cosine = entry<detail::Wave::cosine>(place);
    if constexpr (Fit::is_long) {
      const auto is_steep = place.quarter_step > L::splat(Fit::last_step);
      return {{L::select(is_steep, cosine, sine), place.sine_sign},
              {L::select(is_steep, sine, cosine), place.cosine_sign}};
    }
    return {{sine, place.sine_sign}, {cosine, place.cosine_sign}};
  }

 private:
  /// As many coefficients as one instruction can choose from.
  static constexpr std::int32_t segments = has_word_look_up<D> ? 64 : 8;
  using Fit = detail::WaveFit<segments>;

  static Value nearest_step(Value angle) { return L::scale(angle, L::splat(0x8000 / angles_per_step)); }

  static Value pick(const typename Fit::Column& column, Value segment) {
    if constexpr (has_word_look_up<D>) {
      return look_up_64(column.data(), segment);
    } else {
      return hn::TableLookupBytes(hn::Load(D{}, column.data()), segment);
    }
  }

  template <detail::Wave Which>
  static Value entry(const Place& place) {
    const Fit& fit = detail::wave_fit<segments, Which>;
    static_assert(detail::wave_fit<segments, Which>.is_exact);
    const Value segment = place.segment, w = place.w;

    Value line = pick(fit.base, segment);
    Value curve = pick(fit.c2, segment);
    if constexpr (Fit::is_long) {
      line = line + pick(fit.slope, segment) * place.step;
      curve = curve + L::scale(w, pick(fit.c3, segment));
    }
    curve = pick(fit.c1, segment) + L::scale(w, curve);
    curve = pick(fit.c0, segment) + L::scale(w, curve);
    return line + hn::ShiftRight<Fit::fraction_bits>(curve);
  }
};
