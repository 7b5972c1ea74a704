// A block of calls with their results and reference values, which all laws share.
#pragma once

#include <functional>
#include <unordered_map>

#include "properties/laws/own_error.hpp"
#include "properties/oracle/step_grid.hpp"
#include "properties/oracle/vectorised.hpp"
#include "properties/workers/caller.hpp"

namespace samebits {

/// Calls that returned, as columns.
struct Calls {
  const Subject* subject = nullptr;
  std::size_t size = 0;
  std::array<const Raw*, max_arguments> arguments{};
  const Raw* results = nullptr;
  bool is_run = false;  ///< One argument, which rises or falls by 1 from each call to the next.

  bool is_flat = false;  ///< A run with one result throughout, as inside a table's step.
  /// A run's inputs, which need not be in `arguments`.
  std::uint64_t first = 0;
  int stride = 0;

  Raw argument(std::size_t k, std::size_t i) const {
    return is_run ? static_cast<Raw>(first + i * stride) : arguments[k][i];
  }
  Wide input(std::size_t i) const { return value_of(argument(0, i), subject->arguments[0]); }
  /// Of a run.
  Range inputs() const { return {std::min(input(0), input(size - 1)), std::max(input(0), input(size - 1))}; }
  Wide result(std::size_t i) const { return value_of(results[i], subject->result); }
  Case at(std::size_t i) const {
    Case values{};
    for (std::size_t k = 0; k < subject->arity(); ++k)
      values[k] = value_of(argument(k, i), subject->arguments[k]);
    return values;
  }
};

/// Each call beside the one that a law compares it with.
struct Pairs {
  Calls calls;
  Calls partners{};  ///< Empty for a law about single calls.
};

/// Owns the columns of calls.
struct CallBuffer {
  std::array<std::vector<Raw>, max_arguments> arguments;
  std::vector<Raw> results;

  void resize(const Subject& subject, std::size_t size);
  void set(const Subject& subject, std::size_t i, const Case& values);
  void keep_returned(const Subject& subject, const std::vector<CallStatus>& statuses);
  Calls view(const Subject& subject) const;
};

/// Where an input's mirror image is `pivot` minus it. Each pair counts once, by its member in `positives`.
struct Mirror {
  Wide pivot = 0;
  Range positives;
};
Mirror mirror_of(const Subject& subject);

/// What one job needs to check one function.
struct Rig {
  Rig(const Entry& entry, Log& log);

  const Subject& subject;
  const KindTraits& kind;
  const Function& function;
  Log& log;
  Caller caller;
  std::optional<Oracle> oracle;
  std::optional<StepGrid> grid;
  Ones ones;
  Mirror mirror;
  Bands bands;
  bool is_sweeping = false;  ///< Every input has a turn of its own, so partners are repeats.

  // Each is filled once, by the law that needs it.
  std::unordered_multimap<Raw, Wide> steps_by_result;
  std::optional<Range> allowed_results;
};

class Block {
 public:
  explicit Block(Rig& job_rig) : rig(job_rig), subject(job_rig.subject) {}

  /// Calls the function on `cases`, and keeps those that returned.
  void load(std::span<const Case> cases);
  /// The same for `count` inputs from `first`, by a stride of +-1, calling each input once.
  /// Each is paired with the call at the same place in `mirror`, if that is given.
  void load_run(Wide first, int stride, std::size_t count, const Block* mirror = nullptr);

  const Calls& calls() const { return calls_; }

  /// Result minus true value, in LSB, for each call; NaN where nothing can be asked.
  const double* errors();
  double largest_error();
  /// Those at a run's two ends, if largest_error() has found that all the others lie between them.
  const std::optional<std::pair<double, double>>& end_errors() const { return end_errors_; }
  std::size_t judged_count();
  const Quotient* quotients();

  /// Calls the function again on partner_of(i) for each call that has one. Valid until the next pairing.
  template <class PartnerOf>
  Pairs paired(PartnerOf partner_of, const Callable* other = nullptr) {
    paired_.resize(subject, calls_.size);
    partners_.resize(subject, calls_.size);
    std::size_t count = 0;
    for (std::size_t i = 0; i < calls_.size; ++i) {
      const std::optional<Case> partner = partner_of(i);
      if (!partner || !subject.contains(*partner)) continue;
      for (std::size_t k = 0; k < subject.arity(); ++k) {
        paired_.arguments[k][count] = calls_.argument(k, i);
        partners_.arguments[k][count] = static_cast<Raw>((*partner)[k]);
      }
      paired_.results[count++] = calls_.results[i];
    }
    return call_partners(count, other);
  }
  /// Each input with the next, where that is in the domain.
  Pairs neighbours();
  /// The pairs of `load_run`, if it had a mirror.
  std::optional<Pairs> mirrored_run() const;

  /// size_of(i) is above 0 for a violation. Returns every size, or none if no size is above 0.
  /// `is_uniform` promises that all sizes are the same, as those that depend on flat results alone are.
  template <class SizeOf>
  std::span<double> sizes_if_any(std::size_t count, SizeOf size_of, bool is_uniform = false) {
    if (is_uniform) {
      sizes_.assign(size_of(0) > 0 ? count : 0, static_cast<double>(size_of(0)));
      return sizes_;
    }
    const bool any = vectorised([=] {
      std::int64_t found = 0;
      for (std::size_t i = 0; i < count; ++i) found |= size_of(i) > 0 ? 1 : 0;
      return found != 0;
    });
    if (!any) return {};
    sizes_.resize(count);
    vectorised([=, sizes = sizes_.data()] {
      for (std::size_t i = 0; i < count; ++i) sizes[i] = static_cast<double>(size_of(i));
    });
    return sizes_;
  }

  /// Adds to the tally each pair whose size is above 0.
  void record(Tally& tally, const Pairs& pairs, std::span<const double> sizes) const;

  /// For a law with no vector form. judge(i) is empty if the case does not reach the law's condition.
  template <class Judge>
  void judge_each(Tally& tally, const Pairs& pairs, Judge judge) const {
    for (std::size_t i = 0; i < pairs.calls.size; ++i) {
      const std::optional<double> size = judge(i);
      tally.cases += size ? 1 : 0;
      if (size > 0) record_one(tally, pairs, i, *size, 1);
    }
  }

  Example example(const Pairs& pairs, std::size_t i, double size) const;

  Rig& rig;
  const Subject& subject;

 private:
  Pairs call_partners(std::size_t count, const Callable* other);
  bool call_run(Wide start, int stride, std::size_t count);
  void begin(const Calls& calls, std::size_t attempted);
  void record_one(Tally& tally, const Pairs& pairs, std::size_t i, double size, std::uint64_t count) const;

  CallBuffer own_;
  CallBuffer paired_;
  CallBuffer partners_;
  Calls calls_;
  bool is_all_one_value_ = false;  ///< In `own_.results`.
  const Block* mirror_ = nullptr;
  std::vector<double> errors_;
  std::vector<double> sizes_;
  std::vector<Quotient> quotients_;
  std::optional<double> largest_error_;
  std::optional<std::pair<double, double>> end_errors_;
  bool has_errors_ = false;
  bool has_quotients_ = false;
};

}  // namespace samebits
