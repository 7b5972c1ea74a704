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
  static HWY_NOINLINE HWY_FLATTEN void run(const BodySpans& bodies, const InputSpans& inputs) {
    StepLoop loop(bodies, inputs);
    const std::size_t last = bodies.x.size() - L::count;
    // The last vector is stepped first and stored last, so that the bodies it shares are stepped once.
    auto wish = loop.wish(last, loop.stick(last));
    auto last_state = loop.stepped(last, wish, direction_of(wish));
    for (std::size_t first = 0; first < last; first += vectors_per_chunk * L::count) {
      loop.step_chunk(first, std::min(vectors_per_chunk, (last - first + L::count - 1) / L::count));
    }
    loop.store_state(last, last_state);
  }

 private:
  static constexpr std::size_t vectors_per_chunk = 8;
  static constexpr D d{};
  static constexpr typename L::WideTag wide{};

  /// Copies the pointers, since a vector store may alias anything that a reference leads to.
  StepLoop(const BodySpans& bodies, const InputSpans& inputs)
      : x_(bodies.x.data()),
        y_(bodies.y.data()),
        z_(bodies.z.data()),
        vx_(bodies.vx.data()),
        vy_(bodies.vy.data()),
        vz_(bodies.vz.data()),
        yaw_(inputs.yaw.data()),
        forward_(inputs.forward.data()),
        strafe_(inputs.strafe.data()),
        jump_(inputs.jump.data()) {}

  /// The result of `make(v)` for each vector of a chunk. The union skips the default constructor, which g++
  /// cannot compile for a struct of NEON vectors.
  template <class T>
  union Stage {
    T results[vectors_per_chunk];

    template <class Make>
    Stage(std::size_t vectors, Make make) {
      for (std::size_t v = 0; v < vectors; ++v) new (&results[v]) T(make(v));
    }
  };

  void step_chunk(std::size_t first, std::size_t vectors) const {
    const auto at = [first](std::size_t v) { return first + v * L::count; };
    // Newton's method makes the reciprocal a long chain, and so a stage of its own.
    constexpr bool sticks_go_first = !has_word_look_up<D>;
    Stage<typename R::Stick> sticks(sticks_go_first ? vectors : 0,
                                    [&](std::size_t v) { return stick(at(v)); });
    Stage<typename R::Wish> wishes(vectors, [&](std::size_t v) {
      return sticks_go_first ? wish(at(v), sticks.results[v]) : wish(at(v), stick(at(v)));
    });
    Stage<typename Trig::Pair> directions(vectors,
                                          [&](std::size_t v) { return direction_of(wishes.results[v]); });
    for (std::size_t v = 0; v < vectors; ++v) {
      store_state(at(v), stepped(at(v), wishes.results[v], directions.results[v]));
    }
  }

  typename R::Stick stick(std::size_t i) const {
    return R::fold(load_bytes(forward_ + i), load_bytes(strafe_ + i));
  }

  typename R::Wish wish(std::size_t i, const typename R::Stick& folded) const {
    return R::wish(Trig::step_of(load(d, yaw_ + i)), load_bytes(forward_ + i), load_bytes(strafe_ + i),
                   folded);
  }

  static typename Trig::Pair direction_of(const typename R::Wish& wished) {
    return Trig::sincos(Trig::place_of(L::times(wished.step, angles_per_step)));
  }

  typename R::State stepped(std::size_t i, const typename R::Wish& wished,
                            const typename Trig::Pair& direction) const {
    typename R::State state{load_wide(x_ + i), load_wide(y_ + i), load_wide(z_ + i),
                            load(d, vx_ + i),  load(d, vy_ + i),  load(d, vz_ + i)};
    R::tick(state, direction.cosine, direction.sine, wished.half_speed, load_bytes(jump_ + i) != L::splat(0));
    return state;
  }

  void store_state(std::size_t i, const typename R::State& state) const {
    store_wide(state.x, x_ + i);
    store_wide(state.y, y_ + i);
    store_wide(state.z, z_ + i);
    store(d, state.vx, vx_ + i);
    store(d, state.vy, vy_ + i);
    store(d, state.vz, vz_ + i);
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

  Coordinate *x_, *y_, *z_;
  Speed *vx_, *vy_, *vz_;
  const Angle* yaw_;
  const Axis *forward_, *strafe_;
  const std::uint8_t* jump_;
};
