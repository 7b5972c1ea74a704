// The same inputs give the same run: again, beside another run, in dirty memory, and after a restore.
#include <fmt/core.h>
#include <malloc.h>

#include <cstring>

#include "properties/simulation/fresh_process.hpp"
#include "properties/simulation/run_laws.hpp"

namespace samebits {
namespace {

/// What uninitialised memory holds, and the order in which the heap hands out addresses.
struct Memory {
  unsigned char fill = 0;
  bool descends = false;
};

/// glibc keeps this many freed blocks of each size at hand.
constexpr std::size_t cached_blocks = 7;

void escape(const void* pointer) { asm volatile("" : : "r"(pointer) : "memory"); }

[[gnu::noinline]] void fill_stack(unsigned char fill) {
  std::array<unsigned char, 8192> below;
  std::memset(below.data(), fill, below.size());
  escape(below.data());
}

/// Leaves `count` free blocks of each small size, filled and in order. The last freed is the first reused.
void fill_heap(const Memory& memory, std::size_t count) {
  std::array<void*, 48> storage{};
  const std::span blocks(storage.data(), count);
  for (std::size_t size = 24; size <= 520; size += 16) {
    for (void*& block : blocks) escape(std::memset(block = ::operator new(size), memory.fill, size));
    std::ranges::sort(
        blocks, [&](void* a, void* b) { return memory.descends ? std::less{}(a, b) : std::less{}(b, a); });
    for (void* block : blocks) ::operator delete(block);
  }
}

/// A run whose memory is prepared before each call into the simulation.
class Runner {
 public:
  Runner(const Simulation& simulation, std::size_t start, Memory memory)
      : simulation_(simulation), memory_(memory) {
    prepare(48);
    state = simulation.starts[start]();
    mallopt(M_PERTURB, 0);
  }

  void step(const Raw* input) {
    // The heap is slow to prepare, and keeps much of its state from tick to tick.
    prepare(ticks_ % 32 == 0 ? cached_blocks : 0);
    samebits::step(simulation_, state, input);
    mallopt(M_PERTURB, 0);
    ++ticks_;
  }

  std::any state;

 private:
  [[gnu::always_inline]] void prepare(std::size_t heap_blocks) const {
    if (guard::has_sanitizer()) return;
    if (heap_blocks != 0) fill_heap(memory_, heap_blocks);
    // glibc fills each larger block with the complement of this byte; 0x100 stands for a byte of 0.
    mallopt(M_PERTURB, 0x100 | (memory_.fill ^ 0xff));
    fill_stack(memory_.fill);
  }

  const Simulation& simulation_;
  Memory memory_;
  std::size_t ticks_ = 0;
};

/// The states of one run, end to end. Its few large blocks leave the small ones as the simulation had them.
class Trace {
 public:
  Trace(const Simulation& simulation, std::size_t ticks) : simulation_(simulation) {
    for (std::vector<Raw>* list : {&scratch_.values, &values_}) list->reserve(1024);
    values_.clear();
    ends_.reserve(std::max<std::size_t>(ticks + 2, 1024));
    ends_.push_back(0);
  }

  void add(const std::any& state) {
    observe_into(scratch_, simulation_, state);
    values_.insert(values_.end(), scratch_.values.begin(), scratch_.values.end());
    ends_.push_back(values_.size());
  }

  /// How `state` differs from that after `tick`. Empty if it does not.
  std::string difference_at(std::size_t tick, const std::any& state) {
    const auto wanted = std::span(values_).first(ends_[tick + 1]).subspan(ends_[tick]);
    observe_into(scratch_, simulation_, state);
    return std::ranges::equal(scratch_.values, wanted)
               ? ""
               : difference(simulation_, state, {wanted.begin(), wanted.end()});
  }

