// samebits fuzz: builds a fuzzer that holds the targets, and hands the command line over to it.
#include "ci/toolchain/layout.hpp"
#include "fuzz/coverage.hpp"
#include "fuzz/request.hpp"

namespace samebits {
namespace {

/// New inputs for the shipped targets go to the working folder, and so do an installed copy's findings.
void keep_shipped_corpus_clean(const FuzzRequest& request, const Layout& layout, Options& options) {
  const std::filesystem::path working = request.new_inputs.empty() ? "samebits.corpus" : request.new_inputs;
  if (!std::filesystem::exists(layout.data / "CMakeLists.txt")) {
    using enum std::filesystem::copy_options;
    std::filesystem::create_directories(working);
    std::filesystem::copy(project_corpus(options), working, recursive | skip_existing);
    setenv(corpus_variable, working.c_str(), 1);
  }
  if (request.new_inputs.empty()) options.words.insert(options.words.begin() + 2, {"--corpus", working});
}

int fuzz(const FuzzRequest& request, Options options) {
  const Sources sources = sources_or_shipped(options);
  accepted_place(options);  // Throws before the build if --accepted names nothing.
  if (request.measures_coverage) return report_coverage(options);
  const Layout layout = find_layout();
  const bool is_shipped = options.sources.files.empty();
  if (is_shipped) keep_shipped_corpus_clean(request, layout, options);
  const ScratchFolder folder;
  return hand_over(options,
                   is_shipped && !layout.built_fuzzer.empty()
                       ? layout.built_fuzzer
                       : build_program(sources, Program::fuzzer, folder.path(), options.settings.workers));
}

}  // namespace

Verb fuzz_verb() { return fuzz_verb_that(fuzz); }

}  // namespace samebits
