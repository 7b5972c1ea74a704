#include "properties/kinds/kind.hpp"

namespace samebits {

std::span<const KindTraits> all_kinds() {
  static const std::vector<KindTraits> kinds = [] {
    std::vector<KindTraits> list = {
        {.kind = Kind::agree, .name = "agree", .arity = 0},
        {.kind = Kind::steering,
         .name = "steering",
         .input = Quantity::angle,
         .terms = {"turn", "radian", "steps", "index_rounding", "folded", "step_centres"}},
        {.kind = Kind::law, .name = "law", .arity = 0},
        {.kind = Kind::simulation, .name = "simulation", .arity = 0},
    };
    for (const auto& family : {circular_kinds(), inverse_kinds(), root_kinds(), arithmetic_kinds()}) {
      list.insert(list.end(), family.begin(), family.end());
    }
    std::ranges::sort(list, {}, &KindTraits::kind);
    return list;
  }();
  return kinds;
}

}  // namespace samebits
