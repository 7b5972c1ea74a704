#include <gtest/gtest.h>
#include <mpfr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <type_traits>

#include <samebits/lockstep/scripted_run.hpp>

#include "movement_laws.hpp"

#include "wild_values.hpp"

namespace samebits::lockstep {
namespace {

static_assert(!std::is_convertible_v<std::uint16_t, Angle> && !std::is_convertible_v<Speed, Q14>);
static_assert(sin(quarter_turn).raw == Q14::one && cos(quarter_turn).raw == 0);

constexpr Angle angle_of(std::int32_t raw) { return {static_cast<std::uint16_t>(raw)}; }
constexpr Axis axis_of(std::int32_t raw) { return {static_cast<std::int8_t>(raw)}; }
constexpr double distance(double a, double b) { return a < b ? b - a : a - b; }

/// The double that `compute(result, a, b)` leaves in `result`, correctly rounded by MPFR.
template <class Compute>
double by_mpfr(std::int32_t a, std::int32_t b, Compute compute) {
  mpfr_t result, first, second;
  mpfr_inits2(53, result, first, second, nullptr);
  mpfr_set_si(first, a, MPFR_RNDN);
  mpfr_set_si(second, b, MPFR_RNDN);
  compute(result, first, second);
  const double value = mpfr_get_d(result, MPFR_RNDN);
  mpfr_clears(result, first, second, nullptr);
  return value;
}

TEST(LockstepTrig, EveryEntryIsTheCorrectlyRoundedSine) {
  for (std::int32_t i = 0; i <= steps_per_quarter; ++i) {
    const double exact =
        by_mpfr(i, 0, [](auto to, auto steps, auto) { mpfr_sinu(to, steps, steps_per_turn, MPFR_RNDN); });
    ASSERT_LT(distance(quarter_table[i].raw, exact * Q14::one), 0.5) << i;
    const auto taylor = static_cast<double>(detail::taylor_sine_q30(detail::radians_q30(i)));
    ASSERT_LT(distance(taylor, exact * 0x1p30), 2) << i;
  }
}

TEST(LockstepTrig, FoldsAndThenRoundsOnce) {
  for (std::int32_t a = 0; a < angles_per_turn; ++a) {
    const std::int32_t index = (std::min(a % 32768, 32768 - a % 32768) + 8) / 16;
    ASSERT_EQ(sin(angle_of(a)).raw, (a >= 32768 ? -1 : 1) * quarter_table[index].raw) << a;
    ASSERT_EQ(cos(angle_of(a)).raw, (a > 16384 && a < 49152 ? -1 : 1) * quarter_table[1024 - index].raw) << a;
  }
}

TEST(LockstepTrig, OnlyTheStepsOnTheAxesAreUneven) {
  std::array<int, steps_per_turn> widths{};
  for (std::int32_t a = 0; a < angles_per_turn; ++a) ++widths[step_of(angle_of(a))];
  EXPECT_EQ(std::ranges::count(widths, 16), 4092);
  EXPECT_EQ((std::array{widths[0], widths[1024], widths[2048], widths[3072]}), (std::array{15, 17, 15, 17}));
}

/// Every position of the stick is tried, so this is the proof of the figures in the docs.
TEST(LockstepMovement, TheWishIsWithinOneAxisUnitOfExact) {
  for (std::int32_t forward = 0; forward <= Axis::full; ++forward) {
    for (std::int32_t left = forward == 0 ? 1 : 0; left <= Axis::full; ++left) {
      const auto wish = detail::Rules<detail::ScalarLanes>::wish(0, forward, -left);
      const double degrees =
          by_mpfr(left, forward, [](auto to, auto y, auto x) { mpfr_atan2u(to, y, x, 360, MPFR_RNDN); });
      const double length =
          by_mpfr(left, forward, [](auto to, auto y, auto x) { mpfr_hypot(to, y, x, MPFR_RNDN); });
      const bool is_exact = forward == 0 || left == 0 || forward == left;
      ASSERT_LE(distance(wish.step * 360.0 / steps_per_turn, degrees), is_exact ? 0 : 0.41)
          << forward << ' ' << left;
      ASSERT_LE(distance(2 * wish.half_speed, std::min<double>(length * speed_per_axis_unit, run_speed)), 25);
    }
  }
}

TEST(LockstepMovement, PushesAreRelativeToTheYaw) {
  const auto velocity = [](const Input& input) {
    const Body body = laws::after_step<Body>(step, {}, input);
    return std::array<int, 2>{body.vx.raw, body.vy.raw};
  };
  EXPECT_EQ(velocity({.forward = {127}}), (std::array{1280, 0}));
  EXPECT_EQ(velocity({.strafe = {127}}), (std::array{0, -1280}));
  EXPECT_EQ(velocity({.yaw = quarter_turn, .forward = {127}}), (std::array{0, 1280}));
  EXPECT_EQ(velocity({.yaw = quarter_turn, .strafe = {-1}}), (std::array{-64, 0}));
  EXPECT_EQ(velocity({.forward = {-128}, .strafe = {127}}), (std::array{-905, -905}));
}

TEST(LockstepMovement, AnIdleStickAddsNothingAtAnyYaw) {
  const Body flying{.z = {Coordinate::metre}, .vx = {-5000}, .vy = {3000}};
  for (std::int32_t yaw = 0; yaw < angles_per_turn; yaw += angles_per_step) {
    const Body after = laws::after_step<Body>(step, flying, {.yaw = angle_of(yaw)});
    ASSERT_TRUE(after.vx == flying.vx && after.vy == flying.vy) << yaw;
  }
}

TEST(LockstepMovement, ResolvesAsManyStepsAsTheDocsSay) {
  const auto different_runs = [](std::int32_t height, std::int32_t push, int ticks) {
    std::set<std::uint64_t> hashes;
    for (std::int32_t yaw = 0; yaw < angles_per_turn; yaw += angles_per_step) {
      Body body{.z = {height}};
      for (int tick = 0; tick < ticks; ++tick) step(body, {.yaw = angle_of(yaw), .forward = axis_of(push)});
      hashes.insert(hash(body));
    }
    return hashes.size();
  };
  EXPECT_EQ(different_runs(0, 127, 1), 4096U);
  EXPECT_EQ(different_runs(position_limit, 127, 1), 1184U);
  EXPECT_EQ(different_runs(position_limit, 127, 64), 2540U);
  EXPECT_EQ(different_runs(0, 1, 1), 496U);
}

TEST(LockstepMovement, StrafingInTheAirGainsSpeedUpToTheLimit) {
  Body body{.z = {position_limit}, .vx = {run_speed}};
  for (int tick = 0; tick < 2000; ++tick) {
    // Push 8 degrees ahead of the perpendicular, on alternate sides.
    const Angle yaw = angle_of(15000);
    step(body, laws::full_push(tick % 2 == 0 ? yaw : -yaw));
  }
  EXPECT_EQ(body.vx.raw, speed_limit);
  EXPECT_EQ(body.vz.raw, -speed_limit);
}

TEST(LockstepMovement, AnyBitsComeWithinTheLimitsInOneTick) {
  for (const std::int32_t place : {INT32_MIN, -position_limit - 1, position_limit + 1, INT32_MAX}) {
    for (const std::int32_t speed : {INT16_MIN, INT16_MAX}) {
      const Speed v = laws::speed_of(speed);
      const Body body =
          laws::after_step<Body>(step, {{place}, {place}, {place}, v, v, v}, {{8192}, {-128}, {-128}, true});
      for (const Speed each : {body.vx, body.vy, body.vz})
        EXPECT_TRUE(laws::is_within(each.raw, speed_limit));
      for (const Coordinate each : {body.x, body.y, body.z})
        EXPECT_TRUE(laws::is_within(each.raw, position_limit));
      EXPECT_GE(body.z.raw, 0);
    }
  }
}

TEST(LockstepHash, IsFnv1aWithTheLowByteFirst) {
  // FNV's own test vector for "foobar".
  EXPECT_EQ(Hasher{}.add(std::int32_t{0x626f6f66}).add(std::int16_t{0x7261}).value(), 0x85944171f73967e8U);
}

TEST(LockstepHash, EveryFieldMovesIt) {
  const std::set hashes{hash({}),          hash({.x = {1}}),  hash({.y = {1}}), hash({.z = {1}}),
                        hash({.vx = {1}}), hash({.vy = {1}}), hash({.vz = {1}})};
  EXPECT_EQ(hashes.size(), 7U);
}

TEST(LockstepScript, GivesThePinnedRunAtRunTimeAndAtCompileTime) {
  EXPECT_EQ(scripted_run(step), pinned_run);
  static_assert(scripted_run(step) == pinned_run);
}

TEST(LockstepScript, JumpsLandsAndStops) {
  int landings = 0, stops = 0;
  scripted_run([&](Body& body, const Input& input) {
    const Body before = body;
    step(body, input);
    landings += !is_on_floor(before) && is_on_floor(body) ? 1 : 0;
    stops += !is_at_rest(before) && is_at_rest(body) ? 1 : 0;
  });
  EXPECT_EQ(landings, 8);
  EXPECT_EQ(stops, 1);
  EXPECT_EQ(scripted_input(-1), Input{});
  EXPECT_EQ(scripted_input(scripted_ticks), Input{});
}

#ifdef __SSE4_1__
TEST(LockstepMovement, ThePairedTickGivesThePortableBits) {
  using Rules = detail::Rules<detail::ScalarLanes>;
  WildValues wild;
  for (int i = 0; i < 200'000; ++i) {
    Body portable = wild.body(), paired = portable;
    const Input input = wild.input();
    detail::step_under<Rules>(portable, input);
    const auto [direction, half_speed] = detail::push_under<Rules>(input);
    detail::paired_tick(paired, direction, half_speed, input.jump);
    ASSERT_TRUE(paired == portable) << "case " << i;
  }
}
#endif

}  // namespace
}  // namespace samebits::lockstep
