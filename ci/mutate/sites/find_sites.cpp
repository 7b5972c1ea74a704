#include "ci/mutate/sites/find_sites.hpp"

#include <fmt/core.h>

#include "ci/mutate/sites/token_operators.hpp"
#include "ci/mutate/sites/tree_operators.hpp"
#include "ci/mutate/sites/uses.hpp"
#include "ci/toolchain/layout.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;
using Tree = std::shared_ptr<CXTranslationUnitImpl>;

/// Empty if there is none.
std::string first_error(const Tree& tree) {
  if (!tree) return "clang refuses its flags";
  for (unsigned i = 0; i < clang_getNumDiagnostics(tree.get()); ++i) {
    const std::shared_ptr<void> message(clang_getDiagnostic(tree.get(), i), clang_disposeDiagnostic);
    const std::string text = take(clang_formatDiagnostic(message.get(), CXDiagnostic_DisplaySourceLocation));
    if (clang_getDiagnosticSeverity(message.get()) >= CXDiagnostic_Error &&
        !lint::is_about_a_constant(text) && text.find("unknown argument") == std::string::npos)
      return text;
  }
  return {};
}

std::vector<Token> tokens_of(CXTranslationUnit tree, CXFile file, std::size_t size) {
  CXToken* found = nullptr;
  unsigned count = 0;
  clang_tokenize(tree,
                 clang_getRange(clang_getLocationForOffset(tree, file, 0),
                                clang_getLocationForOffset(tree, file, static_cast<unsigned>(size))),
                 &found, &count);
  std::vector<Token> tokens;
  for (const CXToken token : std::span(found, count)) {
    if (clang_getTokenKind(token) == CXToken_Comment) continue;
    unsigned end = 0;
    clang_getFileLocation(clang_getRangeEnd(clang_getTokenExtent(tree, token)), nullptr, nullptr, nullptr,
                          &end);
    std::string text = take(clang_getTokenSpelling(tree, token));
    // A token at the start of a continued line begins with the backslash before it.
    if (text.starts_with('\\')) text.erase(0, text.rfind('\n') + 1);
    tokens.push_back({text, end - text.size(), clang_getTokenKind(token)});
  }
  clang_disposeTokens(tree, found, count);
  return tokens;
}

/// The names in each #if, #ifdef and the like. Those that the compiler defines itself are left out.
std::set<std::string> tested_macros(const SourceFile& file) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < file.tokens.size(); ++i) {
    if (file.word(i) != "#" || !(file.word(i + 1).starts_with("if") || file.word(i + 1).starts_with("elif")))
      continue;
    std::size_t end = file.text.find('\n', file.tokens[i].begin);
    while (end != std::string::npos && file.text[file.text.find_last_not_of('\r', end - 1)] == '\\')
      end = file.text.find('\n', end + 1);
    for (std::size_t k = i + 2; k < file.token_from(end); ++k) {
      if (file.tokens[k].kind == CXToken_Identifier && !file.word(k).starts_with('_'))
        names.emplace(file.word(k));
    }
  }
  for (const char* builtin : {"defined", "linux", "unix"}) names.erase(builtin);
  return names;
}

/// A header that is forced in may define anything.
bool may_define(const std::vector<std::string>& flags, const std::string& name) {
  return std::ranges::any_of(flags, [&](const std::string& flag) {
    const std::string start = flag.substr(0, flag.find('='));
    return start == name || start == "-D" + name || start == "-include";
  });
}

class Finder {
 public:
  explicit Finder(std::vector<std::string> flags) : flags_(std::move(flags)) {}

  bool has_read(const fs::path& file) const { return files_.contains(fs::canonical(file)); }

  void add_unit(const fs::path& file) {
    Unit unit{fs::absolute(file), is_c_file(file) || file.extension() == ".h"};
    Tree tree = parse(unit);
    if (file.extension() == ".h" && !first_error(tree).empty()) {
      unit.is_c = false;
      tree = parse(unit);
    }
    if (const std::string error = first_error(tree); !error.empty())
      throw CannotRun(
          fmt::format("cannot parse {}: {}\nIf it needs flags, give them after --", file.string(), error));
    const ParsedFiles parsed = read_files(tree.get(), unit);
    add_definitions(clang_getTranslationUnitCursor(tree.get()), parsed);
    sites_.units.push_back(std::move(unit));
  }

  Sites finish(const std::vector<fs::path>& chosen) {
    for (const auto& [name, has_parameters, span] : macros_) {
      // An include guard or a switch for #if is no part of a result.
      if (has_parameters || uses_.is_mentioned(name)) mutate_macro(span, has_parameters);
    }
    for (const fs::path& place : chosen) {
      if (take_mutants([&](const SourceFile& file) { return is_within(file.path, fs::canonical(place)); }) ==
          0)
        throw CannotRun(
            fmt::format("--mutate: the sources read nothing in {} that can be changed", place.string()));
    }
    // Beside other files, the code in a declaration file adapts and tests.
    if (chosen.empty() && take_mutants([](const SourceFile& file) { return !file.is_declaration; }) == 0)
      take_mutants([](const SourceFile&) { return true; });
    uses_.complete(sites_);
    return sites_;
  }

