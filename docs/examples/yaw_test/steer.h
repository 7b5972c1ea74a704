#include <stdint.h>

/// The part of a push that goes along x. A turn is 65,536, in 16 steps.
int32_t push_x(uint16_t yaw, int16_t push);
