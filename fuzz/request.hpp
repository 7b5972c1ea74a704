// The options of samebits fuzz. The command reads them, and so does the fuzzer that it builds.
#pragma once

#include "cli/verbs.hpp"

namespace samebits {

struct FuzzRequest {
  std::uint64_t seconds = 60;
  std::optional<std::uint64_t> runs;
  std::filesystem::path new_inputs;  ///< Empty for the project's corpus.
  bool measures_coverage = false;
};

inline Verb fuzz_verb_that(const std::function<int(const FuzzRequest&, Options)>& run) {
  const auto request = std::make_shared<FuzzRequest>();
  return {
      "fuzz",
      "Run the laws under libFuzzer, with sanitizers",
      {source_argument(),
       {"--time", "SECONDS", "In all, shared among the functions. Default: 60",
        [request](Options&, const std::string& text) { request->seconds = parse_count(text, 1, INT32_MAX); }},
       {"--runs", "N", "Stop each function after this many inputs",
        [request](Options&, const std::string& text) { request->runs = parse_count(text, 1, INT32_MAX); }},
       {"--corpus", "DIR", "Where new inputs are kept. Default: DECLARATION.corpus, where findings always go",
        [request](Options&, const std::string& folder) { request->new_inputs = folder; }},
       {"--coverage", "", "Do not fuzz, but list the lines and branches that the corpus does not reach",
        [request](Options&, const std::string&) { request->measures_coverage = true; }},
       only_argument(),
       seed_argument(),
       jobs_argument(),
       accepted_argument(),
       json_argument(),
       html_argument(),
       junit_argument()},
      [request, run](Options options) { return run(*request, std::move(options)); }};
}

/// Fuzzes, minimises and saves, for the targets in this program. Returns the exit status.
int run_campaign(const FuzzRequest& request, Options options);

/// Replays the corpus in this program, which was built for coverage, and writes the profile.
int replay_for_coverage(const FuzzRequest& request, const Options& options);

}  // namespace samebits
