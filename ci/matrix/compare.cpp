#include "ci/matrix/compare.hpp"

#include "properties/model/names.hpp"

namespace samebits::matrix {
namespace {

void add_remark(Finding& finding, const std::string& remark) {
  finding.remark += (finding.remark.empty() || remark.empty() ? "" : ". ") + remark;
}

Finding blank_finding(const Item& item, const char* law, Verdict verdict) {
  return {.law = law,
          .verdict = verdict,
          .is_exhaustive = item.task.is_whole,
          .cases = item.task.inputs,
          .counts = item.subject.kind == Kind::simulation ? "ticks" : "inputs",
          .severity = 2};
}

std::vector<std::size_t> changed_intervals(const Digest& accepted, const Answer& answer) {
  std::vector<std::size_t> changed;
  for (const auto& [index, value] : accepted.values) {
    if (answer.digests[index] != value) changed.push_back(index);
  }
  return changed;
}

/// The largest first, but those whose probe never began come last.
std::vector<Group> groups_of(const Item& item, std::span<Build* const> builds) {
  std::vector<Group> groups;
  for (Build* build : builds) {
    const Answer& answer = build->answers[item.task.key()];
    auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return other.answer->checkpoints == answer.checkpoints && other.answer->digests == answer.digests &&
             (answer.is_done() || other.answer->ending == answer.ending);
    });
    if (group == groups.end()) group = groups.insert(group, {build, &answer, {}});
    group->shown.builds.push_back(build->record.name);
    if (!answer.is_done()) continue;
    std::uint64_t all = 0;
    for (const std::uint64_t digest : answer.digests) all = probe::absorb(all, digest);
    group->shown.digest = probe::hexadecimal(all);
    group->shown.is_accepted =
        item.covers_accepted() && changed_intervals(*item.accepted.digest, answer).empty();
  }
  std::ranges::sort(groups, {}, [](const Group& group) {
    return std::tuple(!group.answer->has_begun, -std::ssize(group.shown.builds), group.speaker);
  });
  return groups;
}

/// "argument 1 is i64 in A, B but i32 in C". Empty if every type is the same in all builds.
std::string type_differences(const Item& item, std::span<Build* const> builds) {
  constexpr std::size_t most_shown = 3;
  std::map<std::string, std::map<std::string, Words>> users;
  for (const Build* build : builds) {
    for (const auto& [what, type] : build->answers.at(item.task.key()).types) {
      Words& names = users[what][probe::type_text(type)];
      if (names.empty() || names.back() != build->record.name) names.push_back(build->record.name);
    }
  }
  Words differences;
  for (const auto& [what, by_type] : users) {
    const auto is_as_first = [&first = by_type.begin()->second](const auto& use) {
      return use.second == first;
    };
    if (std::ranges::all_of(by_type, is_as_first) || differences.size() == most_shown) continue;
    Words parts;
    for (const auto& [type, names] : by_type) {
      parts.push_back(fmt::format("{} in {}{}", type, names[0],
                                  names.size() == 1 ? "" : fmt::format(" and {} more", names.size() - 1)));
    }
    differences.push_back(fmt::format("{} is {}", what, fmt::join(parts, " but ")));
  }
  return differences.empty()
             ? ""
             : fmt::format("Types differ, as those of long and char do: {}", fmt::join(differences, "; "));
}

/// The first window in which some group differs from another, or stops.
std::uint64_t first_odd_window(std::span<const Group> groups) {
  const std::vector<std::uint64_t>& first = groups[0].answer->checkpoints;
  auto end = first.end();
  for (const Group& group : groups)
    end = std::min(end, std::ranges::mismatch(first, group.answer->checkpoints).in1);
  return end - first.begin();
}

/// Asks a build of each group for the window in detail.
void locate(const Item& item, std::vector<Group> groups, const Probes& probes, Finding& finding) {
  // Those that never began have no first input, and must not hide a difference among the others.
  const auto silent =
      std::ranges::partition_point(groups, [](const Group& group) { return group.answer->has_begun; });
  const std::span<Group> begun(groups.begin(), silent);
  const auto describe_whole = [](Group& group) {
    group.shown.outcome = group.answer->is_done() ? "digest " + group.shown.digest : group.answer->ending;
  };
  bool is_found = false;
  finding.message = "the probe does not run in every build";
  if (begun.size() > 1 || (begun.size() == 1 && !begun[0].answer->is_done())) {
    const std::uint64_t window = first_odd_window(begun);
    std::vector<Question> questions;
    Words wanted;
    for (const Group& group : begun) {
      const bool stops_here = !group.answer->is_done() && group.answer->checkpoints.size() == window;
      const Words words = {item.task.key(), stops_here ? "calls" : "window", std::to_string(window)};
      if (!group.speaker->program.empty()) {
        questions.push_back({group.speaker, words});
      } else if (!group.answer->details.contains(window)) {
        wanted.push_back(fmt::format("add the output of \"probe {}\" to {}", fmt::join(words, " "),
                                     group.speaker->record.name));
      }
    }
    if (wanted.empty()) probes.ask(questions);
    const auto has_details = [&](const Group& group) { return group.answer->details.contains(window); };
    is_found = std::ranges::all_of(begun, has_details) &&
               (item.subject.kind == Kind::simulation ? find_first_tick(window, begun, finding)
                                                      : find_first_call(item, window, begun, finding));
    if (!is_found) {
      finding.message = begun.size() > 1 ? "the builds differ" : "no build finishes";
      finding.remark = wanted.empty()
                           ? "a second run did not show where, so it may depend on more than its inputs; try "
                             "samebits check"
                           : fmt::format("to find where, {}, and compare again", fmt::join(wanted, " and "));
    }
  }
  for (Group& group : groups) {
    if (!is_found || !group.answer->has_begun) describe_whole(group);
    finding.groups.push_back(group.shown);
  }
}

