#include "declaration.hpp"

SAMEBITS_TARGET(lockstep) {
  using namespace samebits::lockstep;
  declare_trig<Shipped>(target);
  declare_batch_sincos<Shipped>(target);
  declare_movement<Shipped>(target);
  declare_batch_step<Shipped>(target);
  declare_scripted_run<Shipped>(target);
}
