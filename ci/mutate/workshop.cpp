#include "ci/mutate/workshop.hpp"

#include "ci/mutate/library.hpp"
#include "ci/mutate/plain_functions.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// A bench mirrors the whole file system, so that relative includes find what they did before.
fs::path copy_of(const fs::path& file, const fs::path& bench) {
  return bench / "root" / file.relative_path();
}

void run_or_throw(const std::vector<Command>& commands, int workers, const std::string& failure) {
  const std::vector<int> statuses = run_commands(commands, workers);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (statuses[i] != 0) throw CannotRun(failure + ":\n" + read_text(commands[i].output));
  }
}

}  // namespace

std::string edited(std::string text, const Edit& edit) {
  return text.replace(edit.begin, edit.end - edit.begin, edit.text);
}

Workshop::Workshop(const Sites& sites, const Sources& sources, const std::string& usual_cxx, fs::path folder,
                   int workers)
    : folder_(std::move(folder)),
      units_(sites.units),
      spellings_(sites.spellings),
      c_(compiler("CC", "cc")),
      cxx_(compiler("CXX", usual_cxx)),
      flags_(with_absolute_paths(sources.flags)),
      has_declaration_(sites.has_declaration) {
  std::ranges::copy_if(sources.files, std::back_inserter(link_inputs_), [](const std::string& file) {
    return is_linker_input(file) || is_assembly_file(file);
  });
  std::set<std::string> mutated;
  for (const Mutant& mutant : sites.mutants) mutated.insert(mutant.edit.file);
  for (const auto& [spelling, file] : spellings_) texts_[file] = read_text(file);

  PlainDeclarations plain;
  for (std::size_t i = 0; i < units_.size(); ++i) {
    const Unit& unit = units_[i];
    if (!has_declaration_) texts_[fs::canonical(unit.file)] += declare_plain_functions(unit, i, plain);
    is_rebuilt_.push_back(
        std::ranges::any_of(mutated, [&](const std::string& file) { return unit.does_read(file); }));
    has_quick_level_ = has_quick_level_ || (is_rebuilt_.back() && !unit.is_c && has_declaration_);
  }
  units_.push_back({"/samebits_library.cpp"});
  is_rebuilt_.push_back(false);
  texts_[units_.back().file] = fmt::format(
      "#include <samebits/target.hpp>\n{}SAMEBITS_TARGET({}) {{\n{}}}\n"
      "extern \"C\" [[gnu::visibility(\"default\")]] const void* {}() {{ return "
      "&samebits::Registration::all(); }}\n",
      plain.prototypes, plain_target, plain.statements, registrations_symbol);

  std::string prelude = "#include <samebits/target.hpp>\n";
  for (const std::string& header : sites.standard_headers)
    prelude += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
  fs::create_directories(folder_);
  for (const Level level : {Level::quick, Level::optimised})
    write_text(product(folder_, level, "prelude.hpp"), prelude);
  build_original(workers);
}

fs::path Workshop::product(const fs::path& folder, Level level, const std::string& name) {
  return folder / ((level == Level::quick ? "quick-" : "optimised-") + name);
}

fs::path Workshop::object(std::size_t unit, Level level, const fs::path& bench) const {
  return product(bench, is_rebuilt_[unit] ? level : Level::optimised, fmt::format("{}.o", unit));
}

/// Every file is written again, so that nothing is left of the bench's last mutant.
void Workshop::copy_sources(const fs::path& bench, const Edit& edit) const {
  for (const auto& [file, text] : texts_) {
    fs::create_directories(copy_of(file, bench).parent_path());
    write_text(copy_of(file, bench), file == edit.file ? edited(text, edit) : text);
  }
  for (const auto& [spelling, file] : spellings_) {
    fs::create_directories(copy_of(spelling, bench).parent_path());
    if (!fs::exists(copy_of(spelling, bench)))
      fs::create_symlink(copy_of(file, bench), copy_of(spelling, bench));
  }
}

