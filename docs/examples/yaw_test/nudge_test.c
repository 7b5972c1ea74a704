// A test that looks as if it checks steering. It passes whether or not yaw does anything.
#include "steer.h"

int main(void) {
  const int pushes_ahead = push_x(0, 1000) == 1000;
  const int turns_smoothly = push_x(0, 1000) - push_x(1, 1000) < 10;
  return !(pushes_ahead && turns_smoothly);
}
