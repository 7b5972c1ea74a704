// The arguments of samebits lint, which the command and the program that it starts both read.
#pragma once

#include "ci/lint/request.hpp"
#include "cli/options.hpp"

namespace samebits {

inline Verb lint_verb_calling(const std::function<int(const Options&, const lint::Request&)>& action) {
  const auto request = std::make_shared<lint::Request>();
  const auto add_path = [request](Options&, const std::string& path) {
    if (!std::filesystem::exists(path)) throw CannotRun("there is no file or folder " + path);
    request->paths.emplace_back(path);
  };
  const auto run = [request, action](const Options& options) {
    request->flags = options.sources.flags;
    request->workers = options.settings.workers;
    return action(options, *request);
  };
  return {"lint",
          "Find maths calls, clocks and other code whose results vary between platforms",
          {{.name = "PATH",
            .value = "",
            .help = "C and C++ files, object files, libraries and folders. Flags after -- go to the parser",
            .set = add_path,
            .repeats = true,
            .is_required = true},
           {"-p", "BUILD_DIR", "Take each file's flags from compile_commands.json in this folder",
            [request](Options&, const std::string& folder) { request->build = folder; }},
           {"--scope", "FILE", "Which rules apply where. Default: the nearest .samebits-lint",
            [request](Options&, const std::string& file) { request->scope_file = file; }},
           {"--target", "TRIPLE",
            "Also examine the code that #if keeps for this platform, such as aarch64-linux-gnu",
            [request](Options&, const std::string& triple) { request->targets.push_back(triple); }, true},
           jobs_argument(),
           json_argument()},
          run};
}

}  // namespace samebits
