#include <samebits/lockstep/batch.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Highway 1.0.3 does not compile where -march makes AVX3_DL the baseline, unless it is asked for.
#define HWY_WANT_AVX3_DL
#include <hwy/targets.h>

#include <samebits/lockstep/movement.hpp>

#include "body_arrays.hpp"
#include "wild_values.hpp"

namespace samebits::lockstep {
namespace {

/// Runs `check` once on each instruction set that this CPU has.
template <class Check>
void on_each_instruction_set(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (target == HWY_AVX3_DL) continue;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

/// Steps bodies `first` to `first + count` in a batch, and expects the scalar result there and no change
/// elsewhere.
void expect_scalar_steps(const BodyArrays& before, std::size_t first, std::size_t count) {
  BodyArrays wanted = before;
  const BodySpans bodies = wanted.bodies(first, count);
  const InputSpans inputs = wanted.inputs(first, count);
  for (std::size_t i = 0; i < bodies.x.size(); ++i) {
    Body body = bodies.get(i);
    detail::step_under<detail::Rules<detail::ScalarLanes>>(body, inputs.get(i));
    bodies.set(i, body);
  }
  on_each_instruction_set([&] {
    BodyArrays got = before;
    ASSERT_TRUE(step(got.bodies(first, count), got.inputs(first, count)).ok());
    ASSERT_TRUE(got == wanted) << count << " from " << first;
  });
}

BodyArrays wild_bodies(std::size_t count) {
  WildValues wild;
  BodyArrays arrays;
  for (std::size_t i = 0; i < count; ++i) {
    const Body body = wild.body();
    arrays.push_back(body, wild.input());
  }
  return arrays;
}

/// Expects the scalar results for `count` angles from `first`, and no write on either side of them.
void expect_scalar_pairs(const std::vector<Angle>& angles, std::size_t first, std::size_t count) {
  constexpr Q14 untouched{INT16_MAX};
  std::vector<Q14> sines(angles.size(), untouched), cosines = sines;
  const auto part = [=](auto& values) { return std::span(values).subspan(first, count); };
  ASSERT_TRUE(sincos(part(angles), part(sines), part(cosines)).ok());
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const SineCosine wanted = i - first < count ? sincos(angles[i]) : SineCosine{untouched, untouched};
    ASSERT_TRUE(wanted == (SineCosine{sines[i], cosines[i]}))
        << angles[i].raw << ", " << count << " from " << first;
  }
}

/// The stride is odd, so 65,536 of them are every angle.
std::vector<Angle> scattered_angles(std::size_t count) {
  std::vector<Angle> angles(count);
  for (std::size_t i = 0; i < count; ++i) angles[i].raw = static_cast<std::uint16_t>(i * 40503);
  return angles;
}

TEST(LockstepBatch, SincosGivesTheScalarBitsOnEveryAngle) {
  const std::vector<Angle> angles = scattered_angles(angles_per_turn);
  on_each_instruction_set([&] { expect_scalar_pairs(angles, 0, angles.size()); });
}

TEST(LockstepBatch, SincosTakesAnyLengthAndAlignment) {
  const std::vector<Angle> angles = scattered_angles(310);
  on_each_instruction_set([&] {
    for (std::size_t count = 0; count < 300; ++count) expect_scalar_pairs(angles, count % 7, count);
  });
}

/// Runs before the library's own statics are made, since this file is linked first.
const bool works_before_main = [] {
  const std::vector<Angle> angles(40, quarter_turn);
  std::vector<Q14> sines(40), cosines(40);
  return sincos(angles, sines, cosines).ok() && sines.back().raw == Q14::one;
}();

TEST(LockstepBatch, WorksInAStaticInitialiser) { EXPECT_TRUE(works_before_main); }

TEST(LockstepBatch, StepGivesTheScalarBitsOnAnyState) { expect_scalar_steps(wild_bodies(50'000), 0, 50'000); }

/// From rest, the first tick shows the direction to one step. In motion, it shows the wished speed.
TEST(LockstepBatch, StepGivesTheScalarBitsOnEveryStickAndEveryYaw) {
  for (const Speed speed : {Speed{0}, Speed{4000}}) {
    BodyArrays arrays;
    for (std::uint32_t i = 0; i < 65536; ++i) {
      const Axis forward{static_cast<std::int8_t>(i)}, strafe{static_cast<std::int8_t>(i >> 8)};
      arrays.push_back({.vx = speed}, {{static_cast<std::uint16_t>(i * 40503)}, forward, strafe});
    }
    expect_scalar_steps(arrays, 0, 65536);
  }
}

TEST(LockstepBatch, StepTakesAnyLengthAndAlignment) {
  const BodyArrays arrays = wild_bodies(600);
  for (std::size_t count = 0; count < 150; ++count) expect_scalar_steps(arrays, count % 7, count);
  for (std::size_t count = 250; count < 590; count += 5) expect_scalar_steps(arrays, count % 7, count);
}

TEST(LockstepBatch, AnyByteButZeroIsAJump) {
  std::vector<std::uint8_t> jumps(256);
  for (std::size_t i = 0; i < jumps.size(); ++i) jumps[i] = static_cast<std::uint8_t>(i);
  on_each_instruction_set([&] {
    BodyArrays arrays;
    for (std::size_t i = 0; i < jumps.size(); ++i) arrays.push_back({}, {});
    InputSpans inputs = arrays.inputs();
    inputs.jump = jumps;
    ASSERT_TRUE(step(arrays.bodies(), inputs).ok());
    for (std::size_t i = 0; i < jumps.size(); ++i)
      ASSERT_EQ(is_on_floor(arrays.bodies().get(i)), i == 0) << i;
  });
}

TEST(LockstepBatch, SincosRefusesMismatchedLengthsAndWritesNothing) {
  const std::vector<Angle> angles(40, quarter_turn);
  std::vector<Q14> right(40), wrong(39);
  EXPECT_EQ(sincos(angles, wrong, right).error,
            "spans differ in length: angles has 40 elements, but sines has 39");
  EXPECT_EQ(sincos(angles, right, wrong).error,
            "spans differ in length: angles has 40 elements, but cosines has 39");
  EXPECT_TRUE(right == std::vector<Q14>(40) && wrong == std::vector<Q14>(39));
}

TEST(LockstepBatch, StepRefusesMismatchedLengthsAndWritesNothing) {
  const BodyArrays before = wild_bodies(40);
  BodyArrays arrays = before;
  BodySpans bodies = arrays.bodies();
  InputSpans inputs = arrays.inputs();
  const auto expect_refused = [&](auto& span, const std::string& name) {
    const auto whole = std::exchange(span, span.first(39));
    EXPECT_EQ(step(bodies, inputs).error,
              "spans differ in length: x has 40 elements, but " + name + " has 39");
    span = whole;
  };
  expect_refused(bodies.y, "y");
  expect_refused(bodies.z, "z");
  expect_refused(bodies.vx, "vx");
  expect_refused(bodies.vy, "vy");
  expect_refused(bodies.vz, "vz");
  expect_refused(inputs.yaw, "yaw");
  expect_refused(inputs.forward, "forward");
  expect_refused(inputs.strafe, "strafe");
  expect_refused(inputs.jump, "jump");
  EXPECT_TRUE(arrays == before);
}

}  // namespace
}  // namespace samebits::lockstep
