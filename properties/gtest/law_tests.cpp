#include "properties/gtest/law_tests.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "properties/engines/run.hpp"
#include "properties/model/names.hpp"
#include "properties/results/results.hpp"
#include "properties/workers/pool.hpp"

namespace samebits {
namespace {

/// Starts the text of a test that could not run.
constexpr std::string_view skip_mark = "skipped: ";

class BodyTest : public testing::Test {
 public:
  explicit BodyTest(std::function<std::string()> body) : body_(std::move(body)) {}

  void TestBody() override {
    const std::string outcome = body_();
    if (outcome.starts_with(skip_mark)) GTEST_SKIP() << outcome;
    if (!outcome.empty()) FAIL() << outcome;
  }

 private:
  std::function<std::string()> body_;
};

std::string check_law(const Entry& entry, const std::string& law, const Accepted& accepted) {
  Settings settings;
  settings.selection.patterns = {literal_pattern(entry.subject.path() + "/" + law)};
  settings.workers = available_cores();
  // GoogleTest's own seed flag is 0 unless it is given.
  if (GTEST_FLAG_GET(random_seed) > 0) settings.seed = GTEST_FLAG_GET(random_seed);
  const Results results = judge(gather_evidence({entry}, accepted, settings), settings);
  const Finding& finding = *results.functions.front().finding(law);
  std::string text = fmt::format("{}: {}", name_of(finding.verdict), fmt::join(finding_lines(finding), "\n"));
  if (finding.verdict == Verdict::failed || finding.verdict == Verdict::skipped) return text;
  fmt::print("{}\n", text);
  return {};
}

}  // namespace

std::string suite_name(const Subject& subject) {
  return identifier(subject.target) + "/" + identifier(subject.name);
}

std::vector<Entry> surveyed_for_tests(std::vector<Entry> entries) {
  const std::string filter = GTEST_FLAG_GET(filter);
  if (filter.find_first_of("*?:-") == std::string::npos) {
    std::erase_if(entries,
                  [&](const Entry& entry) { return !filter.starts_with(suite_name(entry.subject) + "."); });
  }
  survey_all(entries, available_cores());
  return entries;
}

void register_test(const Subject& subject, const std::string& name, std::function<std::string()> body) {
  testing::RegisterTest(suite_name(subject).c_str(), identifier(name).c_str(), nullptr, nullptr, __FILE__,
                        __LINE__, [body = std::move(body)]() -> BodyTest* { return new BodyTest(body); });
}

void register_law_tests(const std::vector<Entry>& declared, const std::vector<Entry>& surveyed,
                        const Accepted& accepted) {
  for (const Entry& entry : surveyed) {
    const Subject& subject = entry.subject;
    const Entry& original =
        *std::ranges::find(declared, subject.path(), [](const Entry& other) { return other.subject.path(); });
    for (const std::string& law : law_names(subject, accepted_for(accepted, subject))) {
      register_test(subject, law, [&original, law, &accepted] { return check_law(original, law, accepted); });
    }
  }
  for (const FunctionResult& missing : undeclared(accepted, declared, {})) {
    Subject subject;
    subject.target = missing.target;
    subject.name = missing.name;
    register_test(subject, missing.findings[0].law, [remark = missing.findings[0].remark] { return remark; });
  }
}

}  // namespace samebits
