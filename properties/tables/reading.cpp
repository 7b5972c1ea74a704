#include "properties/tables/reading.hpp"

#include <fmt/core.h>

#include "properties/model/names.hpp"

namespace samebits::tables {

std::string_view Rule::name() const { return adds_half ? "plus-half-truncated" : name_of(rounding); }

std::string_view overflow_name(const Limit& limit) {
  return limit == Limit{} ? "none" : name_of(limit.wraps ? Overflow::wrap : Overflow::saturate);
}

std::string describe(const Reading& reading) {
  const Layout& layout = reading.layout;
  const char* endpoint = layout.has_endpoint ? "with the endpoint" : "without the endpoint";
  const std::string end =
      layout.other_steps == 0 ? endpoint : fmt::format("up to index {}", layout.entries - 1);
  std::string text =
      fmt::format("{} over {} in {} steps, {}, at step {}; scale {}", layout.kind().name, layout.span->phrase,
                  layout.steps(), end, layout.is_at_centres ? "centres" : "edges", reading.scale);
  if (!layout.span->is_of_angles) text += reading.is_per_radian ? " to the radian" : " to the turn";
  if (reading.offset != 0) text += fmt::format(" around {}", reading.offset);
  if (const Range& range = reading.limit.range; reading.limit.wraps) {
    text += fmt::format(", wrapped above {}", range.high);
  } else if (reading.limit != Limit{}) {
    text += fmt::format(", clamped at {}", range.high);
    if (range.low != Limit{}.range.low) text += fmt::format(" and {}", range.low);
  }
  return fmt::format("{}; rounding {}", text, reading.rule.name());
}

std::string describe(const Arithmetic& arithmetic) {
  return fmt::format("{} arithmetic{}", arithmetic.precision->name,
                     arithmetic.pi == 0 ? "" : fmt::format(" with pi = {}", arithmetic.pi));
}

std::string describe(const View& view) {
  const Series& series = *view.series;
  if (!series.raw.empty()) {
    const char* order = series.is_big_endian ? "big-endian, " : "little-endian, ";
    return fmt::format("binary, {} bits, {}{}", series.bits, series.bits == 8 ? "" : order,
                       view.signed_bits != 0 ? "signed" : "unsigned");
  }
  std::string text = "text";
  if (view.signed_bits != 0) text += fmt::format(", {} bits, signed", view.signed_bits);
  if (series.decimals != 0) text += fmt::format(", in units of 1e-{}", series.decimals);
  if (series.has_octal) text += ", with leading zeros read as octal";
  return text;
}

}  // namespace samebits::tables
