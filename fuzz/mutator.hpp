// Chooses a fuzzer's next input: a fresh draw, or a change that knows what the bytes mean, or libFuzzer's
// own.
#pragma once

#include <cstring>
#include <ctime>

#include "fuzz/comparisons.hpp"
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
      if (bytes.size() - i >= 8) {  // A constant size is one store.
        std::memcpy(&bytes[i], &word, 8);
      } else {
        std::memcpy(&bytes[i], &word, bytes.size() - i);
      }
    }
    return bytes.size();
  }

  /// Writes the bytes from which Generator::draw_value reads `value` as it is. Returns their end.
  std::uint8_t* spell_out(std::size_t argument, Wide value, std::uint8_t* out) const {
    *out++ = 0;
    for (int bit = 0, end = subject_.arguments[argument].bits; bit < end; bit += 8)
      *out++ = static_cast<std::uint8_t>(value >> bit);
    return out;
  }

  /// A value that may turn one of the code's comparisons, as it stands or after a shift, a sign or a sum.
  Wide compared_value(Wide old) {
    const auto& [constant, value] =
        comparisons
            .slots[comparisons.used[random_.next() % std::min(comparisons.count, comparisons.used.size())]];
    Entropy entropy(random_.next());
    const unsigned style = entropy.pick(8);
    if (style < 4) return constant;
    if (style == 4) return Wide{constant} + (entropy.pick(2) == 0 ? 1 : -1);
    if (style == 5) return -Wide{constant};
    if (style == 6) return old + (Wide{constant} - value);
    const unsigned shift = entropy.pick(33);
    return entropy.pick(4) == 0 ? constant >> shift : Wide{constant} << shift;
  }

  /// Code with no branch gives no guidance, so half of all calls are drawn afresh.
  std::size_t next_call(std::span<std::uint8_t> buffer, std::size_t size) {
    enum { raw_bytes = 4, spelled_bytes, redraw_one, compared };
    const std::uint64_t choice = random_.next() % 8;
    if (choice < raw_bytes || buffer.size() < capacity_) return fill(buffer);
    if (choice == raw_bytes) return mutate_bytes_(buffer.data(), size, buffer.size());

    Entropy entropy(buffer.first(size));
    const Case arguments = case_.generator().draw(entropy);
    Entropy fresh(random_.next());
    const std::size_t arity = subject_.arity();
    const std::size_t chosen = fresh.pick(arity);
    std::uint8_t* end = buffer.data();
    for (std::size_t k = 0; k < arity; ++k) {
      Wide value = arguments[k];
      if (choice == redraw_one && k == chosen) value = case_.generator().draw_value(k, fresh);
      if (choice == compared && comparisons.count != 0 && (k == chosen || fresh.pick(2) == 0))
        value = compared_value(value);
      end = spell_out(k, value, end);
    }
    size = end - buffer.data();
    // Spelled out, an argument is there for libFuzzer to replace with what it was compared with.
    return choice == spelled_bytes ? mutate_bytes_(buffer.data(), size, size) : size;
  }

  /// Ends the script, at or after `kept` bytes, with one tick in which a field has a compared value.
  std::size_t add_compared_tick(std::span<std::uint8_t> buffer, std::size_t size, std::size_t kept) {
    std::ranges::fill(buffer.subspan(size), 0);
    Entropy entropy(buffer.subspan(script_header_bytes));
    while (buffer.size() - entropy.bytes_left() < kept) draw_gesture(subject_, case_.generator(), entropy);
    if (entropy.bytes_left() < 32) return size;
    const std::size_t field = random_.next() % std::min<std::size_t>(subject_.arity(), 256);
    // One change, for one tick; the field; a drawn value; no sweep.
    std::uint8_t* out = std::fill_n(&buffer[buffer.size() - entropy.bytes_left()], 3, 0);
    *out++ = static_cast<std::uint8_t>(field);
    out = std::fill_n(out, subject_.arity() <= 64 ? 0 : 3, 0);
    *out++ = 3;
    out = spell_out(field, compared_value(0), out);
    *out++ = 0;
    return out - buffer.data();
  }

  std::size_t next_script(std::span<std::uint8_t> buffer, std::size_t size) {
    const std::uint64_t choice = random_.next() % 4;
    const std::size_t kept = random_.next() % 2 == 0 ? size : random_.next() % (size + 1);
    if (choice < 2) {
      const std::size_t from = choice == 0 ? 0 : kept;
      const std::size_t added = 4 + random_.next() % (8 << random_.next() % 5);
      size = from + fill(buffer.subspan(from, std::min(added, buffer.size() - from)));
    } else if (choice == 2 && comparisons.count != 0 && buffer.size() > script_header_bytes) {
      size = add_compared_tick(buffer, size, kept);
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
