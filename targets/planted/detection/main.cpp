// Tries each fault of the catalogue, and keeps the tables of docs/detection.md.
//
//     detection test      each kind has a fault; each is caught by default, and has its row. The matrix's
//     faults
//                         are left to its own tests
//     detection compare   the same with the matrix, the repairs, the sound code and RapidCheck; the page is
//     current detection write     the same, but the page is brought up to date
#include <fmt/format.h>

#include <fstream>

#include "ci/toolchain/process.hpp"
#include "cli/terminal.hpp"
#include "properties/model/names.hpp"
#include "properties/simulation/fresh_process.hpp"
#include "targets/planted/detection/detection.hpp"

namespace samebits::detection {
namespace {

constexpr const char* page_file = SAMEBITS_SOURCE_DIR "/docs/detection.md";
constexpr std::size_t fewest_faults = 40;
constexpr int seed_count = 5;
constexpr int rapidchecks_cases = 100;

/// What the declaration says beyond its units, such as ".max_error(1)".
std::string claims_of(const Subject& subject) {
  Contract claims = subject.declared;
  claims.turn = claims.radian = claims.one = claims.result_one = std::nullopt;
  return methods_of(claims);
}

/// Replaces the lines between <!-- NAME --> and the next comment.
void replace_part(std::string& page, std::string_view name, const std::string& lines) {
  const std::string mark = fmt::format("<!-- {} -->\n", name);
  const std::size_t place = page.find(mark);
  if (place == std::string::npos) throw CannotRun(fmt::format("{} lacks the line {}", page_file, mark));
  const std::size_t begin = place + mark.size();
  page.replace(begin, page.find("<!--", begin) - begin, "\n" + lines + "\n");
}

/// How many faults were caught on every seed, on some, and on none.
struct Score {
  std::array<int, 3> faults{};

  std::string add(const Ordinary& fault, const DefaultRun& run, int count) {
    int seeds = 0;
    for (int seed = 1; seed <= seed_count; ++seed)
      seeds += rapidcheck_catches(fault, run, count, seed) ? 1 : 0;
    ++faults[seeds == seed_count ? 0 : seeds > 0 ? 1 : 2];
    return fmt::format("{}/{}", seeds, seed_count);
  }
  std::string row(std::string_view inputs) const {
    return fmt::format("| {} | {} |\n", inputs, fmt::join(faults, " | "));
  }
};

class Trial {
 public:
  explicit Trial(bool is_whole) : is_whole_(is_whole) {}

  /// Returns the exit status.
  int run(bool writes) {
    expect(catalogue().size() >= fewest_faults, "the catalogue has too few faults");
    for (std::size_t kind = 0; kind < fault_kind_names.size(); ++kind) {
      expect(std::ranges::count(catalogue(), static_cast<FaultKind>(kind), &Fault::kind) != 0,
             fmt::format("no fault is of the kind {}", fault_kind_names[kind]));
    }
    for (const auto& [name, declaration] : declarations_) {
      expect(!has_repair(declaration) || std::ranges::count(catalogue(), name, &Fault::name) == 1,
             name + " is not in the catalogue");
    }
    const std::string old_page = read_text(page_file);
    std::string rows =
        "| Kind | Fault | Mistake | Caught by | RapidCheck, 100 cases | RapidCheck, as many cases |\n"
        "| --- | --- | --- | --- | ---: | ---: |\n";
    for (const Fault& fault : catalogue()) {
      const std::string row = row_of(fault);
      expect(is_whole_ || old_page.find(row) != std::string::npos, "the page lacks the row " + row);
      rows += row + '\n';
    }
    if (!is_whole_) return has_failed_ ? 1 : 0;

    std::string page = old_page;
    replace_part(page, "faults", rows);
    replace_part(
        page, "scores",
        fmt::format("There are {} faults, and {} of them take generated inputs.\n\n"
                    "| Inputs | Caught on all {} seeds | On some | On none |\n| --- | ---: | ---: | ---: |\n",
                    catalogue().size(), ours_.faults[0] + ours_.faults[1] + ours_.faults[2], seed_count) +
            ours_.row("`samebits check`") + few_.row("`rc::gen::arbitrary`, 100 cases") +
            many_.row("`rc::gen::arbitrary`, as many cases as `samebits check`"));
    replace_part(page, "sound", sound_rows());
    if (writes && !has_failed_)
      expect(static_cast<bool>(std::ofstream(page_file) << page << std::flush), "cannot write the page");
    expect(writes || page == old_page,
           "docs/detection.md is out of date; run build/release/bin/detection write");
    return has_failed_ ? 1 : 0;
  }

