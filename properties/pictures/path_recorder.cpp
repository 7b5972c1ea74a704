#include "properties/pictures/path_recorder.hpp"

#include <ranges>

namespace samebits {

PathRecorder::State::Value PathRecorder::State::at(std::size_t place) const {
  const ValueType type = layout->types[place];
  const Raw raw = values[place];
  if (!type.is_float) return {value_of(raw, type), to_double(value_of(raw, type))};
  return {value_of(raw, type), type.bits == 32 ? detail::from_raw<float>(raw) : detail::from_raw<double>(raw),
          true};
}

std::optional<PathRecorder::State::Value> PathRecorder::State::find(const std::string& name) const {
  const auto found = std::ranges::find(layout->names, name);
  if (found == layout->names.end()) return std::nullopt;
  const Value value = at(found - layout->names.begin());
  // The limit also keeps the difference of two values finite.
  return magnitude(value.number) < 1e300 ? std::optional(value) : std::nullopt;
}

void PathRecorder::add(std::size_t run, std::uint64_t tick, Fields fields) {
  if (!last_layout_ || last_layout_->names != fields.names || last_layout_->types != fields.types)
    last_layout_ = std::make_shared<const Layout>(Layout{std::move(fields.names), std::move(fields.types)});
  runs_.at(run)[tick] = {last_layout_, std::move(fields.values)};
}

std::optional<PathRecorder::Difference> PathRecorder::first_difference() const {
  for (const auto& [tick, state] : runs_.front()) {
    for (const auto& run : runs_ | std::views::drop(1)) {
      const auto twin = run.find(tick);
      if (twin == run.end()) continue;
      const std::vector<std::string>& names = state.layout->names;
      const std::vector<std::string>& twin_names = twin->second.layout->names;
      for (std::size_t i = 0; i < names.size(); ++i) {
        const bool is_in_place = i < twin_names.size() && twin_names[i] == names[i];
        const std::size_t k = is_in_place ? i : std::ranges::find(twin_names, names[i]) - twin_names.begin();
        if (k == twin_names.size() || twin->second.at(k).bits != state.at(i).bits)
          return Difference{tick, names[i]};
      }
      if (twin_names.size() > names.size()) return Difference{tick, ""};
    }
  }
  return std::nullopt;
}

bool PathRecorder::moves(const std::string& field) const {
  std::optional<Wide> before;
  for (const auto& run : runs_) {
    for (const auto& [tick, state] : run) {
      const auto value = state.find(field);
      if (value && before && *before != value->bits) return true;
      if (value) before = value->bits;
    }
  }
  return false;
}

/// Fields whose names differ only in a last x and y, or x and z. Those beside `near_field` come first.
std::vector<std::string> PathRecorder::choose_plane(const std::string& near_field) const {
  constexpr std::size_t most_tried = 16;
  const std::vector<std::string>& names = runs_.front().begin()->second.layout->names;
  const std::string owner = near_field.substr(0, near_field.rfind(']') + 1);
  std::size_t tried = 0;
  for (const std::string& x : names) {
    if (!x.starts_with(owner) || (!x.ends_with('x') && !x.ends_with('X')) || ++tried > most_tried) continue;
    for (const int letters_on : {1, 2}) {
      std::string y = x;
      y.back() = static_cast<char>(y.back() + letters_on);
      if (moves(x) && moves(y)) return {x, y};
    }
  }
  return {};
}

/// One that moves, and that the plane does not show already if there is such a one.
std::string PathRecorder::choose_field(const std::vector<std::string>& plane) const {
  constexpr std::size_t most_tried = 64;
  const std::vector<std::string>& names = runs_.front().begin()->second.layout->names;
  for (const bool wants_position : {true, false}) {
    for (const std::string& name : names | std::views::take(most_tried)) {
      const bool is_position = name.ends_with('x') || name.ends_with('y') || name.ends_with('z');
      if (is_position == wants_position && std::ranges::count(plane, name) == 0 && moves(name)) return name;
    }
  }
  return !plane.empty() ? plane.front() : names.empty() ? "" : names.front();
}

Track PathRecorder::track_of(std::size_t run, const Path& path) const {
  Track track{run_names_[run]};
  for (const auto& [tick, state] : runs_[run]) {
    if (path.marked_tick &&
        (tick + ticks_before < *path.marked_tick || tick > *path.marked_tick + ticks_after))
      continue;
    const auto value = state.find(path.field);
    const auto x = path.plane.empty() ? State::Value{} : state.find(path.plane[0]);
    const auto y = path.plane.empty() ? State::Value{} : state.find(path.plane[1]);
    if (!value || !x || !y) continue;
    PathPoint& point = track.points.emplace_back(PathPoint{tick, value->number, 0, x->number, y->number});
    const auto first = runs_.front().find(tick);
    if (const auto other = first == runs_.front().end() ? std::nullopt : first->second.find(path.field)) {
      point.gap = value->is_float || other->is_float ? value->number - other->number
                                                     : to_double(value->bits - other->bits);
    }
  }
  return track;
}

Path PathRecorder::draw(std::string law, std::optional<std::uint64_t> marked_tick, bool diverges) const {
  Path path{.law = std::move(law), .marked_tick = marked_tick, .diverges = diverges};
  if (runs_.front().empty()) return path;
  if (const std::optional<Difference> difference = first_difference()) path.field = difference->field;
  path.plane = choose_plane(path.field);
  if (path.field.empty()) path.field = choose_field(path.plane);
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    if (Track track = track_of(run, path); !track.points.empty()) path.tracks.push_back(std::move(track));
  }
  return path;
}

}  // namespace samebits
