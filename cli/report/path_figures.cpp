// A simulation's path, beside its twins.
#include "cli/report/chart.hpp"
#include "cli/report/figures.hpp"
#include "cli/report/view.hpp"

namespace samebits::report {
namespace {

constexpr std::size_t track_styles = 4;

using Projection = Point (*)(const PathPoint&);

Point in_plane(const PathPoint& point) { return {point.x, point.y}; }
Point value_by_tick(const PathPoint& point) { return {static_cast<double>(point.tick), point.value}; }
Point gap_by_tick(const PathPoint& point) { return {static_cast<double>(point.tick), point.gap}; }

std::string mark_text(const Path& path) {
  return fmt::format(fmt::runtime(path.diverges ? "they part at tick {}" : "the failing run ends at tick {}"),
                     *path.marked_tick);
}

Chart path_chart(const Path& path, std::string title, std::string x_title, std::string y_title,
                 Projection project) {
  const Point start = project(path.tracks.front().points.front());
  Chart chart{.title = std::move(title),
              .x = {std::move(x_title), start.x, start.x,
                    project == in_plane ? Axis::Ticks::decimal : Axis::Ticks::whole},
              .y = {std::move(y_title), start.y, start.y}};
  std::optional<Point> marked;
  for (const Track& track : path.tracks) {
    Shape& line = chart.shapes.emplace_back(
        Shape{fmt::format("track track{}", chart.shapes.size() % track_styles), {{}}});
    chart.legend.push_back({line.style, track.name});
    for (const PathPoint& point : track.points) {
      const Point at = line.strokes[0].emplace_back(project(point));
      chart.x.include(at.x);
      chart.y.include(at.y);
      // A run that crashes has no state at its last tick.
      if (point.tick == path.marked_tick || (path.tracks.size() == 1 && point.tick < path.marked_tick))
        marked = at;
    }
  }
  if (project == in_plane || chart.x.low == chart.x.high) chart.x.pad();
  chart.y.pad();
  if (project == in_plane) {
    chart.markers.push_back({"dot", start});
    chart.legend.push_back({"dot", fmt::format("tick {}", path.tracks.front().points.front().tick)});
  }
  if (marked) {
    chart.markers.push_back({"ring fault", *marked});
    chart.legend.push_back({"ring fault", mark_text(path)});
  }
  return chart;
}

}  // namespace

std::string path_figures(const Path& path) {
  if (path.tracks.empty() || path.tracks.front().points.empty()) return {};
  std::string charts;
  if (path.plane.size() == 2)
    charts += path_chart(path, "Path", path.plane[0], path.plane[1], in_plane).html();
  charts += path_chart(path, path.field + " by tick", "tick", path.field, value_by_tick).html();
  const auto has_a_gap = [](const Track& track) {
    return std::ranges::any_of(track.points, [](const PathPoint& point) { return point.gap != 0; });
  };
  if (std::ranges::any_of(path.tracks, has_a_gap)) {
    charts += path_chart(path, "Difference in " + path.field, "tick",
                         "minus that of " + path.tracks.front().name, gap_by_tick)
                  .html();
  }
  const std::string title =
      path.law.empty() ? "One run" : path.law + (path.marked_tick ? ": " + mark_text(path) : "");
  const std::string held =
      path.held_after ? fmt::format("the last input is held after tick {}", *path.held_after) : "";
  return render(
      "figures.html",
      Keys{{"style", "paths"}, {"title", title}, {"coverage", unless_empty(held)}, {"charts", charts}});
}

}  // namespace samebits::report
