#include "fuzz/fuzz_case.hpp"

#include <fmt/format.h>

#include <limits>

#include "properties/results/verdict.hpp"
#include "properties/simulation/moves.hpp"
#include "properties/simulation/run.hpp"

namespace samebits {
namespace {

constexpr std::size_t most_moves = 256;

/// Percent-encoded, so that any name is one harmless part of a path.
std::string path_part(const std::string& name) {
  std::string part;
  for (const unsigned char letter : name) {
    const bool is_plain =
        std::isalnum(letter) != 0 || letter == '_' || letter == '-' || (letter == '.' && !part.empty());
    part += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return part;
}

}  // namespace

FuzzCase::FuzzCase(const Entry& entry, const Accepted& accepted)
    : entry_(entry), generator_(entry.subject), laws_(laws_of(entry.subject, true)) {
  const Subject& subject = entry.subject;
  const AcceptedFunction known = accepted_for(accepted, subject);
  std::erase_if(laws_, [&](const Law& law) {
    const bool is_known =
        known.finding(law.name) != nullptr ||
        std::ranges::count(subject.declared.expected_failures, law.name, &ExpectedFailure::law) != 0;
    if (is_known && (law.scope == Scope::incidents || is_repeatability_law(law.name))) {
      obstacle_ = fmt::format("its known {} finding would end or confuse the fuzzer", law.name);
    }
    return is_known || law.name == fresh_process_law;
  });
  if (entry.function == nullptr) return;
  checker_.emplace(entry, laws_, log_);
  singular_cases_ = generator_.singular_cases();
}

Script FuzzCase::script_of(std::span<const std::uint8_t> bytes) const {
  Entropy entropy(bytes);
  return draw_script(entry_.subject, generator_, entry_.simulation->starts.size(),
                     idle_input(*entry_.simulation), most_moves, entropy);
}

std::vector<Wide> FuzzCase::decode(std::span<const std::uint8_t> bytes) const {
  if (!checker_) return encode_script(script_of(bytes));
  Entropy entropy(bytes);
  const Case arguments = generator_.draw(entropy);
  return {arguments.begin(), arguments.begin() + std::ssize(entry_.subject.arguments)};
}

std::optional<FuzzFinding> FuzzCase::run(std::span<const std::uint8_t> bytes) {
  if (checker_) {
    Entropy entropy(bytes);
    const Case arguments = generator_.draw(entropy);
    checker_->check({&arguments, 1});
    if (std::ranges::binary_search(singular_cases_, arguments,
                                   [](const Case& a, const Case& b) { return is_simpler(a, b); })) {
      checker_->check({&arguments, 1}, {Scope::singular_points});
    }
  } else {
    check_script(entry_, laws_, script_of(bytes), log_);
  }
  // One case cannot know the function's worst error, so no verdict may rest on it.
  constexpr double worst_error = std::numeric_limits<double>::infinity();
  std::optional<FuzzFinding> finding;
  for (const Law& law : laws_) {
    const auto found = log_.tallies.find(law.name);
    if (found == log_.tallies.end()) continue;
    has_reached_a_law_ = has_reached_a_law_ || found->second.cases != 0;
    if (!found->second.worst) continue;
    const Example worst = *std::exchange(found->second, {}).worst;
    if (!finding && (law.fails == nullptr || law.fails(entry_.subject, worst, worst_error))) {
      finding = {law.name, describe_violation(entry_.subject, law, worst)};
    }
  }
  return finding;
}

std::filesystem::path corpus_folder(const std::filesystem::path& corpus, const std::string& target,
                                    const std::string& name) {
  return corpus / "v1" / path_part(target) / path_part(name);
}

}  // namespace samebits
