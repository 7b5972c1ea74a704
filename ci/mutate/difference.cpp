#include "ci/mutate/difference.hpp"

#include <fmt/core.h>

#include "properties/engines/digest.hpp"
#include "properties/engines/sweep.hpp"
#include "properties/inputs/generator.hpp"
#include "properties/model/names.hpp"
#include "properties/simulation/trace.hpp"

namespace samebits::mutate {
namespace {

constexpr std::uint64_t glance_inputs = 1 << 13;
constexpr std::uint64_t sample_inputs = 1 << 21;
constexpr std::uint64_t glance_ticks = 128;

/// Thrown to leave the visit of a domain.
struct Settled {};

/// Calls both functions on blocks of the same inputs.
class FunctionPair {
 public:
  FunctionPair(const Entry& original, const Entry& mutant)
      : subject_(original.subject),
        original_(original),
        mutant_(mutant),
        original_caller_(original, original_log_),
        mutant_caller_(mutant, mutant_log_) {
    buffer_.resize(subject_, Checker::block_size);
  }

  template <class Arguments>
  void add(const Arguments& arguments) {
    for (std::size_t k = 0; k < subject_.arity(); ++k)
      buffer_.arguments[k][filled_] = static_cast<Raw>(arguments[k]);
    if (++filled_ == block_size_) flush();
  }

  void flush() {
    const std::size_t count = std::exchange(filled_, 0);
    // Blocks begin small, so that a mutant that hangs on many inputs is not waited for on each.
    block_size_ = std::min(2 * block_size_, Checker::block_size);
    const auto columns = buffer_.view(subject_).arguments;
    const bool has_wanted = original_caller_.call(original_.function->callable, columns.data(),
                                                  buffer_.results.data(), count, false);
    const bool has_got =
        mutant_caller_.call(mutant_.function->callable, columns.data(), got_.data(), count, false);
    result.inputs += count;
    if (has_wanted && has_got && std::equal(got_.data(), got_.data() + count, buffer_.results.data())) return;
    for (std::size_t i = 0; i < count; ++i) {
      if (!has_wanted && original_caller_.statuses()[i] != CallStatus::returned) continue;
      const bool returns = has_got || mutant_caller_.statuses()[i] == CallStatus::returned;
      if (!returns || got_[i] != buffer_.results[i]) settle(i, returns);
    }
    if (original_caller_.has_given_up()) throw Settled{};
  }

  /// An input on which the original fails shows nothing.
  bool has_compared_all() const { return original_caller_.failures() == 0; }

  Comparison result;

 private:
  [[noreturn]] void settle(std::size_t index, bool returns) {
    std::vector<Wide> input(subject_.arity());
    for (std::size_t k = 0; k < input.size(); ++k)
      input[k] = value_of(buffer_.arguments[k][index], subject_.arguments[k]);
    const auto text = [&](Raw raw) { return value_text(value_of(raw, subject_.result), subject_.result); };
    result.hangs = mutant_log_.tallies.contains(incident_laws[1]);
    result.difference = fmt::format("{} {}, where the original gives {}", call_text(subject_, input),
                                    returns        ? "= " + text(got_[index])
                                    : result.hangs ? "does not return"
                                                   : "crashes",
                                    text(buffer_.results[index]));
    throw Settled{};
  }

