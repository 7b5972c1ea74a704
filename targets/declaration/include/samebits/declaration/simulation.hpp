// A declared simulation: a state, a step, and the laws that its runs obey.
#pragma once

#include <any>
#include <memory>
#include <string>
#include <utility>

#include <samebits/declaration/block_call.hpp>
#include <samebits/declaration/fields.hpp>
#include <samebits/declaration/snapshot.hpp>

namespace samebits {

/// An input field that is an angle, read through a table.
struct Steering {
  std::string input;  ///< The field's name.
  Scale turn;
  std::int64_t steps = 0;
  Rounding index_rounding = Rounding::half_up;
  bool folded = false;
  int ticks = 1;  ///< How long a full push lasts before the runs of different steps are compared.
};

/// A simulation with its types erased. One tick's input is an array with a value for each input field.
struct Simulation {
  struct Input {
    std::string name;
    ValueType type;
    std::optional<Interval> domain;
  };
  struct Invariant {
    std::string name;
    std::function<Outcome(const std::any& before, const Raw* input, const std::any& after)> check;
  };

  std::string name;
  std::vector<std::function<std::any()>> starts;
  std::vector<Input> inputs;
  std::function<void(Raw* input)> idle_input;
  std::function<void(std::any& state, const Raw* input)> step;
  std::function<void(const std::any& state, Fields& fields)> fields;
  std::function<std::uint64_t(const std::any& state)> hash;

  std::function<Bytes(const std::any& state)> save;
  std::function<void(std::any& state, const Bytes& snapshot)> load;
  /// The bytes of the state object itself, and their alignment.
  std::function<std::pair<std::span<unsigned char>, std::size_t>(std::any& state)> storage;

  std::function<void(Raw* input)> mirror_input;
  std::function<void(std::any& state)> mirror_state;
  std::function<bool(const std::any& state)> is_at_rest;
  int rest_within_ticks = 0;
  std::optional<Steering> steering;
  std::function<void(Raw* input)> full_push;
  std::function<bool(const Raw* input)> is_pushing;
  std::vector<Invariant> invariants;
  Contract contract;

  std::shared_ptr<void> input_codec;  ///< Keeps alive what the functions above share.
};

namespace detail {

/// Turns an array of field values into the user's input type, and back.
template <class Input>
struct InputCodec {
  std::vector<std::function<void(Input&, Raw)>> setters;
  std::vector<std::function<Raw(Input&)>> getters;

  Input decode(const Raw* values) const {
    Input input{};
    for (std::size_t i = 0; i < setters.size(); ++i) setters[i](input, values[i]);
    return input;
  }
  void encode(Input input, Raw* values) const {
    for (std::size_t i = 0; i < getters.size(); ++i) values[i] = getters[i](input);
  }
};

template <class Result, class State, class Input>
std::remove_cvref_t<Input> input_of(std::function<Result(State, Input)>);

}  // namespace detail

/// States what a simulation's runs obey. `Input{}` is the idle input.
template <class State, class Input>
class SimulationDeclaration {
 public:
  template <class Step>
  SimulationDeclaration(Simulation& simulation, Step step) : simulation_(&simulation) {
    const auto codec = std::make_shared<detail::InputCodec<Input>>();
    simulation.input_codec = codec;
    codec_ = codec.get();
    simulation.idle_input = [codec = codec_](Raw* input) { codec->encode(Input{}, input); };
    simulation.storage = [](std::any& state) {
      return std::pair(
          std::span(reinterpret_cast<unsigned char*>(std::any_cast<State>(&state)), sizeof(State)),
          alignof(State));
    };
    simulation.step = [step, codec = codec_](std::any& state, const Raw* values) mutable {
      Input input = codec->decode(values);
      step(*std::any_cast<State>(&state), input);
    };
  }

  /// Another state for runs to start from, such as one near a limit: a State, or a function that makes one.
  template <class Start>
  SimulationDeclaration start(Start initial) {
    simulation_->starts.push_back([initial = std::move(initial)]() -> std::any {
      if constexpr (std::is_invocable_v<const Start&>) {
        return State(initial());
      } else {
        return State(initial);
      }
    });
    return *this;
  }

  /// An input field, an integer, a bool or an enum: `[](Input& in) -> auto& { return in.yaw; }`.
  template <class Access>
  SimulationDeclaration input(std::string name, Access access) {
    using Field = std::remove_cvref_t<std::invoke_result_t<Access, Input&>>;
    static_assert(std::is_integral_v<Field> || std::is_enum_v<Field>,
                  "an input field is an integer, a bool or an enum");
    simulation_->inputs.push_back({std::move(name), detail::type_of<Field>(), std::nullopt});
    codec_->setters.push_back([access](Input& in, Raw raw) { access(in) = detail::from_raw<Field>(raw); });
    codec_->getters.push_back([access](Input& in) { return detail::to_raw<Field>(access(in)); });
    return *this;
  }
  /// An input field limited to low..high, both included.
  template <class Access>
  SimulationDeclaration input(std::string name, Access access, Bound low, Bound high) {
    input(std::move(name), access);
    simulation_->inputs.back().domain = Interval{std::nullopt, low, high};
    return *this;
  }

