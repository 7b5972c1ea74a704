#include "fuzz/search.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <csignal>

#include "fuzz/edge_counters.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/trial.hpp"
#include "properties/workers/memory_file.hpp"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const std::uint8_t*, std::size_t));

namespace samebits {
namespace {

/// A function gets this many inputs even if its time went to the survey.
constexpr std::uint64_t fewest_executions = 16;

/// What the worker shares with its parent, so that no way of ending loses the input.
struct SearchState {
  std::uint64_t executions = 0;
  std::uint64_t ticks = 0;
  bool has_reached_a_law = false;
  bool is_in_input = false;
  bool is_finished = false;
  std::size_t size = 0;
  std::array<std::uint8_t, 512> bytes{};
  std::array<char, 256> law{};
  std::array<char, 4096> message{};
};

void mask_timer(int how) {
  sigset_t timer;
  sigemptyset(&timer);
  sigaddset(&timer, SIGALRM);
  pthread_sigmask(how, &timer, nullptr);
}

class Searcher {
 public:
  Searcher(const Entry& entry, const std::vector<Law>& laws, const SearchPlan& plan, SearchState& state)
      : plan_(plan), state_(state), case_(entry, laws), mutator_(case_, LLVMFuzzerMutate) {
    case_.report_reach_to(start_counting_edges(entry.function != nullptr));
  }

  void run(std::span<const std::uint8_t> bytes) {
    if (state_.executions++ == 0) mask_timer(SIG_UNBLOCK);
    state_.size = std::min(bytes.size(), state_.bytes.size());
    std::memcpy(state_.bytes.data(), bytes.data(), state_.size);
    state_.is_in_input = true;
    if (const std::optional<FuzzFinding> finding = case_.run_bytes(bytes)) {
      finding->law.copy(state_.law.data(), state_.law.size() - 1);
      finding->message.copy(state_.message.data(), state_.message.size() - 1);
      finish();
    }
    state_.is_in_input = false;
  }

  std::size_t next(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed) {
    if (state_.executions >= plan_.most_executions || (state_.executions >= next_look_ && is_time_up()))
      finish();
    return mutator_(buffer, size, seed);
  }

 private:
  /// Reading the clock takes as long as a call does, so the pace so far says when to read it again.
  bool is_time_up() {
    const auto now = std::chrono::steady_clock::now();
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(now - start_).count();
    next_look_ = state_.executions + state_.executions / (milliseconds + 1);
    return now >= plan_.deadline ||
           (plan_.most_cpu_seconds && cpu_seconds_so_far() >= plan_.most_cpu_seconds);
  }

  /// libFuzzer's own limit is in whole seconds, and it overruns that by up to one.
  [[noreturn]] void finish() {
    state_.ticks = case_.ticks();
    state_.has_reached_a_law = case_.has_reached_a_law();
    state_.is_finished = true;
    _exit(0);
  }

  const SearchPlan& plan_;
  SearchState& state_;
  FuzzCase case_;
  Mutator mutator_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t next_look_ = fewest_executions;
};

Searcher* searcher = nullptr;

void run_libfuzzer(const Subject& subject, const SearchPlan& plan) {
  // The worker's guard catches crashes and hangs, as it does in a check. A seed of 0 means a random one.
  std::vector<std::string> words = {"samebits",
                                    "-verbosity=0",
                                    "-print_funcs=0",
                                    "-timeout=0",
                                    "-handle_segv=0",
                                    "-reload=0",
                                    "-detect_leaks=0",
                                    "-entropic=0",
                                    "-report_slow_units=100000",
                                    "-exact_artifact_path=/dev/null",
                                    fmt::format("-max_len={}", Mutator::capacity(subject)),
                                    fmt::format("-seed={}", (plan.seed - 1) % INT32_MAX + 1)};
  for (const std::filesystem::path& folder : plan.folders) words.push_back(std::filesystem::absolute(folder));
  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) pointers.push_back(word.data());
  int count = static_cast<int>(pointers.size());
  char** first = pointers.data();
  // The thread that watches memory inherits this, and so never takes the guard's signal.
  mask_timer(SIG_BLOCK);
  LLVMFuzzerRunDriver(&count, &first, [](const std::uint8_t* data, std::size_t size) {
    searcher->run({data, size});
    return 0;
  });
}

}  // namespace

SearchResult search(const Entry& entry, const std::vector<Law>& laws, const SearchPlan& plan) {
  void* page = mmap(nullptr, sizeof(SearchState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checked(page == MAP_FAILED ? -1 : 0, "cannot share memory with the fuzzer");
  const double cpu_before = cpu_seconds_so_far();
  const Trial trial = in_worker([&] {
    Searcher own(entry, laws, plan, *new (page) SearchState);
    searcher = &own;
    run_libfuzzer(entry.subject, plan);
    return std::nullopt;
  });
  const SearchState state = *static_cast<SearchState*>(page);
  munmap(page, sizeof(SearchState));
  SearchResult result{std::nullopt, state.executions, state.ticks, cpu_seconds_so_far() - cpu_before,
                      state.has_reached_a_law};
  if (state.is_in_input) {
    // With no law, this reads the bytes and prepares no call.
    Entry undisturbed = entry;
    undisturbed.subject.habits.hangs = false;
    const std::vector<Wide> input =
        FuzzCase(undisturbed, {}).decode(std::span(state.bytes).first(state.size));
    result.finding = state.is_finished ? FuzzFinding{state.law.data(), state.message.data(), input}
                                       : finding_of_ending(entry.subject, *trial.ending, input);
  } else if (!state.is_finished) {
    throw CannotRun("libFuzzer " + (trial.ending ? trial.ending->text : "stopped"));
  }
  return result;
}

bool is_searching() { return searcher != nullptr; }

std::size_t mutate_in_search(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed) {
  return searcher->next(buffer, size, seed);
}

double cpu_seconds_so_far() {
  double seconds = 0;
  for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

}  // namespace samebits

// The sanitizers' run-time libraries call these.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::no_sanitize_address]] void __sanitizer_on_print(const char* text) {
  if (samebits::cuts_reports_short && std::strstr(text, "ERROR: AddressSanitizer") != nullptr)
    _exit(samebits::guard::sanitizer_status);
}

/// One input frees little, so a short quarantine loses nothing, and memory is reused while it is in cache.
extern "C" const char* __asan_default_options() { return "quarantine_size_mb=4:malloc_context_size=2"; }
// NOLINTEND(bugprone-reserved-identifier)
