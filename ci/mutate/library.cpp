#include "ci/mutate/library.hpp"

#include <dlfcn.h>

namespace samebits::mutate {
namespace {

constexpr const char* library_variable = "SAMEBITS_LIBRARY";

const std::vector<Registration>& registrations_in(const std::filesystem::path& library) {
  void* const handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const symbol = handle == nullptr ? nullptr : dlsym(handle, registrations_symbol);
  if (symbol == nullptr) throw CannotRun(dlerror());
  return *reinterpret_cast<const std::vector<Registration>* (*)()>(symbol)();
}

}  // namespace

std::vector<Entry> load_library(const std::filesystem::path& library) {
  return load_catalogue(registrations_in(library));
}

void pass_library_on(const std::filesystem::path& library) { setenv(library_variable, library.c_str(), 1); }

void adopt_library_if_asked() {
  if (const char* library = std::getenv(library_variable)) Registration::all() = registrations_in(library);
}

}  // namespace samebits::mutate
