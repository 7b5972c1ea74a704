// Faulty variants of the q31 core, for the planted faults and the test vectors.
#pragma once

#include <bit>
#include <cstdint>

#include "../q31/declaration.hpp"

namespace samebits::q31::variants {

struct SignMagnitudeRounding : Shipped {
  static Q31 multiply(Q31 a, Q31 b) {
    const Q31 size =
        detail::round_half_up(std::uint64_t{detail::magnitude(a.raw)} * detail::magnitude(b.raw));
    return (a.raw < 0) != (b.raw < 0) ? -size : size;
  }
};

struct SaturatingProduct : Shipped {
  static Q31 multiply(Q31 a, Q31 b) {
    return a.raw == INT32_MIN && b.raw == INT32_MIN ? Q31{INT32_MAX} : multiply_half_up(a, b);
  }
};

/// Moves a value toward zero onto the arcsine's grid, as an index that ignores the next bit does.
inline Q31 truncated_to_step(Q31 value) { return {value.raw - value.raw % (1 << detail::arcsine_step_bits)}; }

struct TruncatedArcsineIndex : Shipped {
  static Angle arcsine(Q31 value) { return Shipped::arcsine(truncated_to_step(value)); }
};

struct TruncatedArccosineIndex : Shipped {
  static Angle arccosine(Q31 value) { return Shipped::arccosine(truncated_to_step(value)); }
};

struct HeadingFromTopHalves : Shipped {
  static Angle heading(std::int32_t x, std::int32_t y) { return Shipped::heading(x >> 16, y >> 16); }
};

struct PitchFromArcsine : Shipped {
  static Attitude angles_from_matrix(const Matrix& matrix) {
    Attitude attitude = Shipped::angles_from_matrix(matrix);
    attitude.pitch = arcsine(matrix[1][2]);
    return attitude;
  }
};

/// At the vertical, the elements that this reads are all zero.
struct VerticalIgnored : Shipped {
  static Attitude angles_from_matrix(const Matrix& matrix) {
    Attitude attitude = Shipped::angles_from_matrix(matrix);
    attitude.heading = heading(matrix[1][0].raw, matrix[1][1].raw);
    return attitude;
  }
};

struct MatrixLosesFourBits : Shipped {
  static Matrix matrix_from_angles(Attitude attitude) {
    Matrix matrix = Shipped::matrix_from_angles(attitude);
    for (auto& row : matrix) {
      for (Q31& element : row) element.raw &= ~15;
    }
    return matrix;
  }
};

struct TruncationLosesMinusZero : Shipped {
  static double truncate_toward_zero(double value) {
    const auto bits = std::bit_cast<laws::DoubleBits>(Shipped::truncate_toward_zero(value));
    return std::bit_cast<double>(bits == laws::double_sign ? 0 : bits);
  }
};

/// x86's own conversion gives MIN for everything out of range.
struct PositionOverflowsToMin : Shipped {
  static std::int32_t to_position(double value) {
    const bool fits = laws::is_smaller_than(std::bit_cast<laws::DoubleBits>(value), 0x1p31);
    return fits ? Shipped::to_position(value) : INT32_MIN;
  }
};

struct Q31ScaledByMax : Shipped {
  static Q31 to_q31(double value) { return {to_position(value * INT32_MAX)}; }
};

/// Keeps 24 significant bits of the input, as a float would.
struct AngleFromFloat : Shipped {
  static Angle to_angle(double radians) {
    return Shipped::to_angle(std::bit_cast<double>(std::bit_cast<laws::DoubleBits>(radians) >> 29 << 29));
  }
};

struct LoadDropsLastEntry : Shipped {
  static Status load_tables(const TableStore& store, Tables& tables) {
    const std::int32_t before = tables.sine.back();
    Status status = Shipped::load_tables(store, tables);
    tables.sine.back() = before;
    return status;
  }
};

struct LoaderOverwritesWrongFiles : Shipped {
  static Status load_or_generate_tables(TableStore& store, Tables& tables) {
    Status status = Shipped::load_or_generate_tables(store, tables);
    if (!status.ok()) static_cast<void>(save_tables(store, standard_tables(), IfDifferent::replace));
    return status;
  }
};

/// Gives the products of another rounding rule than the scalar form's.
struct BatchRoundsMagnitudes : Shipped {
  static Status multiply_all(std::span<const Q31> a, std::span<const Q31> b, std::span<Q31> products) {
    std::transform(a.begin(), a.end(), b.begin(), products.begin(), SignMagnitudeRounding::multiply);
    return {};
  }
};

}  // namespace samebits::q31::variants
