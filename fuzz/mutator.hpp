// Chooses a fuzzer's next input: a fresh draw, or a change that knows what the bytes mean, or libFuzzer's
// own.
#pragma once

#include <cstring>
#include <ctime>

#include "fuzz/fuzz_case.hpp"
#include "fuzz/script_decoding.hpp"

namespace samebits {

class Mutator {
 public:
  /// As LLVMFuzzerMutate, which also pastes in values that the code under test has compared.
  using ByteMutator = std::size_t (*)(std::uint8_t* data, std::size_t size, std::size_t capacity);

  Mutator(const FuzzCase& fuzz_case, ByteMutator mutate_bytes)
      : case_(fuzz_case), subject_(fuzz_case.subject()), mutate_bytes_(mutate_bytes) {}

  /// The most bytes that are worth giving to the subject.
  static std::size_t capacity(const Subject& subject) {
    if (subject.kind == Kind::simulation) return 512;
    std::size_t bytes = 4;  // For a tie or a limit.
    for (const ValueType type : subject.arguments) bytes += type.bits > 32 || type.is_float ? 13 : 8;
    return bytes;
  }

  /// Changes the first `size` bytes of `buffer`, and returns their new number.
  std::size_t operator()(std::span<std::uint8_t> buffer, std::size_t size, std::uint64_t seed) {
    random_ = {probe::mix(seed)};
    buffer = buffer.first(std::min(buffer.size(), capacity_));
    size = std::min(size, buffer.size());
    return is_script_ ? next_script(buffer, size) : next_call(buffer, size);
  }

 private:
  /// One script of a slow simulation may take this long, so that a run can keep to its time.
  static constexpr double most_script_seconds = 0.5;

  std::size_t fill(std::span<std::uint8_t> bytes) {
    for (std::size_t i = 0; i < bytes.size(); i += 8) {
      const std::uint64_t word = random_.next();
      if (bytes.size() - i >= 8) {
        std::memcpy(&bytes[i], &word, 8);
      } else {
        std::memcpy(&bytes[i], &word, bytes.size() - i);
      }
    }
    return bytes.size();
  }

  /// The bytes from which Generator::draw reads `arguments` as they are.
  std::size_t spell_out(const Case& arguments, std::span<std::uint8_t> buffer) const {
    std::size_t size = 0;
    for (std::size_t k = 0; k < subject_.arity(); ++k) {
      buffer[size++] = 0;
      const auto bits = static_cast<std::uint64_t>(arguments[k]);
      for (int bit = 0, end = subject_.arguments[k].bits; bit < end; bit += 8)
        buffer[size++] = static_cast<std::uint8_t>(bits >> bit);
    }
    return size;
  }

  /// Code with no branch gives no guidance, so half of all calls are drawn afresh.
  std::size_t next_call(std::span<std::uint8_t> buffer, std::size_t size) {
    const std::uint64_t choice = random_.next() % 8;
    if (choice < 4 || buffer.size() < capacity_) return fill(buffer);
    if (choice < 6) return mutate_bytes_(buffer.data(), size, buffer.size());

    // Spelled out, an argument can be replaced by the value that it was compared with.
    Entropy entropy(buffer.first(size));
    Case arguments = case_.generator().draw(entropy);
    if (choice == 6) {
      Entropy fresh(random_.next());
      const std::size_t redrawn = random_.next() % subject_.arity();
      arguments[redrawn] = case_.generator().draw_value(redrawn, fresh);
    }
    size = spell_out(arguments, buffer);
    return choice == 6 ? size : mutate_bytes_(buffer.data(), size, size);
  }

  std::size_t next_script(std::span<std::uint8_t> buffer, std::size_t size) {
    const std::uint64_t choice = random_.next() % 4;
    if (choice < 2) {
      const std::size_t kept = choice == 0 ? 0 : random_.next() % (size + 1);
      const std::size_t added = 4 + random_.next() % (8 << random_.next() % 5);
      size = kept + fill(buffer.subspan(kept, std::min(added, buffer.size() - kept)));
    } else {
      size = mutate_bytes_(buffer.data(), size, buffer.size());
    }
    // Each length comes half as often as the one before, and so gets the same share of the time.
    auto length = std::min<unsigned>(std::countr_zero(random_.next()), script_length_count - 1);
    const double seconds = static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
    const auto ticks = static_cast<double>(case_.ticks() + 1);
    while (length > 0 && script_length(length) * seconds > most_script_seconds * ticks) --length;
    buffer[0] = static_cast<std::uint8_t>(length);
    return size;
  }

  const FuzzCase& case_;
  const Subject& subject_;
  ByteMutator mutate_bytes_;
  std::size_t capacity_ = capacity(subject_);
  bool is_script_ = subject_.kind == Kind::simulation;
  probe::SplitMix random_;
  std::clock_t start_ = std::clock();
};

}  // namespace samebits
