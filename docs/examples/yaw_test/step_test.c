// The same test, with a yaw that leaves its step.
#include "steer.h"

int main(void) { return !(push_x(0, 1000) == 1000 && push_x(4096, 1000) < 1000); }
