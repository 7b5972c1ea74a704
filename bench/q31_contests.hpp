// The q31 core against glibc, libfixmath and gemmlowp.
#pragma once

#define GEMMLOWP_ENABLE_AVX2
#include <gemmlowp/fixedpoint/fixedpoint.h>
#include <libfixmath/fix16.h>

#include <cmath>
#include <cstring>

#include <samebits/q31/batch.hpp>
#include <samebits/q31/matrix.hpp>

#include "vector_peers.hpp"
#include "work.hpp"

namespace samebits::bench::q31_entrants {

using namespace q31;

constexpr std::uint32_t angle_of(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
constexpr std::int32_t low_half(std::uint64_t bits) { return static_cast<std::int32_t>(bits); }

inline std::array<double, 2> glibc_sincos(double radians) {
  double sine, cosine;
  sincos(radians, &sine, &cosine);
  return {sine, cosine};
}

inline Work glibc_sincos_work(std::size_t length, Measure measure) {
  return scalar_work(
      length, measure, [](std::uint64_t bits) { return std::array{radians_of(bits)}; },
      [](auto angle) { return glibc_sincos(angle[0]); });
}

inline Entrants scalar_sincos(std::size_t length, Measure measure) {
  const Work ours = scalar_work(
      length, measure, [](std::uint64_t bits) { return std::array{angle_of(bits)}; },
      [&tables = standard_tables()](auto angle) { return sine_cosine(tables, {angle[0]}); });
  return {ours, {{"glibc sincos", 4, glibc_sincos_work(length, measure)}}};
}

inline Entrants batch_sincos(std::size_t length, Measure) {
  const Column<Angle> angles(length, 1, [](std::uint64_t bits) { return Angle{angle_of(bits)}; });
  const Column<Q31> sines(length), cosines(length);
  const Work ours = [=, &tables = standard_tables()](std::size_t i, std::size_t count) {
    require(sine_cosine(tables, angles.span(i, count), sines.span(i, count), cosines.span(i, count)));
  };
  const Work scalar_loop = [=, shared = &standard_tables()](std::size_t first, std::size_t count) {
    const Tables& tables = *shared;
    Q31 *next_sine = sines.at(first), *next_cosine = cosines.at(first);
    for (const Angle angle : angles.span(first, count)) {
      *next_sine++ = sine(tables, angle);
      *next_cosine++ = cosine(tables, angle);
      benchmark::ClobberMemory();  // Keeps the loop scalar.
    }
  };
  return {ours, {{"own scalar loop", 1, scalar_loop}}};
}

inline std::array<double, 9> double_matrix(std::array<double, 3> angles) {
  const auto [sin_h, cos_h] = glibc_sincos(angles[0]);
  const auto [sin_p, cos_p] = glibc_sincos(angles[1]);
  const auto [sin_r, cos_r] = glibc_sincos(angles[2]);
  const double right_lean = sin_r * sin_p, up_lean = -cos_r * sin_p;
  return {cos_r * cos_h + sin_h * right_lean,
          -cos_r * sin_h + cos_h * right_lean,
          -sin_r * cos_p,
          cos_p * sin_h,
          cos_p * cos_h,
          sin_p,
          sin_r * cos_h + sin_h * up_lean,
          -sin_r * sin_h + cos_h * up_lean,
          cos_r * cos_p};
}

inline Entrants matrix(std::size_t length, Measure measure) {
  const auto three = [](auto make) {
    return [=](std::uint64_t bits) { return std::array{make(bits), make(bits >> 16), make(bits >> 32)}; };
  };
  const Work ours = scalar_work(length, measure, three(angle_of), [&tables = standard_tables()](auto angles) {
    return matrix_from_angles(tables, {{angles[0]}, {angles[1]}, {angles[2]}});
  });
  const Work doubles =
      scalar_work(length, measure, three(radians_of), [](auto angles) { return double_matrix(angles); });
  return {ours, {{"double, glibc sincos", 4, doubles}}};
}

inline Entrants arctangent(std::size_t length, Measure measure) {
  // Within +-8,192.0 in Q16.16, where libfixmath's sums do not overflow.
  const auto point = [](std::uint64_t bits) {
    return std::array{low_half(bits) / 4, low_half(bits >> 32) / 4};
  };
  const auto float_point = [=](std::uint64_t bits) {
    return std::array{static_cast<float>(point(bits)[0]), static_cast<float>(point(bits)[1])};
  };
  const Work ours = scalar_work(length, measure, point, [&tables = standard_tables()](auto at) {
    return std::array{heading(tables, at[0], at[1]).raw};
  });
  const Work glibc =
      scalar_work(length, measure, float_point, [](auto at) { return std::array{atan2f(at[0], at[1])}; });
  const Work libfixmath =
      scalar_work(length, measure, point, [](auto at) { return std::array{fix16_atan2(at[0], at[1])}; });
  return {ours, {{"glibc atan2f", 2, glibc}, {"libfixmath", 2, libfixmath}}};
}

/// gemmlowp's widest form is AVX2. Like the other vector peers, it runs past the end in place of a tail.
inline void gemmlowp_products(const std::int32_t* a, const std::int32_t* b, std::int32_t* products,
                              std::size_t count) {
#ifdef GEMMLOWP_AVX2
  using Lanes = __m256i;
#else
  using Lanes = std::int32_t;
#endif
  for (std::size_t i = 0; i < count; i += sizeof(Lanes) / sizeof(std::int32_t)) {
    Lanes x, y;
    std::memcpy(&x, a + i, sizeof x);
    std::memcpy(&y, b + i, sizeof y);
    const Lanes product = gemmlowp::SaturatingRoundingDoublingHighMul(x, y);
    std::memcpy(products + i, &product, sizeof product);
  }
}

inline Entrants batch_product(std::size_t length, Measure) {
  const auto factor = [](std::uint64_t bits) { return Q31{low_half(bits)}; };
  const Column<Q31> a(length, 1, factor), b(length, 2, factor), products(length);
  const Work ours = [=](std::size_t i, std::size_t count) {
    require(multiply_half_up(a.span(i, count), b.span(i, count), products.span(i, count)));
  };
  const Work scalar_loop = [=](std::size_t first, std::size_t count) {
    const Q31* other = b.at(first);
    Q31* product = products.at(first);
    for (const Q31 each : a.span(first, count)) {
      *product++ = multiply_half_up(each, *other++);
      benchmark::ClobberMemory();  // Keeps the loop scalar.
    }
  };
  const auto peer = [&](auto loop) -> Work {
    return [=](std::size_t i, std::size_t count) {
      loop(&a.at(i)->raw, &b.at(i)->raw, &products.at(i)->raw, count);
    };
  };
  return {ours,
          {{"gemmlowp AVX2", 2, peer([](auto... arguments) { gemmlowp_products(arguments...); })},
           {"loads and stores only", 0.8, peer(vector_peers().load_and_store)},
           {"own scalar loop", 1, scalar_loop, true}}};
}

inline std::vector<Contest> contests() {
  std::vector<Contest> all{{"q31 sincos, scalar", 12, scalar_sincos},
                           {"q31 matrix, scalar", 48, matrix},
                           {"q31 arctangent, scalar", 12, arctangent},
                           {"q31 sincos, batch", 12, batch_sincos, batch_workloads}};
  for (const auto& [name, target] : vector_instruction_sets()) {
    all.push_back({std::string("q31 product, batch ") + name, 12, batch_product, batch_workloads, target});
  }
  return all;
}

}  // namespace samebits::bench::q31_entrants
