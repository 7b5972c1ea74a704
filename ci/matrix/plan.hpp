// What the probes are to compute, and from which sources.
#pragma once

#include <samebits/probe/task.hpp>

#include "ci/toolchain/build.hpp"
#include "properties/results/accepted.hpp"

namespace samebits::matrix {

inline constexpr const char* same_bits_law = "same-bits";

/// One function or simulation to compare.
struct Item {
  Subject subject;  ///< As surveyed natively.
  AcceptedFunction accepted;
  Digest digest;  ///< Its inputs, with no values.
  probe::Task task;

  /// Whether the task covers the very inputs of the accepted digest.
  bool covers_accepted() const {
    return accepted.digest && accepted.digest->domain == digest.domain &&
           accepted.digest->is_whole == digest.is_whole && accepted.digest->inputs == digest.inputs;
  }
};

/// The inputs of the accepted digest, or else those that `accept` would record; but at most `most_inputs`.
Item plan_item(const Subject& subject, const Accepted& accepted, std::uint64_t most_inputs = UINT64_MAX);

/// The source of the probe's main(), which holds the tasks.
std::string main_source(std::span<const Item> items);

/// Whether the shipped cores' probe declares it. The peers' libraries are native only.
bool is_in_shipped_probe(const Subject& subject);

/// The shipped cores. `folder` gets a link to Highway's headers, apart from this machine's other headers.
Sources shipped_cores(const std::filesystem::path& folder);

/// Writes a folder that builds the probe on another machine: the sources, the headers that they include,
/// and a CMakeLists.txt. Throws CannotRun if `folder` holds anything.
void export_probe(const Sources& sources, std::span<const Item> items, const std::filesystem::path& folder);

}  // namespace samebits::matrix
