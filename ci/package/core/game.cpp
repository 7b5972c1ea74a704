#include <samebits/lockstep/batch.hpp>

int main() {
  using namespace samebits::lockstep;
  const Angle angles[] = {{16384}};
  Q14 sines[1];
  Q14 cosines[1];
  return sincos(angles, sines, cosines).ok() && sines[0].raw == Q14::one ? 0 : 1;
}