/// For builds that agree, and all crash alike.
Finding judge_crash(const Item& item, const Answer& answer) {
  const char* law = incident_laws[0];
  const bool is_known = item.accepted.is_known_to_fail(item.subject, law);
  Finding finding = blank_finding(item, law, is_known ? Verdict::accepted : Verdict::failed);
  for (std::size_t k = 0; k < item.subject.arity(); ++k)
    finding.counterexample.push_back(value_of(answer.first_crash.at(k), item.subject.arguments[k]));
  finding.message = call_text(item.subject, finding.counterexample) + " crashes in every build";
  return finding;
}

Finding judge_against_accepted(const Item& item, std::span<const Group> groups) {
  const Digest& accepted = *item.accepted.digest;
  if (accepted.domain != item.digest.domain) {
    return {
        .law = digest_law,
        .verdict = Verdict::failed,
        .remark =
            "the domain is not the one whose outputs were accepted. If that is meant, run samebits accept"};
  }
  const auto done = std::ranges::find_if(groups, [](const Group& group) { return group.answer->is_done(); });
  if (!item.covers_accepted() || done == groups.end()) {
    return {.law = digest_law,
            .verdict = Verdict::skipped,
            .remark = done == groups.end() ? "no build finished"
                                           : "--inputs leaves out some of the accepted digest's inputs"};
  }
  Finding finding = blank_finding(item, digest_law, Verdict::held);
  if (std::ranges::any_of(groups, [](const Group& group) { return group.shown.is_accepted; })) {
    if (groups.size() > 1) finding.message = "in one group only";
    return finding;
  }
  finding.verdict = Verdict::failed;
  finding.message = "no build gives the accepted outputs";
  finding.remark = "if that is meant, run samebits accept";
  for (const std::size_t index : changed_intervals(accepted, *done->answer))
    finding.add_interval(accepted.interval(index));
  return finding;
}

FunctionResult judge_item(const Item& item, std::span<Build* const> builds, const Probes& probes) {
  const Subject& subject = item.subject;
  FunctionResult result{subject.target, subject.name, std::string(traits_of(subject.kind).name),
                        subject.contract, subject.domain};
  if (builds.size() < 2) {
    result.findings = {
        {.law = same_bits_law, .verdict = Verdict::skipped, .remark = "fewer than two builds ran"}};
    return result;
  }
  const std::vector<Group> groups = groups_of(item, builds);
  const bool all_agree = groups.size() == 1 && groups[0].answer->is_done();
  Finding finding = blank_finding(item, same_bits_law, all_agree ? Verdict::held : Verdict::failed);
  const std::string types = type_differences(item, builds);
  if (all_agree) {
    finding.message = fmt::format("{} builds", builds.size());
    finding.groups = {groups[0].shown};
  } else {
    locate(item, groups, probes, finding);
    add_remark(finding, types);
  }
  result.findings.push_back(finding);
  if (all_agree && !types.empty())
    result.findings.push_back({.law = "same-types", .verdict = Verdict::noted, .message = types});
  if (all_agree && !groups[0].answer->first_crash.empty())
    result.findings.push_back(judge_crash(item, *groups[0].answer));
  if (item.accepted.digest) result.findings.push_back(judge_against_accepted(item, groups));
  return result;
}

/// A build that began no task has a bad runner, or crashes before main(): one fault, not one for each task.
void mark_if_silent(Build& build) {
  if (std::ranges::any_of(build.answers, [](const auto& answer) { return answer.second.has_begun; })) return;
  build.record.status = "broken";
  build.record.reason = "the probe does not start: " + build.answers.begin()->second.ending;
}

}  // namespace

Results compare_builds(std::span<const Item> items, std::span<Build> builds, const Probes& probes) {
  std::vector<Question> questions;
  for (const Item& item : items) {
    for (Build& build : builds) {
      if (!build.program.empty()) questions.push_back({&build, {item.task.key()}});
    }
  }
  probes.ask(questions);

  Results results;
  FunctionResult left_out{"matrix", "configurations", "builds"};
  std::vector<Build*> taking_part;
  for (Build& build : builds) {
    if (!build.program.empty()) mark_if_silent(build);
    const BuildRecord& record = results.configurations.emplace_back(build.record);
    if (build.takes_part()) {
      taking_part.push_back(&build);
      continue;
    }
    const Verdict verdict = record.status == "skipped" ? Verdict::skipped : Verdict::failed;
    left_out.findings.push_back(
        {.law = record.name, .verdict = verdict, .message = record.reason, .severity = 3});
  }
  for (const Item& item : items) results.functions.push_back(judge_item(item, taking_part, probes));
  if (!left_out.findings.empty()) results.functions.push_back(left_out);
  return results;
}

}  // namespace samebits::matrix
