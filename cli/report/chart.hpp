// A plot with two axes, as HTML and inline SVG. It stretches to any width, and its text keeps its size.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace samebits::report {

struct Axis {
  enum class Ticks {
    decimal,
    whole,
    degrees,
    decades,  ///< On a scale of sign(v) log(1 + |v|), which shows small and huge values at once.
  };

  std::string title;
  double low = 0;
  double high = 0;
  Ticks ticks = Ticks::decimal;

  void include(double value);
  /// Leaves room at both ends.
  void pad();
};

struct Point {
  double x = 0;
  double y = 0;
};

/// In each of these, `style` is a class of page.css.
struct Shape {
  std::string style;
  std::vector<std::vector<Point>> strokes;
  bool is_closed = false;
};

struct Marker {
  std::string style;
  Point at;
  std::string label{};
};

struct LegendEntry {
  std::string style;
  std::string text;
  std::string label{};  ///< That of its marker.
};

struct Chart {
  std::string title;
  std::string coverage{};  ///< Whether it shows all inputs or a sample.
  bool is_small = false;
  Axis x{};
  Axis y{};
  std::vector<Shape> shapes{};
  std::vector<Marker> markers{};
  std::vector<LegendEntry> legend{};

  void add_level(const std::string& style, double value) {
    shapes.push_back({style, {{{x.low, value}, {x.high, value}}}});
  }
  std::string html() const;
};

/// Up to six digits, with a true minus sign.
std::string number_text(double value, bool with_plus = false);

}  // namespace samebits::report
