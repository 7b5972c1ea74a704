// The cores against a Python reference that was written from docs/lockstep.md and docs/q31.md alone.
#include <gtest/gtest.h>

#include <sstream>

#include <samebits/lockstep/scripted_run.hpp>
#include <samebits/q31/matrix.hpp>

#include "ci/toolchain/process.hpp"

namespace samebits {
namespace {

void expect_answer(const std::string& question, std::size_t count, const std::vector<std::string>& ours) {
  const ScratchFolder folder;
  const Command command{
      {SAMEBITS_PYTHON, "-B", SAMEBITS_SOURCE_DIR "/properties/reference/answer.py", question},
      folder.path() / "answer"};
  ASSERT_EQ(run_command(command), 0) << read_text(command.output);
  std::istringstream text(read_text(command.output));
  const std::vector<std::string> theirs(std::istream_iterator<std::string>(text), {});
  ASSERT_EQ(theirs.size(), count);
  ASSERT_EQ(ours.size(), count);
  for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(ours[i], theirs[i]) << "line " << i + 1;
}

TEST(Reference, LockstepQuarterTable) {
  std::vector<std::string> ours;
  ours.reserve(lockstep::quarter_table.size());
  for (const lockstep::Q14 entry : lockstep::quarter_table) ours.push_back(std::to_string(entry.raw));
  expect_answer("lockstep-table", 1025, ours);
}

TEST(Reference, LockstepTrig) {
  std::vector<std::string> ours;
  for (int angle = 0; angle < 65536; ++angle) {
    const auto [sine, cosine] = lockstep::sincos({static_cast<std::uint16_t>(angle)});
    ours.insert(ours.end(), {std::to_string(sine.raw), std::to_string(cosine.raw)});
  }
  expect_answer("lockstep-trig", 131'072, ours);
}

TEST(Reference, LockstepHashOfEveryTick) {
  std::vector<std::string> ours;
  lockstep::Body body;
  for (int tick = 0; tick < lockstep::scripted_ticks; ++tick) {
    lockstep::step(body, lockstep::scripted_input(tick));
    ours.push_back(std::to_string(lockstep::hash(body)));
  }
  expect_answer("lockstep-hashes", 1000, ours);
}

template <class Integer>
std::string bits_text(Integer value) {
  return std::to_string(static_cast<std::uint32_t>(value));
}

TEST(Reference, Q31Tables) {
  const q31::Tables& tables = q31::standard_tables();
  std::vector<std::string> ours;
  for (const auto table : std::initializer_list<std::span<const std::int32_t>>{
           tables.sine, tables.arcsine, tables.arccosine, tables.arctangent}) {
    for (const std::int32_t entry : table) ours.push_back(bits_text(entry));
  }
  expect_answer("q31-tables", 30'724, ours);
}

/// The same pairs as lookup_pairs() in answer.py.
std::vector<std::pair<std::uint32_t, std::uint32_t>> lookup_pairs() {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  pairs.reserve(4096);
  for (std::uint32_t i = 0; i < 4096; ++i)
    pairs.emplace_back(i * 2654435761U, i * i * 40503 + i * 2246822519U);
  std::vector<std::uint32_t> edges;
  for (const int bit : {0, 13, 17, 18, 30, 31}) {
    for (const std::uint32_t edge : {(1U << bit) - 1, 1U << bit, 3U << bit})
      edges.insert(edges.end(), {edge, 0 - edge});
  }
  for (const std::uint32_t a : edges) {
    for (const std::uint32_t b : edges) pairs.emplace_back(a, b);
  }
  return pairs;
}

TEST(Reference, Q31LookUpsProductsAndMatrices) {
  using namespace q31;
  const Tables& tables = standard_tables();
  std::vector<std::string> ours;
  for (const auto& [a, b] : lookup_pairs()) {
    const Q31 x{static_cast<std::int32_t>(a)};
    const Q31 y{static_cast<std::int32_t>(b)};
    ours.insert(ours.end(),
                {bits_text(sine(tables, {a}).raw), bits_text(cosine(tables, {a}).raw),
                 bits_text(arcsine(tables, x).raw), bits_text(arccosine(tables, x).raw),
                 bits_text(heading(tables, x.raw, y.raw).raw), bits_text(multiply_half_up(x, y).raw)});
    for (const auto& row : matrix_from_angles(tables, {{a}, {b}, {a ^ b >> 3}})) {
      for (const Q31 entry : row) ours.push_back(bits_text(entry.raw));
    }
  }
  expect_answer("q31-lookups", std::size_t{15} * (4096 + 36 * 36), ours);
}

}  // namespace
}  // namespace samebits
