// The lockstep movement model in floats, for one lane or many, with no branch.
// vector_peers.cpp includes this file once for each instruction set, inside that set's namespace.

/// Steps the bodies from element `i`. It normalises the axes with the CPU's quick reciprocal root, which is
/// more precise than the core's own direction.
template <class D, class V = hn::Vec<D>>
HWY_INLINE void float_tick(D d, const FloatBodies& bodies, std::size_t i, V sine, V cosine, V forward,
                           V strafe, V jump) {
  using namespace lockstep;
  constexpr auto real = [](std::int32_t raw) constexpr { return static_cast<float>(raw); };
  const V zero = hn::Zero(d);
  const V z = hn::LoadU(d, bodies.z + i);
  const auto on_floor = z <= zero;

  const V square = hn::MulAdd(forward, forward, strafe * strafe);
  const V inverse_length = hn::ApproximateReciprocalSqrt(hn::Max(square, hn::Set(d, 1)));
  const V wish_x = hn::MulAdd(forward, cosine, strafe * sine) * inverse_length;
  const V wish_y = hn::NegMulAdd(strafe, cosine, forward * sine) * inverse_length;
  const V wish_speed =
      hn::Min(square * inverse_length * hn::Set(d, real(speed_per_axis_unit)), hn::Set(d, real(run_speed)));

  const V kept = hn::IfThenElse(on_floor, hn::Set(d, real(friction_keeps_32nds) / 32), hn::Set(d, 1));
  V vx = hn::LoadU(d, bodies.vx + i) * kept;
  V vy = hn::LoadU(d, bodies.vy + i) * kept;

  const V shortfall = hn::NegMulAdd(vx, wish_x, hn::NegMulAdd(vy, wish_y, wish_speed));
  const V acceleration =
      hn::IfThenElse(on_floor, hn::Set(d, real(ground_acceleration)), hn::Set(d, real(air_acceleration)));
  const V gain = hn::Clamp(shortfall, zero, hn::Min(wish_speed, acceleration));
  const V fastest = hn::Set(d, real(speed_limit)), fastest_back = hn::Set(d, real(-speed_limit));
  vx = hn::Clamp(hn::MulAdd(gain, wish_x, vx), fastest_back, fastest);
  vy = hn::Clamp(hn::MulAdd(gain, wish_y, vy), fastest_back, fastest);

  const V from_floor = hn::IfThenElseZero(jump > zero, hn::Set(d, real(take_off_speed - gravity / 2)));
  const V falling = hn::Max(hn::LoadU(d, bodies.vz + i) - hn::Set(d, real(gravity)), fastest_back);
  const V vz = hn::IfThenElse(on_floor, from_floor, falling);

  const V far = hn::Set(d, real(position_limit)), far_back = hn::Set(d, real(-position_limit));
  hn::StoreU(hn::Clamp(hn::LoadU(d, bodies.x + i) + vx, far_back, far), d, bodies.x + i);
  hn::StoreU(hn::Clamp(hn::LoadU(d, bodies.y + i) + vy, far_back, far), d, bodies.y + i);
  hn::StoreU(hn::Clamp(z + vz, zero, far), d, bodies.z + i);
  hn::StoreU(vx, d, bodies.vx + i);
  hn::StoreU(vy, d, bodies.vy + i);
  hn::StoreU(vz, d, bodies.vz + i);
}
