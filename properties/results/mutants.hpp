// What `samebits mutate` found, as data.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace samebits {

enum class MutantStatus { killed, survived, equivalent };
inline constexpr std::array<std::string_view, 3> mutant_status_names = {"killed", "survived", "equivalent"};

/// One change of the code under test. A change that does not compile has no record.
struct MutantRecord {
  std::string file;
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::string change{};  ///< The operator, such as "shift-off-by-one".
  std::string diff{};    ///< The lines as they were, each after "-", then as they became, each after "+".
  MutantStatus status = MutantStatus::survived;
  std::vector<std::string> killed_by{};  ///< Each as target/function/law, or "test-command".
  bool needs_digest = false;             ///< Only a digest killed it.
  /// An input on which it differs from the original, or the proof that none does, or what was tried.
  std::string evidence{};
  std::string excuse{};  ///< Why this survivor is accepted. Empty if it is not.

  bool fails_the_run() const { return status == MutantStatus::survived && excuse.empty(); }
};

/// Equivalent mutants are left out of both scores.
struct MutationScore {
  std::size_t killed = 0;
  std::size_t killed_without_digests = 0;
  std::size_t survived = 0;
  std::size_t equivalent = 0;

  explicit MutationScore(const std::vector<MutantRecord>& mutants) {
    for (const MutantRecord& mutant : mutants) {
      killed += mutant.status == MutantStatus::killed;
      killed_without_digests += mutant.status == MutantStatus::killed && !mutant.needs_digest;
      survived += mutant.status == MutantStatus::survived;
      equivalent += mutant.status == MutantStatus::equivalent;
    }
  }

  std::size_t killable() const { return killed + survived; }
};

}  // namespace samebits
