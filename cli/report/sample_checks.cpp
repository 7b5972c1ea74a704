// A user's declarations with one of each picture, and names that must stay text. The report's tests check
// them.
#include <samebits/target.hpp>

#include "../../targets/planted/series.hpp"

namespace {

using std::int32_t;

constexpr int32_t spike_at = 1'234'567'890;

/// 4,096 steps in a turn of 2^32, and one wrong result among them all.
int32_t table_sine(int32_t angle) {
  static const std::vector<std::int64_t> table = samebits::examples::sine_table(4096, 32767);
  const std::int64_t entry = table[((angle < 0 ? -std::int64_t{angle} : angle) + (1 << 19)) >> 20];
  return static_cast<int32_t>(angle < 0 ? -entry : entry) - (angle == spike_at ? 300 : 0);
}

struct Ship {
  int32_t x = 0, y = 0, vx = 0, vy = 0;
};

struct Helm {
  std::int8_t right = 0, up = 0;
};

/// The shift makes drag round down, so a ship that goes left is slowed less than one that goes right.
void sail(Ship& ship, const Helm& helm) {
  ship.vx += helm.right - (ship.vx >> 4);
  ship.vy += helm.up - ship.vy / 16 + 1;
  ship.x += ship.vx;
  ship.y += ship.vy;
}

}  // namespace

SAMEBITS_TARGET(game) {
  target.sine("sin", table_sine).turn(1LL << 32).one(32767).max_error(26);
  target
      .multiply("mul", [](int32_t a, int32_t b) { return static_cast<int32_t>(std::int64_t{a} * b / 65536); })
      .one(65536);
  target.simulation("ship", Ship{}, sail)
      .input(
          "right", [](Helm& helm) -> auto& { return helm.right; }, -127, 127)
      .input("up", [](Helm& helm) -> auto& { return helm.up; })
      .state([](const Ship& ship, auto& field) {
        field("x", ship.x), field("y", ship.y), field("vx", ship.vx), field("vy", ship.vy);
      })
      .mirror([](Helm helm) { return Helm{static_cast<std::int8_t>(-helm.right), helm.up}; },
              [](Ship ship) { return Ship{-ship.x, ship.y, -ship.vx, ship.vy}; })
      .samples(40);
}

SAMEBITS_TARGET(names) {
  const std::string markup =
      R"(</style></title></svg>"'><script>window.ran=1</script><img src=x onerror="window.ran=1">)";
  const std::string others =
      "]]> &amp; {{css}} $(touch ran) `touch ran` [a]*?\\ 100%s\n\t\x1b\x01 caf\xe9 \xed\xa0\x80 "
      "\uffff\uefe9 é\n";
  target.law(markup + std::string(200, 'w'), [](short a) { return a != -77; });
  target.law(others, [](short a) { return a != -78; });
  target.simulation("run", Ship{}, sail)
      .input(markup, [](Helm& helm) -> auto& { return helm.right; })
      .state([=](const Ship& ship, auto& field) { field(markup + "x", ship.x), field(markup + "y", ship.y); })
      .invariant(others, [](const Ship&, const Helm&, const Ship& after) { return after.x < 500; })
      .samples(40);
}
