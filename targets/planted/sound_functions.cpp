// Correct functions in many styles and conventions, with their units alone declared. None may fail.
#include <algorithm>
#include <limits>

#include <samebits/target.hpp>

#include "series.hpp"

namespace {

using namespace samebits::examples;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::uint16_t, std::uint32_t, std::uint64_t,
    std::uint8_t;

template <class Narrow, class Wider>
Narrow clamped(Wider value) {
  return static_cast<Narrow>(
      std::clamp<Wider>(value, std::numeric_limits<Narrow>::min(), std::numeric_limits<Narrow>::max()));
}

const std::vector<int64_t> cordic_angles =
    table_of(28, [](int i) { return nearest(0x1p32 * turns_of_vector(1, static_cast<double>(1 << i))); });

/// 2^32 to the turn, and a Q2.29 result.
int32_t cordic_sine(int32_t angle) {
  int64_t rest = angle < 0 ? -int64_t{angle} : angle;
  rest = std::min(rest, (int64_t{1} << 31) - rest);
  int64_t x = 326016437;  // 2^29 over the gain.
  int64_t y = 0;
  for (int i = 0; i < 20; ++i) {
    const int64_t sign = rest < 0 ? -1 : 1;
    x -= sign * (std::exchange(y, y + sign * (x >> i)) >> i);
    rest -= sign * cordic_angles[i];
  }
  return static_cast<int32_t>((angle < 0 ? -1 : 1) * std::min<int64_t>(y, 1 << 29));
}

/// 2^16 to the turn. Short vectors are not scaled up first, so their directions are rough.
int16_t cordic_atan2(int16_t rise, int16_t run) {
  int64_t x = run < 0 ? -run : run;
  int64_t y = rise < 0 ? -rise : rise;
  int64_t angle = 0;
  for (int i = 0; i < 14 && y != 0; ++i) {
    const int64_t sign = y < 0 ? -1 : 1;
    x += sign * (std::exchange(y, y - sign * (x >> i)) >> i);
    angle += sign * cordic_angles[i];
  }
  angle = std::clamp<int64_t>((angle + 0x8000) >> 16, 0, 16384);
  return static_cast<int16_t>((rise < 0 ? -1 : 1) * (run < 0 ? 32768 - angle : angle));
}

/// The parabola through the axes, 5.6% off at worst. 2^15 to the turn, and a Q12 result.
int32_t parabola_sine(int32_t angle) {
  const int32_t half = angle & 0x3fff;
  const int32_t height = (half * (0x4000 - half) + 0x2000) >> 14;
  return (angle & 0x4000) != 0 ? -height : height;
}

/// The quintic that meets the sine and its slope at 0 and 90 degrees. 2^16 to the turn, and a Q14 result.
int16_t quintic_sine(uint16_t angle) {
  const int64_t x = std::min(angle & 0x7fff, 0x8000 - (angle & 0x7fff));
  const int64_t square = x * x >> 12;
  const int64_t height = (x * (102944 - (square * (42048 - (square * 4640 >> 16)) >> 16)) + 0x8000) >> 16;
  return static_cast<int16_t>(angle < 0x8000 ? height : -height);
}

uint32_t integer_root(uint64_t value) {
  uint64_t found = 0;
  for (uint64_t bit = uint64_t{1} << 31; bit != 0; bit >>= 1)
    found += (found + bit) * (found + bit) <= value ? bit : 0;
  return static_cast<uint32_t>(found);
}

void declare_sinusoids(samebits::Target& target) {
  target
      .sine("byte_with_offset",
            [table = sine_table(256, 127)](uint8_t a) { return static_cast<uint8_t>(128 + table[a]); })
      .turn(256)
      .one(127)
      .offset(128);
  target
      .sine("interpolated",
            [table = sine_table(256, 32767)](uint16_t a) {
              const int64_t from = table[a >> 8];
              return static_cast<int16_t>(from + ((table[((a >> 8) + 1) & 255] - from) * (a & 255) >> 8));
            })
      .turn(65536)
      .one(32767);
  target
      .sine("clamped_peak",
            [](int16_t a) { return clamped<int16_t>(nearest(32768 * sine_of_turns(a / 65536.0))); })
      .turn(65536)
      .one(32768);
  target
      .sine("whole_degrees", [table = sine_table(360, 1000)](
                                 int32_t a) { return static_cast<int32_t>(table[(a % 360 + 360) % 360]); })
      .turn(360)
      .one(1000);
  target
      .cosine("fixed_degrees",
              [](int32_t a) {
                return static_cast<int32_t>(down(65536 * sine_of_turns(a / (360 * 65536.0) + 0.25)));
              })
      .turn(360 * 65536)
      .one(65536);
  target.sine("cordic", cordic_sine).turn(0x1p32).one(1 << 29);
  target.sine("quintic", quintic_sine).turn(65536).one(16384);
  target.sine("parabola", parabola_sine).turn(32768).one(4096);
  target
      .cosine("q31",
              [](int32_t a) { return clamped<int32_t>(nearest(0x1p31 * sine_of_turns(a / 0x1p31 + 0.25))); })
      .turn(0x1p31)
      .one(0x1p31);
  // Its turn is 0.17 too long, so its error grows with the angle.
  target
      .sine("rounded_two_pi",
            [](int32_t a) {
              return static_cast<int32_t>(nearest(65536 * sine_of_turns(a % 411775 / (tau * 65536))));
            })
      .radian(65536)
      .one(65536);
  target
      .sine(
          "q32_32",
          [](int64_t a) { return nearest(0x1p32 * sine_of_turns(static_cast<double>(a) / (tau * 0x1p32))); })
      .radian(0x1p32)
      .one(0x1p32)
      .domain(-(int64_t{1} << 40), int64_t{1} << 40);
  target
      .sine("coarse_table",
            [table = sine_table(32, 16384)](int16_t a) {
              return static_cast<int16_t>((a < 0 ? -1 : 1) * table[(((a < 0 ? -a : a) + 1024) >> 11) & 31]);
            })
      .turn(65536)
      .one(16384);
  target
      .sine("odd_units",
            [](int32_t a) { return static_cast<int32_t>(nearest(3000 * sine_of_turns(a / 1234.0))); })
      .turn(1234)
      .one(3000);
  target
      .tangent("tangent",
               [](int16_t a) {
                 const int64_t cosine = nearest(65536 * sine_of_turns(a / 65536.0 + 0.25));
                 return cosine == 0
                            ? INT32_MAX
                            : clamped<int32_t>(nearest(65536 * sine_of_turns(a / 65536.0)) * 65536 / cosine);
               })
      .turn(65536)
      .one(65536);
}

void declare_inverses(samebits::Target& target) {
  const auto arcsine_turns = [](double x) { return turns_of_vector(x, root(1 - x * x)); };
  target
      .arcsine("arcsine_table",
               [table = table_of(257, [=](int i) { return nearest(65536 * arcsine_turns(i / 256.0)); })](
                   int32_t x) {
                 const int64_t size = std::min<int64_t>(x < 0 ? -int64_t{x} : x, 65536);
                 return static_cast<int32_t>((x < 0 ? -1 : 1) * table[size >> 8]);
               })
      .turn(65536)
      .one(65536);
  target
      .arccosine("arccosine",
                 [=](int16_t x) {
                   return static_cast<int32_t>(
                       nearest(tau * 65536 * (0.25 - arcsine_turns(std::clamp(x / 16384.0, -1.0, 1.0)))));
                 })
      .radian(65536)
      .one(16384);
  target
      .arctangent("arctangent",
                  [](int16_t x) { return static_cast<int16_t>(36000 * turns_of_vector(x, 256)); })
      .turn(36000)
      .one(256);
  target.atan2("cordic_atan2", cordic_atan2).turn(65536);
  target
      .atan2("degrees_0_to_360",
             [](int32_t y, int32_t x) {
               const double turns = turns_of_vector(y, x);
               return static_cast<uint16_t>(nearest(360 * (turns < 0 ? turns + 1 : turns)));
             })
      .turn(360);
  target
      .atan2("minus_180",
             [](int32_t y, int32_t x) {
               return static_cast<int32_t>(
                   nearest(tau * 65536 * (y == 0 && x < 0 ? -0.5 : turns_of_vector(y, x))));
             })
      .radian(65536);
  target
      .atan2("diamond",
             [](int16_t y, int16_t x) {
               const int32_t rise = y < 0 ? -y : y;
               const int32_t length = rise + (x < 0 ? -x : x);
               const int32_t angle = length == 0 ? 0 : (128 * rise + length) / (2 * length);
               return static_cast<uint8_t>((y < 0 ? -1 : 1) * (x < 0 ? 128 - angle : angle));
             })
      .turn(256);
  target.square_root("exact_root", [](uint32_t x) { return integer_root(uint64_t{x} << 16); }).one(65536);
  target.square_root("shifted_root", [](uint32_t x) { return integer_root(x) << 8; }).one(65536);
  target.hypotenuse("max_plus_min", [](int16_t a, int16_t b) {
    const auto [least, most] = std::minmax({a < 0 ? -a : +a, b < 0 ? -b : +b});
    return (123 * most + 51 * least) >> 7;
  });
}

void declare_arithmetic(samebits::Target& target) {
  using Long = __int128;
  target
      .multiply("floor_wrap", [](int32_t a, int32_t b) { return static_cast<int32_t>(int64_t{a} * b >> 16); })
      .one(65536);
  target
      .multiply("toward_zero_saturate",
                [](int32_t a, int32_t b) { return clamped<int32_t>(int64_t{a} * b / 1000); })
      .one(1000);
  target.multiply("ceiling_wrap", [](int8_t a, int8_t b) { return static_cast<int8_t>((a * b + 15) >> 4); })
      .one(16);
  target
      .multiply("half_up_saturate", [](int16_t a, int16_t b) { return clamped<int16_t>((a * b + 128) >> 8); })
      .one(256);
  target
      .multiply("half_down_wrap",
                [](int32_t a, int32_t b) { return static_cast<int32_t>((int64_t{a} * b + 0x7ff) >> 12); })
      .one(4096);
  target
      .multiply("half_even_wrap",
                [](int64_t a, int64_t b) {
                  const Long product = Long{a} * b;
                  return static_cast<int64_t>((product + 0x7fff'ffff + (product >> 32 & 1)) >> 32);
                })
      .one(0x1p32);
  target.multiply("alpha", [](uint8_t a, uint8_t b) { return static_cast<uint8_t>((a * b + 127) / 255); })
      .one(255);
  target
      .multiply("unsigned_64",
                [](uint64_t a, uint64_t b) {
                  return static_cast<uint64_t>(static_cast<unsigned __int128>(a) * b >> 64);
                })
      .one(0x1p64);
  target
      .divide("half_away_sentinel",
              [](int32_t a, int32_t b) {
                const int64_t doubled = int64_t{a} * 131072 / b;
                const int64_t rounded = (doubled + (doubled < 0 ? -1 : 1)) / 2;
                return rounded == clamped<int32_t>(rounded) ? static_cast<int32_t>(rounded) : INT32_MIN;
              })
      .one(65536)
      .exclude([](int32_t, int32_t b) { return b == 0; });
  target.add("symmetric_saturate",
             [](int16_t a, int16_t b) { return static_cast<int16_t>(std::clamp(a + b, -32767, 32767)); });
  target.subtract("unsigned_saturate", [](uint64_t a, uint64_t b) { return a > b ? a - b : 0; });
  target.rescale("narrow", [](int32_t a) { return clamped<int16_t>((int64_t{a} + 128) >> 8); })
      .one(256)
      .result_one(1);
  target.rescale("to_thousandths", [](int32_t a) { return static_cast<int32_t>(int64_t{a} * 1000 / 65536); })
      .one(65536)
      .result_one(1000);
}

}  // namespace

SAMEBITS_TARGET(sound) {
  declare_sinusoids(target);
  declare_inverses(target);
  declare_arithmetic(target);
}
