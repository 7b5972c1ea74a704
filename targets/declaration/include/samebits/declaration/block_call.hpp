// Wraps a callable in a loop over a block of inputs, inside the file that declares it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <samebits/declaration/contract.hpp>

namespace samebits {

/// Any argument or result: an integer, sign-extended if it is signed, or the bits of a float or double.
using Raw = std::int64_t;

struct ValueType {
  int bits = 0;
  bool is_signed = false;
  bool is_float = false;
  friend bool operator==(const ValueType&, const ValueType&) = default;
};

inline constexpr std::size_t max_arguments = 6;

/// Sets results[i] to f(arguments[0][i], arguments[1][i], ...) for each i below count, in order.
using BlockCall = std::function<void(const Raw* const* arguments, Raw* results, std::size_t count)>;

/// An `Outcome` as a result.
inline constexpr Raw raw_violated = 0;
inline constexpr Raw raw_holds = 1;
inline constexpr Raw raw_not_reached = 2;

/// A callable with its types erased.
struct Callable {
  std::vector<ValueType> arguments;
  ValueType result;
  BlockCall call;
  /// Like `call`, but each call waits for the result before it. Empty for a batch form.
  BlockCall chain;
  /// Calls first, first + stride, ... until `count` are done or a result is not `result`, which then takes
  /// its place. Returns how many were. Empty unless there is one argument, of 32 bits or more.
  std::function<std::size_t(Raw first, Raw stride, std::size_t count, Raw& result)> scan{};
};

namespace detail {

template <class T>
constexpr ValueType type_of() {
  if constexpr (std::is_enum_v<T>) {
    return type_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, Outcome> || std::is_same_v<T, bool>) {
    return {std::is_same_v<T, bool> ? 1 : 2, false, false};
  } else {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(Raw),
                  "samebits takes and returns raw integers of 8 to 64 bits: adapt anything else in a lambda");
    return {static_cast<int>(8 * sizeof(T)), std::is_signed_v<T> && std::is_integral_v<T>,
            std::is_floating_point_v<T>};
  }
}

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <class T>
constexpr T from_raw(Raw raw) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(raw));
  } else {
    return static_cast<T>(raw);
  }
}

template <class T>
constexpr Raw to_raw(T value) {
  if constexpr (std::is_same_v<T, Outcome>) {
    return !value.reached ? raw_not_reached : value.holds ? raw_holds : raw_violated;
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<Raw>(std::bit_cast<BitsOf<T>>(value));
  } else {
    return static_cast<Raw>(value);
  }
}

/// Zero, but the compiler cannot know it.
inline volatile Raw opaque_zero = 0;

template <class Result, class... Arguments, class F, std::size_t... Index>
Callable erase_indexed(F f, std::index_sequence<Index...>) {
  static_assert(sizeof...(Arguments) >= 1 && sizeof...(Arguments) <= max_arguments,
                "samebits calls functions of one to six arguments");
  Callable callable{{type_of<Arguments>()...}, type_of<Result>(), {}, {}};
  callable.call = [f](const Raw* const* arguments, Raw* __restrict results, std::size_t count) mutable {
    const Raw* const columns[] = {arguments[Index]...};
    // A copy of a function's address stays in a register.
    std::conditional_t<std::is_pointer_v<F>, F, F&> callee = f;
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
    for (std::size_t i = 0; i < count; ++i) {
      results[i] = to_raw<Result>(callee(from_raw<Arguments>(columns[Index][i])...));
    }
  };
#ifndef SAMEBITS_PROBE  // A probe times nothing, and is compiled dozens of times.
  if constexpr (sizeof...(Arguments) == 1 &&
                ((sizeof(Arguments) >= 4 && std::is_integral_v<Arguments>) && ...)) {
    callable.scan = [f](Raw first, Raw stride, std::size_t count, Raw& result) mutable {
      std::conditional_t<std::is_pointer_v<F>, F, F&> callee = f;
      const Raw wanted = result;
      auto input = static_cast<std::uint64_t>(first);
#if defined(__GNUC__)
#pragma GCC unroll 8
#endif
      for (std::size_t i = 0; i < count; ++i, input += stride) {
        if (const Raw got = to_raw<Result>(callee(static_cast<Arguments>(input)...)); got != wanted)
            [[unlikely]] {
          result = got;
          return i;
        }
      }
      return count;
    };
  }
  callable.chain = [f = std::move(f)](const Raw* const* arguments, Raw* __restrict results,
                                      std::size_t count) mutable {
    const Raw* const columns[] = {arguments[Index]...};
    const Raw zero = opaque_zero;
    Raw link = 0;
    for (std::size_t i = 0; i < count; ++i) {
      results[i] = to_raw<Result>(f(from_raw<Arguments>(columns[Index][i] | link)...));
      link = results[i] & zero;
    }
  };
#endif
  return callable;
}

template <class F, class Result, class... Arguments>
Callable erase_as(F f, std::function<Result(Arguments...)>*) {
  return erase_indexed<std::remove_cvref_t<Result>, std::remove_cvref_t<Arguments>...>(
      std::move(f), std::index_sequence_for<Arguments...>{});
}

template <class F>
Callable erase(F f) {
  if constexpr (std::is_same_v<F, Callable>) {
    return f;
  } else {
    static_assert(
        requires { std::function{f}; },
        "samebits needs to see the argument types: write them out in a lambda, as in "
        "[](std::int32_t a) { return my_sin(a); }");
    return erase_as(std::move(f), static_cast<decltype(std::function{f})*>(nullptr));
  }
}

template <class T>
std::vector<T> typed_column(const Raw* column, std::size_t count) {
  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = from_raw<T>(column[i]);
  return values;
}

}  // namespace detail

/// Adapts a form that works on whole arrays. It stands wherever a callable does.
///
///     samebits::batch<std::int32_t, std::int32_t, std::int32_t>(  // the result's type, then the arguments'
///         [](std::span<const std::int32_t> a, std::span<const std::int32_t> b, std::span<std::int32_t> out)
///         {
///           multiply_all(a.data(), b.data(), out.data(), out.size());
///         })
template <class Result, class... Arguments, class F>
Callable batch(F f) {
  Callable callable{{detail::type_of<Arguments>()...}, detail::type_of<Result>(), {}, {}};
  callable.call = [f](const Raw* const* arguments, Raw* results, std::size_t count) mutable {
    std::vector<Result> typed(count);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      f(std::span<const Arguments>(detail::typed_column<Arguments>(arguments[Index], count))...,
        std::span<Result>(typed));
    }(std::index_sequence_for<Arguments...>{});
    for (std::size_t i = 0; i < count; ++i) results[i] = detail::to_raw(typed[i]);
  };
  return callable;
}

}  // namespace samebits
