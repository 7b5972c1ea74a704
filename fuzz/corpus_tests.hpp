// Replays a fuzz corpus as GoogleTest tests, under any compiler.
#pragma once

#include "properties/results/accepted.hpp"

namespace samebits {

/// The test "corpus" for each surveyed entry that has inputs, and one test for all saved findings.
void register_corpus_tests(const std::vector<Entry>& declared, const std::vector<Entry>& surveyed,
                           const Accepted& accepted, const std::filesystem::path& corpus);

}  // namespace samebits
