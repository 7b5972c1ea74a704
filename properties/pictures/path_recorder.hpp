// Keeps the states of runs that should be the same, and chooses the fields that show their path.
#pragma once

#include <map>
#include <memory>

#include <samebits/declaration/fields.hpp>

#include "properties/pictures/pictures.hpp"

namespace samebits {

class PathRecorder {
 public:
  /// How far a path reaches either side of its marked tick.
  static constexpr std::uint64_t ticks_before = 256;
  static constexpr std::uint64_t ticks_after = 32;

  explicit PathRecorder(std::vector<std::string> run_names)
      : run_names_(std::move(run_names)), runs_(run_names_.size()) {}

  /// `fields` has its details. It replaces any earlier state of that run and tick.
  void add(std::size_t run, std::uint64_t tick, Fields fields);

  struct Difference {
    std::uint64_t tick = 0;
    std::string field;
  };
  /// Where some run first differs from run 0.
  std::optional<Difference> first_difference() const;

  /// It has no track if the states have no field.
  Path draw(std::string law, std::optional<std::uint64_t> marked_tick, bool diverges) const;

 private:
  struct Layout {
    std::vector<std::string> names;
    std::vector<ValueType> types;
  };
  struct State {
    std::shared_ptr<const Layout> layout;  ///< Shared with the state before, where it is the same.
    std::vector<Raw> values;

    struct Value {
      Wide bits = 0;
      double number = 0;
      bool is_float = false;
    };
    Value at(std::size_t place) const;
    /// Empty if there is no such field, or it is an infinity or a NaN.
    std::optional<Value> find(const std::string& name) const;
  };

  bool moves(const std::string& field) const;
  std::vector<std::string> choose_plane(const std::string& near_field) const;
  std::string choose_field(const std::vector<std::string>& plane) const;
  Track track_of(std::size_t run, const Path& path) const;

  std::vector<std::string> run_names_;
  std::vector<std::map<std::uint64_t, State>> runs_;
  std::shared_ptr<const Layout> last_layout_;
};

}  // namespace samebits
