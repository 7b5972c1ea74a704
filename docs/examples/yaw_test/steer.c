#include "steer.h"

int32_t push_x(uint16_t yaw, int16_t push) {
  static const int16_t cosines[] = {256,  237,  181,  98,  0, -98, -181, -237,
                                    -256, -237, -181, -98, 0, 98,  181,  237};
  return push * cosines[yaw >> 12] / 256;
}
