#include "properties/tables/audit.hpp"

#include <fmt/format.h>
#include <nettle/sha2.h>

#include <samebits/q31/directory_store.hpp>

#include "properties/model/names.hpp"
#include "properties/tables/damage.hpp"
#include "properties/tables/literal.hpp"
#include "properties/tables/pairs.hpp"
#include "properties/tables/read_table.hpp"

namespace samebits::tables {
namespace {

namespace fs = std::filesystem;
using Bytes = std::span<const std::uint8_t>;

struct RecipeFile {
  std::string_view name;
  Layout layout;
  double scale;
  std::span<const std::int32_t> entries;
};

std::array<RecipeFile, 4> recipe_files() {
  const q31::Tables& made = q31::standard_tables();
  const auto file = [](std::string_view name, Kind function, std::string_view span, double scale,
                       std::span<const std::int32_t> entries) {
    return RecipeFile{name,
                      {function, &*std::ranges::find(spans, span, &Span::name), true, false, entries.size()},
                      scale,
                      entries};
  };
  return {file("SINCOS.TBL", Kind::sine, "1.25", INT32_MAX, made.sine),
          file("ARCSIN.TBL", Kind::arcsine, "0..1", UINT32_MAX, made.arcsine),
          file("ARCCOS.TBL", Kind::arccosine, "0..1", UINT32_MAX, made.arccosine),
          file("ARCTAN.TBL", Kind::arctangent, "0..1", UINT32_MAX, made.arctangent)};
}

std::string sha256_of(Bytes bytes) {
  sha256_ctx context{};
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_init(&context);
  if (!bytes.empty()) sha256_update(&context, bytes.size(), bytes.data());
  sha256_digest(&context, digest.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

/// A short or long file is compared as far as it goes.
TableAudit audit_recipe(const RecipeFile& recipe, Bytes bytes) {
  if (bytes.size() / 4 > most_entries)
    throw CannotRun("it has more than 16,777,217 entries, which is the limit");
  const Series found{.bits = 32, .raw = bytes};
  const View view{&found, 32};
  TableAudit audit{.entries = found.size(),
                   .stored = "binary, 32 bits, little-endian, signed",
                   .recipe = std::string(recipe.name)};
  const std::size_t shared = std::min(found.size(), recipe.entries.size());
  Identity identity{
      {.view = view, .layout = recipe.layout, .scale = recipe.scale, .rule = {toward_zero}}, {}, {}, {}};
  identity.comparison.worst = compare(identity.reading).worst;
  for (std::size_t i = 0; i < shared; ++i) {
    if (view[i] != recipe.entries[i]) identity.comparison.misfits.push_back({i, view[i], recipe.entries[i]});
  }
  if (bytes.size() != recipe.entries.size_bytes()) {
    audit.message = fmt::format("it is too {}: {} bytes, where the recipe gives {}",
                                bytes.size() < recipe.entries.size_bytes() ? "short" : "long",
                                with_commas(bytes.size()), with_commas(recipe.entries.size_bytes()));
  }
  audit.outcome =
      audit.message.empty() && identity.comparison.misfits.empty() ? Outcome::held : Outcome::failed;
  audit.identity = std::move(identity);
  return audit;
}

std::string part_name(const Block& block, const Series& series) {
  std::string name = block.name.empty() ? "" : fmt::format("{}, line {}", block.name, block.line);
  if (series.column == 0 && series.stride == 1) return name;
  if (!name.empty()) name += ", ";
  if (series.stride != 1) return name + (series.first == 0 ? "even entries" : "odd entries");
  return fmt::format("{}{} {}{}", name, block.parts_are_rows ? "row" : "column", series.column,
                     series.name.empty() ? "" : " (" + series.name + ")");
}

/// `columns` is the count of those that the list may be made of.
TableAudit audit_series(const Block& block, std::span<const Series> ways, const Demands& demands,
                        std::size_t columns = 0) {
  TableAudit audit{.outcome = Outcome::skipped, .message = "it holds no list of 8 or more numbers"};
  if (ways.empty()) return audit;
  const Series& first = ways.front();
  audit.part = part_name(block, first);
  audit.identity = identify(ways, demands);
  if (auto damaged = identify_damaged(ways, demands, columns, audit.identity))
    audit.identity = std::move(damaged);
  if (audit.identity) {
    audit.entries = audit.identity->reading.layout.entries;
    audit.stored = describe(audit.identity->reading.view);
    audit.message = describe_slip(*audit.identity);
    const bool is_whole = audit.message.empty() || audit.identity->reading.layout.is_at_step_ends();
    audit.outcome = is_whole && audit.identity->comparison.misfits.empty() ? Outcome::held : Outcome::failed;
    use_list_indices(*audit.identity);
  } else if (!first.problem.empty()) {
    audit.message = first.problem;
    if (first.is_damaged) audit.outcome = Outcome::refused;
  } else {
    audit.entries = first.raw.empty() ? first.size() : 0;
    audit.message = fmt::format(
        "{} follow no {}",
        first.raw.empty() ? "its " + with_commas(first.size()) + " numbers"
                          : "it holds no numbers as text, and as binary its bytes",
        demands.function ? traits_of(*demands.function).name : "sine, cosine, tangent or inverse of them");
  }
  return audit;
}

/// Empty unless the block is a sine and a cosine that take turns.
std::vector<TableAudit> audit_pairs(const Block& block, const TableAudit& whole, const Demands& demands) {
  if (whole.identity && mostly_fits(*whole.identity)) return {};
  std::vector<TableAudit> audits;
  for (const std::size_t first : {0, 1}) {
    audits.push_back(audit_series(block, every_other(block.whole, first), demands));
    // The high bytes of a binary table are a table too, but not the low ones.
    if (whole.identity && !audits.back().identity) return {};
  }
  // Damage may leave only one of them recognisable.
  const bool is_pair = audits[0].identity && audits[1].identity
                           ? are_a_pair(audits[0].identity->reading, audits[1].identity->reading)
                           : exit_status(audits) == 1;
  if (!is_pair) audits.clear();
  return audits;
}

bool is_chosen(const std::string& choice, const std::string& name, std::size_t number) {
  return choice.empty() || same_letters(choice, name) || choice == std::to_string(number);
}

/// The block as one table if it is one, or else as a pair, or else each column that is.
std::vector<TableAudit> audit_block(const Block& block, const Demands& demands) {
  std::vector<TableAudit> audits;
  const bool is_one_column =
      block.parts.empty() && !block.whole.empty() && is_chosen(demands.column, block.whole[0].name, 1);
  if (demands.column.empty() || is_one_column) {
    const std::size_t columns = block.parts_are_rows ? 0 : block.parts.size();
    audits.push_back(audit_series(block, block.whole, demands, columns));
    if (audits[0].outcome == Outcome::held) return audits;
    if (columns != 2) {
      if (std::vector<TableAudit> pair = audit_pairs(block, audits[0], demands); !pair.empty()) return pair;
    }
  }
  if (block.parts.empty()) return audits;
  std::vector<TableAudit> parts;
  for (const Series& part : block.parts) {
    if (is_chosen(demands.column, part.name, part.column))
      parts.push_back(audit_series(block, {&part, 1}, demands));
  }
  const bool has_table =
      std::ranges::any_of(parts, [](const TableAudit& part) { return part.outcome != Outcome::skipped; });
  // Two like columns, read in turn, are near a table too. The first column of a table's lines is one itself.
  // A table in the first of two rows is half of a longer one.
  const bool parts_are_better =
      audits.empty() || !audits[0].identity ||
      (block.parts_are_rows && block.parts.size() == 2 && !mostly_fits(*audits[0].identity)) ||
      std::ranges::all_of(parts, [](const TableAudit& part) { return part.outcome == Outcome::held; });
  return audits.empty() || (has_table && parts_are_better) ? parts : audits;
}

std::vector<TableAudit> audit_any(Bytes bytes, const Demands& demands) {
  if (bytes.empty()) throw CannotRun("no table: the file is empty");
  const std::vector<Block> blocks = read_table(bytes);
  std::vector<TableAudit> audits;
  std::vector<std::string> choices;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Block& block = blocks[i];
    if (!is_chosen(demands.array, block.name, i + 1)) {
      choices.push_back(fmt::format("array {} {}", i + 1, block.name));
      continue;
    }
    std::ranges::move(audit_block(block, demands), std::back_inserter(audits));
    for (const Series& part : block.parts) choices.push_back(part_name(block, part));
  }
  if (audits.empty()) {
    throw CannotRun(
        fmt::format("it has no such array or column. It has {}",
                    choices.empty() ? "one list of numbers" : fmt::format("{}", fmt::join(choices, "; "))));
  }
  if (std::ranges::all_of(audits,
                          [](const TableAudit& audit) { return audit.outcome == Outcome::skipped; })) {
    for (TableAudit& audit : audits)
      audit.outcome = Outcome::refused, audit.message = "no table: " + audit.message;
  }
  return audits;
}

void require_ok(const q31::Status& status) {
  if (!status.ok()) throw CannotRun(status.error);
}

std::vector<TableAudit> audit_file(const fs::path& path, const Demands& demands) {
  const q31::DirectoryStore store(path.parent_path());
  std::uint64_t size = 0;
  require_ok(store.size(path.filename(), size));
  if (size > most_file_bytes) throw CannotRun("it is larger than 256 MiB, which is the limit");
  std::vector<std::uint8_t> bytes(size);
  if (size != 0) require_ok(store.read(path.filename(), bytes));
  return audit_bytes(path, bytes, demands);
}

/// Every spelling of each name is audited.
std::vector<TableAudit> audit_folder(const fs::path& folder, const Demands& demands) {
  std::vector<std::string> names;
  require_ok(q31::DirectoryStore(folder).list(names));
  std::ranges::sort(names);
  std::vector<TableAudit> audits;
  for (const RecipeFile& recipe : recipe_files()) {
    const std::size_t before = audits.size();
    for (const std::string& name : names) {
      if (!same_letters(name, recipe.name)) continue;
      if (fs::is_directory(folder / name)) throw CannotRun(name + " is a folder");
      std::ranges::move(audit_path(folder / name, demands), std::back_inserter(audits));
      if (TableAudit& last = audits.back();
          last.sha256 != audits[before].sha256 && last.outcome != Outcome::refused) {
        last.message += fmt::format("{}it differs from {}, whose name differs only in letter case",
                                    last.message.empty() ? "" : "; ", audits[before].path);
      }
    }
    if (audits.size() == before)
      audits.push_back({.path = folder / recipe.name,
                        .outcome = Outcome::missing,
                        .message = "there is no such file, in any letter case"});
  }
  if (std::ranges::count(audits, Outcome::missing, &TableAudit::outcome) == 4)
    throw CannotRun(
        "no table: SINCOS.TBL, ARCSIN.TBL, ARCCOS.TBL and ARCTAN.TBL are all missing. To audit other tables, "
        "name their files");
  return audits;
}

}  // namespace

std::vector<TableAudit> audit_bytes(const fs::path& path, Bytes bytes, const Demands& demands) {
  std::vector<TableAudit> audits;
  try {
    for (const RecipeFile& recipe : recipe_files()) {
      if (!demands.skips_recipe && same_letters(path.filename().string(), recipe.name))
        audits.push_back(audit_recipe(recipe, bytes));
    }
    if (audits.empty()) audits = audit_any(bytes, demands);
  } catch (const CannotRun& error) {
    return {{.path = path, .message = error.what()}};
  }
  const std::string sha256 = sha256_of(bytes);
  for (TableAudit& audit : audits) audit.path = path, audit.sha256 = sha256;
  return audits;
}

std::vector<TableAudit> audit_path(const fs::path& path, const Demands& demands) {
  try {
    return fs::is_directory(path) ? audit_folder(path, demands) : audit_file(path, demands);
  } catch (const std::runtime_error& error) {
    return {{.path = path, .message = error.what()}};
  }
}

int exit_status(std::span<const TableAudit> audits) {
  const auto has = [&](Outcome outcome) {
    return std::ranges::count(audits, outcome, &TableAudit::outcome) != 0;
  };
  if (has(Outcome::refused)) return 2;
  return has(Outcome::failed) || has(Outcome::missing) ? 1 : 0;
}

}  // namespace samebits::tables
