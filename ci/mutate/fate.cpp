#include "ci/mutate/fate.hpp"

namespace samebits::mutate {
namespace {

namespace fs = std::filesystem;
using Built = Workshop::Result;

const Fate does_not_compile{.compiles = false};

Fate survivor(std::string evidence) { return {.evidence = std::move(evidence)}; }

Fate killed(const Trial& trial) {
  return {true, MutantStatus::killed, trial.laws.empty() ? trial.digests : trial.laws, trial.laws.empty(),
          trial.difference};
}

class Hearing {
 public:
  Hearing(const Court& court, const Mutant& mutant, fs::path bench)
      : court_(court), mutant_(mutant), bench_(std::move(bench)) {}

  Fate before_laws() const {
    if (court_.workshop.has_quick_level()) {
      const Built built = court_.workshop.build(mutant_.edit, Level::quick, bench_);
      if (built == Built::does_not_compile) return does_not_compile;
      if (built == Built::same_code) return by_same_code(Level::quick);
      if (const Trial trial = try_built(Rigour::quick); !trial.laws.empty()) return killed(trial);
    }
    const Built built = court_.workshop.build(mutant_.edit, Level::optimised, bench_);
    if (built == Built::does_not_compile) return does_not_compile;
    if (built == Built::same_code) return by_same_code(Level::optimised);
    const Trial trial = try_built(Rigour::full);
    return trial.laws.empty() && trial.digests.empty() ? by_results(trial) : killed(trial);
  }

  Fate before_tests() const {
    const Built built = court_.workshop.build(mutant_.edit, Level::optimised, bench_);
    if (built == Built::does_not_compile) return does_not_compile;
    const TestCommand::Result result = court_.tests->try_mutant(mutant_.edit, bench_);
    if (result == TestCommand::Result::does_not_build) return does_not_compile;
    if (result != TestCommand::Result::passes)
      return killed({.laws = {result == TestCommand::Result::hangs ? "time-limit" : "test-command"}});
    return built == Built::same_code ? by_same_code(Level::optimised)
                                     : by_results(try_built(Rigour::search_only));
  }

 private:
  Trial try_built(Rigour rigour) const {
    return court_.referee.try_mutant(Workshop::library_in(bench_), mutant_.independent, rigour);
  }

  Fate unused() const {
    return survivor(
        court_.has_declaration
            ? "no declared function runs this code"
            : "no input was tried: only a declaration file among the sources can say how to call this code");
  }

  /// A change at the mutant's place that cannot go unnoticed if that place matters at all.
  Edit trap() const {
    const Edit& edit = mutant_.edit;
    if (const std::size_t place = mutant_.statement; place != 0) {
      // In a loop, since a compiler refuses a constexpr function that plainly can never be constant. Where
      // the statement is the whole body of another, the loop takes it as its own.
      const char before = court_.workshop.original_text(edit.file)[place - 1];
      return {edit.file, place, place,
              std::string(" for (int samebits_i = 0; samebits_i == 0 && (__builtin_trap(), 1);)") +
                  (std::string_view(";{}:").find(before) == std::string_view::npos ? " " : ";")};
    }
    const bool is_number =
        std::isdigit(static_cast<unsigned char>(court_.workshop.original_text(edit.file)[edit.begin])) != 0;
    return {edit.file, edit.begin, edit.end, is_number ? "77" : "@"};
  }

  /// Code that never runs gives the same results whatever it says, and that is a gap, not an equivalence.
  /// So the trap must make a difference.
  bool is_used(Level level, bool needs_to_run) const {
    if (mutant_.statement == 0 && (needs_to_run || !mutant_.is_mentioned)) return mutant_.is_mentioned;
    const Built built = court_.workshop.build(trap(), level, bench_);
    if (built != Built::built) return built == Built::does_not_compile;
    return !needs_to_run || !try_built(Rigour::search_only).difference.empty();
  }

  Fate by_same_code(Level level) const {
    if (mutant_.is_exposed_in_header || !is_used(level, false)) return unused();
    return {.status = MutantStatus::equivalent, .evidence = "it compiles to the same machine code and data"};
  }

  Fate by_results(const Trial& trial) const {
    if (!trial.difference.empty()) return survivor(trial.difference);
    if (!trial.is_used || !is_used(Level::optimised, true)) return unused();
    if (!trial.is_proved) return survivor("no difference was found, on " + trial.sameness);
    if (mutant_.is_exposed)
      return survivor("no result differs on " + trial.sameness +
                      ", but it may show in a side effect, or in a function that was not compared");
    return {.status = MutantStatus::equivalent, .evidence = "the same results on " + trial.sameness};
  }

  const Court& court_;
  const Mutant& mutant_;
  fs::path bench_;
};

}  // namespace

Fate Court::judge(const Mutant& mutant, const fs::path& bench) const {
  const Hearing hearing(*this, mutant, bench);
  return tests != nullptr ? hearing.before_tests() : hearing.before_laws();
}

}  // namespace samebits::mutate
