#include "properties/simulation/fresh_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "properties/model/catalogue.hpp"
#include "properties/workers/guard.hpp"
#include "properties/workers/memory_file.hpp"

namespace samebits {
namespace {

/// Holds the descriptor of the file that carries the request out and the answer back.
constexpr std::string_view request_variable = "SAMEBITS_RESUME";
constexpr unsigned patience_seconds = 10;

/// Both ends are the same program, so each list travels as its length and its bytes.
template <class List>
void put(std::string& message, const List& list) {
  const std::size_t size = list.size();
  message.append(reinterpret_cast<const char*>(&size), sizeof size);
  message.append(reinterpret_cast<const char*>(list.data()), size * sizeof(typename List::value_type));
}

template <class List>
List take(std::string_view& message) {
  std::size_t size = 0;
  message.remove_prefix(message.copy(reinterpret_cast<char*>(&size), sizeof size));
  List list(size, {});
  if (size != 0)
    message.remove_prefix(
        message.copy(reinterpret_cast<char*>(list.data()), size * sizeof(typename List::value_type)));
  return list;
}

std::string resume(std::string_view message) {
  const std::vector<Entry> entries = load_catalogue();
  const Entry& entry = *std::ranges::find(entries, take<std::string>(message),
                                          [](const Entry& any) { return any.subject.path(); });
  const Simulation& simulation = *entry.simulation;
  const Script script = decode_script(take<std::vector<Wide>>(message), entry.subject.arity());
  const Inputs inputs = inputs_of(script);
  const std::size_t ticks_done = take<std::vector<std::size_t>>(message).front();
  entry.target->run_set_up();
  std::any state = simulation.starts[script.start]();
  simulation.load(state, take<Bytes>(message));
  for (std::size_t tick = ticks_done; tick <= inputs.size(); ++tick) {
    if (tick != ticks_done) simulation.step(state, inputs[tick - 1]);
    const std::string fault = difference(simulation, state, take<std::vector<Raw>>(message));
    if (!fault.empty()) return fmt::format("after tick {} {}", tick, fault);
  }
  return {};
}

}  // namespace

std::string resume_in_fresh_process(const Resumption& request) {
  std::string message;
  put(message, request.path);
  put(message, encode_script(request.script));
  put(message, std::vector{request.ticks_done});
  put(message, request.snapshot);
  for (const std::vector<Raw>& observed : request.wanted) put(message, observed);
  const MemoryFile file;
  file.replace_text(message);

  std::string setting = fmt::format("{}={}", request_variable, file.descriptor());
  std::vector<char*> environment = {setting.data()};
  for (char** other = environ; *other != nullptr; ++other) environment.push_back(*other);
  environment.push_back(nullptr);
  std::string program = "/proc/self/exe";
  const std::array<char*, 2> words = {program.data(), nullptr};
  pid_t child = 0;
  errno = posix_spawn(&child, words[0], nullptr, nullptr, words.data(), environment.data());
  checked(errno == 0 ? 0 : -1, "cannot start a fresh process");
  int status = 0;
  checked(waitpid(child, &status, 0), "cannot wait for a fresh process");
  return status == 0 ? file.text() : "it " + guard::ending_of(status);
}

void resume_if_asked() {
  const char* descriptor = std::getenv(std::string(request_variable).c_str());
  if (descriptor == nullptr) return;
  alarm(patience_seconds);
  const MemoryFile file(std::stoi(descriptor));
  file.replace_text(resume(file.text()));
  _exit(0);
}

}  // namespace samebits
