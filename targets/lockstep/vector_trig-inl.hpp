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

  static Pair sincos(Value angle) {
    // The magnitude of 180 degrees stays 0x8000, and wraps to the right difference.
    const Value short_of_quarter = L::splat(quarter_turn.raw) - L::abs(angle);
    const Value step = nearest_step(L::splat(quarter_turn.raw) - L::abs(short_of_quarter));
    if constexpr (Fit::last_step == steps_per_quarter) {
      return {{entry<detail::Wave::sine>(step), angle},
              {entry<detail::Wave::cosine>(step), short_of_quarter}};
    } else {
      const Value in_octant = L::min(step, L::splat(steps_per_quarter) - step);
      const Value small = entry<detail::Wave::sine>(in_octant);
      const Value large = entry<detail::Wave::cosine>(in_octant);
      const auto is_steep = step > L::splat(Fit::last_step);
      return {{L::select(is_steep, large, small), angle},
              {L::select(is_steep, small, large), short_of_quarter}};
    }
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
      const Value both_bytes = L::times(segment, 0x0202) + L::splat(0x0100);
      return hn::TableLookupBytes(hn::Load(D{}, column.data()), both_bytes);
    }
  }

  template <detail::Wave Which>
  static Value entry(Value step) {
    const Fit& fit = detail::wave_fit<segments, Which>;
    static_assert(detail::wave_fit<segments, Which>.is_exact);
    const Value segment = L::high_half(step, Fit::stride);
    const Value w = L::times(step, Fit::stride) ^ L::splat(0x8000);

    Value line = pick(fit.base, segment);
    Value curve = pick(fit.c2, segment);
    if constexpr (Fit::is_long) {
      line = line + pick(fit.slope, segment) * step;
      curve = curve + L::scale(w, pick(fit.c3, segment));
    }
    curve = pick(fit.c1, segment) + L::scale(w, curve);
    curve = pick(fit.c0, segment) + L::scale(w, curve);
    return line + hn::ShiftRight<Fit::fraction_bits>(curve);
  }
};
