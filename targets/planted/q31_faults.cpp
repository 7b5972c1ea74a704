// Faulty variants of the q31 core. Each meets the shipped contract, and names the law that must catch it.
#include <bit>
#include <cstdint>

#include "../q31/declaration.hpp"

namespace {

using namespace samebits::q31;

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
Q31 truncated_to_step(Q31 value) { return {value.raw - value.raw % (1 << detail::arcsine_step_bits)}; }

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

}  // namespace

SAMEBITS_TARGET(q31_sign_magnitude_rounding) {
  declare_multiply<SignMagnitudeRounding>(target);
  target.planted("multiply", "rounding");
  target.planted("multiply", "sign-bias");
}

SAMEBITS_TARGET(q31_saturating_product) {
  declare_multiply<SaturatingProduct>(target);
  target.planted("multiply", "overflow");
}

SAMEBITS_TARGET(q31_batch_rounds_magnitudes) {
  declare_batch_multiply<BatchRoundsMagnitudes>(target);
  target.planted("batch_multiply", "agreement");
}

SAMEBITS_TARGET(q31_truncated_arcsine_index) {
  declare_arcsine_of_sine<TruncatedArcsineIndex>(target);
  target.planted("arcsine_of_sine", "holds");
}

SAMEBITS_TARGET(q31_truncated_arccosine_index) {
  declare_arccosine_of_cosine<TruncatedArccosineIndex>(target);
  target.planted("arccosine_of_cosine", "holds");
}

SAMEBITS_TARGET(q31_heading_from_top_halves) {
  declare_heading_of_sine_cosine<HeadingFromTopHalves>(target);
  target.planted("heading_of_sine_cosine", "holds");
}

SAMEBITS_TARGET(q31_pitch_from_arcsine) {
  declare_matrix_round_trip<PitchFromArcsine>(target);
  target.planted("matrix_round_trip", "holds");
}

SAMEBITS_TARGET(q31_vertical_ignored) {
  declare_steep_matrix_round_trip<VerticalIgnored>(target);
  target.planted("steep_matrix_round_trip", "holds");
}

SAMEBITS_TARGET(q31_matrix_loses_four_bits) {
  declare_matrix_orthonormal<MatrixLosesFourBits>(target);
  target.planted("matrix_orthonormal", "holds");
}

SAMEBITS_TARGET(q31_truncation_loses_minus_zero) {
  declare_truncate_toward_zero<TruncationLosesMinusZero>(target);
  target.planted("truncate_toward_zero", "holds");
}

SAMEBITS_TARGET(q31_position_overflows_to_min) {
  declare_to_position<PositionOverflowsToMin>(target);
  target.planted("to_position", "holds");
}

SAMEBITS_TARGET(q31_scaled_by_max) {
  declare_to_q31<Q31ScaledByMax>(target);
  target.planted("to_q31", "holds");
}

SAMEBITS_TARGET(q31_angle_from_float) {
  declare_to_angle<AngleFromFloat>(target);
  target.planted("to_angle", "holds");
}

SAMEBITS_TARGET(q31_load_drops_last_entry) {
  declare_table_round_trip<LoadDropsLastEntry>(target);
  target.planted("table_round_trip", "holds");
}

SAMEBITS_TARGET(q31_loader_overwrites_wrong_files) {
  declare_table_loader<LoaderOverwritesWrongFiles>(target);
  target.planted("table_loader", "holds");
}
