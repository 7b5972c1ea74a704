#include <fmt/format.h>

#include "properties/laws/law.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {
namespace {

std::string with_meaning(const Subject& subject, const std::string& number, double raw) {
  const KindTraits& kind = traits_of(subject.kind);
  if (!kind.has_oracle() || (kind.result == Quantity::plain && !subject.contract.one)) return number;
  const double real = (raw - subject.contract.offset.value_or(0)) / result_unit(subject).value();
  return kind.result == Quantity::angle ? fmt::format("{} ({:.6g} degrees)", number, 360 * real)
                                        : fmt::format("{} ({:.6g})", number, real);
}

}  // namespace

std::span<const Law> all_laws() {
  static const std::vector<Law> laws = [] {
    std::vector<Law> list;
    for (const auto& family :
         {call_laws(), arithmetic_laws(), step_laws(), accuracy_laws(), symmetry_laws(), shape_laws()}) {
      list.insert(list.end(), family.begin(), family.end());
    }
    return list;
  }();
  return laws;
}

std::vector<Law> laws_of(const Subject& subject, bool with_sanitizer) {
  std::vector<Law> laws;
  for (const Law& law : all_laws()) {
    if (law.name == incident_laws[2] && !with_sanitizer) continue;
    // Without the right units every result would look wrong, and bury the one finding that matters.
    const bool needs_units = law.check != nullptr;
    if ((!needs_units || subject.unit_problem.empty()) && law.applies(subject)) laws.push_back(law);
  }
  for (std::size_t i = 0; i < subject.simulation_laws.size(); ++i) {
    Law& law = laws.emplace_back(
        Law{.name = subject.simulation_laws[i], .counts = i < subject.run_law_count ? "runs" : "ticks"});
    if (law.name == inputs_matter_law)
      law = {.name = law.name, .scope = Scope::experiment, .counts = "fields", .fewest_cases = 1};
  }
  return laws;
}

std::string result_text(const Subject& subject, Wide raw) {
  return with_meaning(subject, fmt::format("{}", raw), to_double(raw));
}

std::string result_text(const Subject& subject, double raw) {
  const bool is_whole = to_double(round_down(raw)) == raw;
  return with_meaning(subject, fmt::format("{:.{}f}", raw + 0.0, is_whole ? 0 : 3), raw);
}

std::string explain_error(const Subject& subject, const Example& example) {
  double error = 0;
  if (const auto quotient = traits_of(subject.kind).quotient) {
    const Quotient exact = quotient(example.as_case(), ones_of(subject));
    error = to_double(example.got - exact.floor) - exact.fraction();
  } else {
    error = Oracle(subject).exact_error(example.as_case(), example.got);
  }
  return fmt::format("wanted {}; {:.3f} LSB off", result_text(subject, to_double(example.got) - error),
                     magnitude(error));
}

}  // namespace samebits
