// Replays a fuzz corpus as GoogleTest tests, under any compiler.
#pragma once

#include "properties/results/accepted.hpp"

namespace samebits {

/// One test, "corpus", for each surveyed entry that has a folder in the corpus.
void register_corpus_tests(const std::vector<Entry>& surveyed, const Accepted& accepted,
                           const std::filesystem::path& corpus);

}  // namespace samebits
