// The mutation operators that need types or structure.
#pragma once

#include "ci/mutate/sites/source_file.hpp"

namespace samebits::mutate {

/// Adds the mutants of one declaration, and of all that it holds, to the files that spell them.
void mutate_declaration(CXCursor declaration, const ParsedFiles& files);

}  // namespace samebits::mutate