Words Workshop::compile_words(const Unit& unit, Level level, const fs::path& bench) const {
  Words words = unit.is_c ? c_ : cxx_;
  if (!unit.is_c) words.emplace_back("-std=gnu++20");
  words.insert(words.end(), {level == Level::quick ? "-O0" : "-O2", "-fPIC", "-fvisibility=hidden",
                             "-ffunction-sections", "-fdata-sections", "-Dmain=samebits_unused_main"});
  for (const std::string& flag : compile_flags(flags_, unit.is_c)) {
    const std::size_t start = flag.starts_with("-I/") ? 2 : 0;
    const bool is_copied = flag[start] == '/' && fs::exists(copy_of(flag.substr(start), bench));
    words.push_back(is_copied ? flag.substr(0, start) + copy_of(flag.substr(start), bench).string() : flag);
  }
  words.push_back("-I" + headers_.string());  // Last: an installed copy holds the unchanged cores too.
  // Objects are compared byte for byte, so none may hold its bench's path. A warning must not kill a mutant.
  words.insert(words.end(),
               {"-g0", "-fno-lto", fmt::format("-ffile-prefix-map={}=", (bench / "root").string()), "-w",
                "-Wno-invalid-constexpr"});
  return words;
}

Command Workshop::compile(std::size_t unit, Level level, const fs::path& bench) const {
  const fs::path output = object(unit, level, bench);
  Words words = compile_words(units_[unit], level, bench);
  if (has_quick_level_ && is_rebuilt_[unit] && !units_[unit].is_c)
    words.insert(words.end(), {"-include", product(folder_, level, "prelude.hpp")});
  words.insert(words.end(), {"-x", units_[unit].is_c ? "c" : "c++", "-c", copy_of(units_[unit].file, bench),
                             "-o", output});
  return {words, output.string() + ".log"};
}

Command Workshop::link(const Words& objects, const fs::path& library) const {
  Words words = cxx_;
  // Without a declaration, only the plain functions are kept, so the rest need not link.
  words.insert(words.end(),
               {"-shared", "-w", "-Wl,-Bsymbolic,--gc-sections,--exclude-libs,ALL", "-o", library});
  if (has_declaration_) words.emplace_back("-Wl,--no-undefined");
  words.insert(words.end(), objects.begin(), objects.end());
  words.insert(words.end(), link_inputs_.begin(), link_inputs_.end());
  std::ranges::copy_if(flags_, std::back_inserter(words),
                       [](const std::string& flag) { return !flag.starts_with("-std="); });
  return {words, library.string() + ".log"};
}

void Workshop::build_original(int workers) {
  copy_sources(folder_, {});
  std::vector<Command> preludes, compiles, links;
  for (const Level level : {Level::optimised, Level::quick}) {
    if (level == Level::quick && !has_quick_level_) continue;
    if (has_quick_level_) {
      // Both g++ and clang look for this name beside a header that -include names.
      const std::string prelude = product(folder_, level, "prelude.hpp");
      Words words = compile_words({}, level, folder_);
      words.insert(words.end(), {"-x", "c++-header", prelude, "-o", prelude + ".gch"});
      preludes.push_back({words, prelude + ".log"});
    }
    Words objects;
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      objects.push_back(object(unit, level, folder_));
      if (level == Level::optimised || is_rebuilt_[unit]) compiles.push_back(compile(unit, level, folder_));
    }
    links.push_back(link(objects, original(level)));
  }
  run_or_throw(preludes, workers, "the standard headers do not compile");
  run_or_throw(compiles, workers, "the original does not compile");
  run_or_throw(
      links, workers,
      "the original does not link as a shared library. Name each source file, and put libraries after --");
}

Workshop::Result Workshop::build(const Edit& edit, Level level, const fs::path& bench) const {
  copy_sources(bench, edit);
  Words objects;
  bool is_same = true;
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    const bool is_changed = units_[unit].does_read(edit.file);
    objects.push_back(object(unit, level, is_changed ? bench : folder_));
    if (!is_changed) continue;
    if (run_command(compile(unit, level, bench)) != 0) return Result::does_not_compile;
    is_same = is_same && read_text(objects.back()) == read_text(object(unit, level, folder_));
  }
  if (is_same) return Result::same_code;
  return run_command(link(objects, library_in(bench))) == 0 ? Result::built : Result::does_not_compile;
}

}  // namespace samebits::mutate
