// Declares the plain functions of a project that has no declaration file.
#pragma once

#include <fmt/format.h>

#include "ci/mutate/sites.hpp"

namespace samebits::mutate {

struct PlainDeclarations {
  std::string prototypes;
  std::string statements;
};

/// Returns the code to append to a unit, which gives each of its plain functions a name with C linkage, and
/// adds to `declarations` the code that declares them by those names.
inline std::string declare_plain_functions(const Unit& unit, std::size_t number,
                                           PlainDeclarations& declarations) {
  // A header that is a unit may be included by another as well.
  std::string code = "\n#if __INCLUDE_LEVEL__ == 0\n";
  for (std::size_t k = 0; k < unit.plain_functions.size(); ++k) {
    const PlainFunction& function = unit.plain_functions[k];
    std::vector<std::string> parameters, arguments;
    for (const std::string& type : function.arguments) {
      arguments.push_back(fmt::format("samebits_{}", arguments.size()));
      parameters.push_back(type + " " + arguments.back());
    }
    const std::string name = fmt::format("samebits_plain_{}_{}", number, k);
    const std::string head = fmt::format("{} {}({})", function.result, name, fmt::join(parameters, ", "));
    code += fmt::format("{}{} {{ return {}({}); }}\n", unit.is_c ? "" : "extern \"C\" ", head, function.name,
                        fmt::join(arguments, ", "));
    declarations.prototypes += fmt::format("extern \"C\" {};\n", head);
    declarations.statements += fmt::format("target.agree(\"{0}\", {1}, {1});\n", function.name, name);
  }
  return code + "#endif\n";
}

}  // namespace samebits::mutate
