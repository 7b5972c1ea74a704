#include "my_math.h"

int16_t my_sin(uint16_t angle) {
  const int32_t half = angle & 0x7fff;
  const int32_t height = (half * (0x8000 - half)) >> 14;
  return (int16_t)(angle & 0x8000 ? -height : height);
}

int32_t my_mul(int32_t a, int32_t b) { return (int32_t)(((int64_t)a * b + 0x8000) >> 16); }