 private:
  Tree parse(const Unit& unit) const {
    std::vector<std::string> flags = {"-x",
                                      unit.is_c ? "c" : "c++",
                                      unit.is_c ? "-std=gnu17" : "-std=gnu++20",
                                      "-w",
                                      "-Wno-everything",
                                      "-isystem",
                                      find_layout().headers};
    std::ranges::copy(compile_flags(flags_, unit.is_c), std::back_inserter(flags));
    const std::vector<const char*> arguments = lint::pointers_to(flags);
    return {clang_parseTranslationUnit(index_.get(), unit.file.c_str(), arguments.data(),
                                       static_cast<int>(arguments.size()), nullptr, 0,
                                       CXTranslationUnit_DetailedPreprocessingRecord),
            clang_disposeTranslationUnit};
  }

  ParsedFiles read_files(CXTranslationUnit tree, Unit& unit) {
    std::vector<CXFile> included;
    clang_getInclusions(
        tree,
        [](CXFile file, CXSourceLocation*, unsigned, CXClientData list) {
          static_cast<std::vector<CXFile>*>(list)->push_back(file);
        },
        &included);
    ParsedFiles parsed;
    std::set<std::string> tested;
    for (CXFile handle : included) {
      if (clang_Location_isInSystemHeader(clang_getLocationForOffset(tree, handle, 0)) != 0) continue;
      const fs::path spelling = fs::absolute(take(clang_getFileName(handle)));
      const std::string path = fs::canonical(spelling);
      const auto [place, is_new] = files_.try_emplace(path);
      SourceFile& file = place->second;
      if (is_new) {
        file.path = path;
        file.text = read_text(path);
        file.tokens = tokens_of(tree, handle, file.text.size());
        const bool declares = std::ranges::count(file.tokens, "SAMEBITS_TARGET", &Token::text) != 0;
        file.is_declaration = declares || file.text.find("samebits/target.hpp") != std::string::npos;
        sites_.has_declaration = sites_.has_declaration || declares;
      }
      parsed.add(handle, file);
      unit.reads.push_back(path);
      sites_.spellings.emplace_back(spelling, path);
      tested.merge(tested_macros(file));
    }
    std::ranges::copy_if(tested, std::back_inserter(unit.switches),
                         [&](const std::string& name) { return !may_define(flags_, name); });
    return parsed;
  }

  void add_definitions(CXCursor scope, const ParsedFiles& parsed) {
    for (const CXCursor cursor : children_of(scope)) {
      const std::optional<Span> span = parsed.span_of(cursor);
      if (!span) continue;
      const std::string name = lint::name_of(cursor);
      if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec) {
        add_definitions(cursor, parsed);
      } else if (cursor.kind == CXCursor_InclusionDirective) {
        if (name.find_first_of("./") == std::string::npos && span->has("<") &&
            std::ranges::count(sites_.standard_headers, name) == 0)
          sites_.standard_headers.push_back(name);
      } else if (cursor.kind == CXCursor_MacroDefinition) {
        uses_.add(cursor, *span, sites_.units.size());
        macros_.emplace_back(name, clang_Cursor_isMacroFunctionLike(cursor) != 0, *span);
      } else if (clang_isDeclaration(cursor.kind) != 0) {
        uses_.add(cursor, *span, sites_.units.size());
        mutate_declaration(cursor, parsed);
      }
    }
  }

  /// Returns the number of mutants in the chosen files.
  template <class Predicate>
  std::size_t take_mutants(Predicate is_chosen) {
    std::size_t count = 0;
    for (const auto& [path, file] : files_) {
      if (!is_chosen(file)) continue;
      count += file.mutants.size();
      if (!taken_.insert(path).second) continue;
      for (const auto& [edit, mutant] : file.mutants) sites_.mutants.push_back(mutant);
    }
    return count;
  }

  std::vector<std::string> flags_;
  std::shared_ptr<void> index_{clang_createIndex(0, 0), clang_disposeIndex};
  std::map<std::string, SourceFile> files_;
  std::set<std::string> taken_;
  std::vector<std::tuple<std::string, bool, Span>> macros_;
  Uses uses_;
  Sites sites_;
};

Sites find_sites(const Sources& sources, const std::vector<fs::path>& chosen) {
  Finder finder(sources.flags);
  for (const std::string& file : sources.files) {
    if (!is_header(file) && !is_linker_input(file) && !is_assembly_file(file)) finder.add_unit(file);
  }
  for (const std::string& file : sources.files) {
    if (is_header(file) && !finder.has_read(file)) finder.add_unit(file);
  }
  return finder.finish(chosen);
}

}  // namespace

Verb sites_verb() {
  const auto output = std::make_shared<std::string>();
  const auto chosen = std::make_shared<std::vector<fs::path>>();
  const auto run = [=](const Options& options) {
    write_text(*output, packed(find_sites(options.sources, *chosen)));
    return 0;
  };
  return {"sites",
          "List the mutants of the sources, for samebits mutate",
          {{"FILE", "", "The file to write", [=](Options&, const std::string& name) { *output = name; },
            false, true},
           source_argument(),
           {"--mutate", "PATH", "Only in this file or folder",
            [=](Options&, const std::string& place) { chosen->emplace_back(place); }, true}},
          run};
}

}  // namespace samebits::mutate
