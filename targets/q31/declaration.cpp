#include "declaration.hpp"

SAMEBITS_TARGET(q31) {
  using namespace samebits::q31;
#ifdef SAMEBITS_PART  // samebits mutate compiles one part hundreds of times.
  SAMEBITS_PART<Shipped>(target);
#else
  declare_numbers<Shipped>(target);
  declare_tables<Shipped>(target);
  declare_directions<Shipped>(target);
  declare_batch_multiply<Shipped>(target);
  declare_batch_sine_cosine<Shipped>(target);
#ifndef SAMEBITS_PROBE  // Some platforms have no files.
  declare_table_round_trip<Shipped>(target);
  declare_table_loader<Shipped>(target);
#endif
#endif
}
