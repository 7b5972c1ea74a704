// The movement model, written once for one body and for a vector of bodies.
//
// There is no include guard and no namespace: Highway compiles vector code once for each instruction set,
// so scalar_lanes.hpp and batch.cpp each include this file inside a namespace of their own.
// `L` supplies the operations, which ScalarLanes describes. Every `Value` fits 16 signed bits.

template <class L>
struct Rules {
  using Value = typename L::Value;
  using Wide = typename L::Wide;
  using Mask = typename L::Mask;
  using Component = Value;  ///< A Q14 sine or cosine.

  struct State {
    Wide x, y, z;
    Value vx, vy, vz;
  };

  /// The axes, folded into the first octant.
  struct Stick {
    Value larger;
    Value slope;  ///< The smaller axis over the larger, in 127ths.
    Mask is_mostly_aside;
  };

  /// Where the player wants to go, and how fast.
  struct Wish {
    Value step;        ///< A table step, modulo a turn.
    Value half_speed;  ///< Halved, like the Q15 product of a speed and a Q14 direction.
  };

  /// `cubic` at t = slope / 127.
  static constexpr Value evaluate(const detail::Cubic& cubic, Value slope) {
    const Value t = L::times(slope, INT16_MAX / Axis::full);
    return L::scale(
        t, L::splat(cubic.linear) + L::scale(t, L::splat(cubic.square) + L::scale(t, L::splat(cubic.cube))));
  }

  static constexpr Stick fold(Value forward, Value strafe) {
    const Value ahead = L::push(forward), aside = L::push(strafe);
    const Value larger = L::max(ahead, aside);
    return {larger, L::slope(L::min(ahead, aside), larger), aside > ahead};
  }

  /// The steps to the left of the yaw, for a slope in the octant of these axes.
  static constexpr Value unfold(Value slope, Mask is_mostly_aside, Value forward, Value strafe) {
    Value turn = evaluate(detail::arctangent_cubic, slope);
    turn = L::subtract_from_if(is_mostly_aside, steps_per_quarter, turn);
    turn = L::subtract_from_if(forward < L::splat(0), 2 * steps_per_quarter, turn);
    return L::subtract_from_if(strafe > L::splat(0), 0, turn);
  }

  /// Turns the axes into an angle and a length. The direction is then a table entry, so it needs no
  /// normalising, and a diagonal is the same push as straight ahead at another yaw.
  static constexpr Wish wish(Value yaw_step, Value forward, Value strafe, const Stick& stick) {
    const auto& [larger, slope, is_mostly_aside] = stick;
    const Value turn = L::turn(slope, is_mostly_aside, forward, strafe);
    const Value straight = L::times(larger, speed_per_axis_unit / 2);
    return {yaw_step + turn,
            L::min(straight + L::scale(straight, L::stretch(slope)), L::splat(run_speed / 2))};
  }

  static constexpr Wish wish(Value yaw_step, Value forward, Value strafe) {
    return wish(yaw_step, forward, strafe, fold(forward, strafe));
  }

  static constexpr void brake(State& state, Mask on_floor) {
    state.vx = L::select(on_floor, L::after_friction(state.vx), state.vx);
    state.vy = L::select(on_floor, L::after_friction(state.vy), state.vy);
  }

  /// Adds the shortfall between the wished speed and the velocity along (x, y). A tick adds no more than
  /// the acceleration, and no more than the wished speed, so an idle stick adds nothing.
  static constexpr void accelerate(State& state, Component x, Component y, Value half_speed, Mask on_floor) {
    // Mirroring negates both factors of a term, so these products are symmetric as they stand.
    const Value half_along = L::scale(state.vx, x) + L::scale(state.vy, y);
    const Value half_limit = L::min(
        half_speed, L::select(on_floor, L::splat(ground_acceleration / 2), L::splat(air_acceleration / 2)));
    const Value twice_gain = L::times(L::min(L::max(half_speed - half_along, L::splat(0)), half_limit), 4);
    state.vx = L::add_within(state.vx, L::scale_away(twice_gain, x), speed_limit);
    state.vy = L::add_within(state.vy, L::scale_away(twice_gain, y), speed_limit);
  }

  /// `vz` is a tick's mean speed, half a tick of gravity below its first, so a jump is an exact parabola.
  static constexpr void jump_or_fall(State& state, Mask jump, Mask on_floor) {
    const Value from_floor = L::select(jump, L::splat(take_off_speed - gravity / 2), L::splat(0));
    state.vz = L::select(on_floor, from_floor, L::add_within(state.vz, L::splat(-gravity), speed_limit));
  }

  static constexpr void move(State& state) {
    state.x = L::advance(state.x, state.vx, -position_limit, position_limit);
    state.y = L::advance(state.y, state.vy, -position_limit, position_limit);
    state.z = L::advance(state.z, state.vz, 0, position_limit);
  }

  /// (x, y) is the cosine and sine of the wish's step.
  static constexpr void change_velocity(State& state, Component x, Component y, Value half_speed, Mask jump) {
    const Mask on_floor = L::is_not_positive(state.z);
    brake(state, on_floor);
    accelerate(state, x, y, half_speed, on_floor);
    jump_or_fall(state, jump, on_floor);
  }

  static constexpr void tick(State& state, Component x, Component y, Value half_speed, Mask jump) {
    change_velocity(state, x, y, half_speed, jump);
    move(state);
  }
};
