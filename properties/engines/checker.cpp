#include "properties/engines/checker.hpp"

namespace samebits {

Checker::Checker(const Entry& entry, std::span<const Law> laws, Log& log)
    : rig_(entry, log), block_(rig_), mirror_(rig_) {
  for (const Law& law : laws) {
    if (law.check != nullptr) laws_.emplace_back(&law, &log.tallies[law.name]);
  }
}

void Checker::run_laws(Block& block, std::initializer_list<Scope> scopes) {
  if (block.calls().size == 0) return;
  for (const auto& [law, tally] : laws_) {
    if (std::ranges::find(scopes, law->scope) != scopes.end()) law->check(block, *tally);
  }
}

void Checker::check(std::span<const Case> cases, std::initializer_list<Scope> scopes) {
  rig_.is_sweeping = false;
  for (std::size_t begin = 0; begin < cases.size(); begin += block_size) {
    block_.load(cases.subspan(begin, std::min(block_size, cases.size() - begin)));
    run_laws(block_, scopes);
  }
}

void Checker::sweep(Wide first, std::size_t count, std::optional<Wide> pivot) {
  rig_.is_sweeping = true;
  if (pivot) mirror_.load_run(*pivot - first, -1, count);
  block_.load_run(first, 1, count, pivot ? &mirror_ : nullptr);
  run_laws(block_, {Scope::inputs});
  if (pivot) run_laws(mirror_, {Scope::inputs});
}

void Checker::sweep(std::span<const Case> cases) {
  rig_.is_sweeping = true;
  block_.load(cases);
  run_laws(block_, {Scope::inputs});
}

void Checker::finish() {
  for (const auto& [law, tally] : laws_) {
    if (tally->peak && rig_.oracle)
      tally->peak->size = magnitude(rig_.oracle->exact_error(tally->peak->as_case(), tally->peak->got));
  }
}

}  // namespace samebits
