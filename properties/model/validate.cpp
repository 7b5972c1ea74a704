#include "properties/model/validate.hpp"

#include <fmt/format.h>

#include "properties/kinds/kind.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

constexpr std::int64_t most_steps = std::int64_t{1} << 24;

void require(const Subject& subject, bool condition, std::string_view cause) {
  if (!condition) throw CannotRun(fmt::format("{}: {}", subject.path(), cause));
}

void validate_types(const Subject& subject, const Function& function) {
  const KindTraits& kind = traits_of(subject.kind);
  require(
      subject, kind.arity == 0 || kind.arity == subject.arity(),
      fmt::format("a function of kind {} takes {} argument(s), and this one takes {}; adapt it in a lambda",
                  kind.name, kind.arity, subject.arity()));
  const bool has_floats =
      subject.result.is_float || std::ranges::any_of(subject.arguments, &ValueType::is_float);
  require(subject, kind.arity == 0 || !has_floats,
          "arguments and results must be raw integers, not floating point; convert them in a lambda");
  require(subject, subject.kind != Kind::law || subject.result.bits <= 2,
          "a law returns a bool or a samebits::Outcome");
  require(subject, !function.second.call || function.second.arguments == subject.arguments,
          "both functions must take the same argument types; adapt one in a lambda");
  require(subject, !function.excluded.call || function.excluded.arguments == subject.arguments,
          "the predicate of .exclude() must take the same argument types as the function");
}

void validate_terms(const Subject& subject) {
  const KindTraits& kind = traits_of(subject.kind);
  for_each_term(subject.declared, [&](std::string_view term, const auto& value) {
    require(subject, !value || term == "samples" || kind.has_term(term),
            fmt::format(".{}() means nothing for a function of kind {}", term, kind.name));
  });
}

void validate_scales(const Subject& subject) {
  const Contract& contract = subject.declared;
  const KindTraits& kind = traits_of(subject.kind);
  for (const auto& scale : {contract.turn, contract.radian, contract.one, contract.result_one}) {
    if (!scale) continue;
    require(subject, scale->value >= 1 && scale->value <= 0x1p64, "a unit must be between 1 and 2^64");
    require(subject, !kind.quotient || Unit{*scale}.whole() != 0,
            "the scales of arithmetic must be integers");
  }
  require(subject, !contract.turn || !contract.radian, "declare .turn() or .radian(), not both");
  require(subject, contract.max_error.value_or(0) >= 0 && contract.entry_slack.value_or(0) >= 0,
          "an error bound cannot be negative");
  require(subject, contract.samples.value_or(1) >= 1, ".samples() must be at least 1");
  require(subject, !kind.approximate || contract.overflow.value_or(saturate) == saturate,
          fmt::format("the only overflow rule of kind {} is saturate", kind.name));
  if (kind.is_sinusoid && contract.one) {
    require(subject,
            contract.one->value + contract.offset.value_or(0) <= to_double(range_of(subject.result).high + 1),
            fmt::format(".one({}) does not fit the {}-bit result", contract.one->value, subject.result.bits));
  }
}

void validate_steps(const Subject& subject) {
  const Contract& contract = subject.declared;
  if (subject.kind == Kind::steering) {
    require(subject, contract.steps && has_units(subject), "steering needs .turn() and .steps()");
  }
  require(subject, subject.claims_a_table() || (!contract.entry_slack && !contract.step_centres),
          ".entry_slack() and .step_centres() need .steps()");
  require(subject, !contract.folded || (contract.index_rounding && contract.steps.value_or(4) % 4 == 0),
          ".folded() needs .index_rounding(), and steps that divide into quarters");
  require(subject, !contract.step_centres || contract.index_rounding.value_or(floor) < half_up,
          ".step_centres() goes with an index that is cut (floor, ceiling, toward_zero), not rounded");
  if (!contract.steps) return;
  require(subject, *contract.steps >= 2 && *contract.steps <= most_steps,
          ".steps() must be between 2 and 2^24");
  require(subject, !has_units(subject) || static_cast<double>(*contract.steps) <= input_unit(subject).value(),
          ".steps() is more than there are inputs to tell them apart");
}

}  // namespace

void validate(const Subject& subject, const Function& function) {
  require(subject, !subject.name.empty(), "a function needs a name");
  validate_types(subject, function);
  validate_terms(subject);
  validate_scales(subject);
  validate_steps(subject);
}

std::vector<Range> declared_domain(const Subject& subject) {
  std::vector<Range> domain;
  domain.reserve(subject.arity());
  for (const ValueType type : subject.arguments) domain.push_back(range_of(type));
  for (const Interval& interval : subject.declared.domain) {
    require(subject, interval.argument.value_or(0) < domain.size(),
            ".domain() names an argument that the function does not have; they count from 0");
    const Range range{value_of(interval.low), value_of(interval.high)};
    for (std::size_t i = 0; i < domain.size(); ++i) {
      if (interval.argument.value_or(i) != i) continue;
      const Range type = range_of(subject.arguments[i]);
      require(subject, !subject.arguments[i].is_float,
              ".domain() limits integers; use .exclude() for floats");
      require(subject, !range.empty() && range.within(type) == range,
              fmt::format(".domain({}, {}) is empty or does not fit argument {}, which holds {}..{}",
                          range.low, range.high, i, type.low, type.high));
      domain[i] = range;
    }
  }
  return domain;
}

}  // namespace samebits
