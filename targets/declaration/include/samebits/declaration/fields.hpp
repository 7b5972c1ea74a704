// The named fields of a simulation's state.
#pragma once

#include <string>
#include <vector>

#include <samebits/declaration/block_call.hpp>

namespace samebits {

/// Collects a state's fields: `field("x", body.x)`, or `field("unit", id, "x", unit.x)` for unit[id].x.
/// A value is an integer, a bool, an enum, a float or a double.
class Fields {
 public:
  std::vector<Raw> values;

  /// If set, the three lists below are filled too.
  bool wants_details = false;
  std::vector<std::string> names;
  std::vector<ValueType> types;
  /// Where each value is stored. Null for one that was computed, such as a container's size.
  std::vector<const void*> places;

  template <class... Parts>
  void operator()(Parts&&... parts) {
    if (wants_details) names.emplace_back();
    add(std::forward<Parts>(parts)...);
  }

 private:
  template <class Value>
  void add(Value&& value) {
    using Type = std::remove_cvref_t<Value>;
    constexpr ValueType type = detail::type_of<Type>();
    values.push_back(detail::to_raw<Type>(value));
    if (!wants_details) return;
    types.push_back(type);
    places.push_back(std::is_lvalue_reference_v<Value> ? &value : nullptr);
  }

  template <class Part, class Next, class... Rest>
  void add(const Part& part, Next&& next, Rest&&... rest) {
    if (wants_details) {
      std::string& name = names.back();
      if constexpr (std::is_integral_v<Part> || std::is_enum_v<Part>) {
        name.append("[").append(std::to_string(static_cast<Raw>(part))).append("]");
      } else {
        name.append(name.empty() ? "" : ".").append(part);
      }
    }
    add(std::forward<Next>(next), std::forward<Rest>(rest)...);
  }
};

}  // namespace samebits
