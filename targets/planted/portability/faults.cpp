// Code that passes its tests on one machine and differs on another. `samebits matrix` must catch each fault,
// and pass the target "portable".
#include <cmath>
#include <cstring>
#include <map>

#include <samebits/target.hpp>

namespace {

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

struct Input {
  std::int16_t turn = 0;
};

struct Unit {
  int32_t x = 0;
  int32_t y = 0;
};

struct World {
  std::map<int, Unit> units = {{3, {}}, {7, {}}};
  double wind = 0;
  uint32_t seed = 1;

  int32_t draw() { return static_cast<int32_t>((seed = seed * 1664525 + 1013904223) >> 24); }
};

auto declare(samebits::Target& target, const char* name, void (*step)(World&, const Input&)) {
  return target.simulation(name, World{}, step)
      .input("turn", [](Input& in) -> auto& { return in.turn; })
      .state([](const World& world, auto& field) {
        for (const auto& [id, unit] : world.units)
          field("unit", id, "x", unit.x), field("unit", id, "y", unit.y);
        field("wind", world.wind);
        field("seed", world.seed);
      });
}

void walk(World& world, const Input& in) { world.units[7].x += in.turn; }

void blow(World& world, const Input& in) { world.wind = std::sin(world.wind + in.turn); }

Unit place(int32_t x, int32_t y) { return {x, y}; }

void scatter(World& world, const Input&) { world.units[7] = place(world.draw(), world.draw()); }

void drift(World& world, const Input& in) { world.wind = world.wind * 0.9 + in.turn; }

/// Only where a division by zero traps, or the compiler leaves it to the CPU.
void share(World& world, const Input& in) { world.units[7].x = 1000 / in.turn; }

uint64_t hash_of_bytes(const World& world) {
  uint64_t bytes = 0;
  std::memcpy(&bytes, &world.units.at(7), sizeof bytes);
  return bytes;
}

uint64_t hash_in_a_word(const World& world) {
  std::size_t hash = 5381;
  for (const auto& [id, unit] : world.units) hash = hash * 1000003 + static_cast<uint32_t>(unit.x);
  return hash;
}

}  // namespace

SAMEBITS_TARGET(planted) {
  declare(target, "libm", blow);
  declare(target, "argument_order", scatter);
  declare(target, "fused_multiply_add", drift);
  declare(target, "raw_bytes", walk).hash(hash_of_bytes);
  declare(target, "word_size", walk).hash(hash_in_a_word);
  declare(target, "division_in_step", share);

  target.add("signed_char", [](std::int8_t a, std::int8_t b) -> int32_t { return static_cast<char>(a) + b; });
  target.multiply("long_width", [](int32_t a, int32_t b) { return static_cast<int32_t>(long{a} * b >> 16); })
      .one(65536)
      .rounding(samebits::floor)
      .domain(0, 1 << 20)
      .samples(4096);
  target.rescale("long_argument", [](long value) { return value >> 1; }).one(2).result_one(1).samples(4096);
  // The test for overflow itself overflows, so a compiler may fold it away.
  target
      .add("signed_overflow",
           [](int32_t a, int32_t b) {
             const int32_t sum = a + b;
             return b > 0 && sum < a ? INT32_MAX : sum;
           })
      .overflow(samebits::saturate)
      .domain(0, INT32_MAX)
      .samples(4096);
  target.divide("division", [](std::int8_t a, std::int8_t b) { return a / b; }).one(1);
}

SAMEBITS_TARGET(portable) {
  declare(target, "walk", walk);
  target.divide("division", [](std::int8_t a, std::int8_t b) { return a / b; })
      .one(1)
      .exclude([](std::int8_t, std::int8_t b) { return b == 0; });
  target.add("small_long", [](long a, long b) { return a + b; }).domain(-100, 100);
}
