// Storage for the batch step, for the tests, the declaration and the benchmarks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <samebits/lockstep/batch.hpp>

namespace samebits::lockstep {

class BodyArrays {
 public:
  void push_back(const Body& body, const Input& input) {
    x_.push_back(body.x);
    y_.push_back(body.y);
    z_.push_back(body.z);
    vx_.push_back(body.vx);
    vy_.push_back(body.vy);
    vz_.push_back(body.vz);
    yaw_.push_back(input.yaw);
    forward_.push_back(input.forward);
    strafe_.push_back(input.strafe);
    jump_.push_back(input.jump ? 1 : 0);
  }

  BodySpans bodies(std::size_t first = 0, std::size_t count = std::dynamic_extent) {
    const auto part = [=](auto& field) { return std::span(field).subspan(first, count); };
    return {part(x_), part(y_), part(z_), part(vx_), part(vy_), part(vz_)};
  }

  InputSpans inputs(std::size_t first = 0, std::size_t count = std::dynamic_extent) const {
    const auto part = [=](auto& field) { return std::span(field).subspan(first, count); };
    return {part(yaw_), part(forward_), part(strafe_), part(jump_)};
  }

  friend bool operator==(const BodyArrays&, const BodyArrays&) = default;

 private:
  std::vector<Coordinate> x_, y_, z_;
  std::vector<Speed> vx_, vy_, vz_;
  std::vector<Angle> yaw_;
  std::vector<Axis> forward_, strafe_;
  std::vector<std::uint8_t> jump_;
};

}  // namespace samebits::lockstep
