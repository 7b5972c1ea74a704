// Code for parsed input to be used on. It is small, so as to be quick, and faulty, so as to have findings.
#include <samebits/target.hpp>

namespace {

struct Push {
  std::int8_t force = 0;
};

}  // namespace

SAMEBITS_TARGET(small) {
  target.add("add", [](std::int8_t a, std::int8_t b) { return static_cast<std::int8_t>(a + b); })
      .overflow(samebits::saturate)
      .domain(0, 120, 127)
      .domain(1, 0, 3);
  target.simulation("walk", std::int64_t{}, [](std::int64_t& x, const Push& in) { x += in.force; })
      .input("force", [](Push& in) -> auto& { return in.force; })
      .state([](const std::int64_t& x, auto& field) { field("x", x); })
      .invariant("stays-put",
                 [](std::int64_t before, const Push&, std::int64_t after) { return before == after; })
      .samples(2);
}
