#include "fuzz/minimise.hpp"

#include <rapidcheck/Seq.h>
#include <rapidcheck/Shrinkable.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrink/Shrink.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include "fuzz/script_decoding.hpp"
#include "fuzz/trial.hpp"
#include "properties/simulation/run.hpp"
#include "properties/workers/memory_file.hpp"

namespace samebits {
namespace {

using Values = std::vector<Wide>;

/// In ticks. A call counts as one, and a process for about as many as take the same time.
constexpr std::int64_t shrinking_budget = 1 << 19;
constexpr std::int64_t process_cost = 256;
constexpr std::int64_t most_simplest_calls = 1 << 16;

/// Values between `simplest` and `value`. Those that keep its low or high bits often keep a tie or an edge.
Values nearer_values(Wide value, Wide simplest) {
  const auto distance = static_cast<std::uint64_t>(magnitude(value - simplest));
  std::vector<std::uint64_t> distances = {distance & -distance};
  rc::Seq<std::uint64_t> halvings = rc::shrink::towards<std::uint64_t>(distance, 0);
  while (const auto nearer = halvings.next()) distances.push_back(*nearer);
  for (int bit = 1; bit < bit_count(distance); ++bit) {
    const std::uint64_t low_bits = (std::uint64_t{1} << bit) - 1;
    distances.insert(distances.end(), {distance & low_bits, distance & ~low_bits});
  }
  std::ranges::sort(distances);
  distances.erase(std::unique(distances.begin(), distances.end()), distances.end());
  Values values;
  for (const Wide nearer : distances) {
    if (nearer < distance) values.push_back(value < simplest ? simplest - nearer : simplest + nearer);
  }
  return values;
}

rc::Seq<Values> simpler_calls(const Subject& subject, const Values& call) {
  std::vector<Values> calls;
  for (std::size_t k = 0; k < call.size(); ++k) {
    for (const Wide value : nearer_values(call[k], subject.domain[k].clamp(0)))
      calls.emplace_back(call)[k] = value;
    calls.emplace_back(call)[k] = -call[k];
    // A fault that depends on a sum, a product or a ratio needs two arguments to move together.
    for (std::size_t other = 0; other < call.size(); ++other) {
      const auto add = [&](Wide first, Wide second) {
        calls.emplace_back(call)[k] = first;
        calls.back()[other] = second;
      };
      if (other == k) continue;
      add(call[k] / 2, call[other] / 2);
      add(call[k] / 2, call[other] * 2);
      add(-call[k], -call[other]);
      add((call[k] + call[other]) / 2, call[k] + call[other] - (call[k] + call[other]) / 2);
    }
  }
  std::erase_if(calls, [&](const Values& other) {
    return !is_simpler(other, call) || !subject.contains(Example{other}.as_case());
  });
  return rc::seq::fromContainer(std::move(calls));
}

/// The simplest landmarks, and a lone argument's simplest values. No walk from `call` need pass through them.
rc::Seq<Values> simplest_calls(const Subject& subject, const Values& call) {
  const std::int64_t most = std::min(most_simplest_calls, subject.declared.samples.value_or(INT64_MAX));
  std::vector<Case> cases = Generator(subject).hard_cases();
  if (subject.arity() == 1 && !subject.arguments[0].is_float) {
    const Wide centre = subject.domain[0].clamp(0);
    const Range near = subject.domain[0].within({centre - most, centre + most});
    for (Wide value = near.low; value <= near.high; ++value) cases.push_back({value});
    sort_simplest_first(cases);
  }
  std::vector<Values> calls;
  for (const Case& arguments : cases) {
    Values values(arguments.begin(), arguments.begin() + std::ssize(call));
    if (std::ssize(calls) == most || !is_simpler(values, call)) break;
    calls.push_back(std::move(values));
  }
  return rc::seq::fromContainer(std::move(calls));
}

/// The script after edit(script, i), for each i below `count`. Each is made only when it is tried.
rc::Seq<Values> edits_of(const Script& script, std::size_t count,
                         const std::function<void(Script&, std::size_t)>& edit) {
  return rc::seq::map(rc::seq::range<std::size_t>(0, count), [=](std::size_t i) {
    Script edited = script;
    edit(edited, i);
    return encode_script(edited);
  });
}

/// Without each run of `size` holds; then with each such run as one hold of its first or its last input.
rc::Seq<Values> with_fewer_holds(const Script& script, std::size_t size) {
  const std::size_t runs = (script.holds.size() + size - 1) / size;
  return edits_of(script, 3 * runs, [=](Script& edited, std::size_t i) {
    const auto place = [&](std::size_t run) {
      return edited.holds.begin() + static_cast<std::ptrdiff_t>(std::min(run * size, edited.holds.size()));
    };
    const auto first = place(runs - 1 - i % runs);
    const auto end = place(runs - i % runs);
    Hold whole{0, (i / runs == 1 ? first : end - 1)->input};
    for (auto hold = first; hold != end; ++hold) whole.ticks += hold->ticks;
    const auto after = edited.holds.erase(first, end);
    if (i >= runs) edited.holds.insert(after, whole);
  });
}

rc::Seq<Values> with_simpler_hold(const Subject& subject, const std::vector<Raw>& idle, const Script& script,
                                  std::size_t hold) {
  const Values ticks = nearer_values(script.holds[hold].ticks, 1);
  rc::Seq<Values> all = edits_of(script, ticks.size(), [=](Script& edited, std::size_t i) {
    edited.holds[hold].ticks = static_cast<int>(ticks[i]);
  });
  for (std::size_t k = 0; k < idle.size(); ++k) {
    const ValueType type = subject.arguments[k];
    const Wide value = value_of(script.holds[hold].input[k], type);
    if (!subject.domain[k].contains(value)) continue;
    const Values values = nearer_values(value, subject.domain[k].clamp(value_of(idle[k], type)));
    all = rc::seq::concat(std::move(all), edits_of(script, values.size(), [=](Script& edited, std::size_t i) {
                            edited.holds[hold].input[k] = static_cast<Raw>(values[i]);
                          }));
  }
  return all;
}

rc::Seq<Values> simpler_scripts(const Subject& subject, const std::vector<Raw>& idle, const Values& encoded) {
  const Script script = decode_script(encoded, subject.arity());
  std::vector<std::size_t> sizes;
  for (std::size_t size = std::bit_ceil(script.holds.size()); size != 0; size /= 2) sizes.push_back(size);
  const auto with_field_idle = [=](Script& edited, std::size_t k) {
    for (Hold& hold : edited.holds) hold.input[k] = idle[k];
  };
  return rc::seq::filter(
      rc::seq::concat(
          rc::seq::mapcat(rc::seq::fromContainer(sizes),
                          [=](std::size_t size) { return with_fewer_holds(script, size); }),
          edits_of(script, script.start, [](Script& edited, std::size_t start) { edited.start = start; }),
          edits_of(script, idle.size(), with_field_idle),
          rc::seq::mapcat(
              rc::seq::range<std::size_t>(0, script.holds.size()),
              [=, &subject](std::size_t hold) { return with_simpler_hold(subject, idle, script, hold); })),
      [=](const Values& other) { return other != encoded; });
}

bool is_incident(const std::string& law) { return std::ranges::count(incident_laws, law) != 0; }

class Minimiser {
 public:
  Minimiser(const Entry& entry, std::vector<Law> laws, const FuzzFinding& found)
      : entry_(entry), subject_(entry.subject), laws_(std::move(laws)), found_(found) {
    if (!is_script_) return;
    idle_ = idle_input(*entry.simulation);
    // The other laws would only take time, unless the fault lies in the further ticks that they play.
    std::erase_if(laws_, [&](const Law& law) {
      return !is_incident(found.law) && !is_incident(law.name) && law.name != found.law;
    });
  }