 private:
  static bool has_repair(const Ordinary& fault) {
    return fault.entry.subject.target.starts_with("mistakes_in_");
  }

  void expect(bool condition, const std::string& complaint) {
    if (!condition) fmt::print("{}\n", complaint);
    has_failed_ = has_failed_ || !condition;
  }

  void expect_no_failure(const Entry& entry) {
    const Results results = check_by_default(entry).results;
    for (const Finding& finding : results.functions[0].findings) {
      expect(finding.verdict != Verdict::failed,
             fmt::format("{} is sound, but fails {}: {}", entry.subject.path(), finding.law,
                         fmt::join(finding_lines(finding), "; ")));
    }
  }

  /// A quick test gives the row without RapidCheck's columns.
  std::string row_of(const Fault& fault) {
    const std::string row =
        fmt::format("| {} | `{}` | {} | ", fault_kind_names[static_cast<std::size_t>(fault.kind)], fault.name,
                    fault.mistake);
    if (fault.tool == Tool::check) return row + check(fault.name);
    if (is_whole_ || fault.tool != Tool::matrix) {
      if (!caught_.contains(fault.tool)) caught_[fault.tool] = caught_by_command(fault.tool);
      expect(std::ranges::count(caught_[fault.tool], fault.name) != 0, fault.name + " escapes");
    }
    return row +
           (fault.tool == Tool::lint     ? "`samebits lint`"
            : fault.tool == Tool::matrix ? "`samebits matrix`"
                                         : "`--sanitize`") +
           " | | |";
  }

  std::string check(const std::string& name) {
    if (declarations_.count(name) != 1) throw CannotRun(name + " must be declared once");
    const Ordinary& fault = declarations_.find(name)->second;
    const auto is_caught_in = [&](const DefaultRun& run) {
      const Finding* finding = run.results.functions[0].finding(fault.meant_law);
      return finding != nullptr && finding->verdict == Verdict::failed;
    };
    const DefaultRun run = check_by_default(fault.entry);
    if (!is_caught_in(run)) {
      expect(false, fmt::format("{} escapes the law {}", name, fault.meant_law));
      print_results(run.results);
      return {};
    }
    const std::string claims = claims_of(fault.entry.subject);
    std::string cell =
        fmt::format("`{}`{}{} |", fault.meant_law,
                    run.results.functions[0].finding(fault.meant_law)->is_vacuous ? ", as vacuous" : "",
                    claims.empty() ? "" : ", given `" + claims + "`");
    if (!is_whole_) return cell;
    if (has_repair(fault)) {
      expect_no_failure(ordinary_declarations(true).find(name)->second.entry);
      ordinary_declarations(false);
    }
    const int count = cases_tried(fault, run);
    if (count == 0) return cell + " | |";
    bool is_always_caught = true;
    for (int seed = 2; seed <= seed_count; ++seed)
      is_always_caught = is_always_caught && is_caught_in(check_by_default(fault.entry, seed));
    expect(is_always_caught, name + " escapes on another seed");
    ++ours_.faults[is_always_caught ? 0 : 1];
    const std::string few = few_.add(fault, run, rapidchecks_cases);
    return fmt::format("{} {} | {} |", cell, few, many_.add(fault, run, count));
  }

  std::string sound_rows() {
    std::map<Kind, std::vector<std::string>> names;
    for (const auto& [name, declaration] : declarations_) {
      if (!declaration.entry.subject.target.starts_with("sound")) continue;
      expect_no_failure(declaration.entry);
      names[declaration.entry.subject.kind].push_back("`" + name + "`");
    }
    std::string rows = "| Kind | Implementations |\n| --- | --- |\n";
    for (const auto& [kind, list] : names)
      rows += fmt::format("| {} | {} |\n", traits_of(kind).name, fmt::join(list, ", "));
    return rows;
  }

  bool is_whole_;
  bool has_failed_ = false;
  std::multimap<std::string, Ordinary> declarations_ = ordinary_declarations(false);
  std::map<Tool, std::vector<std::string>> caught_;
  Score ours_, few_, many_;
};

}  // namespace
}  // namespace samebits::detection

int main(int argc, char** argv) try {
  samebits::resume_if_asked();
  const std::string_view mode = argc == 2 ? argv[1] : "";
  if (mode != "test" && mode != "compare" && mode != "write")
    throw samebits::CannotRun("usage: detection test|compare|write");
  return samebits::detection::Trial(mode != "test").run(mode == "write");
} catch (const std::exception& error) {
  fmt::print(stderr, "detection: {}\n", error.what());
  return 2;
}
