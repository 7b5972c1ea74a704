// Multiply, divide, add, subtract and rescale, with the construction of their hard cases.
#include "properties/inputs/entropy.hpp"
#include "properties/kinds/kind.hpp"

namespace samebits {
namespace {

/// Moves `x` a short way, to where factor * x is `target` modulo `modulus`. Leaves it if there is no such x.
void solve_congruence(Wide factor, Wide target, Wide modulus, const Range& range, Wide& x) {
  if (modulus < 2) return;
  const Range residues{0, modulus - 1};
  // Euclid's algorithm: factor * inverse is `common` modulo `modulus`.
  Wide common = modulus;
  Wide inverse = 0;
  for (Wide rest = residues.wrap(factor), next = 1; rest != 0;) {
    const Wide times = common / rest;
    common = std::exchange(rest, common - times * rest);
    inverse = std::exchange(next, inverse - times * next);
  }
  if (target % common != 0) return;
  const Wide period = modulus / common;
  const Range one_period{0, period - 1};
  const auto solution = static_cast<Wide>(
      scaled_product(one_period.wrap(inverse), one_period.wrap(target / common), period).remainder);
  const Wide above = x + one_period.wrap(solution - x);
  x = range.contains(above) ? above : above - period;
}

/// A remainder at half of `modulus` or at none, or one unit from either.
Wide critical_remainder(Wide modulus, Entropy& entropy) {
  constexpr std::array<int, 8> nudges = {0, 0, 0, 0, -1, 1, -1, 1};
  const unsigned choice = entropy.pick(8);
  return (choice < 6 ? modulus / 2 : modulus) + nudges[choice];
}

Wide near_result_limit(const Subject& subject, Entropy& entropy) {
  const Range range = range_of(subject.result);
  return (entropy.pick(2) == 0 ? range.high : range.low) + entropy.nudge();
}

Wide twos_in(Wide value) { return value & -value; }

KindTraits rational(Kind kind, std::string_view name, std::size_t arity, Quantity quantity) {
  KindTraits traits{.kind = kind, .name = name, .arity = arity, .input = quantity, .result = quantity};
  traits.terms = {"one", "max_error", "rounding", "overflow"};
  traits.has_ties = [](const Subject&, const Ones&) { return false; };
  return traits;
}

KindTraits multiply() {
  KindTraits traits = rational(Kind::multiply, "multiply", 2, Quantity::scaled);
  traits.quotient = [](const Case& x, const Ones& ones) { return scaled_product(x[0], x[1], ones.one); };
  traits.construct = [](const Subject& subject, const Ones& ones, Entropy& entropy, Case& x) {
    if (entropy.pick(4) != 0) {
      solve_congruence(x[0], critical_remainder(ones.one, entropy), ones.one, subject.domain[1], x[1]);
    } else {
      x[1] = scaled_product(near_result_limit(subject, entropy), ones.one, x[0]).floor + entropy.nudge();
    }
  };
  traits.has_ties = [](const Subject& subject, const Ones& ones) {
    const Wide largest =
        scaled_product(subject.domain[0].largest_magnitude(), subject.domain[1].largest_magnitude(), ones.one)
            .floor;
    return ones.one % 2 == 0 && largest >= 16;
  };
  traits.solve_scale = [](double a, double b, double result) { return a * b / result; };
  return traits;
}

KindTraits divide() {
  KindTraits traits = rational(Kind::divide, "divide", 2, Quantity::scaled);
  traits.quotient = [](const Case& x, const Ones& ones) { return scaled_product(x[0], ones.one, x[1]); };
  traits.construct = [](const Subject& subject, const Ones& ones, Entropy& entropy, Case& x) {
    const unsigned style = entropy.pick(4);
    if (style == 0) {
      x[0] = scaled_product(near_result_limit(subject, entropy), x[1], ones.one).floor + entropy.nudge();
      return;
    }
    // A tie needs a divisor with more factors of two than `one` has.
    if (style == 1) x[1] -= x[1] % (2 * twos_in(ones.one));
    const Wide modulus = magnitude(x[1]);
    solve_congruence(ones.one, critical_remainder(modulus, entropy), modulus, subject.domain[0], x[0]);
  };
  traits.has_ties = [](const Subject& subject, const Ones& ones) {
    return subject.domain[1].largest_magnitude() >= 16 * twos_in(ones.one);
  };
  traits.solve_scale = [](double a, double b, double result) { return result * b / a; };
  return traits;
}

KindTraits add() {
  KindTraits traits = rational(Kind::add, "add", 2, Quantity::plain);
  traits.quotient = [](const Case& x, const Ones&) { return Quotient{x[0] + x[1]}; };
  traits.construct = [](const Subject& subject, const Ones&, Entropy& entropy, Case& x) {
    x[1] = near_result_limit(subject, entropy) - x[0];
  };
  return traits;
}

KindTraits subtract() {
  KindTraits traits = rational(Kind::subtract, "subtract", 2, Quantity::plain);
  traits.quotient = [](const Case& x, const Ones&) { return Quotient{x[0] - x[1]}; };
  traits.construct = [](const Subject& subject, const Ones&, Entropy& entropy, Case& x) {
    x[1] = x[0] - near_result_limit(subject, entropy);
  };
  return traits;
}

KindTraits rescale() {
  KindTraits traits = rational(Kind::rescale, "rescale", 1, Quantity::scaled);
  traits.terms.emplace_back("result_one");
  traits.quotient = [](const Case& x, const Ones& ones) {
    return scaled_product(x[0], ones.result_one, ones.one);
  };
  traits.construct = [](const Subject& subject, const Ones& ones, Entropy& entropy, Case& x) {
    if (entropy.pick(4) != 0) {
      solve_congruence(ones.result_one, ones.one / 2, ones.one, subject.domain[0], x[0]);
    } else {
      x[0] = scaled_product(near_result_limit(subject, entropy), ones.one, ones.result_one).floor;
    }
    x[0] += entropy.nudge();
  };
  traits.has_ties = [](const Subject& subject, const Ones& ones) {
    return twos_in(ones.one) > twos_in(ones.result_one) && subject.domain[0].size() >= ones.one;
  };
  traits.solve_scale = [](double a, double, double result) { return a / result; };
  return traits;
}

}  // namespace

std::vector<KindTraits> arithmetic_kinds() { return {multiply(), divide(), add(), subtract(), rescale()}; }

}  // namespace samebits
