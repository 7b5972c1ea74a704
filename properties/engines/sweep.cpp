#include "properties/engines/sweep.hpp"

namespace samebits {

Sweep::Sweep(const Subject& subject, const Range& window)
    : subject_(subject), length_(subject.input_count()) {
  if (subject.arity() == 1) {
    const Mirror mirror = mirror_of(subject);
    pivot_ = mirror.pivot;
    const Range paired = mirror.positives.within(window);
    const Range image{pivot_ - paired.high, pivot_ - paired.low};
    std::vector<Wide> cuts = {window.low, window.clamp(0), window.high + 1};
    if (!paired.empty()) cuts.insert(cuts.end(), {paired.low, paired.high + 1, image.low, image.high + 1});
    std::ranges::sort(cuts);
    length_ = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const Range inputs = Range{cuts[i - 1], cuts[i] - 1}.within(window);
      if (inputs.empty() || image.contains(inputs.low)) continue;
      pieces_.push_back({inputs, paired.contains(inputs.low)});
      length_ += inputs.size();
    }
  }
  // Few enough that forking costs nothing, and enough to share among cores and shards.
  chunk_length_ = std::max<Wide>(
      1 << 15, Wide{1} << std::max(0, bit_count(length_) - (length_ > most_default_inputs ? 8 : 4)));
}

/// The last argument varies fastest.
void Sweep::run_cases(const Range& positions, Checker& checker, std::vector<Case>& cases) const {
  cases.resize(static_cast<std::size_t>(positions.size()));
  const std::size_t last = subject_.arity() - 1;
  for (std::size_t i = 0; i < cases.size();) {
    Case first{};
    Wide rest = positions.low + i;
    for (std::size_t k = subject_.arity(); k-- > 0; rest /= subject_.domain[k].size()) {
      first[k] = subject_.domain[k].low + rest % subject_.domain[k].size();
    }
    for (Wide value = first[last]; value <= subject_.domain[last].high && i < cases.size(); ++value, ++i) {
      cases[i] = first;
      cases[i][last] = value;
    }
  }
  checker.sweep(cases);
}

void Sweep::run_chunk(std::size_t chunk, Checker& checker, Log& log) const {
  const Range positions =
      Range{chunk * chunk_length_, (chunk + 1) * chunk_length_ - 1}.within({0, length_ - 1});
  const auto in_blocks = [&](const Range& range, auto run) {
    for (Wide first = range.low; first <= range.high; first += Checker::block_size) {
      const Range block = range.within({first, first + Checker::block_size - 1});
      if (checker.has_given_up()) {
        log.unchecked += static_cast<std::uint64_t>(block.size());
      } else {
        run(block);
      }
    }
  };
  std::vector<Case> cases;
  if (subject_.arity() > 1)
    return in_blocks(positions, [&](const Range& block) { run_cases(block, checker, cases); });
  Wide position = 0;
  for (const Piece& piece : pieces_) {
    const Wide shift = piece.inputs.low - position;
    in_blocks(piece.inputs.within({positions.low + shift, positions.high + shift}), [&](const Range& block) {
      checker.sweep(block.low, static_cast<std::size_t>(block.size()),
                    piece.is_mirrored ? std::optional(pivot_) : std::nullopt);
    });
    position += piece.inputs.size();
  }
}

}  // namespace samebits
