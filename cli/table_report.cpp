#include "cli/table_report.hpp"

#include <fmt/format.h>

#include "properties/model/names.hpp"
#include "properties/results/bytes.hpp"

namespace samebits {
namespace {

void print_fact(std::string_view heading, std::string_view text) {
  fmt::print("  {:9} {}\n", heading, printable(text));
}

std::string entry_count(std::size_t count) {
  return with_commas(count) + (count == 1 ? " entry" : " entries");
}

void print_entries(std::span<const tables::Difference> entries, std::size_t most) {
  for (const tables::Difference& entry : entries.first(std::min(most, entries.size())))
    print_fact("", fmt::format("index {}: got {}, wanted {}", entry.index, entry.got, entry.wanted));
  if (entries.size() <= most) return;
  const tables::Difference& furthest = *std::ranges::max_element(
      entries, {}, [](const tables::Difference& entry) { return magnitude(entry.got - entry.wanted); });
  print_fact("",
             fmt::format("and {} more, up to index {}; none is off by more than {}. --json lists them all",
                         with_commas(entries.size() - most), entries.back().index,
                         magnitude(furthest.got - furthest.wanted)));
}

void print_reading(const tables::Identity& identity) {
  print_fact("reading", describe(identity.reading));
  std::vector<std::string_view> names(identity.other_rules.size());
  std::ranges::transform(identity.other_rules, names.begin(), &tables::Rule::name);
  if (!names.empty()) print_fact("also fits", fmt::format("rounding {}", fmt::join(names, ", ")));
  for (const tables::Reading& rival : identity.rivals) print_fact("also fits", describe(rival));
}

void print_notes(const tables::Reading& reading, const tables::Comparison& comparison) {
  constexpr std::size_t most_noted = 4;
  if (!comparison.explained.empty()) {
    print_fact("noted", fmt::format("{} explains {} that exact arithmetic does not give",
                                    describe(reading.arithmetic), entry_count(comparison.explained.size())));
    print_entries(comparison.explained, most_noted);
  }
  if (reading.arithmetic.has_coarse_pi() && !comparison.misfits.empty())
    print_fact("noted", fmt::format("it was made in {}, which excuses one unit at most",
                                    describe(reading.arithmetic)));
  if (!comparison.limited.empty()) {
    print_fact("noted", fmt::format("{} {}; --overflow none makes that a failure",
                                    entry_count(comparison.limited.size()),
                                    reading.limit.wraps ? "wrapped round" : "clamped"));
    print_entries(comparison.limited, most_noted);
  }
  if (!comparison.poles.empty())
    print_fact("skipped",
               fmt::format("index {}: the tangent has a pole there", fmt::join(comparison.poles, ", ")));
}

}  // namespace

void print_audit(const tables::TableAudit& audit) {
  const std::string_view outcome = tables::outcome_names[static_cast<std::size_t>(audit.outcome)];
  fmt::print("{}\n", printable(audit.part.empty() ? audit.path : audit.path + ": " + audit.part));
  if (!audit.identity) return print_fact(outcome, audit.message);
  const tables::Comparison& comparison = audit.identity->comparison;
  print_fact("sha256", audit.sha256);
  print_fact("stored", fmt::format("{}; {}", entry_count(audit.entries), audit.stored));
  if (audit.recipe.empty()) print_reading(*audit.identity);
  if (audit.entries != 0)
    print_fact("error", fmt::format("at most {:.7f} from the true function, at index {}",
                                    comparison.worst.size, comparison.worst.index));
  print_notes(audit.identity->reading, comparison);
  if (!audit.message.empty())
    print_fact(audit.outcome == tables::Outcome::held ? "noted" : outcome, audit.message);
  const std::string standard = audit.recipe.empty() ? "the reading" : "the recipe of " + audit.recipe;
  if (audit.outcome == tables::Outcome::held)
    print_fact(outcome,
               fmt::format("all {} fit {}", entry_count(audit.entries - comparison.poles.size()), standard));
  if (comparison.misfits.empty()) return;
  constexpr std::size_t most_listed = 40;
  print_fact(outcome, fmt::format("{} {} not fit {}", entry_count(comparison.misfits.size()),
                                  comparison.misfits.size() == 1 ? "does" : "do", standard));
  print_entries(comparison.misfits, most_listed);
  if (!audit.recipe.empty() && comparison.misfits.size() > most_listed)
    print_fact("", "If it is another program's table, --no-recipe works out how it was made");
}

}  // namespace samebits
