#include "properties/pictures/plots.hpp"

#include <fmt/core.h>

#include "properties/model/names.hpp"
#include "properties/pictures/axes.hpp"
#include "properties/results/verdict.hpp"

namespace samebits {
namespace {

/// The fullest sketch of one law.
struct Sketched {
  Tally tally;
  bool is_exhaustive = false;
};

Sketched sketched(const Evidence& evidence, const std::string& law) {
  const bool is_swept = evidence.chunk_count != 0 && evidence.sweep.chunks_done == evidence.chunk_count;
  Sketched all;
  const auto add = [&](const Log& log) {
    if (const auto found = log.tallies.find(law); found != log.tallies.end()) all.tally.merge(found->second);
  };
  add(evidence.sweep.log);
  if (!is_swept) add(evidence.sampled);
  all.is_exhaustive = is_swept && evidence.sweep.log.unchecked == 0 && !all.tally.sketch.is_thinned;
  return all;
}

/// More digits than a picture can show would only swell the file.
double to_five_digits(double value) { return std::strtod(fmt::format("{:.4e}", value).c_str(), nullptr); }

/// NaN where the function has no true value.
double signed_error(const Subject& subject, const Example& example) {
  const KindTraits& kind = traits_of(subject.kind);
  if (kind.quotient == nullptr) return Oracle(subject).exact_error(example.as_case(), example.got);
  const Quotient exact = kind.quotient(example.as_case(), ones_of(subject));
  if (!exact.exists() || !range_of(subject.result).contains(exact.floor)) return __builtin_nan("");
  return to_double(example.got - exact.floor) - exact.fraction();
}

void add_mark(const Subject& subject, const std::string& law, const Example& example, ErrorPlot& plot) {
  if (!example.note.empty() || example.arguments.size() != subject.arity()) return;
  const double error = signed_error(subject, example);
  if (is_nan(error)) return;
  const double offset = Placer(subject, plot.profile.axis)
                            .offset_of(subject.arity() == 1 ? example.arguments[0] : example.got, error);
  const Columns columns(plot.profile.axis);
  const int column = columns.at(offset);
  const std::string call = call_text(subject, example.arguments);
  if (column < 0 || column >= columns.count() || std::ranges::count(plot.marks, call, &ErrorMark::call) != 0)
    return;
  plot.marks.push_back({law, call, offset, error});
  // A list of cases, or an accepted example, may have found what the sample did not.
  plot.profile.widen({column, to_five_digits(error), to_five_digits(error)});
}

void add_marks(const Evidence& evidence, const FunctionResult& result, ErrorPlot& plot) {
  for (const Finding& finding : result.findings) {
    const bool is_fault = finding.verdict == Verdict::failed || finding.verdict == Verdict::accepted;
    if (!is_fault || !finding.got || !finding.same_fault_as.empty()) continue;
    for (const Example& example : finding.examples) add_mark(evidence.subject, finding.law, example, plot);
  }
  if (const std::optional<Example> peak = peak_error(evidence); peak && peak->size > 0)
    add_mark(evidence.subject, "", *peak, plot);
}

void add_error_plots(const Evidence& evidence, const Sketched& source, FunctionResult& result) {
  const Subject& subject = evidence.subject;
  const Sketch& sketch = source.tally.sketch;
  for (const ErrorProfile& profile : sketch.profiles) {
    ErrorPlot plot{profile, source.is_exhaustive, axis_unit(subject), is_axis_an_angle(subject),
                   subject.declared.max_error};
    if (&profile == sketch.profiles.data()) {
      if (!sketch.is_thinned) plot.profile.cases = source.tally.cases;
    } else if (evidence.chunk_count == 0 && profile.swept == profile.axis.size()) {
      // A default run sweeps the inputs near zero.
      plot.is_exhaustive = true;
      plot.profile.cases = profile.swept;
    }
    plot.profile.swept = 0;
    for (ErrorColumn& column : plot.profile.columns)
      column = {column.index, to_five_digits(column.low), to_five_digits(column.high)};
    add_marks(evidence, result, plot);
    if (!plot.profile.columns.empty()) result.error_plots.push_back(std::move(plot));
  }
}

}  // namespace

void add_pictures(const Evidence& evidence, FunctionResult& result) {
  const Sketched errors = sketched(evidence, "max-error");
  const Sketched rounding = sketched(evidence, "rounding");
  add_error_plots(evidence, errors.tally.sketch.profiles.empty() ? rounding : errors, result);
  if (!rounding.tally.sketch.bias.empty()) result.bias = {rounding.tally.sketch.bias, rounding.is_exhaustive};

  if (const auto sound = evidence.paths.find(""); sound != evidence.paths.end()) result.path = sound->second;
  for (Finding& finding : result.findings) {
    const auto path = evidence.paths.find(finding.law);
    if (path != evidence.paths.end() && finding.same_fault_as.empty()) finding.path = path->second;
  }
}

}  // namespace samebits
