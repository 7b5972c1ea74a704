#include "ci/lint/unit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <span>

#include "ci/lint/tree_walk.hpp"
#include "ci/toolchain/build.hpp"
#include "ci/toolchain/layout.hpp"

namespace samebits::lint {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::size_t most_errors_shown = 3;

/// It includes the project's file again for each instruction set, so it must not count as a system header.
constexpr std::string_view highway_loop = "hwy/foreach_target.h";

/// None of these declares a maths function, so none changes which `sin` a call finds.
constexpr std::string_view prelude_text =
    "#include <algorithm>\n#include <array>\n#include <chrono>\n#include <filesystem>\n#include <fstream>\n"
    "#include <functional>\n#include <map>\n#include <memory>\n#include <optional>\n#include <ranges>\n"
    "#include <set>\n#include <span>\n#include <sstream>\n#include <string>\n#include <vector>\n";

struct Reference {
  CXCursor declaration;
  CXSourceLocation where;
};

struct Parsed {
  std::shared_ptr<void> index{clang_createIndex(1, 0), clang_disposeIndex};
  std::shared_ptr<CXTranslationUnitImpl> tree;
  /// The indexer sees what cursors leave out, such as the statement that opens a range-for.
  std::vector<Reference> references;
  Words errors;
};

Parsed parse(const fs::path& file, const Words& flags) {
  Parsed parsed;
  const std::vector<const char*> arguments = pointers_to(flags);
  IndexerCallbacks callbacks{};
  callbacks.indexEntityReference = [](CXClientData list, const CXIdxEntityRefInfo* reference) {
    if (reference->referencedEntity->kind != CXIdxEntity_Function) return;
    static_cast<std::vector<Reference>*>(list)->push_back(
        {reference->referencedEntity->cursor, clang_indexLoc_getCXSourceLocation(reference->loc)});
  };
  // Only the indexer can skip the bodies in system headers. A new session skips no others.
  const std::shared_ptr<void> session(clang_IndexAction_create(parsed.index.get()),
                                      clang_IndexAction_dispose);
  CXTranslationUnit tree = nullptr;
  const int failure = clang_indexSourceFile(
      session.get(), &parsed.references, &callbacks, sizeof callbacks,
      CXIndexOpt_SkipParsedBodiesInSession | CXIndexOpt_IndexImplicitTemplateInstantiations, file.c_str(),
      arguments.data(), static_cast<int>(arguments.size()), nullptr, 0, &tree,
      CXTranslationUnit_DetailedPreprocessingRecord);
  parsed.tree.reset(tree, clang_disposeTranslationUnit);
  for (unsigned i = 0; tree != nullptr && i < clang_getNumDiagnostics(tree); ++i) {
    const std::shared_ptr<void> message(clang_getDiagnostic(tree, i), clang_disposeDiagnostic);
    // A build may pass flags that only g++ knows.
    if (clang_getDiagnosticSeverity(message.get()) < CXDiagnostic_Error ||
        take(clang_getDiagnosticSpelling(message.get())).starts_with("unknown argument"))
      continue;
    parsed.errors.push_back(take(clang_formatDiagnostic(
        message.get(), CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn)));
  }
  if ((failure != 0 || tree == nullptr) && parsed.errors.empty())
    parsed.errors.push_back(fmt::format("{}: error: clang refuses its flags", file.string()));
  return parsed;
}

unsigned line_of(CXSourceLocation where, CXFile* file = nullptr) {
  unsigned line = 0;
  clang_getFileLocation(where, file, &line, nullptr, nullptr);
  return line;
}

struct Inclusion {
  int times = 0;
  std::map<unsigned, int> times_skipped;  ///< By line.
};

std::map<CXFile, Inclusion> inclusions_of(CXTranslationUnit tree) {
  std::map<CXFile, Inclusion> inclusions;
  const auto count = [](CXFile file, CXSourceLocation* includers, unsigned depth, CXClientData counts) {
    // What a system header includes is a system header too, and goes unread.
    if (depth > 0 && clang_Location_isInSystemHeader(includers[0]) != 0) return;
    ++(*static_cast<std::map<CXFile, Inclusion>*>(counts))[file].times;
  };
  clang_getInclusions(tree, count, &inclusions);
  const std::shared_ptr<CXSourceRangeList> skipped(clang_getAllSkippedRanges(tree),
                                                   clang_disposeSourceRangeList);
  for (const CXSourceRange range : std::span(skipped->ranges, skipped->count)) {
    if (clang_Location_isInSystemHeader(clang_getRangeStart(range)) != 0) continue;
    CXFile file = nullptr;
    const unsigned first = line_of(clang_getRangeStart(range), &file);
    for (unsigned line = line_of(clang_getRangeEnd(range)); line >= first && line > 0; --line)
      ++inclusions[file].times_skipped[line];
  }
  return inclusions;
}

/// Returns the lines of code that no inclusion of the file kept. It also reports the keywords of floating
/// types, which have no cursor where they are a template's argument or the operand of sizeof.
std::set<unsigned> read_tokens(CXTranslationUnit tree, CXSourceRange whole, const Inclusion& inclusion,
                               TreeWalk& walk) {
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(tree, whole, &tokens, &count);
  const auto text = [&](unsigned i) {
    return i < count ? take(clang_getTokenSpelling(tree, tokens[i])) : "";
  };
  std::set<unsigned> left_out;
  unsigned line_of_condition = 0;
  for (unsigned i = 0; i < count; ++i) {
    const CXTokenKind kind = clang_getTokenKind(tokens[i]);
    if (kind == CXToken_Comment || (kind != CXToken_Keyword && inclusion.times_skipped.empty())) continue;
    const CXSourceLocation where = clang_getTokenLocation(tree, tokens[i]);
    const unsigned line = line_of(where);
    const std::string word = text(i);
    const auto skipped = inclusion.times_skipped.find(line);
    if (skipped != inclusion.times_skipped.end() && skipped->second >= inclusion.times) {
      const std::string next = word == "#" ? text(i + 1) : "";
      if (next.starts_with("if") || next.starts_with("el") || next == "endif") line_of_condition = line;
      if (line != line_of_condition) left_out.insert(line);
    } else if (word == "double" && (text(i - 1) == "long" || text(i + 1) == "long")) {
      walk.mention_type(CXType_LongDouble, "long double", where);
    } else if (word == "double" || word == "float") {
      walk.mention_type(word == "float" ? CXType_Float : CXType_Double, word, where);
    }
  }
  clang_disposeTokens(tree, tokens, count);
  return left_out;
}

Words flags_of(const Unit& unit, bool is_c) {
  Words flags = compile_flags(unit.flags, is_c);
  const bool names_standard =
      std::ranges::any_of(flags, [](auto& flag) { return flag.starts_with("-std="); });
  if (!is_c && !names_standard) flags.emplace_back("-std=gnu++20");
  if (!unit.target.empty()) {
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-m"); });
    flags.push_back("--target=" + unit.target);
  }
  flags.push_back("--no-system-header-prefix=" + std::string(highway_loop));
  if (is_header(unit.file)) flags.insert(flags.end(), {"-x", is_c ? "c-header" : "c++-header"});
  flags.insert(flags.end(),
               {"-w", "-Wno-everything", "-ferror-limit=100", "-idirafter", find_layout().headers});
  return flags;
}

/// The first parse without errors, or else the plain one.
std::unique_ptr<Parsed> best_parse(const Unit& unit, const fs::path& prelude) {
  // A C++ compiler reads a .c file as C++.
  const bool is_c = is_c_file(unit.file) && std::ranges::count(unit.flags, "--driver-mode=g++") == 0 &&
                    std::ranges::count(unit.flags, "c++") == 0;
  const auto parse_with = [&](const Words& flags) {
    return std::make_unique<Parsed>(parse(unit.file, flags));
  };
  if (fs::exists(prelude)) {
    Words flags = flags_of(unit, false);
    flags.insert(flags.end(), {"-include-pch", prelude});
    // A name of the project's may clash with one in a header that the project does not include.
    if (auto quick = parse_with(flags); quick->errors.empty()) return quick;
  }
  auto plain = parse_with(flags_of(unit, is_c));
  if (!plain->errors.empty() && unit.file.extension() == ".h") {
    if (auto as_c = parse_with(flags_of(unit, true)); as_c->errors.empty()) return as_c;
  }
  return plain;
}

}  // namespace

