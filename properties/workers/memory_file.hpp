// A file in memory, which a child process inherits.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <string>
#include <system_error>

namespace samebits {

/// The result of a system call. Throws if it is negative.
template <class Result>
Result checked(Result result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

class MemoryFile {
 public:
  MemoryFile() : MemoryFile(checked(memfd_create("samebits", 0), "cannot make a file in memory")) {}
  explicit MemoryFile(int inherited) : descriptor_(inherited) {}
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  std::string text() const {
    std::string bytes(lseek(descriptor_, 0, SEEK_END), '\0');
    checked(pread(descriptor_, bytes.data(), bytes.size(), 0), "cannot read a file in memory");
    return bytes;
  }

  void replace_text(const std::string& bytes) const {
    checked(ftruncate(descriptor_, 0), "cannot empty a file in memory");
    checked(pwrite(descriptor_, bytes.data(), bytes.size(), 0), "cannot write a file in memory");
  }

 private:
  int descriptor_;
};

}  // namespace samebits
