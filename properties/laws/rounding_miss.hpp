// Whether a result is a real value rounded by a given rule.
#pragma once

#include "properties/oracle/oracle.hpp"

namespace samebits {

/// How far the true value would have to move, in LSB, for `rule` to give this result. At most 0 if it does.
/// Either neighbour passes on an exact tie, since no table generator sees sin 30 degrees exactly.
inline double rounding_miss(Rounding rule, double error, double signed_result) {
  constexpr double open_end = 0x1p-60;  // An error of exactly 1 is a miss.
  const double as_floor = std::max(error, -1 - error + open_end);
  const double as_ceiling = std::max(-error, error - 1 + open_end);
  if (rule == floor || (rule == toward_zero && signed_result > 0)) return as_floor;
  if (rule == ceiling || (rule == toward_zero && signed_result < 0)) return as_ceiling;
  return rule == toward_zero ? std::min(as_floor, as_ceiling) : magnitude(error) - 0.5;
}

/// The miss beyond the contract's slack, at an input or a grid point. Close calls go to MPFR.
template <class Point>
std::optional<double> rounding_miss(const Subject& subject, const Oracle& oracle, Rounding rule,
                                    const Point& point, Wide result) {
  const double centred = to_double(result) - subject.contract.offset.value_or(0);
  const double signed_result = subject.result.is_signed ? centred : oracle.wrapped(centred);
  const double slack = subject.contract.entry_slack.value_or(0);
  const double error = oracle.error(point, result);
  if (is_nan(error)) return std::nullopt;
  const double miss = rounding_miss(rule, error, signed_result) - slack;
  if (magnitude(miss) > oracle.doubt()) return miss;
  return rounding_miss(rule, oracle.exact_error(point, result), signed_result) - slack;
}

}  // namespace samebits
