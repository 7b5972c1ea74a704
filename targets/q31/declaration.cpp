#include "declaration.hpp"

#ifndef SAMEBITS_PROBE
#include "laws/spans.hpp"
#include "laws/stores.hpp"
#endif

SAMEBITS_TARGET(q31) {
  using namespace samebits::q31;
  target.set_up([] { standard_tables(); });  // So that no timed call generates them.
  declare_multiply<Shipped>(target);
  declare_add_and_subtract<Shipped>(target);
  declare_look_ups<Shipped>(target);
  declare_batch_multiply<Shipped>(target);
  declare_batch_sine_cosine<Shipped>(target);
  declare_arcsine_of_sine<Shipped>(target);
  declare_arccosine_of_cosine<Shipped>(target);
  declare_heading_of_sine_cosine<Shipped>(target);
  declare_matrix_round_trip<Shipped>(target);
  declare_steep_matrix_round_trip<Shipped>(target);
  declare_matrix_orthonormal<Shipped>(target);
  declare_truncate_toward_zero<Shipped>(target);
  declare_to_position<Shipped>(target);
  declare_to_q31<Shipped>(target);
  declare_to_angle<Shipped>(target);
#ifndef SAMEBITS_PROBE  // Some platforms have no files, and a probe has one instruction set.
  declare_table_round_trip<Shipped>(target);
  declare_table_loader<Shipped>(target);
  declare_store_failures<Shipped>(target);
  declare_directory_store<DirectoryStore>(target);
  declare_batch_spans<Shipped>(target);
#endif
}
