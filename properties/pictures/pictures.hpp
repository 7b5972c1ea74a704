// The data of the report's pictures, as the results file holds it.
#pragma once

#include <optional>
#include <string>

#include "properties/pictures/sketch.hpp"

namespace samebits {

/// One call that a plot points out.
struct ErrorMark {
  std::string law;  ///< That it breaks. Empty for the largest error.
  std::string call;
  double offset = 0;  ///< From the low end of the axis, in raw units.
  double error = 0;
};

struct ErrorPlot {
  ErrorProfile profile;
  bool is_exhaustive = false;
  double unit = 1;  ///< Raw units of the axis in a turn, or in 1.0.
  bool is_angle = false;
  std::optional<double> bound{};  ///< As declared, in LSB.
  std::vector<ErrorMark> marks{};
};

struct BiasPlot {
  std::vector<BiasCell> cells;
  bool is_exhaustive = false;
};

struct PathPoint {
  std::uint64_t tick = 0;
  double value = 0;  ///< Of the path's field.
  double gap = 0;    ///< That minus the first track's, taken before either was rounded to a double.
  double x = 0;      ///< Of the path's plane.
  double y = 0;
};

struct Track {
  std::string name;
  std::vector<PathPoint> points{};
};

/// Runs of a simulation that should be the same, or one run alone.
struct Path {
  std::string law;                   ///< That the runs break. Empty if they break none.
  std::string field{};               ///< The first to differ, or else one that moves.
  std::vector<std::string> plane{};  ///< Two fields that look like a position, or none.
  std::optional<std::uint64_t> marked_tick{};
  bool diverges = false;  ///< The runs part at the marked tick. Otherwise that is where the failing run ends.
  std::optional<std::uint64_t>
      held_after{};  ///< The script ends at this tick, and its last input is then held.
  std::vector<Track> tracks{};
};

}  // namespace samebits