 private:
  const Simulation& simulation_;
  Fields scratch_;
  /// Kept from run to run: a large state takes 100 MB, and fresh pages would cost more than the ticks.
  static inline std::vector<Raw> values_;
  std::vector<std::size_t> ends_;
};

/// Runs the script plainly, and then again with disturb(runner, ticks done) before each comparison.
template <class Disturb>
RunOutcome compare_with_plain(const Entry& entry, const Script& script, Memory memory, std::string_view how,
                              Disturb disturb) {
  const Inputs inputs = inputs_of(script);
  const std::size_t ticks = inputs.size() + (entry.onlooker != nullptr ? entry.onlooker->further_ticks : 0);
  Trace trace(*entry.simulation, ticks);
  for (const bool is_plain : {true, false}) {
    Runner runner(*entry.simulation, script.start, is_plain ? Memory{} : memory);
    for (std::size_t tick = 0; tick <= ticks; ++tick) {
      if (tick != 0) runner.step(inputs[std::min(tick, inputs.size()) - 1]);
      if (!is_plain) disturb(runner, tick);
      if (entry.onlooker != nullptr) {
        entry.onlooker->see(is_plain ? 0 : 1, tick, runner.state);
      } else if (is_plain) {
        trace.add(runner.state);
      } else if (const std::string fault = trace.difference_at(tick, runner.state); !fault.empty()) {
        return fmt::format("{}, after tick {} {}", how, tick, fault);
      }
    }
  }
  return inputs.empty() ? std::nullopt : RunOutcome("");
}

void leave_alone(Runner&, std::size_t) {}

RunOutcome check_repeat(const Entry& entry, const Script& script) {
  return compare_with_plain(entry, script, {}, "run a second time", leave_alone);
}

RunOutcome check_poisoned(const Entry& entry, const Script& script) {
  return compare_with_plain(entry, script, {.fill = 0xa5}, "with uninitialised memory full of 0xa5",
                            leave_alone);
}

RunOutcome check_heap(const Entry& entry, const Script& script) {
  return compare_with_plain(entry, script, {.descends = true}, "with the heap's addresses in another order",
                            leave_alone);
}

RunOutcome check_interleaved(const Entry& entry, const Script& script) {
  const Inputs inputs = inputs_of(script);
  std::optional<Runner> other;
  return compare_with_plain(entry, script, {}, "in turns with another run", [&](Runner&, std::size_t tick) {
    if (!other)
      other.emplace(*entry.simulation, (script.start + 1) % entry.simulation->starts.size(), Memory{});
    if (tick < inputs.size()) other->step(inputs[inputs.size() - 1 - tick]);
  });
}

RunOutcome check_snapshot(const Entry& entry, const Script& script) {
  const Simulation& simulation = *entry.simulation;
  const Inputs inputs = inputs_of(script);
  const std::size_t split = inputs.size() / 2;
  const std::string how = fmt::format("saved after tick {}, run on, and restored", split);
  return compare_with_plain(entry, script, {}, how, [&](Runner& runner, std::size_t tick) {
    if (tick != split) return;
    const Bytes saved = simulation.save(runner.state);
    for (std::size_t i = inputs.size(); i-- > 0;) runner.step(inputs[i]);
    simulation.load(runner.state, saved);
  });
}

RunOutcome check_fresh_process(const Entry& entry, const Script& script) {
  const Simulation& simulation = *entry.simulation;
  const Inputs inputs = inputs_of(script);
  if (inputs.empty()) return std::nullopt;
  const std::size_t split = (inputs.size() + 1) / 2;
  Resumption request{entry.subject.path(), script, split, {}, {}};
  std::any state = simulation.starts[script.start]();
  for (std::size_t tick = 1; tick <= inputs.size(); ++tick) {
    step(simulation, state, inputs[tick - 1]);
    if (tick == split) request.snapshot = simulation.save(state);
    if (tick >= split) request.wanted.push_back(observe(simulation, state));
  }
  const std::string fault = resume_in_fresh_process(request);
  return fault.empty() ? ""
                       : fmt::format("saved after tick {} and restored in a fresh process, {}", split, fault);
}

bool always(const Simulation&) { return true; }
bool has_glibc_heap(const Simulation&) { return !guard::has_sanitizer(); }
bool has_snapshots(const Simulation& simulation) { return simulation.save != nullptr; }

}  // namespace

std::span<const RunLaw> replay_laws() {
  static constexpr std::array<RunLaw, 6> laws = {{{repeatability_laws[0], always, check_repeat},
                                                  {repeatability_laws[1], always, check_interleaved},
                                                  {repeatability_laws[2], has_glibc_heap, check_poisoned},
                                                  {repeatability_laws[3], has_glibc_heap, check_heap},
                                                  {"snapshot", has_snapshots, check_snapshot},
                                                  {fresh_process_law, has_snapshots, check_fresh_process}}};
  return laws;
}

}  // namespace samebits
