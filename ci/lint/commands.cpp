#include "ci/lint/commands.hpp"

#include <clang-c/CXCompilationDatabase.h>
#include <fmt/core.h>

#include "ci/lint/cursors.hpp"
#include "ci/toolchain/build.hpp"
#include "properties/model/value.hpp"

namespace samebits::lint {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// The flags of a build's command, less the file itself and all that would write or read a build product.
Words parsing_flags(CXCompileCommand command) {
  const std::string file = take(clang_CompileCommand_getFilename(command));
  const fs::path folder = take(clang_CompileCommand_getDirectory(command));
  const auto word = [command](unsigned i) { return take(clang_CompileCommand_getArg(command, i)); };
  Words kept;
  for (unsigned i = 1; i < clang_CompileCommand_getNumArgs(command); ++i) {
    const std::string flag = word(i);
    if (flag == "-o" || flag == "-MF" || flag == "-MT" || flag == "-MQ" || flag == "-MJ") {
      ++i;
    } else if (flag == "-Xclang" && word(i + 1) == "-include-pch") {
      i += 3;
    } else if (flag == "-include" && word(i - 1) != "-Xclang") {
      // The driver would prefer a precompiled header beside this one, which may be another compiler's.
      kept.insert(kept.end(), {"-Xclang", flag, "-Xclang", word(++i)});
    } else if (flag != "-c" && flag != "--" && !flag.starts_with("-M") && !flag.starts_with("-Wp,-M") &&
               !flag.starts_with("-save-temps") &&
               (folder / flag).lexically_normal() != (folder / file).lexically_normal()) {
      kept.push_back(flag);
    }
  }
  return kept;
}

}  // namespace

Build::Build(const fs::path& folder, Words users_flags)
    : users_flags_(with_absolute_paths(std::move(users_flags))) {
  if (folder.empty()) return;
  const fs::path file = folder / "compile_commands.json";
  if (!fs::is_regular_file(file)) {
    throw CannotRun(fmt::format("there is no {}; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                                file.string()));
  }
  database_.reset(clang_CompilationDatabase_fromDirectory(folder.c_str(), nullptr),
                  clang_CompilationDatabase_dispose);
  if (!database_) throw CannotRun(fmt::format("cannot read {} as a compilation database", file.string()));
  const std::shared_ptr<void> all(clang_CompilationDatabase_getAllCompileCommands(database_.get()),
                                  clang_CompileCommands_dispose);
  for (unsigned i = 0; i < clang_CompileCommands_getSize(all.get()); ++i) {
    CXCompileCommand command = clang_CompileCommands_getCommand(all.get(), i);
    const fs::path start = take(clang_CompileCommand_getDirectory(command));
    built_files_.insert(fs::weakly_canonical(start / take(clang_CompileCommand_getFilename(command))));
    for (const std::string& flag : parsing_flags(command)) {
      if (flag.starts_with("-I") && flag != "-I")
        include_flags_.insert("-I" + (start / flag.substr(2)).string());
    }
  }
}

std::vector<Unit> Build::units_of(const fs::path& file) const {
  if (!database_) return {{file, fs::current_path(), users_flags_}};
  const std::shared_ptr<void> commands(
      clang_CompilationDatabase_getCompileCommands(database_.get(), file.c_str()),
      clang_CompileCommands_dispose);
  std::vector<Unit> units;
  for (unsigned i = 0; i < clang_CompileCommands_getSize(commands.get()); ++i) {
    CXCompileCommand command = clang_CompileCommands_getCommand(commands.get(), i);
    Unit unit{file, take(clang_CompileCommand_getDirectory(command)), parsing_flags(command)};
    unit.flags.insert(unit.flags.end(), users_flags_.begin(), users_flags_.end());
    if (!built_files_.contains(file))
      unit.flags.insert(unit.flags.end(), include_flags_.begin(), include_flags_.end());
    if (std::ranges::find(units, unit) == units.end()) units.push_back(std::move(unit));
  }
  if (units.empty())
    throw CannotRun(fmt::format("the compilation database has no command for {}", file.string()));
  return units;
}

}  // namespace samebits::lint
