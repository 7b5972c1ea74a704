#include "declaration.hpp"

#if !defined(SAMEBITS_PROBE) && !defined(SAMEBITS_PART)  // A probe has one instruction set.
#include "interface_laws.hpp"
#endif

SAMEBITS_TARGET(lockstep) {
  using namespace samebits::lockstep;
#ifdef SAMEBITS_PART  // samebits mutate compiles one part hundreds of times.
  SAMEBITS_PART<Shipped>(target);
#else
  declare_angles<Shipped>(target);
  declare_batch_sincos<Shipped>(target);
  declare_bodies<Shipped>(target);
  declare_batch_step<Shipped>(target);
  declare_scripted_run<Shipped>(target);
  declare_idle_script<Shipped>(target);
#ifndef SAMEBITS_PROBE
  declare_batch_spans<Shipped>(target);
#endif
#endif
}
