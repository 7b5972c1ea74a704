// For tests: the recipe and the truncation helper on the real x87 instructions, as the original runs them.
#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(__i386__)
#define SAMEBITS_HAS_X87

namespace samebits::q31::x87 {

inline constexpr std::uint16_t truncating_control_word = 0x0f7f;
inline constexpr double turn = 6.28318530718;
inline constexpr double reciprocal_turn = 0.15915494309188485;
inline constexpr double sine_scale = 2147483647;
inline constexpr double angle_scale = 4294967295;

// Runs `code` on the inputs, then __CHP on the 80-bit result, which is never stored before that.
#define SAMEBITS_X87_TRUNCATED(code, ...)                                                        \
  double result = 0;                                                                             \
  std::uint16_t saved = 0;                                                                       \
  asm volatile(code "; fnstcw %[saved]; fldcw %[chop]; frndint; fldcw %[saved]; fstpl %[result]" \
               : [result] "=m"(result), [saved] "=m"(saved)                                      \
               : [chop] "m"(truncating_control_word), __VA_ARGS__                                \
               : "st", "st(1)", "st(2)");                                                        \
  return result

inline double truncate(double x) { SAMEBITS_X87_TRUNCATED("fldl %[x]", [x] "m"(x)); }

inline double sine_entry(double turns) {
  SAMEBITS_X87_TRUNCATED("fldl %[x]; fmull %[turn]; fsin; fmull %[scale]", [x] "m"(turns), [turn] "m"(turn),
                         [scale] "m"(sine_scale));
}

/// The angle whose sine and cosine have squares in the given ratio.
inline double angle_entry(double sine_squared, double cosine_squared) {
  SAMEBITS_X87_TRUNCATED(
      "fldl %[y]; fsqrt; fldl %[x]; fsqrt; fpatan; fmull %[turns]; fmull %[scale]", [y] "m"(sine_squared),
      [x] "m"(cosine_squared), [turns] "m"(reciprocal_turn), [scale] "m"(angle_scale));
}

#undef SAMEBITS_X87_TRUNCATED

}  // namespace samebits::q31::x87
#endif
