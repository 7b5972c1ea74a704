#include "ci/mutate/project_tree.hpp"

#include <fmt/core.h>

#include "ci/toolchain/build.hpp"
#include "ci/toolchain/process.hpp"
#include "properties/model/value.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes = std::uintmax_t{4} << 30;
constexpr std::size_t most_files = 500'000;

/// CMake's files name the user's own folders, and a build through them would write there.
bool is_cmake_build(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "CMakeCache.txt", unreadable);
}

}  // namespace

ProjectTree::ProjectTree(fs::path scratch) : scratch_(std::move(scratch)) {
  if (is_cmake_build(home_))
    throw CannotRun(
        "this folder holds a CMake build, whose files would lead --test-command out of its copy and into "
        "your own. Run from a folder of sources alone, with a command that starts `cmake -S . -B build &&`");
  add_folder(home_, {}, {});
}

void ProjectTree::add_folder(const fs::path& folder, const fs::path& place, std::vector<fs::path> enclosing) {
  enclosing.push_back(folder);
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    Item item{place / entry.path().filename(), entry.path()};
    if (entry.is_symlink()) {
      item.source = fs::weakly_canonical(folder / fs::read_symlink(entry));
      item.is_link = is_within(item.source, home_) || fs::is_other(item.source);
      // A copy of a folder that holds the link would never end.
      if (!item.is_link && std::ranges::any_of(enclosing, [&](const fs::path& outer) {
            return is_within(outer, item.source);
          }))
        continue;
    }
    if (item.source == scratch_ || item.place.filename() == ".git" || is_cmake_build(item.source)) continue;
    items_.push_back(item);
    if (item.is_link) continue;
    if (fs::is_regular_file(item.source)) bytes_ += fs::file_size(item.source);
    if (bytes_ > most_bytes || items_.size() > most_files)
      throw CannotRun(fmt::format(
          "--test-command runs in a copy of the current folder and of what its links lead to, and that "
          "passes 4 GiB or 500,000 files at {}",
          item.place.string()));
    if (fs::is_directory(item.source)) add_folder(item.source, item.place, enclosing);
  }
}

void ProjectTree::copy_to(const fs::path& copy) const {
  fs::remove_all(copy);
  fs::create_directories(copy);
  for (const auto& [place, source, is_link] : items_) {
    if (is_link) {
      fs::create_symlink(is_within(source, home_) ? copy / source.lexically_relative(home_) : source,
                         copy / place);
    } else if (fs::is_directory(source)) {
      fs::create_directory(copy / place);
    } else if (fs::is_regular_file(source)) {
      fs::copy_file(source, copy / place);
      fs::permissions(copy / place, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(copy / place, fs::last_write_time(source));
    }
  }
}

std::set<std::string> ProjectTree::sources_naming(const std::string& name) const {
  std::set<std::string> found;
  for (const auto& [place, source, is_link] : items_) {
    if (!is_link && (is_source_file(place) || is_header(place)) && fs::is_regular_file(source) &&
        read_text(source).find(name) != std::string::npos)
      found.insert(home_ / place);
  }
  return found;
}

}  // namespace samebits::mutate
