// The loops of the batch forms. Each needs at least one whole vector, and ends on one that overlaps the
// one before it. batch.cpp includes this file once for each instruction set, inside that set's namespace.
//
// The CPU has room for few waiting operations, and one long chain of them fills it. So each loop is cut
// into stages whose inputs were worked out earlier. Structs of vectors are not const, since g++ 12 would
// then keep them in memory.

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

/// Calls `loop` with the widest tag that `count` fills, and returns the number of elements done:
/// all of them, or none if they are fewer than eight.
template <class Loop, class D = hn::ScalableTag<std::int16_t>>
std::size_t on_widest_vectors(std::size_t count, Loop loop, D d = {}) {
  if (count >= hn::MaxLanes(d)) {
    loop(d);
    return count;
  }
  if constexpr (hn::MaxLanes(D{}) > 8) return on_widest_vectors(count, loop, hn::Half<D>{});
  return 0;
}

template <class D>
HWY_NOINLINE HWY_FLATTEN void sincos_loop(D d, std::size_t count, const Angle* angles, Q14* sines,
                                          Q14* cosines) {
  using L = VectorLanes<D>;
  using Trig = VectorTrig<D>;
  const auto finish = [=](const typename Trig::Place& place, std::size_t i) {
    auto [sine, cosine] = Trig::sincos(place);
    store(d, L::value_of(sine), sines + i);
    store(d, L::value_of(cosine), cosines + i);
  };
  const std::size_t last = count - L::count;
  auto place = Trig::place_of(load(d, angles));
  for (std::size_t i = 0; i < last; i += L::count) {
    auto next = Trig::place_of(load(d, angles + std::min(i + L::count, last)));
    finish(place, i);
    place = next;
  }
  finish(place, last);
}

template <class D>
class StepLoop {
  using L = VectorLanes<D>;
  using R = Rules<L>;
  using Trig = VectorTrig<D>;

 public:
  StepLoop(D, const BodySpans& bodies, const InputSpans& inputs) : bodies_(bodies), inputs_(inputs) {}

  HWY_NOINLINE HWY_FLATTEN void run() const {
    // A copy, since a vector store may alias anything that a pointer leads to.
    const StepLoop loop = *this;
    const std::size_t last = bodies_.x.size() - L::count;
    // The last vector is stepped first and stored last, so that the bodies it shares are stepped once.
    auto wish = loop.wish(last);
    auto last_state = loop.stepped(last, wish, direction_of(wish));
    for (std::size_t first = 0; first < last; first += vectors_per_chunk * L::count) {
      loop.step_chunk(first, std::min(vectors_per_chunk, (last - first + L::count - 1) / L::count));
    }
    loop.store_state(last, last_state);
  }

 private:
  static constexpr std::size_t vectors_per_chunk = 16;
  static constexpr D d{};
  static constexpr typename L::WideTag wide{};

  void step_chunk(std::size_t first, std::size_t vectors) const {
    typename R::Wish wishes[vectors_per_chunk];
    typename Trig::Pair directions[vectors_per_chunk];
    const auto at = [first](std::size_t v) { return first + v * L::count; };
    for (std::size_t v = 0; v < vectors; ++v) wishes[v] = wish(at(v));
    for (std::size_t v = 0; v < vectors; ++v) directions[v] = direction_of(wishes[v]);
    for (std::size_t v = 0; v < vectors; ++v) store_state(at(v), stepped(at(v), wishes[v], directions[v]));
  }

  typename R::Wish wish(std::size_t i) const {
    return R::wish(Trig::step_of(load(d, &inputs_.yaw[i])), load_bytes(&inputs_.forward[i]),
                   load_bytes(&inputs_.strafe[i]));
  }

  static typename Trig::Pair direction_of(const typename R::Wish& wished) {
    return Trig::sincos(Trig::place_of(L::times(wished.step, angles_per_step)));
  }

  typename R::State stepped(std::size_t i, const typename R::Wish& wished,
                            const typename Trig::Pair& direction) const {
    typename R::State state{load_wide(&bodies_.x[i]), load_wide(&bodies_.y[i]), load_wide(&bodies_.z[i]),
                            load(d, &bodies_.vx[i]),  load(d, &bodies_.vy[i]),  load(d, &bodies_.vz[i])};
    R::tick(state, direction.cosine, direction.sine, wished.half_speed,
            load_bytes(&inputs_.jump[i]) != L::splat(0));
    return state;
  }

  void store_state(std::size_t i, const typename R::State& state) const {
    store_wide(state.x, &bodies_.x[i]);
    store_wide(state.y, &bodies_.y[i]);
    store_wide(state.z, &bodies_.z[i]);
    store(d, state.vx, &bodies_.vx[i]);
    store(d, state.vy, &bodies_.vy[i]);
    store(d, state.vz, &bodies_.vz[i]);
  }

  template <class Field>
  static typename L::Value load_bytes(const Field* from) {
    return hn::PromoteTo(d, load(hn::Rebind<std::int8_t, D>{}, from));
  }
  static typename L::Wide load_wide(const Coordinate* from) {
    return {load(wide, from), load(wide, from + L::count / 2)};
  }
  static void store_wide(typename L::Wide lanes, Coordinate* to) {
    store(wide, lanes.low, to);
    store(wide, lanes.high, to + L::count / 2);
  }

  BodySpans bodies_;
  InputSpans inputs_;
};
