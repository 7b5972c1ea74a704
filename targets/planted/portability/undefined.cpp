// Code whose results look right, but whose behaviour is undefined. `samebits check --sanitize` must catch
// each.
#include <samebits/target.hpp>

#include "../series.hpp"

SAMEBITS_TARGET(undefined) {
  using std::int16_t, std::int32_t, std::uint16_t;
  const std::vector<std::int64_t> turn = samebits::examples::sine_table(1024, 32767);
  target
      .sine("index_past_the_end",
            [quarter = std::vector<int16_t>(turn.begin(), turn.begin() + 257)](uint16_t angle) {
              const int rest = std::min(angle & 0x7fff, 0x8000 - (angle & 0x7fff));
              const int16_t* entry = &quarter[rest >> 6];
              const int height = entry[0] + ((entry[1] - entry[0]) * (rest & 63) >> 6);
              return static_cast<int16_t>(angle < 0x8000 ? height : -height);
            })
      .turn(65536)
      .one(32767);
  target
      .multiply("unsigned_shorts_promote",
                [](uint16_t a, uint16_t b) {
                  return static_cast<uint16_t>(static_cast<std::uint32_t>(a * b + 0x8000) >> 16);
                })
      .one(65536);
}
