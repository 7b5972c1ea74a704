#include "declaration.hpp"

#if !defined(SAMEBITS_PROBE) && !defined(SAMEBITS_PART)
#include "laws/spans.hpp"
#include "laws/stores.hpp"
#endif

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
#ifndef SAMEBITS_PROBE  // Some platforms have no files, and a probe has one instruction set.
  declare_table_round_trip<Shipped>(target);
  declare_table_loader<Shipped>(target);
  declare_store_failures<Shipped>(target);
  declare_directory_store<DirectoryStore>(target);
  declare_batch_spans<Shipped>(target);
#endif
#endif
}
