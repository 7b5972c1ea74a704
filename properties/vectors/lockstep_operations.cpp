#include "properties/vectors/lockstep_slips.hpp"
#include "properties/vectors/operation.hpp"

namespace samebits::lockstep::variants {
namespace {

using vectors::Draw;
using vectors::high_word;
using vectors::low_word;
using vectors::Values;

Angle angle_at(const Values& in, std::size_t i) { return {static_cast<std::uint16_t>(in[i])}; }

Body body_of(const Values& in) {
  const auto place = [&](std::size_t i) { return Coordinate{static_cast<std::int32_t>(in[i])}; };
  const auto speed = [&](std::size_t i) { return Speed{static_cast<std::int16_t>(in[i])}; };
  return {place(0), place(1), place(2), speed(3), speed(4), speed(5)};
}

Input input_of(const Values& in) {
  return {angle_at(in, 6), {static_cast<std::int8_t>(in[7])}, {static_cast<std::int8_t>(in[8])}, in[9] != 0};
}

/// The fields, then each hash as two words.
Values values_of(const Body& body, std::initializer_list<std::uint64_t> hashes = {}) {
  Values values = {body.x.raw, body.y.raw, body.z.raw, body.vx.raw, body.vy.raw, body.vz.raw};
  for (const std::uint64_t hashed : hashes)
    values.push_back(high_word(hashed)), values.push_back(low_word(hashed));
  return values;
}

std::int64_t shipped_entry(std::int32_t index) { return quarter_table[index].raw; }
std::int64_t truncated_entry(std::int32_t index) {
  return core::taylor_sine_q30(core::radians_q30(index)) >> 16;
}

template <auto Entry>
Values table_entry(const Values& in) {
  return {Entry(static_cast<std::int32_t>(in[0]))};
}

template <auto Entry>
Values table_sums(const Values&) {
  return vectors::sums_of(steps_per_quarter + 1,
                          [](std::int64_t i) { return Entry(static_cast<std::int32_t>(i)); });
}

template <class Core>
Values sine_and_cosine(const Values& in) {
  const SineCosine pair = Core::sincos(angle_at(in, 0));
  return {pair.sine.raw, pair.cosine.raw};
}

template <class Core>
Values one_tick(const Values& in) {
  Body body = body_of(in);
  Core::step(body, input_of(in));
  return values_of(body);
}

template <class Core>
Values body_hash(const Values& in) {
  const std::uint64_t hashed = Core::hash(body_of(in));
  return {high_word(hashed), low_word(hashed)};
}

template <class Core>
Values held_run(const Values& in) {
  Body body = body_of(in);
  Input input = input_of(in);
  for (std::int64_t tick = 0; tick < in[11]; ++tick, input.yaw = input.yaw + angle_at(in, 10))
    Core::step(body, input);
  return values_of(body, {Core::hash(body)});
}

template <class Core>
Values script_until(const Values& in) {
  Body body;
  Hasher trace;
  for (std::int32_t tick = 0; tick < in[0]; ++tick) {
    Core::step(body, scripted_input(tick));
    trace.add(Core::hash(body));
  }
  return values_of(body, {Core::hash(body), trace.value()});
}

std::int64_t draw_yaw(Draw& draw) {
  const std::int64_t step = draw.hard_or_between({0, 1023, 1024, 2047, 2048, 3071, 3072, 4095}, 0, 4095);
  return angles_per_step * step + draw.one_of({0, 7, 8, 9, 15});
}

Values draw_body(Draw& draw) {
  const auto place = [&] {
    return draw.hard_or_between({0, position_limit - 9, 9 - position_limit, INT32_MAX, INT32_MIN}, -999'999,
                                999'999);
  };
  const auto speed = [&] {
    return draw.hard_or_between({0, 0, 4, -4, speed_limit, -speed_limit, INT16_MAX, INT16_MIN}, -9000, 9000);
  };
  return {place(), place(), draw.hard_or_between({0, 0, 0, 1, -1, position_limit}, 0, 64'000),
          speed(), speed(), speed()};
}

Values draw_tick(Draw& draw) {
  Values values = draw_body(draw);
  const auto axis = [&] { return draw.hard_or_between({0, 0, 1, -1, 127, -127, -128}, -128, 127); };
  for (const std::int64_t value : {draw_yaw(draw), axis(), axis(), draw.between(0, 1)})
    values.push_back(value);
  return values;
}

Values draw_run(Draw& draw) {
  Values values = draw_tick(draw);
  values.push_back(draw.hard_or_between({0, 8, 65'528}, 0, 65'535));
  values.push_back(draw.one_of({10, 41, 105}));
  return values;
}

/// The faults of movement, each through `answer(Variant{})`.
std::vector<vectors::Fault> movement_faults(auto answer) {
  return {{"floor-rounding", "The gain is rounded down", answer(OtherLanes<FloorRounding>{})},
          {"scale-by-division", "scale() divides toward zero instead of down",
           answer(OtherLanes<ScaleByDivision>{})},
          {"sticky-friction", "Friction rounds to nearest, so a body never rests",
           answer(OtherLanes<StickyFriction>{})},
          {"friction-by-shift", "Friction rounds down instead of toward zero",
           answer(OtherLanes<FrictionByShift>{})},
          {"lowest-axis-idle", "An axis of -128 is not read as -127", answer(OtherLanes<LowestAxisIdle>{})},
          {"add-then-clamp", "The push is added and the total speed clamped",
           answer(OtherAcceleration<add_then_clamp>{})},
          {"all-or-nothing", "The whole acceleration is added, not the shortfall",
           answer(OtherAcceleration<all_or_nothing>{})},
          {"no-air-control", "A push does nothing in the air", answer(OtherAcceleration<no_air_control>{})},
          {"fast-diagonals", "The wished speed is not capped", answer(FastDiagonals{})},
          {"jumps-in-mid-air", "A falling body can jump", answer(JumpsInMidAir{})},
          {"stops-on-landing", "vz is cleared on the tick of a landing", answer(StopsOnLanding{})},
          {"strafes-left", "Positive strafe goes to the left", answer(StrafesLeft{})}};
}

vectors::Operation step_operation(const std::string& body, const std::string& tick) {
  auto faults = movement_faults([]<class Core>(Core) { return one_tick<Core>; });
  faults.insert(
      faults.end(),
      {{"gain-ties-go-up", "The gain is scaled by the signed direction, so ties go up",
        one_tick<OtherLanes<GainTiesGoUp>>},
       {"no-speed-limit", "Speeds are limited only by their type", one_tick<OtherLanes<NoSpeedLimit>>},
       {"no-walls", "Positions are not limited", one_tick<OtherLanes<NoWalls>>},
       {"position-never-wraps", "A position's sum does not wrap before its clamp",
        one_tick<OtherLanes<PositionNeverWraps>>},
       {"floor-at-zero-only", "A body below the floor is in the air",
        one_tick<OtherLanes<FloorAtZeroOnly>>}});
  return {"step", tick, body, one_tick<Shipped>, draw_tick, faults};
}

std::vector<vectors::Operation> operations() {
  const std::string body = "x y z vx vy vz";
  const std::string tick = body + " yaw forward strafe jump";
  const std::string hashed = body + " hash_high hash_low";
  return {
      {"table_entry",
       "index",
       "entry",
       table_entry<shipped_entry>,
       [](Draw& draw) { return Values{draw.hard_or_between({1, 1023, 1024}, 0, 1024)}; },
       {{"truncated-entries", "Entries are truncated, not rounded", table_entry<truncated_entry>},
        {"shorter-polynomial", "The sine's series stops at the ninth power", table_entry<shorter_polynomial>},
        {"short-of-one", "The peak is 16383", table_entry<short_of_one>}}},
      {"table_sums",
       "",
       "sum weighted_sum",
       table_sums<shipped_entry>,
       [](Draw&) { return Values{}; },
       {{"one-entry-off", "One entry is wrong by 1", table_sums<one_entry_off>},
        {"entries-swapped", "Two entries have changed places", table_sums<entries_swapped>}}},
      {"step_of",
       "angle",
       "step",
       [](const Values& in) { return Values{step_of(angle_at(in, 0))}; },
       [](Draw& draw) { return Values{draw_yaw(draw)}; },
       {{"ties-go-up", "Ties go up in every quarter",
         [](const Values& in) { return Values{(in[0] + 8) / 16 % 4096}; }},
        {"ties-go-down", "Ties go down in every quarter",
         [](const Values& in) { return Values{(in[0] + 7) / 16 % 4096}; }},
        {"step-4096", "The last angles do not wrap to step 0",
         [](const Values& in) { return Values{(in[0] + 8 - in[0] / 16384 % 2) / 16}; }}}},
      {"sincos",
       "angle",
       "sine cosine",
       sine_and_cosine<Shipped>,
       [](Draw& draw) { return Values{draw_yaw(draw)}; },
       {{"truncate-then-fold", "The angle is truncated to a step", sine_and_cosine<TruncateThenFold>},
        {"round-then-fold", "The angle is rounded before it is folded", sine_and_cosine<RoundThenFold>},
        {"fold-then-truncate", "The folded angle is truncated", sine_and_cosine<FoldThenTruncate>},
        {"short-of-one", "The peak is 16383", sine_and_cosine<OtherTable<short_of_one>>},
        {"half-the-steps", "There are 2,048 steps to the turn",
         sine_and_cosine<OtherTable<half_the_steps>>}}},
      step_operation(body, tick),
      {"hash",
       body,
       "hash_high hash_low",
       body_hash<Shipped>,
       draw_body,
       {{"wide-speeds", "Speeds are hashed as 4 bytes", body_hash<HashOfWideSpeeds>},
        {"signs-lost", "The signs of speeds are left out", body_hash<HashOfMagnitudes>},
        {"blind-hash", "Only z and vz are hashed", body_hash<HashOfHeightAlone>}}},
      {"run", tick + " yaw_per_tick ticks", hashed, held_run<Shipped>, draw_run,
       movement_faults([]<class Core>(Core) { return held_run<Core>; })},
      {"scripted_run", "ticks", hashed + " trace_high trace_low", script_until<Shipped>,
       [](Draw& draw) {
         return Values{draw.one_of({1, 60, 180, 240, 320, 370, 530, 640, 680, 760, 850, 940, 1000})};
       },
       movement_faults([]<class Core>(Core) { return script_until<Core>; })}};
}

}  // namespace
}  // namespace samebits::lockstep::variants

std::vector<samebits::vectors::Operation> samebits::vectors::lockstep_operations() {
  return lockstep::variants::operations();
}
