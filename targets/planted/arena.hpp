// A small game with entities in a container, float fields, a checksum and snapshots, as a user would have it.
#pragma once

#include <map>

#include <samebits/probe/split_mix.hpp>
#include <samebits/target.hpp>

namespace samebits::examples {

enum class Order : std::uint8_t { hold, spawn, strike };

struct Orders {
  std::int8_t push = 0;
  Order order = Order::hold;
};

struct Fighter {
  std::int8_t health = 3;
  std::int32_t x = 0;
  float heat = 0;
};

struct Arena {
  std::map<int, Fighter> fighters = {{0, {}}};
  std::int32_t next_id = 1;
};

/// The sound game. A variant derives from it and hides a member.
struct ArenaRules {
  static Arena start() { return {}; }

  static void step(Arena& arena, const Orders& orders) {
    if (orders.order == Order::spawn && arena.fighters.size() < 4) arena.fighters[arena.next_id++].x = 100;
    for (auto& [id, fighter] : arena.fighters) {
      fighter.x = (fighter.x + orders.push) % 100'000;
      fighter.heat = fighter.heat / 2 + static_cast<float>(id);
    }
    if (orders.order == Order::strike && arena.fighters.size() > 1 &&
        --arena.fighters.begin()->second.health == 0) {
      arena.fighters.erase(arena.fighters.begin());
    }
  }

  static std::vector<std::int32_t> save(const Arena& arena) {
    std::vector<std::int32_t> words = {arena.next_id};
    for (const auto& [id, fighter] : arena.fighters)
      words.insert(words.end(), {id, fighter.health, fighter.x, std::bit_cast<std::int32_t>(fighter.heat)});
    return words;
  }

  static void load(Arena& arena, const std::vector<std::int32_t>& words) {
    arena.next_id = words[0];
    arena.fighters.clear();
    for (std::size_t i = 1; i + 3 < words.size(); i += 4) {
      arena.fighters[words[i]] = {static_cast<std::int8_t>(words[i + 1]), words[i + 2],
                                  std::bit_cast<float>(words[i + 3])};
    }
  }

  static std::uint64_t hash(const Arena& arena) {
    std::uint64_t sum = 0;
    for (const std::int32_t word : save(arena)) sum = probe::absorb(sum, word);
    return sum;
  }
};

struct ArenaCode {
  Arena (*start)();
  void (*step)(Arena&, const Orders&);
  std::vector<std::int32_t> (*save)(const Arena&);
  void (*load)(Arena&, const std::vector<std::int32_t>&);
  std::uint64_t (*hash)(const Arena&);
};

template <class Rules>
inline constexpr ArenaCode code_of = {Rules::start, Rules::step, Rules::save, Rules::load, Rules::hash};

inline void declare_arena(Target& target, const std::string& name, const ArenaCode& code) {
  target.simulation(name, code.start, code.step)
      .input("push", [](Orders& in) -> auto& { return in.push; })
      .input(
          "order", [](Orders& in) -> auto& { return in.order; }, 0, 2)
      .state([](const Arena& arena, auto& field) {
        field("next_id", arena.next_id);
        field("count", arena.fighters.size());
        for (const auto& [id, fighter] : arena.fighters) {
          field("fighter", id, "health", fighter.health);
          field("fighter", id, "x", fighter.x);
          field("fighter", id, "heat", fighter.heat);
        }
      })
      .hash(code.hash)
      .snapshot(code.save, code.load);
}

}  // namespace samebits::examples
