#pragma once

#include <stdint.h>

/* 65,536 to the turn; 1.0 is 16,384. */
int16_t my_sin(uint16_t angle);
/* Q16.16. */
int32_t my_mul(int32_t a, int32_t b);
