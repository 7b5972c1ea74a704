// What a probe is asked to compute, and how it marks its answers.
#pragma once

#include <samebits/probe/fixed_runs.hpp>
#include <samebits/probe/text.hpp>

namespace samebits::probe {

/// Begins each line that a probe prints, so that whatever else shares its output does no harm.
inline constexpr std::string_view line_mark = "@samebits-probe-1 ";

/// Functions are called on this many inputs at a time, so that a batch form uses its vectors.
inline constexpr std::uint64_t block_inputs = 1024;

/// The digest of one function or simulation.
struct Task {
  std::string target;
  std::string name;
  bool is_whole = false;
  std::uint64_t inputs = 0;    ///< Or ticks, over all the fixed runs.
  std::vector<Extent> domain;  ///< Of the arguments, or of the input fields.

  /// Names the task in requests and answers. Answers to any other task never match it.
  std::string key() const {
    std::uint64_t digest = absorb_text(absorb(digest_version, is_whole ? 1 : 0), target + "/" + name);
    for (const Extent& extent : domain) digest = absorb(absorb(digest, extent.low), extent.reach);
    return hexadecimal(absorb(digest, inputs), 12);
  }

  /// A function's inputs are taken in at most 256 windows of this size, with a checkpoint after each.
  /// A simulation's windows are its fixed runs.
  std::uint64_t window_inputs() const { return ((inputs - 1) / (256 * block_inputs) + 1) * block_inputs; }
};

/// Calls visit(arguments) for each of a function's inputs, in the order of its digest.
template <class Visit>
void for_each_task_input(const Task& task, Visit visit) {
  if (!task.is_whole) return for_each_sampled_input(task.domain, task.inputs, visit);
  for (std::size_t interval = 0; interval < digest_intervals; ++interval)
    for_each_input(task.domain, interval, visit);
}

}  // namespace samebits::probe
