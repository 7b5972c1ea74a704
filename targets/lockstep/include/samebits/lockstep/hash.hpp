// The state hash. It detects a desync; it is no defence against a cheat.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <samebits/lockstep/body.hpp>

namespace samebits::lockstep {

/// 64-bit FNV-1a over fields, each low byte first, so that padding and byte order never reach it.
class Hasher {
 public:
  template <std::integral Field>
  constexpr Hasher& add(Field field) noexcept {
    for (std::size_t byte = 0; byte < sizeof(Field); ++byte) {
      value_ = (value_ ^ ((static_cast<std::uint64_t>(field) >> (8 * byte)) & 0xff)) * prime;
    }
    return *this;
  }

  constexpr Hasher& add(const Body& body) noexcept {
    return add(body.x.raw).add(body.y.raw).add(body.z.raw).add(body.vx.raw).add(body.vy.raw).add(body.vz.raw);
  }

  constexpr std::uint64_t value() const noexcept { return value_; }

 private:
  static constexpr std::uint64_t prime = 0x100000001b3;
  std::uint64_t value_ = 0xcbf29ce484222325;
};

constexpr std::uint64_t hash(const Body& body) noexcept { return Hasher{}.add(body).value(); }

}  // namespace samebits::lockstep
