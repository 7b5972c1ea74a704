#include "fuzz/saved_findings.hpp"

#include "properties/engines/run.hpp"

namespace samebits {

void replay_saved_findings(std::span<const Regression> saved, std::span<const Entry> entries,
                           const Settings& settings, std::vector<Evidence>& evidence) {
  const auto path_of = [](const auto& any) { return any.subject.path(); };
  for (const Regression& regression : saved) {
    const auto own = std::ranges::find(evidence, regression.named.path(), path_of);
    if (settings.input || own == evidence.end() || !regression.obstacle.empty()) continue;
    const Entry& entry = *std::ranges::find(entries, regression.named.path(), path_of);
    Settings replay;
    replay.input = regression.input;
    own->sampled.merge(gather_evidence({entry}, {}, replay).front().sampled);
  }
}

void list_unchecked_findings(std::span<const Regression> saved, const Settings& settings, Results& results) {
  for (const Regression& regression : saved) {
    const Subject& named = regression.named;
    const std::string why = regression.why_unchecked();
    if (why.empty() || settings.input || !settings.selection.includes(named, regression.law)) continue;
    auto function = std::ranges::find(results.functions, named.path(),
                                      [](const FunctionResult& any) { return any.target + "/" + any.name; });
    if (function == results.functions.end())
      function = results.functions.insert(function, {named.target, named.name, "unknown"});
    function->findings.push_back({.law = "regression", .verdict = Verdict::skipped, .remark = why});
  }
}

}  // namespace samebits