bool can_use_prelude(const Unit& unit) {
  const auto changes_the_start = [](const std::string& flag) {
    return flag.starts_with("-include") || flag.starts_with("-imacros") || flag.starts_with("-x");
  };
  return !is_c_file(unit.file) && unit.file.extension() != ".h" &&
         std::ranges::none_of(unit.flags, changes_the_start);
}

void make_prelude(const Unit& unit, const fs::path& prelude) {
  fs::current_path(unit.folder);
  Unit header = unit;
  header.file = prelude.string() + ".hpp";
  std::ofstream(header.file) << prelude_text;
  const Words flags = flags_of(header, false);
  const std::vector<const char*> arguments = pointers_to(flags);
  Parsed parsed;
  constexpr unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                               CXTranslationUnit_SkipFunctionBodies |
                               CXTranslationUnit_DetailedPreprocessingRecord;
  parsed.tree.reset(clang_parseTranslationUnit(parsed.index.get(), header.file.c_str(), arguments.data(),
                                               static_cast<int>(arguments.size()), nullptr, 0, options),
                    clang_disposeTranslationUnit);
  if (parsed.tree) clang_saveTranslationUnit(parsed.tree.get(), prelude.c_str(), CXSaveTranslationUnit_None);
}

Examined examine_unit(const Unit& unit, const fs::path& prelude) {
  fs::current_path(unit.folder);
  const std::unique_ptr<Parsed> parsed = best_parse(unit, prelude);
  Examined examined;
  const bool may_be_folded = std::ranges::all_of(parsed->errors, is_about_a_constant);
  examined.errors = parsed->errors;
  examined.errors.resize(std::min(examined.errors.size(), most_errors_shown));
  if (!may_be_folded) return examined;

  CXTranslationUnit tree = parsed->tree.get();
  TreeWalk walk(examined);
  for (const Reference& reference : parsed->references)
    walk.may_refer(reference.declaration, reference.where);
  walk.walk(tree);
  if (std::ranges::count(examined.uses, Rule::libm, &Use::rule) != 0) examined.errors.clear();
  if (!examined.errors.empty()) return {{}, {}, {}, {}, examined.errors};
  for (const auto& [file, inclusion] : inclusions_of(tree)) {
    std::size_t size = 0;
    if (file == nullptr || clang_getFileContents(tree, file, &size) == nullptr) continue;
    // The end tells, because a pragma makes a system header of the rest of a file.
    const CXSourceLocation end = clang_getLocationForOffset(tree, file, static_cast<unsigned>(size));
    if (clang_Location_isInSystemHeader(end) != 0 || walk.path_of(file).ends_with(highway_loop)) continue;
    examined.files[walk.path_of(file)] =
        read_tokens(tree, clang_getRange(clang_getLocationForOffset(tree, file, 0), end), inclusion, walk);
  }
  for (std::vector<Use>* uses : {&examined.uses, &examined.possible_uses, &examined.own_uses})
    std::erase_if(*uses, [&](const Use& use) { return !examined.files.contains(use.file); });
  return examined;
}

}  // namespace samebits::lint
