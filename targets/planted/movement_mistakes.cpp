// Mistakes in the movement of a puck on a floor. Speeds are Q16.16 metres a tick.
#include "mistakes.hpp"

namespace {

using namespace samebits::examples;
using std::int32_t, std::int64_t, std::int8_t;

struct Stick {
  int8_t x = 0;
  int8_t y = 0;
};

struct Puck {
  int64_t x = 0;
  int32_t speed_x = 0;
  int32_t speed_y = 0;
};

enum class Slip { friction_floors, friction_rounds, axes_clamped_apart };

constexpr int64_t friction = 58982;  // 0.9.
constexpr int32_t top_speed = 6000;
/// Friction leaves less than one unit of the top speed after ln(6000) / ln(1 / 0.9) = 83 ticks.
constexpr int ticks_to_rest = 100;

bool is_too_fast(const Puck& puck) {
  return puck.speed_x * puck.speed_x + puck.speed_y * puck.speed_y > top_speed * top_speed;
}

void slide(Puck& puck, const Stick& stick, Slip slip) {
  const auto makes = [=](Slip which) { return slip == which && !is_repaired; };
  const auto next_speed = [&](int32_t speed, int push) {
    const int64_t kept = speed * friction;
    const int64_t half = makes(Slip::friction_rounds) ? (kept < 0 ? -32768 : 32768) : 0;
    const int64_t slowed = makes(Slip::friction_floors) ? kept >> 16 : (kept + half) / 65536;
    return std::clamp(in_32_bits(slowed) + 4 * push, -top_speed, top_speed);
  };
  puck.speed_x = next_speed(puck.speed_x, stick.x);
  puck.speed_y = next_speed(puck.speed_y, stick.y);
  while (!makes(Slip::axes_clamped_apart) && is_too_fast(puck)) {
    puck.speed_x = puck.speed_x * 63 / 64;
    puck.speed_y = puck.speed_y * 63 / 64;
  }
  puck.x += puck.speed_x;
}

}  // namespace

SAMEBITS_TARGET(mistakes_in_movement) {
  const auto declare = [&](const char* name, const char* law, Slip slip) {
    return target
        .simulation(planter(target)(name, law), Puck{},
                    [=](Puck& puck, const Stick& stick) { slide(puck, stick, slip); })
        .input(
            "x", [](Stick& in) -> auto& { return in.x; }, -127, 127)
        .input(
            "y", [](Stick& in) -> auto& { return in.y; }, -127, 127)
        .state([](const Puck& puck, auto& field) {
          field("x", puck.x), field("speed_x", puck.speed_x), field("speed_y", puck.speed_y);
        });
  };
  declare("drifts_to_the_left", "mirror", Slip::friction_floors)
      .mirror([](Stick stick) { return Stick{static_cast<int8_t>(-stick.x), stick.y}; },
              [](const Puck& puck) { return Puck{-puck.x, -puck.speed_x, puck.speed_y}; });
  declare("never_comes_to_rest", "rest", Slip::friction_rounds)
      .rest([](const Puck& puck) { return puck.speed_x == 0 && puck.speed_y == 0; }, ticks_to_rest);
  declare("faster_on_a_diagonal", "top-speed", Slip::axes_clamped_apart)
      .invariant("top-speed",
                 [](const Puck&, const Stick&, const Puck& after) { return !is_too_fast(after); });
}
