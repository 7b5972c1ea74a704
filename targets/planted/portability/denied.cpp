// Code that gives the same bits on every run of one build. `samebits lint` must catch each use.
#include <array>
#include <cmath>
#include <random>
#include <unordered_map>

std::array<int, 256> table_from_libm() {
  std::array<int, 256> table{};
  for (int i = 0; i < 256; ++i) table[i] = static_cast<int>(65536 * std::sin(i / 256.0));
  return table;
}

int damage_from_a_distribution(std::mt19937& seeded) { return std::uniform_int_distribution(1, 6)(seeded); }

int first_of_a_hash_table(const std::unordered_map<int, int>& health_by_id) {
  for (const auto& [id, health] : health_by_id) {
    if (health > 0) return id;
  }
  return -1;
}
