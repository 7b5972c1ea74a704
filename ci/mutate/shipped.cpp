// Which files of the two cores are mutated, and the part of the declaration that each must answer to.
#include <fmt/core.h>

#include "ci/mutate/campaign.hpp"
#include "ci/toolchain/layout.hpp"

namespace samebits::mutate {
namespace {

struct Part {
  const char* core;
  const char* declare;  ///< A function template in the core's declaration.hpp.
  std::vector<const char*> headers;
  const char* flag = nullptr;
};

}  // namespace

std::vector<Campaign> shipped_campaigns() {
  const std::vector<Part> parts = {
      {"lockstep", "declare_angles", {"quarter_table.hpp", "trig.hpp"}},
      {"lockstep",
       "declare_bodies",
       {"units.hpp", "body.hpp", "movement.hpp", "hash.hpp", "detail/rules-inl.hpp",
        "detail/scalar_lanes.hpp", "detail/stick_tables.hpp"}},
#ifdef __x86_64__
      {"lockstep", "declare_bodies", {"detail/paired_lanes.hpp"}, "-msse4.1"},
#endif
      {"q31", "declare_tables", {"series.hpp", "tables.hpp"}},
      {"q31", "declare_numbers", {"arithmetic.hpp", "convert.hpp", "wide_product.hpp"}},
      {"q31", "declare_directions", {"trig.hpp", "matrix.hpp"}}};
  const Layout layout = find_layout();
  std::vector<Campaign> campaigns;
  for (const Part& part : parts) {
    const std::filesystem::path core = layout.data / "targets" / part.core;
    Campaign& campaign = campaigns.emplace_back();
    campaign.sources = {
        {core / "declaration.cpp"},
        {"-I" + (core / "include").string(), fmt::format("-DSAMEBITS_PART={}", part.declare)}};
    if (part.flag != nullptr) campaign.sources.flags.emplace_back(part.flag);
    for (const char* header : part.headers)
      campaign.mutated.push_back(core / "include" / "samebits" / part.core / header);
    // clang compiles these in about half the time.
    if (!layout.clang.empty()) campaign.usual_cxx = layout.clang;
    campaign.home = layout.data;
  }
  return campaigns;
}

}  // namespace samebits::mutate