  /// Names every field of the state: `[](const State& s, auto& field) { field("x", s.x); }`.
  template <class Visit>
  SimulationDeclaration state(Visit visit) {
    simulation_->fields = [visit](const std::any& state, Fields& fields) { visit(view(state), fields); };
    return *this;
  }

  /// The simulation's own hash of a state.
  template <class Hash>
  SimulationDeclaration hash(Hash hash_of) {
    simulation_->hash = [hash_of](const std::any& state) -> std::uint64_t { return hash_of(view(state)); };
    return *this;
  }

  /// Laws "snapshot" and "snapshot-fresh-process": a restored state runs on as the saved one would.
  /// `save(state)` returns a container of bytes, or a plain struct. `load` takes that back, either as
  /// `load(state, snapshot)` or as `state = load(snapshot)`.
  template <class Save, class Load>
  SimulationDeclaration snapshot(Save save, Load load) {
    using Snapshot = std::remove_cvref_t<std::invoke_result_t<Save, const State&>>;
    simulation_->save = [save](const std::any& state) {
      return detail::to_bytes<Snapshot>(save(view(state)));
    };
    simulation_->load = [load](std::any& state, const Bytes& bytes) {
      Snapshot restored = detail::from_bytes<Snapshot>(bytes);
      if constexpr (std::is_invocable_v<Load, State&, Snapshot&>) {
        load(*std::any_cast<State>(&state), restored);
      } else {
        state = State(load(restored));
      }
    };
    return *this;
  }

  /// Law "mirror": mirrored inputs from a mirrored start give exactly the mirrored run.
  /// Each function takes a value and returns its mirror image.
  template <class MirrorInput, class MirrorState>
  SimulationDeclaration mirror(MirrorInput of_input, MirrorState of_state) {
    simulation_->mirror_input = [of_input, codec = codec_](Raw* values) {
      codec->encode(of_input(codec->decode(values)), values);
    };
    simulation_->mirror_state = [of_state](std::any& state) { state = State(of_state(view(state))); };
    return *this;
  }

  /// Law "rest": after any run, idle input brings the state to rest within `ticks`, and it stays there.
  template <class IsAtRest>
  SimulationDeclaration rest(IsAtRest is_at_rest, int ticks) {
    simulation_->is_at_rest = [is_at_rest](const std::any& state) -> bool { return is_at_rest(view(state)); };
    simulation_->rest_within_ticks = ticks;
    return *this;
  }

  /// Law "sub-step": in any run, moving the angle within its step changes no field and no hash.
  /// Also declares the functions "NAME.state" and "NAME.hash", with the laws "sub-step" and "above-step":
  /// under `full_push` from the first start, each step gives a state and a hash of its own.
  /// `is_pushing(input)` says which inputs make the angle matter.
  template <class IsPushing>
  SimulationDeclaration steering(Steering angle, Input full_push, IsPushing is_pushing) {
    simulation_->steering = std::move(angle);
    simulation_->full_push = [full_push, codec = codec_](Raw* values) { codec->encode(full_push, values); };
    simulation_->is_pushing = [is_pushing, codec = codec_](const Raw* values) -> bool {
      return is_pushing(codec->decode(values));
    };
    return *this;
  }

  /// A law of your own, checked on every tick: `(const State& before, const Input&, const State& after)`
  /// returns a bool or an `Outcome`.
  template <class Check>
  SimulationDeclaration invariant(std::string law, Check check) {
    simulation_->invariants.push_back(
        {std::move(law),
         [check, codec = codec_](const std::any& before, const Raw* input, const std::any& after) -> Outcome {
           return check(view(before), codec->decode(input), view(after));
         }});
    return *this;
  }

  /// The number of input scripts tried, for a slow simulation.
  SimulationDeclaration samples(std::int64_t count) {
    simulation_->contract.samples = count;
    return *this;
  }

  /// `law` is known to fail. If it holds after all, the run fails and says so.
  SimulationDeclaration expect_failure(std::string law, std::string reason) {
    simulation_->contract.expected_failures.push_back({std::move(law), std::move(reason)});
    return *this;
  }

 private:
  static const State& view(const std::any& state) { return *std::any_cast<State>(&state); }

  Simulation* simulation_;
  detail::InputCodec<Input>* codec_ = nullptr;
};

}  // namespace samebits
