#include "properties/model/names.hpp"

#include <fmt/format.h>

#include "properties/simulation/script.hpp"

namespace samebits {
namespace {

std::string argument_text(const Scale& scale) {
  if (scale.whole == 0) return fmt::format("{}", scale.value);
  return fmt::format("{}{}", scale.whole, scale.whole >> 63 != 0 ? "U" : "");
}
std::string argument_text(double number) { return fmt::format("{}", number); }
std::string argument_text(std::int64_t number) { return fmt::format("{}", number); }

template <class Rule>
std::string argument_text(Rule rule) {
  std::string name(name_of(rule));
  std::ranges::replace(name, '-', '_');
  return "samebits::" + name;
}

std::string script_text(const Subject& subject, std::span<const Wide> encoded) {
  const Script script = decode_script(encoded, subject.arity());
  std::string text = fmt::format("from start {}", script.start);
  for (const Hold& hold : script.holds) {
    text += fmt::format("; {} tick{} of", hold.ticks, hold.ticks == 1 ? "" : "s");
    for (std::size_t i = 0; i < subject.arity(); ++i) {
      text += fmt::format(" {}={}", subject.input_names[i], value_of(hold.input[i], subject.arguments[i]));
    }
  }
  return text;
}

}  // namespace

std::string value_text(Wide value, ValueType type) {
  if (!type.is_float) return fmt::format("{}", value);
  const auto raw = static_cast<Raw>(value);
  return type.bits == 32 ? fmt::format("{}", detail::from_raw<float>(raw))
                         : fmt::format("{}", detail::from_raw<double>(raw));
}

std::string methods_of(const Contract& contract) {
  std::string text;
  const auto add = [&](std::string_view method, const auto& value) {
    if constexpr (std::is_same_v<decltype(value), const bool&>) {
      if (value) text += fmt::format(".{}()", method);
    } else if (value) {
      text += fmt::format(".{}({})", method, argument_text(*value));
    }
  };
  for_each_term(contract, add);
  return text;
}

std::string call_text(const Subject& subject, std::span<const Wide> arguments) {
  if (arguments.empty()) return subject.name;
  if (subject.kind == Kind::simulation) return script_text(subject, arguments);
  std::string text = subject.name + "(";
  for (std::size_t i = 0; i < subject.arity(); ++i) {
    text += (i == 0 ? "" : ", ") + value_text(arguments[i], subject.arguments[i]);
  }
  return text + ")";
}

std::string call_text(const Subject& subject, const Case& arguments, Wide result) {
  return fmt::format("{} = {}", call_text(subject, arguments), value_text(result, subject.result));
}

std::string identifier(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return text;
}

std::string with_commas(Wide count) {
  if (count < 1000) return fmt::format("{}", count);
  return fmt::format("{},{:03}", with_commas(count / 1000), static_cast<int>(count % 1000));
}

}  // namespace samebits