  std::vector<Wide> smallest_input() {
    const auto tree = rc::shrinkable::shrinkRecur(
        found_.input, [this](const Values& input) { return without_passing(simpler_than(input)); });
    return rc::shrinkable::findLocalMin(tree, [this](const Values& input) { return fails_alone(input); })
        .first;
  }

 private:
  /// One wrong result may break several laws, and the smallest call need not break the first of them.
  bool is_same_fault(const std::optional<FuzzFinding>& other) const {
    return other && (other->law == found_.law || !(is_incident(other->law) || is_incident(found_.law)));
  }

  void charge_for(const Values& input) {
    budget_ -=
        1 + (is_script_ ? static_cast<std::int64_t>(tick_count(decode_script(input, subject_.arity()))) : 0);
  }

  rc::Seq<Values> simpler_than(const Values& input) const {
    rc::Seq<Values> all =
        is_script_ ? simpler_scripts(subject_, idle_, input) : simpler_calls(subject_, input);
    if (!is_script_ && input == found_.input)
      all = rc::seq::concat(simplest_calls(subject_, input), std::move(all));
    return rc::seq::takeWhile(std::move(all), [this](const Values&) { return budget_ > 0; });
  }

  FuzzCase case_in_worker() const {
    if (found_.law == incident_laws[1]) guard::lose_patience();
    return {entry_, laws_};
  }

  /// Candidates that pass can share a process, which is hundreds of times quicker than one for each.
  rc::Seq<Values> without_passing(rc::Seq<Values> candidates) {
    const MemoryFile passed;
    passed.replace_text("0");
    in_worker([&] {
      FuzzCase fuzz_case = case_in_worker();
      for (int count = 1; const auto input = candidates.next(); ++count) {
        if (is_same_fault(fuzz_case.run(*input))) break;
        charge_for(*input);
        passed.replace_text(std::to_string(count));
      }
      return std::nullopt;
    });
    for (int count = std::stoi(passed.text()); count > 0; --count) charge_for(*candidates.next());
    return candidates;
  }

  bool fails_alone(const Values& input) {
    charge_for(input);
    budget_ -= process_cost;
    const Trial trial = in_worker([&] { return case_in_worker().run(input); });
    return is_same_fault(trial.ending ? finding_of_ending(subject_, *trial.ending, input) : trial.finding);
  }

  const Entry& entry_;
  const Subject& subject_;
  std::vector<Law> laws_;
  const FuzzFinding& found_;
  bool is_script_ = entry_.simulation != nullptr;
  std::vector<Raw> idle_;
  std::int64_t budget_ = shrinking_budget;
};

}  // namespace

std::vector<Wide> minimise(const Entry& entry, const std::vector<Law>& laws, const FuzzFinding& found) {
  return Minimiser(entry, laws, found).smallest_input();
}

}  // namespace samebits
