// What the deny-list is asked to examine.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace samebits::lint {

struct Request {
  std::vector<std::filesystem::path> paths;
  std::filesystem::path build;       ///< Holds compile_commands.json. May be empty.
  std::filesystem::path scope_file;  ///< Empty for the nearest one.
  std::vector<std::string> targets;  ///< A further pass is made for each triple.
  std::vector<std::string> flags;
  int workers = 1;
};

}  // namespace samebits::lint
