// What an overflow rule makes of a result that does not fit.
#pragma once

#include "properties/model/subject.hpp"

namespace samebits {

inline Wide overflow_value(const Subject& subject, Overflow rule, Wide rounded) {
  const Range range = range_of(subject.result);
  if (rule == wrap) return range.wrap(rounded);
  if (rule == sentinel) return subject.habits.sentinel;
  return rounded > 0 ? range.high : subject.habits.saturated_low;
}

}  // namespace samebits
