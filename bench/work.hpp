// Random arrays, and the loops that every entrant is timed in.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <numbers>
#include <random>
#include <span>
#include <stdexcept>
#include <type_traits>

#include "contest.hpp"

namespace samebits::bench {

/// An array that a `Work` can capture by value. It starts one element past a cache line, so that no vector
/// is aligned, and has a vector of slack at its end. Its place in a page changes its speed, so that is fixed
/// by the order in which a contest makes its columns.
template <class T>
class Column {
 public:
  explicit Column(std::size_t length)
      : owner_(std::make_shared<T[]>(length + (page + 2 * cache_line) / sizeof(T) + 2)) {
    const std::size_t place = columns_made++ * 5 * cache_line;
    const std::size_t to_place = (place - reinterpret_cast<std::uintptr_t>(owner_.get())) % page;
    const std::size_t skipped = to_place / sizeof(T) + 1;
    data_ = owner_.get() + skipped;
  }

  /// Fills it from `make(64 random bits)`. Columns of one seed are made from the same bits.
  template <class Make>
  Column(std::size_t length, std::uint64_t seed, Make make) : Column(length) {
    // Filling the largest arrays would take most of the run. No CPU learns a period this long.
    constexpr std::size_t period = 1 << 20;
    std::mt19937_64 random(seed);
    for (T& element : span(0, std::min(length, period))) element = make(random());
    for (std::size_t i = period; i < length; i += period)
      std::copy_n(data_, std::min(period, length - i), at(i));
  }

  T* at(std::size_t index) const { return data_ + index; }
  std::span<T> span(std::size_t first, std::size_t count) const { return {at(first), count}; }

 private:
  static constexpr std::size_t cache_line = 64, page = 4096;
  std::shared_ptr<T[]> owner_;
  T* data_;
};

/// The angle in the low 32 of `bits`, from -pi to pi: the range in which the peers reduce it most quickly.
constexpr double radians_of(std::uint64_t bits) {
  return static_cast<std::int32_t>(bits) * (std::numbers::pi / 0x1p31);
}

/// The same angle in Q16.16, for libfixmath.
constexpr std::int32_t fix16_radians_of(std::uint64_t bits) {
  return static_cast<std::int32_t>(radians_of(bits) * 65536);
}

/// Stops the run if a batch form refused its spans, which would otherwise look very fast.
template <class Status>
void require(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.error);
}

/// The first raw number in nested arrays of numbers or of strong types.
template <class Result>
auto first_number(const Result& result) {
  if constexpr (std::is_arithmetic_v<Result>) {
    return result;
  } else if constexpr (requires { result.raw; }) {
    return result.raw;
  } else if constexpr (requires { result.sine; }) {
    return result.sine.raw;
  } else {
    return first_number(result.front());
  }
}

/// Times `function` on the std::array of arguments that `make(64 random bits)` gives.
template <class Make, class Function>
Work scalar_work(std::size_t length, Measure measure, Make make, Function function) {
  using Arguments = std::invoke_result_t<Make, std::uint64_t>;
  using Number = typename Arguments::value_type;
  const Column<Arguments> arguments(length, 1, make);
  const Column<std::invoke_result_t<Function, Arguments>> results(length);

  if (measure == Measure::throughput) {
    return [=](std::size_t first, std::size_t count) {
      auto* result = results.at(first);
      for (const Arguments& each : arguments.span(first, count)) {
        *result++ = function(each);
        benchmark::ClobberMemory();  // Keeps the loop scalar.
      }
    };
  }
  return [=](std::size_t first, std::size_t count) {
    const volatile Number opaque_zero = 0;
    const Number zero = opaque_zero;
    Number link = 0;
    auto* result = results.at(first);
    for (Arguments each : arguments.span(first, count)) {
      for (Number& argument : each) {
        if constexpr (std::is_integral_v<Number>) {
          argument ^= link & zero;
        } else {
          argument += link * zero;
        }
      }
      *result = function(each);
      link = static_cast<Number>(first_number(*result++));
    }
  };
}

}  // namespace samebits::bench
