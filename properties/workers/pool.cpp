#include "properties/workers/pool.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <map>
#include <memory>

#include "properties/workers/memory_file.hpp"

namespace samebits {
namespace {

constexpr std::size_t most_deaths = 4;

std::shared_ptr<Whereabouts> shared_whereabouts() {
  void* page = mmap(nullptr, sizeof(Whereabouts), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checked(page == MAP_FAILED ? -1 : 0, "cannot share memory with a worker");
  return {static_cast<Whereabouts*>(page), [](Whereabouts* used) { munmap(used, sizeof(Whereabouts)); }};
}

struct Worker {
  std::size_t job = 0;
  std::vector<Death> deaths;
  std::optional<Incident> first_ending;
  std::shared_ptr<Whereabouts> whereabouts;
  MemoryFile result;
  MemoryFile output;
};

[[noreturn]] void work(const Worker& worker, const std::function<std::string(std::size_t)>& job) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(worker.output.descriptor(), STDOUT_FILENO);
  dup2(worker.output.descriptor(), STDERR_FILENO);
  guard::install({worker.output.descriptor(), worker.whereabouts.get(), worker.deaths});
  // The mark tells a finished job from code under test that called exit(0).
  worker.result.replace_text(job(worker.job) + '.');
  _exit(0);
}

Incident incident_of(const Worker& worker, int status) {
  const std::string words = guard::last_words(worker.output.descriptor());
  if (WIFEXITED(status) && WEXITSTATUS(status) == guard::sanitizer_status)
    return {Incident::Type::sanitizer, "tripped a sanitizer" + words};
  return {Incident::Type::crash, guard::ending_of(status) + words};
}

Death death_of(const Worker& worker, int status) {
  const auto input = std::span(worker.whereabouts->input).first(worker.whereabouts->size);
  return {{input.begin(), input.end()}, incident_of(worker, status).text};
}

}  // namespace

void run_in_workers(std::size_t count, int workers, const std::function<std::string(std::size_t)>& job,
                    const std::function<void(std::size_t, const JobOutcome&)>& done) {
  std::map<pid_t, std::unique_ptr<Worker>> running;
  const auto start = [&](std::size_t index, std::vector<Death> deaths,
                         const std::optional<Incident>& first_ending) {
    auto worker = std::make_unique<Worker>();
    worker->job = index;
    worker->deaths = std::move(deaths);
    worker->first_ending = first_ending;
    if (first_ending) worker->whereabouts = shared_whereabouts();
    std::fflush(nullptr);
    const pid_t child = checked(fork(), "cannot start a worker");
    if (child == 0) work(*worker, job);
    running.emplace(child, std::move(worker));
  };

  for (std::size_t next = 0; next < count || !running.empty();) {
    while (next < count && std::ssize(running) < workers) start(next++, {}, std::nullopt);
    int status = 0;
    auto ended = running.extract(checked(wait(&status), "cannot wait for a worker"));
    if (ended.empty()) continue;
    Worker& worker = *ended.mapped();
    if (std::string result = worker.result.text(); status == 0 && !result.empty()) {
      result.pop_back();
      done(worker.job, {std::move(result), worker.deaths, worker.first_ending});
      continue;
    }
    if (worker.whereabouts) worker.deaths.push_back(death_of(worker, status));
    if (worker.deaths.size() == most_deaths || (worker.whereabouts && worker.deaths.back().input.empty())) {
      done(worker.job, {std::nullopt, worker.deaths, worker.first_ending});
    } else {
      start(worker.job, worker.deaths, worker.first_ending.value_or(incident_of(worker, status)));
    }
  }
}

int available_cores() {
  cpu_set_t cores;
  checked(sched_getaffinity(0, sizeof cores, &cores), "cannot count the cores");
  return CPU_COUNT(&cores);
}

}  // namespace samebits
