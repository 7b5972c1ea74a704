// A saved state as bytes, so that it can cross into another process.
#pragma once

#include <cstring>
#include <type_traits>
#include <vector>

namespace samebits {

using Bytes = std::vector<unsigned char>;

namespace detail {

template <class Snapshot>
constexpr bool is_container = requires(Snapshot snapshot) {
  snapshot.resize(snapshot.size());
  requires std::is_trivially_copyable_v<std::remove_pointer_t<decltype(snapshot.data())>>;
};

template <class Snapshot>
Bytes to_bytes(const Snapshot& snapshot) {
  if constexpr (is_container<Snapshot>) {
    const auto* first = reinterpret_cast<const unsigned char*>(snapshot.data());
    return Bytes(first, first + snapshot.size() * sizeof(*snapshot.data()));
  } else {
    static_assert(std::is_trivially_copyable_v<Snapshot>,
                  "a snapshot is a vector, a string or a plain struct");
    const auto* first = reinterpret_cast<const unsigned char*>(&snapshot);
    return Bytes(first, first + sizeof snapshot);
  }
}

template <class Snapshot>
Snapshot from_bytes(const Bytes& bytes) {
  Snapshot snapshot{};
  void* first = &snapshot;
  if constexpr (is_container<Snapshot>) {
    snapshot.resize(bytes.size() / sizeof(*snapshot.data()));
    first = snapshot.data();
  }
  if (!bytes.empty()) std::memcpy(first, bytes.data(), bytes.size());
  return snapshot;
}

}  // namespace detail
}  // namespace samebits
