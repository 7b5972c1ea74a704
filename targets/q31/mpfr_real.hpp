// For tests: a 128-bit real number.
#pragma once

#include <cstdint>

#include <mpfr.h>

namespace samebits::q31 {

class Real {
 public:
  Real(double value) {
    mpfr_init2(value_, 128);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Real(const Real& other) : Real(0) { mpfr_set(value_, other.value_, MPFR_RNDN); }
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(value_); }

  static Real turn() {
    Real pi(0);
    mpfr_const_pi(pi.value_, MPFR_RNDN);
    return pi * 2;
  }

  /// An MPFR function of this number, such as mpfr_sin.
  [[nodiscard]] Real apply(auto function, const auto&... others) const {
    Real result(0);
    function(result.value_, value_, others.value_..., MPFR_RNDN);
    return result;
  }

  friend Real operator+(const Real& a, const Real& b) { return a.apply(mpfr_add, b); }
  friend Real operator-(const Real& a, const Real& b) { return a.apply(mpfr_sub, b); }
  friend Real operator*(const Real& a, const Real& b) { return a.apply(mpfr_mul, b); }
  friend Real operator/(const Real& a, const Real& b) { return a.apply(mpfr_div, b); }

  [[nodiscard]] double nearest_double() const { return mpfr_get_d(value_, MPFR_RNDN); }
  [[nodiscard]] std::int64_t truncated() const { return mpfr_get_sj(value_, MPFR_RNDZ); }
  [[nodiscard]] double distance_to(const Real& other) const {
    return (*this - other).apply(mpfr_abs).nearest_double();
  }

 private:
  mpfr_t value_;
};

}  // namespace samebits::q31