  const Subject& subject_;
  const Entry& original_;
  const Entry& mutant_;
  Log original_log_, mutant_log_;
  Caller original_caller_, mutant_caller_;
  CallBuffer buffer_;
  std::vector<Raw> got_ = std::vector<Raw>(Checker::block_size);
  std::size_t filled_ = 0;
  std::size_t block_size_ = 1;
};

std::vector<probe::Extent> extents_of(const std::vector<Range>& ranges) {
  std::vector<probe::Extent> extents(ranges.size());
  std::ranges::transform(ranges, extents.begin(), extent_of);
  return extents;
}

Wide most_inputs(const Subject& subject, Wide most) {
  return std::min<Wide>(most, subject.declared.samples.value_or(INT64_MAX));
}

Comparison compare_functions(const Entry& original, const Entry& mutant, Depth depth) {
  const Subject& subject = original.subject;
  const std::vector<probe::Extent> domain = extents_of(subject.domain);
  const auto count = static_cast<std::uint64_t>(
      most_inputs(subject, depth == Depth::glance ? glance_inputs : sample_inputs));
  FunctionPair pair(original, mutant);
  const auto add = [&](const auto& arguments) { pair.add(arguments); };
  try {
    // These come simplest first, and so make the plainest example.
    if (depth != Depth::sweep) std::ranges::for_each(thinned(Generator(subject).hard_cases(), count), add);
    const bool is_whole =
        can_sweep(subject) && (depth == Depth::sweep || subject.input_count() <= 8 * Wide{count});
    for (std::size_t interval = 0; is_whole && interval < probe::digest_intervals; ++interval)
      probe::for_each_input(domain, interval, add);
    if (!is_whole) probe::for_each_sampled_input(domain, count, add);
    pair.flush();
    pair.result.is_whole = is_whole && pair.has_compared_all();
    if (is_whole) pair.result.inputs = static_cast<std::uint64_t>(subject.input_count());
  } catch (const Settled&) {
    pair.result.is_whole = false;
  }
  return pair.result;
}

/// Plays one of a digest's runs on both, up to the first tick on which they part.
void compare_run(const Entry& original, const Entry& mutant, std::size_t run, std::uint64_t ticks,
                 Comparison& result) {
  Script script{run % original.simulation->starts.size(), {}};
  probe::FixedInputs inputs(extents_of(original.subject.domain), run);
  std::string fault;
  const auto incident = guard::run([&] {
    std::any wanted = original.simulation->starts[script.start]();
    std::any got = mutant.simulation->starts[script.start]();
    for (std::uint64_t tick = 0;; ++tick, ++result.inputs) {
      fault = difference(*mutant.simulation, got, observe(*original.simulation, wanted));
      if (!fault.empty() || tick == ticks) return;
      const std::vector<Raw>& input = inputs.next();
      if (script.holds.empty() || script.holds.back().input != input) script.holds.push_back({0, input});
      ++script.holds.back().ticks;
      step(*original.simulation, wanted, input.data());
      step(*mutant.simulation, got, input.data());
    }
  });
  if (!incident && fault.empty()) return;
  result.hangs = incident && incident->type == Incident::Type::hang;
  result.difference =
      fmt::format("{} {}: {}", original.subject.name, call_text(original.subject, encode_script(script)),
                  incident ? "it " + incident->text : fault);
}

/// Short runs come first, since they make the shortest example.
Comparison compare_simulations(const Entry& original, const Entry& mutant, Depth depth) {
  Comparison result;
  const std::uint64_t longest = depth == Depth::glance ? glance_ticks : probe::fixed_run_ticks;
  for (std::uint64_t ticks = 2; ticks <= longest; ticks *= 8) {
    const std::size_t runs = probe::fixed_run_count *
                             (depth == Depth::glance ? 1 : std::max<std::uint64_t>(1, longest / ticks / 2));
    for (std::size_t run = 0; run < runs && result.difference.empty(); ++run)
      compare_run(original, mutant, run, ticks, result);
  }
  return result;
}

}  // namespace

bool can_sweep(const Subject& subject) {
  return subject.kind != Kind::simulation &&
         subject.input_count() <= most_inputs(subject, most_exhaustive_inputs);
}

Comparison compare(const Entry& original, const Entry& mutant, Depth depth) {
  if (original.subject.domain != mutant.subject.domain)
    return {original.subject.name + " is declared on another domain"};
  return original.simulation != nullptr ? compare_simulations(original, mutant, depth)
                                        : compare_functions(original, mutant, depth);
}

}  // namespace samebits::mutate
