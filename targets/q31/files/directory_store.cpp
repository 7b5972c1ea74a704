#include <samebits/q31/directory_store.hpp>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace samebits::q31 {
namespace {

namespace fs = std::filesystem;

Status status_of(const std::error_code& error) { return error ? Status{error.message()} : Status{}; }

std::error_code last_error() { return {errno, std::generic_category()}; }

#ifdef _WIN32

bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

struct DeferredSignals {};

#else

bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

/// While this lives, a signal that would end the process waits, so that no staging file is left behind.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t deferred;
    sigemptyset(&deferred);
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&deferred, number);
    pthread_sigmask(SIG_BLOCK, &deferred, &before_);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

#endif

/// Without the sync, a power cut after the rename can leave an empty file under the final name.
std::error_code write_and_close(std::FILE* file, std::span<const std::uint8_t> bytes) {
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0 ||
      !sync_to_disk(file)) {
    error = last_error();
  }
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

std::string DirectoryStore::location(const std::string& name) const {
  return (name.empty() ? directory_ : directory_ / name).string();
}

Status DirectoryStore::list(std::vector<std::string>& names) const {
  if (directory_.empty()) return {"the directory's name is empty"};
  std::error_code error;
  fs::directory_iterator entry(directory_, error);
  if (error == std::errc::no_such_file_or_directory) return {};
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  return status_of(error);
}

Status DirectoryStore::size(const std::string& name, std::uint64_t& byte_count) const {
  std::error_code error;
  if (!fs::is_regular_file(directory_ / name, error) && !error) return {"not a regular file"};
  byte_count = fs::file_size(directory_ / name, error);
  return status_of(error);
}

Status DirectoryStore::read(const std::string& name, std::span<std::uint8_t> bytes) const {
  std::FILE* const file = std::fopen(location(name).c_str(), "rb");
  if (file == nullptr) return status_of(last_error());
  Status status;
  if (std::fread(bytes.data(), 1, bytes.size(), file) != bytes.size()) {
    status = std::ferror(file) != 0 ? status_of(last_error()) : Status{"it shrank while being read"};
  }
  std::fclose(file);
  return status;
}

Status DirectoryStore::save(const std::string& name, std::span<const std::uint8_t> bytes) {
  std::error_code error;
  fs::create_directories(directory_, error);
  if (error) return status_of(error);

  [[maybe_unused]] const DeferredSignals deferred;
  // Exclusive creation keeps two writers out of each other's staging file.
  std::string staging;
  std::FILE* file = nullptr;
  for (unsigned attempt = 0; file == nullptr; ++attempt) {
    staging = location("." + name + "." + std::to_string(attempt) + ".tmp");
    file = std::fopen(staging.c_str(), "wbx");
    if (file == nullptr && errno != EEXIST) return status_of(last_error());
  }

  error = write_and_close(file, bytes);
  if (!error) fs::rename(staging, directory_ / name, error);
  if (error) std::remove(staging.c_str());
  return status_of(error);
}

SaveReport write_standard_tables(const fs::path& directory, IfDifferent if_different) {
  DirectoryStore store(directory);
  return save_tables(store, standard_tables(), if_different);
}

}  // namespace samebits::q31
