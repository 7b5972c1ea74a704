// Replays a fuzz corpus as GoogleTest tests, under any compiler.
#pragma once

#include "properties/results/accepted.hpp"

namespace samebits {

/// For each surveyed entry, the test "corpus" if it has inputs, and one test for each saved finding.
void register_corpus_tests(const std::vector<Entry>& declared, const std::vector<Entry>& surveyed,
                           const Accepted& accepted, const std::filesystem::path& corpus);

}  // namespace samebits
