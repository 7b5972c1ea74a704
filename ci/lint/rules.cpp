#include "ci/lint/rules.hpp"

#include <algorithm>

namespace samebits::lint {
namespace {

// Each list has a space before and after every name.

/// No standard makes a library round these correctly. Those that IEEE 754 and C define exactly are absent.
constexpr std::string_view inexact_maths =
    " sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh"
    " sinpi cospi tanpi asinpi acospi atanpi atan2pi exp exp2 exp10 expm1 exp2m1 exp10m1"
    " log log2 log10 log1p logp1 log2p1 log10p1 pow pow10 powi pown powr rootn compoundn rsqrt cbrt hypot"
    " erf erfc tgamma lgamma gamma j0 j1 jn y0 y1 yn lerp"
    " cabs carg csqrt cexp cexpi clog clog10 cpow csin ccos ctan casin cacos catan"
    " csinh ccosh ctanh casinh cacosh catanh polar arg"
    " assoc_laguerre assoc_legendre beta comp_ellint_1 comp_ellint_2 comp_ellint_3 cyl_bessel_i cyl_bessel_j"
    " cyl_bessel_k cyl_neumann ellint_1 ellint_2 ellint_3 expint hermite laguerre legendre riemann_zeta"
    " sph_bessel sph_legendre sph_neumann"
    // Intel and AMD give different estimates.
    " mm_rcp_ps mm_rcp_ss mm_rsqrt_ps mm_rsqrt_ss mm256_rcp_ps mm256_rsqrt_ps ";

constexpr std::string_view exact_long_double_maths =
    " sqrtl fabsl floorl ceill truncl roundl lroundl llroundl rintl lrintl llrintl nearbyintl fmal fmodl"
    " remainderl remquol ldexpl frexpl modfl scalbnl fminl fmaxl copysignl nextafterl strtold ";

constexpr std::string_view clocks =
    " time time32 time64 clock clock_gettime clock_gettime64 gettimeofday gettimeofday64 timespec_get times "
    "ftime"
    " rdtsc rdtscp ia32_rdtsc ia32_rdtscp readcyclecounter readsteadycounter mach_absolute_time"
    " QueryPerformanceCounter GetTickCount GetTickCount64 timeGetTime GetSystemTime GetLocalTime"
    " GetSystemTimeAsFileTime GetSystemTimePreciseAsFileTime"
    " SDL_GetTicks SDL_GetTicks64 SDL_GetTicksNS SDL_GetPerformanceCounter glfwGetTime ";

constexpr std::string_view random_functions =
    " rand srand rand_r rand_s random srandom random_r drand48 erand48 lrand48 nrand48 mrand48 jrand48 "
    "srand48"
    " arc4random arc4random_buf arc4random_uniform getrandom getentropy ";

/// The engines are absent: the standard fixes their output.
constexpr std::string_view standard_random =
    " random_device default_random_engine generate_canonical shuffle random_shuffle sample"
    " ranges::shuffle ranges::sample ";

bool lists(std::string_view list, std::string_view name) {
  return list.find(" " + std::string(name) + " ") != std::string_view::npos;
}

bool remove_prefix(std::string_view& name, std::string_view prefix) {
  const bool has_it = name.starts_with(prefix);
  if (has_it) name.remove_prefix(prefix.size());
  return has_it;
}

bool is_inexact_maths(std::string_view name) {
  for (const std::string_view variant : {"_finite", "_stret", "_r"}) {
    if (name.ends_with(variant)) name.remove_suffix(variant.size());
  }
  constexpr std::array<std::string_view, 9> widths = {"",    "f",    "l",    "f16", "f32",
                                                      "f64", "f128", "f32x", "f64x"};
  return std::ranges::any_of(widths, [name](std::string_view width) {
    return name.ends_with(width) && lists(inexact_maths, name.substr(0, name.size() - width.size()));
  });
}

}  // namespace

std::optional<Rule> rule_of_name(std::string_view name) {
  if (remove_prefix(name, "std::")) {
    if (lists(standard_random, name) || name.ends_with("_distribution")) return Rule::random;
    if (name.starts_with("chrono::") && name.ends_with("_clock::now")) return Rule::clock;
  } else {
    for (const std::string_view prefix : {"__builtin_", "elementwise_", "__tg_", "__imp_", "_", "_"})
      remove_prefix(name, prefix);
  }
  if (is_inexact_maths(name)) return Rule::libm;
  if (lists(clocks, name)) return Rule::clock;
  if (lists(random_functions, name)) return Rule::random;
  if (lists(exact_long_double_maths, name)) return Rule::long_double;
  return std::nullopt;
}

bool is_unordered_container(std::string_view name) {
  return lists(
      " unordered_map unordered_set unordered_multimap unordered_multiset unordered_flat_map "
      "unordered_flat_set"
      " unordered_node_map unordered_node_set flat_hash_map flat_hash_set node_hash_map node_hash_set ",
      name);
}

}  // namespace samebits::lint
