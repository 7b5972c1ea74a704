// The smallest faults that make each law of functions fail. The *_mistakes.cpp files hold those that users
// make.
#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <samebits/target.hpp>

#include "series.hpp"

namespace {

using namespace samebits::examples;
using std::int16_t, std::int32_t, std::int64_t, std::uint16_t;

int16_t exact_sine(uint16_t angle) {
  return static_cast<int16_t>(nearest(16384 * sine_of_turns(angle / 65536.0)));
}
int32_t floor_product(int32_t a, int32_t b) { return static_cast<int32_t>(int64_t{a} * b >> 16); }

template <class Sine>
samebits::Declaration sine(samebits::Target& target, const char* name, const char* law, Sine f) {
  target.planted(name, law);
  return target.sine(name, std::move(f)).turn(65536).one(16384);
}

template <class Product>
samebits::Declaration product(samebits::Target& target, const char* name, const char* law, Product f) {
  target.planted(name, law);
  return target.multiply(name, f).one(65536);
}

/// The exact sine, but `change` is added at one angle.
auto sine_changed_at(uint16_t where, int change) {
  return
      [=](uint16_t angle) { return static_cast<int16_t>(exact_sine(angle) + (angle == where ? change : 0)); };
}

}  // namespace

SAMEBITS_TARGET(faulty_calls) {
  sine(target, "aborts", "no-crash",
       [](uint16_t a) { return a == 40000 ? std::abort(), int16_t{} : exact_sine(a); });
  sine(target, "throws", "no-crash",
       [](uint16_t a) { return a == 40000 ? throw std::out_of_range("angle") : exact_sine(a); });
  sine(target, "exits", "no-crash",
       [](uint16_t a) { return a == 40000 ? std::exit(0), int16_t{} : exact_sine(a); });
  sine(target, "spins", "no-hang", [](uint16_t a) {
    for (volatile bool stuck = a == 40000; stuck;) {
    }
    return exact_sine(a);
  });
  sine(target, "cache_ignores_low_bits", "call-order", [](uint16_t a) {
    static std::vector<int32_t> cache(4096, INT32_MIN);
    int32_t& entry = cache[a >> 4];
    if (entry == INT32_MIN) entry = exact_sine(a);
    return entry;
  });
  product(target, "remembers_one_operand", "call-order", [](int32_t a, int32_t b) {
    static int32_t last_a = 0;
    static int32_t last_result = 0;
    if (a != last_a) last_result = floor_product(last_a = a, b);
    return last_result;
  });
}

SAMEBITS_TARGET(faulty_units) {
  sine(target, "wrong_turn", "units", [](uint16_t a) { return exact_sine(static_cast<uint16_t>(2 * a)); });
  sine(target, "wrong_one", "units", [](uint16_t a) { return static_cast<int16_t>(exact_sine(a) / 4); });
  sine(target, "is_a_cosine", "units",
       [](uint16_t a) { return exact_sine(static_cast<uint16_t>(a + 16384)); });
  product(target, "is_q15", "units",
          [](int32_t a, int32_t b) { return static_cast<int32_t>(int64_t{a} * b >> 15); });
  target
      .atan2(
          "swapped",
          [](int16_t x, int16_t y) { return static_cast<int32_t>(nearest(65536 * turns_of_vector(y, x))); })
      .turn(65536);
  target.planted("swapped", "units");
  target.sine("constant", [](uint16_t) { return int16_t{7}; });
  target.planted("constant", "units");
  target.sine("narrow", exact_sine).domain(0, 2000);
  target.planted("narrow", "units");
}

SAMEBITS_TARGET(faulty_trig) {
  const std::vector<int64_t> table = sine_table(1024, 16384);
  target.cosine("truncated_cosine", [=](uint16_t a) { return table[((a >> 6) + 256) % 1024]; })
      .turn(65536)
      .one(16384);
  target.planted("truncated_cosine", "even-symmetry");
  sine(target, "biased", "odd-symmetry", [](uint16_t a) { return std::max(exact_sine(a) - 3, -16384); });
  sine(target, "mistyped_entry", "step-values",
       [=](uint16_t a) { return table[a >> 6] + (a >> 6 == 700 ? 90 : 0); });
  sine(target, "finer_than_declared", "sub-step", [=](uint16_t a) { return table[a >> 6]; }).steps(512);
  sine(target, "one_spike", "spikes", sine_changed_at(12345, 3));
  sine(target, "wrong_quadrant", "spikes",
       [](uint16_t a) { return a >> 14 == 2 ? -exact_sine(a) : exact_sine(a); });
  sine(target, "overshoots", "range", sine_changed_at(16390, 1));
  sine(target, "wobbles", "monotonicity", sine_changed_at(16300, -2)).monotonic();
  sine(target, "off_at_half_turn", "exact-axes", sine_changed_at(32768, 1)).exact_axes();
  sine(target, "past_its_bound", "max-error", sine_changed_at(999, 2)).max_error(1);
  sine(target, "not_correctly_rounded", "rounding", sine_changed_at(999, 1)).rounding(samebits::half_away);

  target
      .square_root("root_wraps_at_the_top",
                   [](uint16_t x) { return static_cast<std::uint8_t>(x > 255 * 255 ? 0 : root(x + 0.5)); })
      .one(1);
  target.planted("root_wraps_at_the_top", "spikes");
}

SAMEBITS_TARGET(faulty_arithmetic) {
  product(target, "minimum_slips_past", "overflow", [](int32_t a, int32_t b) {
    if (a == INT32_MIN && b == INT32_MIN) return 0;
    return static_cast<int32_t>(std::clamp<int64_t>(int64_t{a} * b >> 16, INT32_MIN, INT32_MAX));
  });
  target.add("saturates_one_late", [](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(a + b > 256 ? 255 : a + b);
  });
  target.planted("saturates_one_late", "overflow");
  target.law("product_is_odd",
             [](int16_t a, int16_t b) { return floor_product(-a, b) == -floor_product(a, b); });
  target.planted("product_is_odd", "holds");
}
