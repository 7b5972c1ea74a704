#include "cli/report/function_card.hpp"

#include "cli/report/figures.hpp"

namespace samebits::report {
namespace {

Views finding_rows(const FunctionResult& function, std::span<const Fault> shown_above) {
  Views rows;
  for (const Verdict verdict : {Verdict::failed, Verdict::accepted, Verdict::noted, Verdict::skipped}) {
    for (const Finding& finding : function.findings) {
      if (finding.verdict != verdict || !finding.same_fault_as.empty()) continue;
      Keys keys = finding_keys(function, finding);
      const auto above = std::ranges::find(shown_above, &finding, &Fault::finding);
      if (above != shown_above.end()) keys.emplace("above", std::to_string(above - shown_above.begin() + 1));
      rows.emplace_back(keys);
    }
  }
  return rows;
}

Views held_rows(const FunctionResult& function) {
  Views rows;
  for (const HeldLaws& held : held_laws(function))
    rows.emplace_back(
        Keys{{"laws", fmt::format("{}", fmt::join(held.laws, ", "))}, {"coverage", held.coverage}});
  return rows;
}

/// A chain of methods, cut where a line may break.
Views methods_in(const std::string& chain) {
  Views methods;
  for (std::size_t begin = 0, end = 0; begin < chain.size(); begin = end) {
    end = std::min(chain.find(").", begin), chain.size() - 1) + 1;
    methods.emplace_back(chain.substr(begin, end - begin));
  }
  return methods;
}

/// What is declared, inferred and measured, each under its heading.
Views fact_rows(const FunctionResult& function) {
  Views rows;
  const auto add = [&](const char* heading, const std::string& code, const std::string& text) {
    if (code.empty() && text.empty()) return;
    rows.emplace_back(Keys{{"heading", heading}, {"methods", methods_in(code)}, {"text", text}});
  };
  add("contract", methods_of(function.contract), "");
  std::vector<std::string> ranges;
  ranges.reserve(function.domain.size());
  for (const Range& range : function.domain) ranges.push_back(fmt::format("{}..{}", range.low, range.high));
  add("domain", fmt::format("{}", fmt::join(ranges, ", ")), "");
  for (const Inference& inference : function.inferences) {
    add("inferred", inference.method,
        "from " + inference.witness +
            (inference.alternative.empty() ? "" : "; ambiguous: " + inference.alternative + " fits as well"));
  }
  add("to claim", function.declaration, "");
  for (const Resolution& resolution : function.resolutions) add("measured", "", resolution_text(resolution));
  return rows;
}

std::string all_figures(const FunctionResult& function) {
  std::string figures = bias_figures(function) + error_figures(function);
  for (const Finding& finding : function.findings) {
    if (finding.path) figures += path_figures(*finding.path);
  }
  return function.path ? figures + path_figures(*function.path) : figures;
}

std::string error_text(const FunctionResult& function) {
  if (!function.max_error) return {};
  const Finding* law = function.finding("max-error");
  return fmt::format("largest {}error {:.3f} LSB", law != nullptr && law->is_exhaustive ? "" : "sampled ",
                     *function.max_error);
}

std::string verdict_counts(const FunctionResult& function) {
  std::vector<std::string> counts;
  for (const Verdict verdict :
       {Verdict::failed, Verdict::accepted, Verdict::skipped, Verdict::noted, Verdict::held}) {
    const auto count = std::ranges::count(function.findings, verdict, &Finding::verdict);
    if (count != 0) counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{}", fmt::join(counts, ", "));
}

}  // namespace

Keys finding_keys(const FunctionResult& function, Finding finding) {
  const std::string replay = std::exchange(finding.replay, "");
  return {{"verdict", std::string(name_of(finding.verdict))},
          {"laws", law_with_followers(function, finding)},
          {"lines", views_of(finding_lines(finding))},
          {"replay", unless_empty(finding.verdict == Verdict::noted ? "" : replay)}};
}

std::string function_card(const FunctionResult& function, std::size_t place,
                          std::span<const Fault> shown_above, bool is_open) {
  return render("function.html", Keys{{"place", std::to_string(place)},
                                      {"open", is_open},
                                      {"verdict", std::string(name_of(verdict_of(function)))},
                                      {"name", function.full_name()},
                                      {"kind", function.kind},
                                      {"error", unless_empty(error_text(function))},
                                      {"counts", verdict_counts(function)},
                                      {"facts", fact_rows(function)},
                                      {"figures", all_figures(function)},
                                      {"findings", finding_rows(function, shown_above)},
                                      {"held", held_rows(function)}});
}

}  // namespace samebits::report
