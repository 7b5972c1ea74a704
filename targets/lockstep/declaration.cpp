#include "declaration.hpp"

#ifndef SAMEBITS_PROBE  // A probe has one instruction set.
#include "interface_laws.hpp"
#endif

SAMEBITS_TARGET(lockstep) {
  using namespace samebits::lockstep;
  declare_trig<Shipped>(target);
  declare_batch_sincos<Shipped>(target);
  declare_movement<Shipped>(target);
  declare_batch_step<Shipped>(target);
  declare_scripted_run<Shipped>(target);
#ifndef SAMEBITS_PROBE
  declare_batch_spans<Shipped>(target);
  declare_helpers<Shipped>(target);
#endif
}
