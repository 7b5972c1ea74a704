// Loading and saving SINCOS.TBL, ARCSIN.TBL, ARCCOS.TBL and ARCTAN.TBL: little-endian 32-bit entries and
// nothing else. Names match in any case. Every file is checked before any is written.
#pragma once

#include <string>
#include <vector>

#include <samebits/q31/table_store.hpp>
#include <samebits/q31/tables.hpp>

namespace samebits::q31 {

/// Fails, leaving `tables` as it was, if a file is absent, short, long or unreadable, or if two names differ
/// only in case and their contents differ. A file of the wrong length is not read.
Status load_tables(const TableStore& store, Tables& tables);

/// As load_tables, but generates and saves the files that are absent. It never replaces a file.
Status load_or_generate_tables(TableStore& store, Tables& tables);

/// What to do about an existing file with other content. An unreadable file is an error either way.
enum class IfDifferent { refuse, replace };

enum class FileAction { written, unchanged, replaced };

struct FileOutcome {
  std::string location;
  FileAction action;
};

struct [[nodiscard]] SaveReport {
  Status status;                   ///< A refusal has one line for each file at fault.
  std::vector<FileOutcome> files;  ///< What was done: nothing after a refusal, a part after a failed write.
};

/// Writes the absent files and leaves identical ones.
SaveReport save_tables(TableStore& store, const Tables& tables,
                       IfDifferent if_different = IfDifferent::refuse);

}  // namespace samebits::q31
