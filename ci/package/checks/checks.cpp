#include <samebits/target.hpp>

extern "C" {
#include "my_math.h"
}

SAMEBITS_TARGET(my_math) {
  target.sine("sin", my_sin).turn(65536).one(16384);
  target.multiply("mul", my_mul);
}
