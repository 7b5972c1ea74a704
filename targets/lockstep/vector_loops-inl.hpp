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

inline constexpr std::size_t chunk_length = 256;
inline constexpr std::size_t vectors_per_chunk = chunk_length / hn::MaxLanes(hn::ScalableTag<std::int16_t>{});

/// Calls `run(first, vectors)` on chunks of whole vectors, until they cover `count` elements.
template <class D, class Run>
void for_each_chunk(D d, std::size_t count, Run run) {
  const std::size_t vectors = (count + hn::MaxLanes(d) - 1) / hn::MaxLanes(d);
  for (std::size_t v = 0; v < vectors; v += vectors_per_chunk) {
    run(v * hn::MaxLanes(d), std::min(vectors_per_chunk, vectors - v));
  }
}

/// Asks for the vector two chunks after element `i` of each array, if that is before `last`.
/// A stage touches few of the arrays, so the CPU's own prefetcher would fall behind on the rest.
template <class D, class... Field>
HWY_INLINE void prefetch(D d, std::size_t i, std::size_t last, const Field*... arrays) {
  const std::size_t first = i + 2 * chunk_length;
  if (first >= last) return;
  (hwy::Prefetch(arrays + first), ...);
  // A vector of coordinates can fill a second cache line.
  ((sizeof(Field) * hn::MaxLanes(d) > 64 ? hwy::Prefetch(arrays + first + 64 / sizeof(Field)) : void()), ...);
}

/// The result of `make(v)` for each vector of a chunk. The union skips the default constructor, which g++
/// cannot compile for a struct of NEON vectors.
template <class T>
union Stage {
  T results[vectors_per_chunk];

  template <class Make>
  Stage(std::size_t vectors, Make make) {
#pragma GCC unroll 1  // g++ would make a copy for each vector.
    for (std::size_t v = 0; v < vectors; ++v) new (&results[v]) T(make(v));
  }
};

template <class D>
HWY_NOINLINE HWY_FLATTEN void sincos_loop(D d, std::size_t count, const Angle* angles, Q14* sines,
                                          Q14* cosines) {
  using Trig = VectorTrig<D>;
  constexpr std::size_t lanes = hn::MaxLanes(D{});
  const auto start = [=](std::size_t i) { return Trig::place_of_angle(load(d, angles + i)); };
  const auto finish = [=](const typename Trig::Place& place, std::size_t i) {
    auto [sine, cosine] = Trig::sincos(place);
    store(d, sine, sines + i);
    store(d, cosine, cosines + i);
  };
  const std::size_t last = count - lanes;
#if HWY_TARGET == HWY_AVX3
  // A place is four vectors here, which are quicker to keep in registers than to store.
  auto place = start(0);
  for (std::size_t i = 0; i < last; i += lanes) {
    auto next = start(std::min(i + lanes, last));
    finish(place, i);
    place = next;
  }
  finish(place, last);
#else
  for_each_chunk(d, last, [=](std::size_t first, std::size_t vectors) {
    Stage<typename Trig::Place> places(vectors, [=](std::size_t v) { return start(first + v * lanes); });
    for (std::size_t v = 0; v < vectors; ++v) finish(places.results[v], first + v * lanes);
  });
  finish(start(last), last);
#endif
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
    auto aim = loop.aim(last, loop.stick(last));
    auto state = loop.steered(last, aim, Trig::sincos(aim.place));
    R::move(state);
    if (last != 0) run_chunks(bodies, inputs, last);
    loop.store_velocity(last, state);
    loop.store_position(last, state);
  }

 private:
  static constexpr D d{};
  static constexpr typename L::WideTag wide{};

  /// A wish whose direction is ready to be looked up.
  struct Aim {
    typename Trig::Place place;
    typename L::Value half_speed;
  };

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

  /// A call of its own, so that a single vector does not pay for setting up the stages.
  static HWY_NOINLINE HWY_FLATTEN void run_chunks(const BodySpans& bodies, const InputSpans& inputs,
                                                  std::size_t last) {
    const StepLoop loop(bodies, inputs);
    for_each_chunk(d, last,
                   [&](std::size_t first, std::size_t vectors) { loop.step_chunk(first, vectors, last); });
  }

  HWY_INLINE void step_chunk(std::size_t first, std::size_t vectors, std::size_t last) const {
    const auto at = [first](std::size_t v) { return first + v * L::count; };
    Stage<typename R::Stick> sticks(vectors, [&](std::size_t v) {
      prefetch(d, at(v), last, vx_, forward_, strafe_);
      return stick(at(v));
    });
    Stage<Aim> aims(vectors, [&](std::size_t v) {
      prefetch(d, at(v), last, x_, yaw_);
      return aim(at(v), sticks.results[v]);
    });
    Stage<typename Trig::Pair> directions(vectors, [&](std::size_t v) {
      prefetch(d, at(v), last, y_, vy_);
      return Trig::sincos(aims.results[v].place);
    });
    for (std::size_t v = 0; v < vectors; ++v) {
      prefetch(d, at(v), last, z_, vz_, jump_);
      store_velocity(at(v), steered(at(v), aims.results[v], directions.results[v]));
    }
    for (std::size_t v = 0; v < vectors; ++v) {
      auto state = load_state(at(v));
      R::move(state);
      store_position(at(v), state);
    }
  }

  typename R::Stick stick(std::size_t i) const {
    return R::fold(load_bytes(forward_ + i), load_bytes(strafe_ + i));
  }

  Aim aim(std::size_t i, const typename R::Stick& folded) const {
    auto [step, half_speed] =
        R::wish(Trig::step_of(load(d, yaw_ + i)), load_bytes(forward_ + i), load_bytes(strafe_ + i), folded);
    return {Trig::place_of_step(step), half_speed};
  }

  typename R::State steered(std::size_t i, const Aim& aimed, const typename Trig::Pair& direction) const {
    auto state = load_state(i);
    R::change_velocity(state, direction.cosine, direction.sine, aimed.half_speed,
                       load_bytes(jump_ + i) != L::splat(0));
    return state;
  }

  typename R::State load_state(std::size_t i) const {
    return {load_wide(x_ + i), load_wide(y_ + i), load_wide(z_ + i),
            load(d, vx_ + i),  load(d, vy_ + i),  load(d, vz_ + i)};
  }

  void store_position(std::size_t i, const typename R::State& state) const {
    store_wide(state.x, x_ + i);
    store_wide(state.y, y_ + i);
    store_wide(state.z, z_ + i);
  }

  void store_velocity(std::size_t i, const typename R::State& state) const {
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
