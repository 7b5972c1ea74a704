// One list of fields for each type, which serves both to write it as JSON and to read it back.
#pragma once

#include "properties/model/names.hpp"
#include "properties/results/json.hpp"

namespace samebits::json {

struct AcceptedFile {
  Accepted functions;
};

/// These come by the hundred, so each is a list of its fields' values.
template <class T>
constexpr bool is_row =
    std::is_same_v<T, ErrorColumn> || std::is_same_v<T, BiasCell> || std::is_same_v<T, PathPoint>;

/// Calls field(key, member) for each member of `value`.
template <class Field, class T>
void fields_of(T& value, Field field) {
  using Type = std::remove_const_t<T>;
#define SAMEBITS_FIELD(member) field(#member, value.member)
  if constexpr (std::is_same_v<Type, Contract>) {
    for_each_term(value, field);
    SAMEBITS_FIELD(expected_failures);
  } else if constexpr (std::is_same_v<Type, ExpectedFailure>) {
    SAMEBITS_FIELD(law), SAMEBITS_FIELD(reason);
  } else if constexpr (std::is_same_v<Type, ValueType>) {
    SAMEBITS_FIELD(bits), SAMEBITS_FIELD(is_signed), SAMEBITS_FIELD(is_float);
  } else if constexpr (std::is_same_v<Type, Inference>) {
    SAMEBITS_FIELD(method), SAMEBITS_FIELD(witness), SAMEBITS_FIELD(alternative), SAMEBITS_FIELD(is_of_table);
  } else if constexpr (std::is_same_v<Type, Habits>) {
    SAMEBITS_FIELD(own_error), SAMEBITS_FIELD(own_entry_error), SAMEBITS_FIELD(negative_angles);
    SAMEBITS_FIELD(saturated_low), SAMEBITS_FIELD(sentinel), SAMEBITS_FIELD(overflows), SAMEBITS_FIELD(hangs);
  } else if constexpr (std::is_same_v<Type, Subject>) {
    SAMEBITS_FIELD(target), SAMEBITS_FIELD(name), SAMEBITS_FIELD(kind), SAMEBITS_FIELD(arguments);
    SAMEBITS_FIELD(result), SAMEBITS_FIELD(callable_domain), SAMEBITS_FIELD(domain), SAMEBITS_FIELD(declared);
    SAMEBITS_FIELD(contract), SAMEBITS_FIELD(inferences), SAMEBITS_FIELD(habits),
        SAMEBITS_FIELD(unit_problem);
    SAMEBITS_FIELD(input_names), SAMEBITS_FIELD(simulation_laws), SAMEBITS_FIELD(run_law_count),
        SAMEBITS_FIELD(is_planted);
  } else if constexpr (std::is_same_v<Type, Example>) {
    SAMEBITS_FIELD(arguments), SAMEBITS_FIELD(got), SAMEBITS_FIELD(size), SAMEBITS_FIELD(partner);
    SAMEBITS_FIELD(partner_got), SAMEBITS_FIELD(note);
  } else if constexpr (std::is_same_v<Type, Tally>) {
    SAMEBITS_FIELD(cases), SAMEBITS_FIELD(hits), SAMEBITS_FIELD(violations), SAMEBITS_FIELD(first);
    SAMEBITS_FIELD(worst), SAMEBITS_FIELD(peak), SAMEBITS_FIELD(spans), SAMEBITS_FIELD(sketch);
  } else if constexpr (std::is_same_v<Type, Log>) {
    SAMEBITS_FIELD(tallies), SAMEBITS_FIELD(resolutions), SAMEBITS_FIELD(calls), SAMEBITS_FIELD(unchecked);
  } else if constexpr (std::is_same_v<Type, Resolution>) {
    SAMEBITS_FIELD(input), SAMEBITS_FIELD(unnoticed), SAMEBITS_FIELD(noticed),
        field("exhaustive", value.is_exhaustive);
    SAMEBITS_FIELD(setting);
  } else if constexpr (std::is_same_v<Type, JobReport>) {
    SAMEBITS_FIELD(log), SAMEBITS_FIELD(digest_values), SAMEBITS_FIELD(surveyed), SAMEBITS_FIELD(path);
  } else if constexpr (std::is_same_v<Type, SweepEvidence>) {
    SAMEBITS_FIELD(log), SAMEBITS_FIELD(chunks_done), SAMEBITS_FIELD(digest_values);
  } else if constexpr (std::is_same_v<Type, Evidence>) {
    SAMEBITS_FIELD(subject), SAMEBITS_FIELD(laws), SAMEBITS_FIELD(accepted), SAMEBITS_FIELD(chunk_count),
        SAMEBITS_FIELD(is_sweep_shared);
    SAMEBITS_FIELD(sweep), SAMEBITS_FIELD(sampled), SAMEBITS_FIELD(listed), SAMEBITS_FIELD(replayed);
    SAMEBITS_FIELD(stray), SAMEBITS_FIELD(digest), SAMEBITS_FIELD(exhaustive_digest), SAMEBITS_FIELD(paths);
  } else if constexpr (std::is_same_v<Type, AcceptedFunction>) {
    SAMEBITS_FIELD(target), SAMEBITS_FIELD(name), SAMEBITS_FIELD(findings), SAMEBITS_FIELD(digest);
    SAMEBITS_FIELD(exhaustive_digest);
  } else if constexpr (std::is_same_v<Type, AcceptedFinding>) {
    SAMEBITS_FIELD(law), SAMEBITS_FIELD(text), SAMEBITS_FIELD(violations), SAMEBITS_FIELD(examples);
  } else if constexpr (std::is_same_v<Type, AcceptedExample>) {
    SAMEBITS_FIELD(input), SAMEBITS_FIELD(got);
  } else if constexpr (std::is_same_v<Type, FunctionResult>) {
    SAMEBITS_FIELD(target), SAMEBITS_FIELD(name), SAMEBITS_FIELD(kind), SAMEBITS_FIELD(contract);
    SAMEBITS_FIELD(domain), SAMEBITS_FIELD(inferences), SAMEBITS_FIELD(declaration),
        SAMEBITS_FIELD(max_error);
    SAMEBITS_FIELD(max_error_at), SAMEBITS_FIELD(resolutions), field("laws", value.findings);
    SAMEBITS_FIELD(error_plots), SAMEBITS_FIELD(bias), SAMEBITS_FIELD(path);
  } else if constexpr (std::is_same_v<Type, Finding>) {
    SAMEBITS_FIELD(law), SAMEBITS_FIELD(verdict), field("exhaustive", value.is_exhaustive),
        SAMEBITS_FIELD(cases);
    SAMEBITS_FIELD(counts), SAMEBITS_FIELD(violations), field("vacuous", value.is_vacuous);
    SAMEBITS_FIELD(counterexample), SAMEBITS_FIELD(got), SAMEBITS_FIELD(message), SAMEBITS_FIELD(worst_at);
    SAMEBITS_FIELD(worst_message), SAMEBITS_FIELD(intervals), SAMEBITS_FIELD(remark);
    SAMEBITS_FIELD(same_fault_as), SAMEBITS_FIELD(replay), SAMEBITS_FIELD(severity), SAMEBITS_FIELD(seed);
    SAMEBITS_FIELD(groups), SAMEBITS_FIELD(path);
  } else if constexpr (std::is_same_v<Type, BuildGroup>) {
    SAMEBITS_FIELD(builds), SAMEBITS_FIELD(digest), SAMEBITS_FIELD(outcome), field("right", value.is_right);
    field("accepted", value.is_accepted);
  } else if constexpr (std::is_same_v<Type, BuildRecord>) {
    SAMEBITS_FIELD(name), SAMEBITS_FIELD(status), SAMEBITS_FIELD(command), SAMEBITS_FIELD(reason);
    SAMEBITS_FIELD(packages);
  } else if constexpr (std::is_same_v<Type, ResultsFile>) {
    field("seed", value.results.seed), field("functions", value.results.functions), SAMEBITS_FIELD(shard);
    field("configurations", value.results.configurations), field("mutants", value.results.mutants);
    field("ratios", value.results.ratios);
  } else if constexpr (std::is_same_v<Type, RatioRecord>) {
    SAMEBITS_FIELD(name), SAMEBITS_FIELD(peer), SAMEBITS_FIELD(compiler), SAMEBITS_FIELD(ratio);
    SAMEBITS_FIELD(goal);
  } else if constexpr (std::is_same_v<Type, Sketch>) {
    SAMEBITS_FIELD(profiles), SAMEBITS_FIELD(bias), SAMEBITS_FIELD(is_thinned);
  } else if constexpr (std::is_same_v<Type, ErrorProfile>) {
    SAMEBITS_FIELD(axis), SAMEBITS_FIELD(cases), SAMEBITS_FIELD(swept), SAMEBITS_FIELD(columns);
  } else if constexpr (std::is_same_v<Type, ErrorColumn>) {
    SAMEBITS_FIELD(index), SAMEBITS_FIELD(low), SAMEBITS_FIELD(high);
  } else if constexpr (std::is_same_v<Type, BiasCell>) {
    SAMEBITS_FIELD(signs), SAMEBITS_FIELD(slot), SAMEBITS_FIELD(count), SAMEBITS_FIELD(excess);
  } else if constexpr (std::is_same_v<Type, ErrorPlot>) {
    field("axis", value.profile.axis), SAMEBITS_FIELD(unit), field("angle", value.is_angle);
    field("exhaustive", value.is_exhaustive), field("cases", value.profile.cases), SAMEBITS_FIELD(bound);
    SAMEBITS_FIELD(marks), field("columns", value.profile.columns);
  } else if constexpr (std::is_same_v<Type, ErrorMark>) {
    SAMEBITS_FIELD(law), SAMEBITS_FIELD(call), SAMEBITS_FIELD(offset), SAMEBITS_FIELD(error);
  } else if constexpr (std::is_same_v<Type, BiasPlot>) {
    field("exhaustive", value.is_exhaustive), SAMEBITS_FIELD(cells);
  } else if constexpr (std::is_same_v<Type, Path>) {
    SAMEBITS_FIELD(law), SAMEBITS_FIELD(field), SAMEBITS_FIELD(plane), SAMEBITS_FIELD(marked_tick);
    SAMEBITS_FIELD(diverges), SAMEBITS_FIELD(held_after), SAMEBITS_FIELD(tracks);
  } else if constexpr (std::is_same_v<Type, Track>) {
    SAMEBITS_FIELD(name), SAMEBITS_FIELD(points);
  } else if constexpr (std::is_same_v<Type, PathPoint>) {
    SAMEBITS_FIELD(tick), SAMEBITS_FIELD(value), SAMEBITS_FIELD(gap), SAMEBITS_FIELD(x), SAMEBITS_FIELD(y);
  } else if constexpr (std::is_same_v<Type, MutantRecord>) {
    SAMEBITS_FIELD(file), SAMEBITS_FIELD(line), SAMEBITS_FIELD(column), field("operator", value.change);
    SAMEBITS_FIELD(diff), SAMEBITS_FIELD(status), SAMEBITS_FIELD(killed_by), SAMEBITS_FIELD(needs_digest);
    SAMEBITS_FIELD(evidence), SAMEBITS_FIELD(excuse);
  } else if constexpr (std::is_same_v<Type, AcceptedFile>) {
    SAMEBITS_FIELD(functions);
  } else {
    static_assert(std::is_same_v<Type, ShardRecord>);
    field("index", value.settings.shard.index), field("count", value.settings.shard.count);
    field("seed", value.settings.seed), field("replay_before", value.settings.replay_before);
    field("replay_after", value.settings.replay_after), SAMEBITS_FIELD(release), SAMEBITS_FIELD(evidence);
  }
#undef SAMEBITS_FIELD
}

}  // namespace samebits::json
