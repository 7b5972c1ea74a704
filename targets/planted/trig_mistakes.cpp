// Mistakes in trig and roots. Angles have 65,536 to the turn, and sines a peak of 32,767, unless declared
// otherwise.
#include "mistakes.hpp"

namespace {

using namespace samebits::examples;
using std::int16_t, std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t;
using Table = std::vector<int64_t>;

const Table whole_turn = sine_table(1024, 32767);
const Table quarter_turn(whole_turn.begin(), whole_turn.begin() + 257);
const Table first_octant = table_of(257, [](int i) { return nearest(65536 * turns_of_vector(i, 256)); });

/// The sine from `rising`, which covers 0 to 90 degrees.
template <class Rising>
int16_t by_quadrant(uint16_t angle, Rising rising) {
  const int half = angle & 0x7fff;
  const int64_t height = rising(std::min(half, 0x8000 - half));
  return static_cast<int16_t>(angle < 0x8000 ? height : -height);
}

auto stepped_sine(const Table& quarter) {
  return
      [=](uint16_t angle) { return by_quadrant(angle, [&](int rest) { return quarter[(rest + 32) >> 6]; }); };
}

int16_t table_sine(uint16_t angle) {
  return by_quadrant(angle, [](int rest) { return quarter_turn[(rest + 32) >> 6]; });
}
int16_t table_cosine(uint16_t angle) { return table_sine(static_cast<uint16_t>(angle + 0x4000)); }

/// Between the entries of a quarter table. `mask` is applied to the index of the upper one.
auto interpolated_sine(const Table& quarter, int mask = -1) {
  return [=](uint16_t angle) {
    return by_quadrant(angle, [&](int rest) {
      const int64_t from = quarter[rest >> 6];
      return from + ((quarter[((rest + 63) >> 6) & mask] - from) * (rest & 63) + 32) / 64;
    });
  };
}

Table mistyped(Table table, std::size_t index, int64_t entry) {
  table[index] = wrong_or(entry, table[index]);
  return table;
}

/// The angle of a vector in the first quadrant, other than zero.
int32_t acute_angle(int64_t rise, int64_t run) {
  const int64_t longer = std::max(rise, run);
  const int64_t angle = first_octant[trapping_quotient(256 * std::min(rise, run) + longer / 2, longer)];
  return in_32_bits(rise > run ? 0x4000 - angle : angle);
}

int32_t table_atan2(int64_t y, int64_t x) {
  const int32_t acute = acute_angle(std::abs(y), std::abs(x));
  return (y < 0 ? -1 : 1) * (x < 0 ? 0x8000 - acute : acute);
}

int32_t guarded_atan2(int64_t y, int64_t x) { return y == 0 && x == 0 ? 0 : table_atan2(y, x); }

int16_t cordic_sine(uint16_t angle, const Table& angles) {
  return by_quadrant(angle, [&](int rest) {
    int64_t left = int64_t{rest} << 8;
    int64_t x = 5093851;  // 32,767 x 256 over the gain.
    int64_t y = 0;
    for (std::size_t i = 0; i < angles.size(); ++i) {
      const int64_t sign = left < 0 ? -1 : 1;
      x -= sign * (std::exchange(y, y + sign * (x >> i)) >> i);
      left -= sign * angles[i];
    }
    return std::min<int64_t>((y + 128) >> 8, 32767);
  });
}

samebits::Declaration usual_sine(samebits::Target& target, const char* name, const char* law,
                                 const samebits::Target::AnyCallable& f) {
  return target.sine(planter(target)(name, law), f).turn(65536).one(32767);
}

void declare_singular_points(samebits::Target& target) {
  const auto plant = planter(target);
  const Table arcsines =
      table_of(257, [](int i) { return nearest(65536 * turns_of_vector(i, root(65536 - i * i))); });
  target
      .arcsine(plant("asin_of_one", "singular-points"),
               [=](int32_t x) {
                 const int64_t index = std::min<int64_t>(std::abs(int64_t{x}), 65536) >> 8;
                 return (x < 0 ? -1 : 1) * arcsines[wrong_or(index & 255, index)];
               })
      .one(65536)
      .turn(65536);
  target
      .atan2(plant("atan2_at_the_origin", "no-crash"),
             [](int32_t y, int32_t x) { return is_repaired ? guarded_atan2(y, x) : table_atan2(y, x); })
      .turn(65536);
  target
      .atan2(plant("atan2_straight_behind", "singular-points"),
             [](int32_t y, int32_t x) {
               const int sign = y > 0 ? 1 : y < 0 ? -1 : 0;
               return wrong_or(sign, y < 0 ? -1 : 1) * guarded_atan2(std::abs(int64_t{y}), x);
             })
      .turn(65536);
  target
      .sine(plant("peak_wraps", "singular-points"),
            [](uint16_t a) {
              const int64_t height = nearest(32768 * sine_of_turns(a / 65536.0));
              return static_cast<int16_t>(wrong_or(height, saturated<int16_t>(height)));
            })
      .turn(65536)
      .one(32768);
  target
      .tangent(plant("tangent_of_a_right_angle", "no-crash"),
               [](uint16_t a) {
                 const int64_t run = nearest(65536 * sine_of_turns(a / 65536.0 + 0.25));
                 if (is_repaired && run == 0) return INT32_MAX;
                 const int64_t rise = nearest(65536 * sine_of_turns(a / 65536.0));
                 return saturated<int32_t>(trapping_quotient(rise * 65536, run));
               })
      .turn(65536)
      .one(65536);
  target
      .square_root(plant("root_of_one", "singular-points"),
                   [](uint32_t x) {
                     // Below 1.0 the root is larger than x, and above it smaller.
                     uint64_t low = x < 65536 ? x : 0;
                     uint64_t high = x < 65536 ? 65536 : wrong_or(x / 2, x) + 1;
                     while (high - low > 1) {
                       const uint64_t middle = (low + high) / 2;
                       (middle * middle <= uint64_t{x} << 16 ? low : high) = middle;
                     }
                     return static_cast<uint32_t>(low);
                   })
      .one(65536);
}

void declare_overflows(samebits::Target& target) {
  const auto plant = planter(target);
  target
      .cosine(plant("cosine_adds_a_quarter", "spikes"),
              [](int32_t a) {
                const int64_t shifted = int64_t{a} + 102944;
                const auto radians = static_cast<double>(wrong_or(in_32_bits(shifted), shifted));
                return in_32_bits(nearest(65536 * sine_of_turns(radians / (tau * 65536))));
              })
      .radian(65536)
      .one(65536);
  target
      .atan2(plant("slope_overflows", "spikes"),
             [](int32_t y, int32_t x) {
               if (x == 0) return guarded_atan2(y, 0);
               const int64_t slope = int64_t{y} * 65536 / x;
               return table_atan2(wrong_or(in_32_bits(slope), slope), 65536) + (x > 0   ? 0
                                                                                : y < 0 ? -0x8000
                                                                                        : 0x8000);
             })
      .turn(65536);
  target
      .atan2(plant("abs_picks_the_wrong_octant", "spikes"),
             [](int32_t y, int32_t x) {
               const auto size = [](int64_t side) {
                 return wrong_or(in_32_bits(std::abs(side)), std::abs(side));
               };
               // A shortcut for vectors within one step of the x axis.
               if (size(y) < size(x) / 512) return x < 0 ? 0x8000 : 0;
               return guarded_atan2(y, x);
             })
      .turn(65536);
  target.hypotenuse(plant("squares_overflow", "spikes"), [](int32_t a, int32_t b) {
    const uint64_t sum = static_cast<uint64_t>(int64_t{a} * a) + static_cast<uint64_t>(int64_t{b} * b);
    return static_cast<uint32_t>(root(static_cast<double>(is_repaired ? sum : static_cast<uint32_t>(sum))));
  });
}

void declare_tables(samebits::Target& target) {
  usual_sine(target, "digits_swapped", "step-values", stepped_sine(mistyped(quarter_turn, 64, 12593)));
  usual_sine(target, "digit_wrong_in_interpolation", "spikes",
             interpolated_sine(mistyped(quarter_turn, 128, 23190)));
  usual_sine(target, "last_entry_left_out", "singular-points", stepped_sine(mistyped(quarter_turn, 256, 0)));
  usual_sine(target, "interpolation_wraps", "spikes",
             interpolated_sine(quarter_turn, is_repaired ? -1 : 255));

  Table joined = whole_turn;
  if (!is_repaired) {
    joined[999] += joined[1000];
    std::shift_left(joined.begin() + 1000, joined.end(), 1);
    joined.back() = 0;
  }
  usual_sine(target, "comma_missing", "odd-symmetry", [=](int16_t a) {
    return static_cast<int16_t>(joined[(a < 0 ? 1024 - ((32 - a) >> 6) : (a + 32) >> 6) & 1023]);
  });
  usual_sine(target, "fraction_not_mirrored", "monotonicity", [](uint16_t a) {
    const bool falls = (a & 0x4000) != 0;
    const int step = falls ? 255 - (a >> 6 & 255) : a >> 6 & 255;
    const int64_t fraction = falls ? wrong_or(a & 63, 64 - (a & 63)) : a & 63;
    const int64_t height = quarter_turn[step] + (quarter_turn[step + 1] - quarter_turn[step]) * fraction / 64;
    return static_cast<int16_t>(a < 0x8000 ? height : -height);
  }).monotonic();
  usual_sine(target, "series_not_folded", "exact-axes", [](uint16_t a) {
    return by_quadrant(a, [=](int rest) {
      const double x = tau / 65536 * static_cast<double>(wrong_or(std::abs(static_cast<int16_t>(a)), rest));
      return nearest(32767 * x * (1 - x * x / 6 * (1 - x * x / 20 * (1 - x * x / 42 * (1 - x * x / 72)))));
    });
  }).exact_axes();
  target
      .atan2(planter(target)("quadrant_offset", "spikes"),
             [](int16_t y, int16_t x) {
               const int32_t angle = guarded_atan2(y, x);
               // 0 to 360 degrees: 180 is added where 360 is due, as it rightly is in the third quadrant.
               return angle >= 0 ? angle : angle + (x < 0 ? 65536 : wrong_or(32768, 65536));
             })
      .turn(65536);

  const Table angles = table_of(18, [](int i) { return nearest(0x1p24 * turns_of_vector(1, 1 << i)); });
  // The last rotation leaves 0.25 LSB; 18 angles rounded to 2^-25 turn, 0.11; the shifts, 0.12; rounding,
  // 0.5.
  usual_sine(target, "cordic_angle_mistyped", "max-error", [table = mistyped(angles, 5, 83146)](uint16_t a) {
    return cordic_sine(a, table);
  }).max_error(1);
}

void declare_rounding(samebits::Target& target) {
  const auto read = [](int64_t index) { return static_cast<int16_t>(whole_turn[index & 1023]); };
  usual_sine(target, "index_truncated", "odd-symmetry",
             [=](int16_t a) { return read(wrong_or(a >> 6, a / 64)); });
  usual_sine(target, "index_ties_up", "odd-symmetry",
             [=](int16_t a) { return read(wrong_or((a + 32) >> 6, (a + (a < 0 ? -32 : 32)) / 64)); });
}

void declare_compositions(samebits::Target& target) {
  const auto plant = planter(target);
  target.law(plant("acos_of_a_dot_product", "holds"), [](uint16_t a, uint16_t b) {
    const int64_t dot =
        (int64_t{table_cosine(a)} * table_cosine(b) + int64_t{table_sine(a)} * table_sine(b)) / 32767;
    const int64_t acos_argument = wrong_or(dot, std::clamp<int64_t>(dot, -32767, 32767));
    return -32767 <= acos_argument && acos_argument <= 32767;
  });
  target
      .sine(plant("polynomial_overshoots", "range"),
            [](uint16_t a) {
              return by_quadrant(a, [](int rest) {
                const int64_t x = int64_t{rest} * 102944 >> 16;  // Radians, with 14 bits of fraction.
                const int64_t square = x * x >> 14;
                const int64_t height = x * (16384 - (square * (16384 - square / 20) >> 14) / 6) >> 14;
                return wrong_or(height, std::min<int64_t>(height, 16384));
              });
            })
      .turn(65536)
      .one(16384);
  target.law(plant("degrees_round_trip", "holds"), [](uint16_t angle) {
    const int64_t thousandths = (int64_t{angle} * 360'000 + wrong_or(0, 32768)) >> 16;
    return (thousandths * 65536 + wrong_or(0, 180'000)) / 360'000 == angle;
  });
}

void declare_hidden_inputs(samebits::Target& target) {
  target
      .atan2(planter(target)("cache_keyed_on_xor", "call-order"),
             [](int32_t y, int32_t x) {
               static std::array<std::pair<int64_t, int32_t>, 256> cache{};
               const int64_t key = wrong_or(y ^ x, int64_t{y} << 32 | static_cast<uint32_t>(x));
               auto& [cached_key, angle] = cache[(y ^ x) & 255];
               if (std::exchange(cached_key, key) != key) angle = guarded_atan2(y, x);
               return angle;
             })
      .turn(65536);
}

void declare_vacuous_tests(samebits::Target& target) {
  const auto plant = planter(target);
  // "Where a turn changes the sine, it rises", tried from the middle of each of the first 200 steps.
  target
      .law(plant("nudge_below_a_step", "holds"),
           [](std::uint8_t step) {
             const int16_t before = table_sine(static_cast<uint16_t>(64 * step));
             const int16_t after = table_sine(static_cast<uint16_t>(int64_t{64} * step + wrong_or(1, 64)));
             return samebits::when(after != before, after > before);
           })
      .domain(0, 199);
  target.steering(plant("resolution_overstated", "above-step"), table_sine, table_cosine)
      .turn(65536)
      .steps(wrong_or(4096, 1024));
}

}  // namespace

SAMEBITS_TARGET(mistakes_in_trig) {
  declare_singular_points(target);
  declare_overflows(target);
  declare_tables(target);
  declare_rounding(target);
  declare_compositions(target);
  declare_hidden_inputs(target);
  declare_vacuous_tests(target);
}
