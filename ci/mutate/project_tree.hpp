// The current folder, as --test-command gets to see it.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace samebits::mutate {

class ProjectTree {
 public:
  /// Leaves out `scratch`. Throws CannotRun if the folder is too large, or is itself a CMake build folder.
  explicit ProjectTree(std::filesystem::path scratch);

  const std::filesystem::path& home() const { return home_; }

  /// Replaces `copy`. Dates are kept, so that what is up to date stays so. Nothing in it leads to a file of
  /// the user's: a link into the folder leads into the copy, and what any other link leads to is copied.
  void copy_to(const std::filesystem::path& copy) const;

  /// The C and C++ files whose text holds `name`.
  std::set<std::string> sources_naming(const std::string& name) const;

 private:
  struct Item {
    std::filesystem::path place;   ///< From the home.
    std::filesystem::path source;  ///< Canonical.
    bool is_link = false;
  };

  void add_folder(const std::filesystem::path& folder, const std::filesystem::path& place,
                  std::vector<std::filesystem::path> enclosing);

  std::filesystem::path home_ = std::filesystem::canonical(".");
  std::filesystem::path scratch_;
  std::vector<Item> items_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace samebits::mutate
