#include "cli/report/chart.hpp"

#include <sleef.h>

#include "cli/report/view.hpp"

namespace samebits::report {
namespace {

double log_scaled(double value) { return (value < 0 ? -1 : 1) * Sleef_log10_u10(1 + magnitude(value)); }
double log_unscaled(double value) { return (value < 0 ? -1 : 1) * (Sleef_exp10_u10(magnitude(value)) - 1); }

/// From 0 at the axis' low end to 1 at its high end.
double share_of(const Axis& axis, double value) {
  const auto scaled = [&](double any) { return axis.ticks == Axis::Ticks::decades ? log_scaled(any) : any; };
  const double share = (scaled(value) - scaled(axis.low)) / (scaled(axis.high) - scaled(axis.low));
  return is_nan(share) ? 0.5 : std::clamp(share, 0.0, 1.0);
}

struct Tick {
  double value = 0;
  std::string label;
  bool is_minor = false;  ///< A narrow chart leaves out its label.
};

/// The least round step that cuts the axis into at most `most_parts`.
double tick_step(const Axis& axis, int most_parts) {
  const double least = (axis.high - axis.low) / (most_parts + 0.5);
  if (axis.ticks == Axis::Ticks::degrees && least > 10) {
    for (const double step : {15, 30, 45, 90, 180, 360, 720}) {
      if (step >= least) return step;
    }
  }
  if (axis.ticks == Axis::Ticks::whole && least <= 1) return 1;
  const double decade = Sleef_exp10_u10(Sleef_floor(Sleef_log10_u10(least)));
  return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

std::vector<Tick> decade_ticks(const Axis& axis) {
  const int decades_apart =
      1 + static_cast<int>(std::min(100.0, (log_scaled(axis.high) - log_scaled(axis.low)) / 7));
  std::vector<Tick> ticks = {{0, "0"}};
  for (int exponent = decades_apart == 1 ? 0 : decades_apart; exponent < 300; exponent += decades_apart) {
    for (const double value : {-Sleef_exp10_u10(exponent), Sleef_exp10_u10(exponent)}) {
      const bool is_clear_of_zero = magnitude(share_of(axis, value) - share_of(axis, 0)) > 0.06;
      if (value >= axis.low && value <= axis.high && is_clear_of_zero)
        ticks.push_back({value, number_text(value)});
    }
  }
  return ticks;
}

/// Where labels would need many digits to differ, they count from a base, which the title then names.
std::vector<Tick> ticks_of(const Axis& axis, int most_parts, std::string& title) {
  if (axis.ticks == Axis::Ticks::decades) return decade_ticks(axis);
  const double step = tick_step(axis, most_parts);
  constexpr double slack = 1e-3;  // Of a step, for an axis that stops one raw unit short of a round number.
  const double first = Sleef_ceil(axis.low / step - slack);
  const double base = magnitude(first) > 1e4 ? first : 0;
  if (base != 0) title += fmt::format(", counted from {:.15g}", base * step);
  std::vector<Tick> ticks;
  for (int i = 0; i <= most_parts && (first + i - slack) * step <= axis.high; ++i) {
    const double count = first - base + i;
    ticks.push_back({(first + i) * step,
                     number_text(count * step) + (axis.ticks == Axis::Ticks::degrees ? "°" : ""),
                     Sleef_floor(count / 2) != count / 2});
  }
  return ticks;
}

std::string percent_of(double share) { return fmt::format("{:.2f}%", 100 * share); }

/// In a box of 1024 by 1024, where each of an error plot's 256 columns starts on a whole number.
std::string svg_path_of(const Chart& chart, const Shape& shape) {
  std::string outline;
  for (const std::vector<Point>& stroke : shape.strokes) {
    std::pair<long, long> last;
    for (const Point& point : stroke) {
      const std::pair at{static_cast<long>(round_to_nearest(1024 * share_of(chart.x, point.x))),
                         static_cast<long>(round_to_nearest(1024 * (1 - share_of(chart.y, point.y))))};
      if (&point == stroke.data()) {
        outline += fmt::format("M{} {}h0", at.first, at.second);
      } else if (at != last) {
        outline += at.first == last.first     ? fmt::format("V{}", at.second)
                   : at.second == last.second ? fmt::format("H{}", at.first)
                                              : fmt::format("L{} {}", at.first, at.second);
      }
      last = at;
    }
    if (shape.is_closed) outline += 'Z';
  }
  return outline;
}

/// The sample beside a legend's entry, in a box of 18 by 12.
const char* key_outline(const std::string& style) {
  if (style == "envelope") return "M1 1H17V11H1Z";
  return style == "dot" || style.starts_with("ring") ? "M4 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0" : "M1 6H17";
}

}  // namespace

void Axis::include(double value) {
  low = std::min(low, value);
  high = std::max(high, value);
}

void Axis::pad() {
  constexpr double share = 0.08;
  if (ticks == Ticks::decades) {
    const double room = share * (log_scaled(high) - log_scaled(low));
    low = log_unscaled(log_scaled(low) - room);
    high = log_unscaled(log_scaled(high) + room);
    return;
  }
  const double room = std::max(high > low ? share * (high - low) : 1, magnitude(high) * 0x1p-48);
  low -= room;
  high += room;
}

std::string number_text(double value, bool with_plus) {
  std::string digits = fmt::format("{:.6g}", magnitude(value + 0.0));
  if (const std::size_t mark = digits.find('e'); mark != std::string::npos) {
    digits = fmt::format("{}e{}", digits.substr(0, mark), std::stoi(digits.substr(mark + 1)));
  } else if (const std::size_t whole = std::min(digits.find('.'), digits.size()); whole > 3) {
    digits.insert(whole - 3, ",");
  }
  return (value < 0 ? "−" : with_plus && value > 0 ? "+" : "") + digits;
}

std::string Chart::html() const {
  std::string x_title = x.title;
  std::string y_title = y.title + (y.ticks == Axis::Ticks::decades ? ", on a log scale" : "");
  Views x_ticks;
  const bool has_short_labels =
      x.ticks == Axis::Ticks::degrees || (std::max(-x.low, x.high) < 1000 && x.high - x.low > 0.1);
  const std::vector<Tick> along = ticks_of(x, is_small ? 2 : has_short_labels ? 8 : 4, x_title);
  for (const Tick& tick : along) {
    const double share = share_of(x, tick.value);
    x_ticks.emplace_back(Keys{{"at", percent_of(share)},
                              {"label", tick.label},
                              {"minor", tick.is_minor && along.size() > 3},
                              {"last", share > 0.96 && tick.label.size() > 7}});
  }
  Views y_ticks;
  std::size_t widest = 0;
  for (const Tick& tick : ticks_of(y, is_small ? 5 : 7, y_title)) {
    y_ticks.emplace_back(Keys{
        {"at", percent_of(1 - share_of(y, tick.value))}, {"label", tick.label}, {"zero", tick.value == 0}});
    widest = std::max(widest, tick.label.size() - (tick.label.starts_with("−") ? 2 : 0));
  }
  Views outlines;
  for (const Shape& shape : shapes)
    outlines.emplace_back(Keys{{"style", shape.style}, {"outline", svg_path_of(*this, shape)}});
  Views rings;
  for (const Marker& marker : markers) {
    // A label goes on the left where one on the right would cover another marker.
    const bool is_crowded = std::ranges::any_of(markers, [&](const Marker& other) {
      const double across = share_of(x, other.at.x) - share_of(x, marker.at.x);
      return std::pair(across, &other) > std::pair(0.0, &marker) && across < 0.05 &&
             magnitude(share_of(y, other.at.y) - share_of(y, marker.at.y)) < 0.06;
    });
    rings.emplace_back(Keys{{"style", marker.style},
                            {"dx", is_crowded ? "-16" : "8"},
                            {"x", percent_of(share_of(x, marker.at.x))},
                            {"y", percent_of(1 - share_of(y, marker.at.y))},
                            {"label", unless_empty(marker.label)}});
  }
  Views entries;
  for (const LegendEntry& entry : legend)
    entries.emplace_back(Keys{{"style", entry.style},
                              {"text", entry.text},
                              {"label", entry.label},
                              {"key", key_outline(entry.style)}});
  return render("chart.html", Keys{{"title", title},
                                   {"coverage", unless_empty(coverage)},
                                   {"small", is_small},
                                   {"x_title", x_title},
                                   {"y_title", y_title},
                                   {"x_ticks", x_ticks},
                                   {"y_ticks", y_ticks},
                                   {"margin", std::to_string(widest + 1)},
                                   {"shapes", outlines},
                                   {"markers", rings},
                                   {"legend", entries}});
}

}  // namespace samebits::report
