// samebits init: writes a bare declaration, checks it, and prints it with what was inferred.
#include <fmt/format.h>

#include <fstream>

#include "cli/verbs.hpp"
#include "properties/model/names.hpp"

namespace samebits {
namespace {

struct InitRequest {
  std::string header;
  std::vector<std::pair<std::string, std::string>> functions;  ///< Each kind's method, and a function's name.
};

/// Whether the functions were compiled as C: from C files, or from a library behind a .h file.
bool is_c_header(const std::string& header, const Sources& sources) {
  if (!sources.files.empty()) return std::ranges::any_of(sources.files, is_c_file);
  return header.ends_with(".h") &&
         std::ranges::any_of(sources.flags, [](const std::string& flag) { return flag.starts_with("-l"); });
}

std::string declaration_line(const std::string& method, const std::string& name,
                             const FunctionResult* result) {
  std::string comments;
  if (result != nullptr) {
    if (const Finding* units = result->finding("units"))
      comments += fmt::format("  // Not inferred: {}.\n", units->message);
    for (const Inference& inference : result->inferences) {
      if (!inference.alternative.empty())
        comments +=
            fmt::format("  // Ambiguous: {} fits as well as {}.\n", inference.alternative, inference.method);
    }
  }
  return fmt::format("{}  target.{}(\"{}\", {}){};\n", comments, method, name, name,
                     result != nullptr ? result->declaration : "");
}

std::string declaration_text(const InitRequest& request, const Options& options, const Results& results) {
  std::string include = fmt::format("#include \"{}\"\n", request.header);
  if (is_c_header(request.header, options.sources)) include = fmt::format("extern \"C\" {{\n{}}}\n", include);
  std::string text = fmt::format("#include <samebits/target.hpp>\n\n{}\nSAMEBITS_TARGET({}) {{\n", include,
                                 identifier(std::filesystem::path(request.header).stem()));
  for (const auto& [method, name] : request.functions) {
    const auto result = std::ranges::find(results.functions, name, &FunctionResult::name);
    text += declaration_line(method, name, result == results.functions.end() ? nullptr : &*result);
  }
  return text + "}\n";
}

int run_init(const InitRequest& request, const Options& options) {
  if (request.functions.empty()) throw CannotRun("name at least one function, as in --sine my_sin");
  if (request.header.find_first_of("\"\n") != std::string::npos)
    throw CannotRun("a header's name cannot hold a quotation mark or a line break");
  for (const auto& [method, name] : request.functions) {
    const auto is_foreign = [](unsigned char letter) {
      return std::isalnum(letter) == 0 &&
             std::string_view("_:<>, ").find(static_cast<char>(letter)) == std::string::npos;
    };
    if (name.empty() || std::ranges::any_of(name, is_foreign))
      throw CannotRun(fmt::format("{} is not the name of a function", name));
  }
  const ScratchFolder folder;
  const std::filesystem::path draft = folder.path() / "declaration.cpp";
  const std::filesystem::path found = folder.path() / "results.json";
  std::ofstream(draft) << declaration_text(request, options, {});
  Sources sources = options.sources;
  sources.files.insert(sources.files.begin(), draft);
  sources.flags.emplace_back("-iquote.");
  std::filesystem::path runner;
  try {
    runner = build_program(sources, Program::runner, folder.path(), options.settings.workers);
  } catch (const CannotRun& error) {
    throw CannotRun(
        fmt::format("{}\nA macro, an overload or an out-pointer needs a lambda. Start from this:\n\n{}",
                    error.what(), declaration_text(request, options, {})));
  }
  const int status = run_command({{runner, "check", "--json", found}, folder.path() / "output"});
  if (status > 1)
    throw CannotRun("the declaration cannot be checked:\n" + read_text(folder.path() / "output"));
  const Results results = load_results(found).results;
  fmt::print("{}", declaration_text(request, options, results));
  if (status == 1)
    fmt::print(stderr, "samebits: some laws fail. Save this and run samebits check on it to see which.\n");
  return 0;
}

}  // namespace

Verb init_verb() {
  const auto request = std::make_shared<InitRequest>();
  std::vector<Argument> arguments = {
      {.name = "HEADER",
       .value = "",
       .help = "The header that declares the functions",
       .set = [request](Options&, const std::string& header) { request->header = header; },
       .is_required = true},
      source_argument()};
  arguments.back().help = "The files that define them";
  for (const KindTraits& kind : all_kinds()) {
    if (!kind.has_oracle()) continue;
    std::string method(kind.name);
    std::ranges::replace(method, '-', '_');
    arguments.push_back({"--" + std::string(kind.name), "NAME", "A function of this kind",
                         [request, method](Options&, const std::string& name) {
                           request->functions.emplace_back(method, name);
                         },
                         true});
  }
  return {"init", "Print a declaration, with contracts inferred", arguments,
          [request](const Options& options) { return run_init(*request, options); }};
}

}  // namespace samebits
