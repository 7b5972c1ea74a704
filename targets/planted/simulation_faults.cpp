// Causes of desyncs, each caught by the law meant for it.
#include <cstdlib>
#include <memory>

#include "arena.hpp"

namespace {

using namespace samebits::examples;

Fighter& leader(Arena& arena) { return arena.fighters.begin()->second; }

struct CountsInAStatic : ArenaRules {
  static void step(Arena& arena, const Orders& orders) {
    static unsigned strikes = 0;
    ArenaRules::step(arena, orders);
    if (orders.order == Order::strike) leader(arena).x += static_cast<int>(++strikes % 7);
  }
};

/// The generator is seeded at each start, so one run at a time repeats.
struct SharesAGenerator : ArenaRules {
  static inline samebits::probe::SplitMix random;
  static Arena start() { return random = {}, Arena{}; }
  static void step(Arena& arena, const Orders& orders) {
    ArenaRules::step(arena, orders);
    leader(arena).x += static_cast<int>(random.next() % 3);
  }
};

struct ReadsFreshMemory : ArenaRules {
  static void step(Arena& arena, const Orders& orders) {
    ArenaRules::step(arena, orders);
    const auto scratch = std::make_unique_for_overwrite<unsigned char[]>(64);
    asm volatile("" : : "r"(scratch.get()) : "memory");  // As if another file had filled in a part.
    leader(arena).x += scratch[40];
  }
};

struct OrdersByAddress : ArenaRules {
  static void step(Arena& arena, const Orders& orders) {
    ArenaRules::step(arena, orders);
    const auto first = std::make_unique<Fighter>();
    const auto second = std::make_unique<Fighter>();
    leader(arena).x += first < second ? 1 : -1;
  }
};

struct ForgetsToRestore : ArenaRules {
  static void load(Arena& arena, const std::vector<std::int32_t>& words) {
    const std::int32_t kept = arena.next_id;
    ArenaRules::load(arena, words);
    arena.next_id = kept;
  }
};

/// A snapshot is only a ticket for something that this process keeps.
struct KeepsSnapshotsInMemory : ArenaRules {
  static inline std::vector<Arena> kept{1};
  static std::vector<std::int32_t> save(const Arena& arena) {
    return kept[0] = arena, std::vector<std::int32_t>{0};
  }
  static void load(Arena& arena, const std::vector<std::int32_t>& ticket) { arena = kept[ticket[0]]; }
};

struct HashesNoHealth : ArenaRules {
  static std::uint64_t hash(const Arena& arena) {
    Arena healed = arena;
    for (auto& [id, fighter] : healed.fighters) fighter.health = 0;
    return ArenaRules::hash(healed);
  }
};

struct HashesRawBytes : ArenaRules {
  static std::uint64_t hash(const Arena& arena) {
    std::uint64_t sum = arena.next_id;
    for (const auto& [id, fighter] : arena.fighters) {
      for (const std::byte byte : std::as_bytes(std::span(&fighter, 1)))
        sum = samebits::probe::absorb(sum, static_cast<std::uint8_t>(byte));
    }
    return sum;
  }
};

struct IgnoresPush : ArenaRules {
  static void step(Arena& arena, const Orders& orders) { ArenaRules::step(arena, {1, orders.order}); }
};

struct AbortsInACrowd : ArenaRules {
  static void step(Arena& arena, const Orders& orders) {
    ArenaRules::step(arena, orders);
    if (arena.fighters.size() == 4 && orders.push < 0) std::abort();
  }
};

}  // namespace

SAMEBITS_TARGET(faulty_arena) {
  const auto plant = [&](const char* name, const char* law, const ArenaCode& code) {
    declare_arena(target, name, code);
    target.planted(name, law);
  };
  plant("counts_in_a_static", "repeat", code_of<CountsInAStatic>);
  plant("shares_a_generator", "interleaved", code_of<SharesAGenerator>);
  plant("reads_fresh_memory", "poisoned-memory", code_of<ReadsFreshMemory>);
  plant("orders_by_address", "perturbed-heap", code_of<OrdersByAddress>);
  plant("forgets_to_restore", "snapshot", code_of<ForgetsToRestore>);
  plant("keeps_snapshots_in_memory", "snapshot-fresh-process", code_of<KeepsSnapshotsInMemory>);
  plant("hashes_no_health", "hash-covers-state", code_of<HashesNoHealth>);
  plant("hashes_raw_bytes", "hash-ignores-padding", code_of<HashesRawBytes>);
  plant("ignores_push", "inputs-matter", code_of<IgnoresPush>);
  plant("aborts_in_a_crowd", "no-crash", code_of<AbortsInACrowd>);
}

SAMEBITS_TARGET(sound_arena) { declare_arena(target, "arena", code_of<ArenaRules>); }
