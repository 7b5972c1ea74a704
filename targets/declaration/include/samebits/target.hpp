// Declares code under test. This is the only header that a declaration file needs:
//
//     SAMEBITS_TARGET(my_math) {
//       target.sine("sin", my_sin).turn(65536).one(32767);
//     }
//
// It is standard C++20 and needs neither exceptions nor a library, so it compiles for any platform.
#pragma once

#include <list>

#include <samebits/declaration/function.hpp>
#include <samebits/declaration/simulation.hpp>

namespace samebits {

/// A named group of functions and simulations. A callable takes and returns raw integers of 8 to 64 bits;
/// a lambda adapts anything else.
class Target {
 public:
  /// A callable of any type, so that each kind below is one line.
  struct AnyCallable : Callable {
    template <class F>
    AnyCallable(F f) : Callable(detail::erase(std::move(f))) {}
  };

  Declaration sine(std::string name, const AnyCallable& f) { return declare(Kind::sine, name, f); }
  Declaration cosine(std::string name, const AnyCallable& f) { return declare(Kind::cosine, name, f); }
  Declaration tangent(std::string name, const AnyCallable& f) { return declare(Kind::tangent, name, f); }
  Declaration arcsine(std::string name, const AnyCallable& f) { return declare(Kind::arcsine, name, f); }
  Declaration arccosine(std::string name, const AnyCallable& f) { return declare(Kind::arccosine, name, f); }
  Declaration arctangent(std::string name, const AnyCallable& f) {
    return declare(Kind::arctangent, name, f);
  }
  /// Takes (y, x). Results are compared modulo a turn.
  Declaration atan2(std::string name, const AnyCallable& f) { return declare(Kind::atan2, name, f); }
  Declaration square_root(std::string name, const AnyCallable& f) {
    return declare(Kind::square_root, name, f);
  }
  Declaration hypotenuse(std::string name, const AnyCallable& f) {
    return declare(Kind::hypotenuse, name, f);
  }
  Declaration multiply(std::string name, const AnyCallable& f) { return declare(Kind::multiply, name, f); }
  Declaration divide(std::string name, const AnyCallable& f) { return declare(Kind::divide, name, f); }
  Declaration add(std::string name, const AnyCallable& f) { return declare(Kind::add, name, f); }
  Declaration subtract(std::string name, const AnyCallable& f) { return declare(Kind::subtract, name, f); }
  /// Converts from the format whose 1.0 is `one` to the format whose 1.0 is `result_one`.
  Declaration rescale(std::string name, const AnyCallable& f) { return declare(Kind::rescale, name, f); }

  /// Law "agreement": `f` gives the same bits as `reference`. See `batch` for forms over arrays.
  Declaration agree(std::string name, const AnyCallable& f, const AnyCallable& reference) {
    return declare(Kind::agree, name, f, reference);
  }

  /// Laws "sub-step" and "above-step": the (sine, cosine) pair is the same within a step, and differs
  /// between any two steps. Needs `turn` and `steps`.
  Declaration steering(std::string name, const AnyCallable& sine, const AnyCallable& cosine) {
    return declare(Kind::steering, name, sine, cosine);
  }

  /// Law "holds", one of your own. `predicate` takes one to six integers, floats or doubles, and returns
  /// a bool or an `Outcome`. It is given edge values, ties and random values, or every input if they are few.
  Declaration law(std::string name, const AnyCallable& predicate) {
    return declare(Kind::law, name, predicate);
  }

  /// `initial` is a state or a function that makes one; `step(State&, const Input&)` advances it one tick.
  template <class Initial, class Step>
  auto simulation(std::string name, Initial initial, Step step) {
    using State = typename std::conditional_t<std::is_invocable_v<Initial>, std::invoke_result<Initial>,
                                              std::type_identity<Initial>>::type;
    using Input = decltype(detail::input_of(std::function{step}));
    simulations.emplace_back().name = std::move(name);
    return SimulationDeclaration<State, Input>(simulations.back(), std::move(step)).start(std::move(initial));
  }

  /// Runs before the first call of any function of this target, in each process that calls one.
  void set_up(std::function<void()> action) { set_up_actions.push_back(std::move(action)); }

  /// Says that this target is faulty on purpose, to show that a law can fail. Only the laws so named are
  /// checked, and the run fails unless `law` of the function or simulation `function` does.
  void planted(std::string function, std::string law) {
    planted_faults.push_back({std::move(function), std::move(law)});
  }

  void run_set_up() const {
    for (const auto& action : set_up_actions) action();
  }

  struct PlantedFault {
    std::string function;
    std::string law;
  };

  // Lists, because a Declaration points into them.
  std::list<Function> functions;
  std::list<Simulation> simulations;
  std::vector<std::function<void()>> set_up_actions;
  std::vector<PlantedFault> planted_faults;

 private:
  Declaration declare(Kind kind, std::string& name, const Callable& callable, const Callable& second = {}) {
    return Declaration(functions.emplace_back(Function{std::move(name), kind, callable, second, {}, {}}));
  }
};

/// One use of SAMEBITS_TARGET.
struct Registration {
  const char* name;
  void (*declare)(Target&);

  static std::vector<Registration>& all() {
    static std::vector<Registration> registrations;
    return registrations;
  }
  static bool add(const char* name, void (*declare)(Target&)) {
    all().push_back({name, declare});
    return true;
  }
};

}  // namespace samebits

/// Begins the body of a function that declares the target `name` through the variable `target`.
#define SAMEBITS_TARGET(name)                                         \
  static void samebits_declare_##name(::samebits::Target& target);    \
  [[maybe_unused]] static const bool samebits_registered_##name =     \
      ::samebits::Registration::add(#name, &samebits_declare_##name); \
  static void samebits_declare_##name(::samebits::Target& target)
