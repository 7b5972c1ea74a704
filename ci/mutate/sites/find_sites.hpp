// Parses the sources, and lists the mutants of the code under test.
#pragma once

#include "cli/options.hpp"

namespace samebits::mutate {

/// `sites FILE SOURCE... [--mutate PATH]... -- FLAGS` writes the packed `Sites` to FILE.
Verb sites_verb();

}  // namespace samebits::mutate
