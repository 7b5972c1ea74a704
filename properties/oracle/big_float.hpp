// An MPFR number on the stack.
#pragma once

#include <mpfr.h>

#include "properties/model/subject.hpp"

namespace samebits {

class BigFloat {
 public:
  /// Room for a 64-bit angle's whole turns, a 64-bit result, and 64 bits to decide its rounding.
  static constexpr mpfr_prec_t precision_bits = 192;

  explicit BigFloat(Wide value = 0) {
    mpfr_custom_init_set(value_, MPFR_ZERO_KIND, 0, precision_bits, limbs_.data());
    mpfr_set_si_2exp(value_, static_cast<long>(value >> 64), 64, MPFR_RNDN);
    mpfr_add_ui(value_, value_, static_cast<unsigned long>(value), MPFR_RNDN);
  }

  explicit BigFloat(const Unit& unit) : BigFloat(Wide{unit.scale.whole}) {
    if (unit.scale.whole == 0) mpfr_set_d(value_, unit.scale.value, MPFR_RNDN);
    if (unit.per_radian) {
      BigFloat pi;
      mpfr_const_pi(pi, MPFR_RNDN);
      mpfr_mul(value_, value_, pi, MPFR_RNDN);
      mpfr_mul_2ui(value_, value_, 1, MPFR_RNDN);
    }
  }

  BigFloat(const BigFloat&) = delete;
  BigFloat& operator=(const BigFloat&) = delete;

  operator mpfr_ptr() { return value_; }
  mpfr_ptr operator->() { return value_; }  // Some of MPFR's calls are macros that look inside.

 private:
  static_assert(sizeof(long) == 8, "the checker runs on 64-bit hosts");
  std::array<mp_limb_t, precision_bits / GMP_NUMB_BITS> limbs_{};
  mpfr_t value_;
};

}  // namespace samebits
