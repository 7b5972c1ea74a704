// `samebits table audit`, as data. Nothing here writes into what it reads.
#pragma once

#include <filesystem>

#include "properties/tables/identify.hpp"

namespace samebits::tables {

enum class Outcome {
  held,
  failed,
  missing,  ///< One of the four .TBL files. It fails the run.
  skipped,  ///< An array that is no trig table, in a file where another is.
  refused,  ///< The audit could not run.
};

inline constexpr std::array<std::string_view, 5> outcome_names = {"held", "failed", "missing", "skipped",
                                                                  "refused"};

struct TableAudit {
  std::string path{};
  std::string part{};  ///< Which array or column of the file.
  Outcome outcome = Outcome::refused;
  std::string message{};  ///< What is wrong, apart from the entries.
  std::string sha256{};   ///< Of the whole file.
  std::size_t entries = 0;
  std::string stored{};  ///< How the entries were read.
  std::string recipe{};  ///< The .TBL file that it was compared with, if any.
  /// For a .TBL file, only its comparison is set. Its views are of no use once the file is closed.
  std::optional<Identity> identity{};
};

/// A folder's four .TBL files, or every table in a file. It throws nothing: a failure is an outcome.
std::vector<TableAudit> audit_path(const std::filesystem::path& path, const Demands& demands);

/// The same for a file's bytes. `path` only names them.
std::vector<TableAudit> audit_bytes(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                                    const Demands& demands);

int exit_status(std::span<const TableAudit> audits);

/// Throws CannotRun.
void save_audits(const std::filesystem::path& file, std::span<const TableAudit> audits);

}  // namespace samebits::tables
