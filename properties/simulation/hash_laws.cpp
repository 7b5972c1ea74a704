// Every field moves the simulation's own hash, and padding does not.
#include <fmt/format.h>

#include "properties/simulation/run_laws.hpp"

namespace samebits {
namespace {

/// Of a large state, each run tries this many fields, and the next run others.
constexpr std::size_t most_tried = 64;

struct StoredField {
  std::string name;
  ValueType type;
  Raw value = 0;
  unsigned char* place = nullptr;

  std::size_t size() const { return (type.bits + 7) / 8; }
};

/// The fields that live in this state. One that has the same address in a copy is static or local.
std::vector<StoredField> stored_fields(const Simulation& simulation, std::any& state) {
  std::any copy;
  copy = state;
  const Fields own = details_of(simulation, state);
  const Fields other = details_of(simulation, copy);
  std::vector<StoredField> stored;
  for (std::size_t i = 0; i < std::min(own.places.size(), other.places.size()); ++i) {
    if (own.places[i] == other.places[i]) continue;
    stored.push_back({own.names[i], own.types[i], own.values[i],
                      static_cast<unsigned char*>(const_cast<void*>(own.places[i]))});
  }
  return stored;
}

/// Hashes the state with the low bytes of `bits` flipped at `place`, and puts them back.
bool moves_hash(const Simulation& simulation, std::any& state, unsigned char* place, std::size_t size,
                std::uint64_t bits) {
  static_assert(std::endian::native == std::endian::little);
  const auto flip = [&] {
    for (std::size_t i = 0; i < size; ++i) place[i] ^= static_cast<unsigned char>(bits >> 8 * i);
  };
  guard::restart_clock();
  const std::uint64_t before = simulation.hash(state);
  flip();
  const std::uint64_t after = simulation.hash(state);
  flip();
  return after != before;
}

/// Several changes are tried, so that a short checksum's chance collision is no finding. The first one
/// lowers a value if it can, so that a count or an index stays in bounds.
bool hash_sees(const Simulation& simulation, std::any& state, const StoredField& field) {
  const auto value = static_cast<std::uint64_t>(field.value);
  const std::uint64_t first = value == 0 ? 1 : value & (0 - value);
  if (moves_hash(simulation, state, field.place, field.size(), first)) return true;
  if (field.type.bits == 1) return false;
  const int shift = field.type.is_float ? field.type.bits - 5 : 0;
  return std::ranges::any_of(std::array<std::uint64_t, 3>{1, 2, 3}, [&](std::uint64_t bits) {
    return moves_hash(simulation, state, field.place, field.size(), bits << shift);
  });
}

RunOutcome check_coverage(const Entry& entry, const Script& script) {
  const Simulation& simulation = *entry.simulation;
  std::any state = state_after(simulation, script);
  const std::vector<StoredField> fields = stored_fields(simulation, state);
  if (fields.empty()) return std::nullopt;
  const std::size_t first = fields.size() > most_tried ? inputs_of(script).size() * most_tried : 0;
  std::vector<std::string> blind;
  for (std::size_t i = 0; i < std::min(most_tried, fields.size()) && blind.size() < 4; ++i) {
    const StoredField& field = fields[(first + i) % fields.size()];
    if (hash_sees(simulation, state, field)) continue;
    // A bool has only one change to try, so it gets a second chance in another state.
    std::any start = simulation.starts[script.start]();
    const std::vector<StoredField> at_start =
        field.type.bits == 1 ? stored_fields(simulation, start) : std::vector<StoredField>{};
    const auto same = std::ranges::find(at_start, field.name, &StoredField::name);
    if (same == at_start.end() || !hash_sees(simulation, start, *same)) blind.push_back(field.name);
  }
  return blind.empty() ? ""
                       : fmt::format("the hash stays the same when {} is changed", fmt::join(blind, " or "));
}

/// Padding is taken to be a gap after a field that is shorter than the alignment of what follows it.
RunOutcome check_padding(const Entry& entry, const Script& script) {
  const Simulation& simulation = *entry.simulation;
  std::any state = state_after(simulation, script);
  std::vector<StoredField> fields = stored_fields(simulation, state);
  std::ranges::sort(fields, {}, &StoredField::place);
  const auto [object, object_alignment] = simulation.storage(state);
  std::size_t tried = 0;
  for (std::size_t i = 0; i < fields.size() && tried < most_tried; ++i) {
    unsigned char* const gap = fields[i].place + fields[i].size();
    const auto distance_to = [&](const unsigned char* other) {
      return reinterpret_cast<std::uintptr_t>(other) - reinterpret_cast<std::uintptr_t>(gap);
    };
    const std::size_t to_next = i + 1 < fields.size() ? distance_to(fields[i + 1].place) : SIZE_MAX;
    const std::size_t to_end = distance_to(object.data() + object.size());
    const std::size_t size = std::min(to_next, to_end);
    const std::size_t alignment =
        to_end <= to_next ? object_alignment
                          : std::max(fields[i + 1].size(), fields[i].size() == 1 ? 4 : 2 * fields[i].size());
    if (size == 0 || size >= std::min<std::size_t>(alignment, 8) ||
        reinterpret_cast<std::uintptr_t>(gap + size) % std::bit_ceil(size + 1) != 0)
      continue;
    ++tried;
    if (moves_hash(simulation, state, gap, size, 0x01'0101'0101'0101)) {
      return fmt::format(
          "the hash reads the {} byte{} after {}. That is padding, or a field missing from .state()", size,
          size == 1 ? "" : "s", fields[i].name);
    }
  }
  return "";
}

bool has_hash(const Simulation& simulation) { return simulation.hash != nullptr; }

}  // namespace

std::span<const RunLaw> hash_laws() {
  static constexpr std::array<RunLaw, 2> laws = {
      {{"hash-covers-state", has_hash, check_coverage}, {"hash-ignores-padding", has_hash, check_padding}}};
  return laws;
}

}  // namespace samebits
