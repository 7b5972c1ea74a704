#include "ci/lint/symbols.hpp"

#include <cxxabi.h>

#include <memory>
#include <sstream>

#include "ci/toolchain/process.hpp"

namespace samebits::lint {
namespace {

using namespace std::string_view_literals;

/// The parts of a demangled name, without result type, arguments, template arguments or inline namespaces.
std::vector<std::string> name_parts(std::string_view demangled) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : demangled) {
    depth += letter == '<' ? 1 : 0;
    if (depth > 0) {
      depth -= letter == '>' ? 1 : 0;
    } else if (letter == '(') {
      break;
    } else if (letter == ' ') {
      parts.assign(1, "");
    } else if (letter != ':') {
      parts.back() += letter;
    } else if (!parts.back().empty()) {
      parts.emplace_back();
    }
  }
  std::erase_if(parts, [](const std::string& part) { return part == "_V2" || part == "__1"; });
  return parts;
}

/// The use that a symbol stands for. A C++ template leaves a definition, and a C function a reference.
std::optional<Use> use_of(const std::string& symbol, bool is_imported) {
  Use use;
  const auto denies = [&use](const std::string& name) {
    const std::optional<Rule> rule = rule_of_name(name);
    if (rule) use.rule = *rule, use.symbol = name;
    return rule.has_value();
  };
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
      std::free);
  if (!demangled) {
    // A vector form, such as _ZGVdN4v_sin, ends with the name of the scalar one.
    const std::string name = symbol.starts_with("_ZGV") ? symbol.substr(symbol.find('_', 1) + 1) : symbol;
    return is_imported && denies(name) ? std::optional(use) : std::nullopt;
  }
  const std::vector<std::string> parts = name_parts(demangled.get());
  if (parts.empty() || parts[0] != "std") return std::nullopt;
  std::string name = "std";
  for (const std::string& part : std::span(parts).subspan(1)) {
    name += "::" + part;
    if (denies(name)) return use;
  }
  return std::nullopt;
}

/// The symbol table of such a file leaves out the maths functions that the compiler knows.
bool awaits_link_time_optimisation(const std::string& bytes) {
  return bytes.find("\0__gnu_lto_slim\0"sv) != std::string::npos || bytes.starts_with("BC\xC0\xDE") ||
         bytes.find("`\nBC\xC0\xDE") != std::string::npos;
}

}  // namespace

bool is_shared_library(const std::filesystem::path& file) {
  return file.extension() == ".so" || file.filename().string().find(".so.") != std::string::npos;
}

Examined read_symbols(const std::string& path, const std::string& listing) {
  Examined examined;
  std::set<std::string> defined;
  std::istringstream lines(listing);
  // Each line is "FILE: SYMBOL TYPE ..." or "FILE[MEMBER]: SYMBOL TYPE ...".
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.rfind(": ");
    if (line.empty()) continue;
    if (!line.starts_with(path) || colon == std::string::npos || colon < path.size()) {
      examined.errors.push_back(std::string(path).append(": error: ").append(line));
      continue;
    }
    std::string symbol, type;
    std::istringstream(line.substr(colon + 2)) >> symbol >> type;
    symbol = symbol.substr(0, symbol.find('@'));
    const bool is_imported = type == "U" || type == "w";
    if (type == "T" && !symbol.starts_with("_Z")) defined.insert(symbol);
    if (std::optional<Use> use = use_of(symbol, is_imported)) {
      use->file = path;
      if (colon > path.size()) use->member = line.substr(path.size() + 1, colon - path.size() - 2);
      examined.uses.push_back(*use);
    }
  }
  // One member of an archive may call the project's own `sin` in another.
  std::erase_if(examined.uses, [&](const Use& use) { return defined.contains(use.symbol); });
  return examined;
}

Examined examine_binary(const std::filesystem::path& file) {
  const std::string path = file;
  Examined examined;
  if (awaits_link_time_optimisation(read_text(file))) {
    examined.errors = {path +
                       ": error: -flto hides its maths calls; build it with -fno-lto, or lint its sources"};
    return examined;
  }
  const ScratchFolder scratch;
  const char* const chosen = std::getenv("NM");
  Command command{{chosen == nullptr ? "nm" : chosen, "--portability", "--print-file-name", "--quiet", path},
                  scratch.path() / "symbols"};
  if (is_shared_library(file)) command.words.emplace_back("--dynamic");
  const int status = run_command(command);

  const std::string listing = read_text(command.output);
  examined = read_symbols(path, listing);
  if (status != 0 && examined.errors.empty()) examined.errors = {path + ": error: nm cannot read it"};
  if (examined.errors.empty() && !listing.empty()) examined.files[path] = {};
  return examined;
}

}  // namespace samebits::lint
