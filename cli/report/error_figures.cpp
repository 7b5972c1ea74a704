// Error against input, and rounding bias by sign.
#include "cli/report/chart.hpp"
#include "cli/report/figures.hpp"
#include "cli/report/view.hpp"
#include "properties/pictures/axes.hpp"

namespace samebits::report {
namespace {

Axis input_axis(const ErrorPlot& plot, const std::string& what) {
  const Range& raw = plot.profile.axis;
  const double size = to_double(raw.size());
  if (to_double(magnitude(raw.low)) > 0x1p32 * size)
    return {fmt::format("{}, raw, counted from {}", what, raw.low), 0, size, Axis::Ticks::whole};
  if (plot.unit == 1)
    return {what + ", raw", to_double(raw.low), to_double(raw.high + 1), Axis::Ticks::whole};
  const bool is_in_degrees = plot.is_angle && size <= 8 * plot.unit;
  const double per_raw = (is_in_degrees ? 360 : 1) / plot.unit;
  return {fmt::format("{}{} (raw {} to {})", what, plot.is_angle && !is_in_degrees ? ", in turns" : "",
                      raw.low, raw.high),
          to_double(raw.low) * per_raw, to_double(raw.high + 1) * per_raw,
          is_in_degrees ? Axis::Ticks::degrees : Axis::Ticks::decimal};
}

/// It turns logarithmic where a spike would flatten the usual error to a line.
Axis error_axis(const ErrorPlot& plot) {
  constexpr double most_linear_ratio = 40;
  Axis axis{"error, in LSB"};
  std::vector<double> sizes;
  for (const ErrorColumn& column : plot.profile.columns) {
    axis.include(column.low);
    axis.include(column.high);
    sizes.push_back(std::max(-column.low, column.high));
  }
  if (plot.bound) axis.include(-*plot.bound), axis.include(*plot.bound);
  std::ranges::sort(sizes);
  if (std::max(-axis.low, axis.high) > most_linear_ratio * std::max(0.5, sizes[sizes.size() / 2]))
    axis.ticks = Axis::Ticks::decades;
  axis.pad();
  return axis;
}

/// A closed outline around each stretch of neighbouring columns.
Shape envelope_of(const ErrorProfile& profile, const Axis& x) {
  const auto edge = [&](int index) {
    return x.low + (x.high - x.low) * index / Columns(profile.axis).count();
  };
  Shape shape{"envelope", {}, true};
  for (auto first = profile.columns.begin(); first != profile.columns.end();) {
    auto end = first + 1;
    while (end != profile.columns.end() && end->index == end[-1].index + 1) ++end;
    std::vector<Point>& stroke = shape.strokes.emplace_back();
    for (auto column = first; column != end; ++column)
      stroke.insert(stroke.end(),
                    {{edge(column->index), column->high}, {edge(column->index + 1), column->high}});
    for (auto column = end; column-- != first;)
      stroke.insert(stroke.end(),
                    {{edge(column->index + 1), column->low}, {edge(column->index), column->low}});
    first = end;
  }
  return shape;
}

std::string plot_coverage(bool is_exhaustive, std::uint64_t cases, std::string_view noun) {
  return is_exhaustive ? "all " + counted(cases, noun) : "a sample of " + counted(cases, noun);
}

Chart error_chart(const FunctionResult& function, const ErrorPlot& plot) {
  const std::string against = function.domain.size() == 1 ? "input"
                              : plot.is_angle             ? "true angle"
                                                          : "true result";
  Chart chart{.title = &plot == function.error_plots.data() ? "Error against " + against : "Error near zero",
              .coverage = plot_coverage(plot.is_exhaustive, plot.profile.cases, "input"),
              .x = input_axis(plot, against),
              .y = error_axis(plot)};
  chart.is_small = std::ranges::all_of(
      plot.profile.columns, [](const ErrorColumn& column) { return column.low == 0 && column.high == 0; });
  chart.shapes.push_back(envelope_of(plot.profile, chart.x));
  chart.legend.push_back(
      {"envelope", chart.is_small ? "each result that fits its type is exact" : "least to greatest error"});
  if (plot.bound) {
    for (const double level : {-*plot.bound, *plot.bound}) chart.add_level("bound", level);
    chart.legend.push_back({"bound", "declared bound, ±" + number_text(*plot.bound)});
  }
  for (const ErrorMark& mark : plot.marks) {
    const double share = (mark.offset + 0.5) / to_double(plot.profile.axis.size());
    const std::string style = mark.law.empty() ? "ring" : "ring fault";
    const std::string label = std::to_string(chart.markers.size() + 1);
    chart.markers.push_back({style, {chart.x.low + share * (chart.x.high - chart.x.low), mark.error}, label});
    chart.legend.push_back(
        {style,
         fmt::format("{}: {} LSB at {}", mark.law.empty() ? "largest" : "breaks " + mark.law,
                     number_text(mark.error, true), mark.call),
         label});
  }
  return chart;
}

std::string bias_text(double lsb) {
  return number_text(to_double(round_to_nearest(100 * lsb)) / 100, true) + " LSB";
}

Chart bias_chart(const FunctionResult& function, int signs) {
  const auto sign = [&](int bit) { return (signs & bit) != 0 ? "negative" : "positive"; };
  Chart chart{.title = function.domain.size() == 1
                           ? sign(2)
                           : fmt::format("{} {} {}", sign(2), function.kind == "divide" ? "÷" : "×", sign(1)),
              .is_small = true,
              .x = {"exact fraction", 0, 1},
              .y = {"error, in LSB", -1, 1}};
  Shape teeth{"teeth", {}};
  double sum = 0;
  std::optional<double> at_ties;
  for (const BiasCell& cell : function.bias->cells) {
    if (cell.count == 0) continue;
    const double excess = static_cast<double>(cell.excess) / static_cast<double>(cell.count);
    const bool is_tie = cell.slot == BiasCell::tie_slot;
    const double from = is_tie ? 0.5 : cell.slot / 16.0;
    const double to = is_tie ? 0.5 : from + 1 / 16.0;
    // Every sign gets the same scale.
    chart.y.include(excess - from);
    chart.y.include(excess - to);
    if (cell.signs != signs) continue;
    if (is_tie) {
      at_ties = excess - 0.5;
    } else {
      teeth.strokes.push_back({{from, excess - from}, {to, excess - to}});
      sum += excess - 0.5;
    }
  }
  chart.y.pad();
  // The cases lean toward ties, so each sixteenth counts alike. Where few fractions exist, a half is one of
  // them.
  const bool counts_ties = at_ties && teeth.strokes.size() < 16;
  const std::size_t slots = teeth.strokes.size() + (counts_ties ? 1 : 0);
  if (slots == 0) return chart;
  const double mean = (sum + (counts_ties ? *at_ties : 0)) / static_cast<double>(slots);
  chart.shapes.push_back(teeth);
  chart.add_level("mean", mean);
  chart.legend.push_back({"mean", "bias " + bias_text(mean)});
  if (at_ties) {
    chart.markers.push_back({"dot", {0.5, *at_ties}});
    chart.legend.push_back({"dot", "ties " + bias_text(*at_ties)});
  }
  return chart;
}

}  // namespace

std::string error_figures(const FunctionResult& function) {
  std::string charts;
  for (const ErrorPlot& plot : function.error_plots) {
    if (!plot.profile.columns.empty() && !plot.profile.axis.empty())
      charts += error_chart(function, plot).html();
  }
  if (charts.empty()) return {};
  return render("figures.html", Keys{{"style", "errors"}, {"charts", charts}});
}

std::string bias_figures(const FunctionResult& function) {
  if (!function.bias) return {};
  std::string charts;
  for (int signs = 0; signs < 4; ++signs) {
    if (const Chart chart = bias_chart(function, signs); !chart.shapes.empty()) charts += chart.html();
  }
  std::uint64_t cases = 0;
  for (const BiasCell& cell : function.bias->cells) cases += cell.count;
  return render("figures.html",
                Keys{{"style", "bias"},
                     {"title", "Rounding bias by sign"},
                     {"coverage", plot_coverage(function.bias->is_exhaustive, cases, "inexact result")},
                     {"charts", charts}});
}

}  // namespace samebits::report
