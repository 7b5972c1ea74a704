// Passes a struct between two processes of one build. A struct lists its members in `members()`.
#pragma once

#include <iomanip>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "properties/model/value.hpp"

namespace samebits::mutate {

/// Writes to an ostream, or reads from an istream.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
  const auto one = [&](auto&& item) {
    if constexpr (std::is_base_of_v<std::ostream, Stream>) {
      stream << item << ' ';
    } else {
      stream >> item;
    }
  };
  if constexpr (std::is_same_v<T, std::string>) {
    one(std::quoted(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    one(value);
  } else if constexpr (std::is_enum_v<T>) {
    auto number = static_cast<int>(value);
    one(number);
    value = static_cast<T>(number);
  } else if constexpr (requires { value.members(); }) {
    std::apply([&](auto&... member) { (transfer(stream, member), ...); }, value.members());
  } else if constexpr (requires { value.second; }) {
    transfer(stream, value.first);
    transfer(stream, value.second);
  } else {
    std::size_t size = value.size();
    one(size);
    value.resize(size);
    for (auto& item : value) transfer(stream, item);
  }
}

template <class T>
std::string packed(T value) {
  std::ostringstream stream;
  transfer(stream, value);
  return stream.str();
}

template <class T>
T unpacked(const std::string& text) {
  std::istringstream stream(text);
  T value{};
  transfer(stream, value);
  return value;
}

/// The message of a CannotRun that `action` throws, or else nothing: for a worker to pass back.
template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
    return {};
  } catch (const CannotRun& error) {
    return error.what();
  }
}

}  // namespace samebits::mutate
