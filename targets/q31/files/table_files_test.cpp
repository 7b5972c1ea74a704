#include <samebits/q31/table_files.hpp>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <samebits/q31/directory_store.hpp>
#include <samebits/q31/memory_store.hpp>

namespace samebits::q31 {
namespace {

namespace fs = std::filesystem;
using Actions = std::vector<FileAction>;
using enum FileAction;

Actions actions_of(const SaveReport& report) {
  Actions actions;
  for (const FileOutcome& file : report.files) actions.push_back(file.action);
  return actions;
}

/// Starts from a directory that holds the four standard files.
class Q31Files : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(actions_of(write(IfDifferent::refuse)), Actions(4, written)); }
  void TearDown() override { fs::remove_all(root); }

  static fs::path new_directory() {
    std::string pattern = testing::TempDir() + "q31-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) std::abort();
    return pattern;
  }

  SaveReport write(IfDifferent if_different) const { return write_standard_tables(directory, if_different); }
  [[nodiscard]] std::string path(const std::string& name) const { return (directory / name).string(); }
  void set_first_byte(const std::string& name, char byte) const { std::fstream(path(name)).put(byte); }

  /// The bytes of each regular file, and the names of the rest.
  [[nodiscard]] std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(directory)) {
      std::ostringstream bytes;
      if (entry.is_regular_file()) bytes << std::ifstream(entry.path()).rdbuf();
      files[entry.path().filename().string()] = bytes.str();
    }
    return files;
  }

  /// Every entry point fails with `error`, and not even an absent file is written.
  void expect_refusal(const std::string& error) {
    fs::remove(path("SINCOS.TBL"));
    const auto before = contents();
    EXPECT_EQ(load_tables(store, tables).error, error);
    EXPECT_EQ(load_or_generate_tables(store, tables).error, error);
    const SaveReport report = write(IfDifferent::refuse);
    EXPECT_TRUE(!report.status.ok() && report.files.empty());
    EXPECT_TRUE(contents() == before);
    EXPECT_TRUE(tables == Tables{});
  }

  void expect_unreadable(const std::string& cause) {
    const std::string error =
        path("ARCTAN.TBL") + ": expected 16388 bytes (4097 entries), found an unreadable file: " + cause;
    expect_refusal(error);
    EXPECT_EQ(write(IfDifferent::replace).status.error, error);
    EXPECT_FALSE(fs::exists(path("SINCOS.TBL")));
  }

  /// The kernel stops every write of this process at 20,000 bytes.
  void write_to_small_disk(void (*on_signal)(int)) const {
    const rlimit no_core{0, 0};
    const rlimit small{20'000, 20'000};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, on_signal);
    std::fputs(write(IfDifferent::replace).status.error.c_str(), stderr);
    std::_Exit(0);
  }

  fs::path root = new_directory();
  fs::path directory = root / "new" / "tables";
  DirectoryStore store{directory};
  Tables tables{};
};

TEST_F(Q31Files, HoldLittleEndianEntriesAndLoadBack) {
  auto files = contents();
  EXPECT_EQ(files.size(), 4U);
  EXPECT_EQ(files["SINCOS.TBL"].substr(4, 4), std::string("\xfb\x21\x19\x00", 4));  // 1647099
  EXPECT_EQ(files["ARCCOS.TBL"].substr(0, 4), "\xff\xff\xff\x3f");
  EXPECT_EQ(load_tables(store, tables).error, "");
  EXPECT_TRUE(tables == standard_tables());
}

TEST_F(Q31Files, AShortLongOrEmptyFileIsRefused) {
  for (const std::uintmax_t size : {32'773, 32'771, 32'768, 0}) {
    fs::resize_file(path("ARCSIN.TBL"), size);
    expect_refusal(path("ARCSIN.TBL") + ": expected 32772 bytes (8193 entries), found " +
                   std::to_string(size) + " bytes");
  }
}

TEST_F(Q31Files, AHugeFileIsRefusedUnread) {
  struct Unread : DirectoryStore {
    using DirectoryStore::DirectoryStore;
    Status read(const std::string&, std::span<std::uint8_t>) const override { return {"it was read"}; }
  };
  fs::resize_file(path("SINCOS.TBL"), (std::uintmax_t{1} << 32) + 40'964);  // Right, if cut to 32 bits.
  EXPECT_EQ(load_tables(Unread(directory), tables).error,
            path("SINCOS.TBL") + ": expected 40964 bytes (10241 entries), found 4295008260 bytes");
}

TEST_F(Q31Files, AnUnreadableFileIsRefusedEvenWhenToldToReplace) {
  const std::string file = path("ARCTAN.TBL");
  fs::permissions(file, fs::perms::none);
  if (!std::ifstream(file)) expect_unreadable("Permission denied");  // Root reads it all the same.
  fs::remove(file);
  fs::create_directory(file);
  expect_unreadable("not a regular file");
  fs::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  expect_unreadable("not a regular file");
  fs::remove(file);
  fs::create_symlink("nowhere", file);
  expect_unreadable("No such file or directory");
}

TEST_F(Q31Files, AReadThatEndsEarlyFails) {
  std::vector<std::uint8_t> bytes(16'389);
  EXPECT_EQ(store.read("ARCTAN.TBL", bytes).error, "it shrank while being read");
}

TEST_F(Q31Files, APathThatIsNoDirectoryIsAnError) {
  EXPECT_EQ(write_standard_tables(path("SINCOS.TBL"), IfDifferent::replace).status.error,
            path("SINCOS.TBL") + ": cannot list the table files: Not a directory");
  EXPECT_FALSE(load_tables(DirectoryStore(""), tables).ok());
}

TEST_F(Q31Files, NamesMatchInAnyCase) {
  fs::rename(path("SINCOS.TBL"), path("sincos.tbl"));
  fs::copy_file(path("ARCSIN.TBL"), path("ArcSin.Tbl"));
  const auto before = contents();
  EXPECT_EQ(load_or_generate_tables(store, tables).error, "");
  EXPECT_TRUE(tables == standard_tables());
  EXPECT_EQ(actions_of(write(IfDifferent::refuse)), Actions(5, unchanged));
  EXPECT_TRUE(contents() == before);
}

TEST_F(Q31Files, TwoSpellingsThatDifferAreAnError) {
  fs::copy_file(path("ARCSIN.TBL"), path("arcsin.tbl"));
  set_first_byte("arcsin.tbl", 7);
  expect_refusal(path("arcsin.tbl") + ": expected 0 at entry 0, found 7; it must equal " +
                 path("ARCSIN.TBL") + ", whose name differs only in case");
  EXPECT_EQ(actions_of(write(IfDifferent::replace)),
            (Actions{written, unchanged, replaced, unchanged, unchanged}));
  EXPECT_EQ(load_tables(store, tables).error, "");
}

TEST_F(Q31Files, OnlyAbsentFilesAreGeneratedAndTheSeamGetsTheSave) {
  struct Audit : DirectoryStore {
    using DirectoryStore::DirectoryStore;
    MemoryStore memory;
    Status save(const std::string& name, std::span<const std::uint8_t> bytes) override {
      return memory.save(name, bytes);
    }
  } audit(directory);
  fs::remove(path("ARCCOS.TBL"));
  set_first_byte("SINCOS.TBL", 7);
  EXPECT_EQ(load_tables(audit, tables).error,
            path("ARCCOS.TBL") + ": expected 32772 bytes (8193 entries), found no such file");
  EXPECT_EQ(load_or_generate_tables(audit, tables).error, "");
  EXPECT_EQ(tables.sine[0], 7);
  EXPECT_TRUE(tables.arccosine == standard_tables().arccosine);
  EXPECT_EQ(audit.memory.saved, std::vector<std::string>{"ARCCOS.TBL"});
  EXPECT_FALSE(fs::exists(path("ARCCOS.TBL")));
}

TEST_F(Q31Files, WritingRefusesEveryDifferingFileUnlessToldToReplace) {
  const auto standard = contents();
  fs::remove(path("SINCOS.TBL"));
  set_first_byte("ARCSIN.TBL", 7);
  fs::resize_file(path("ARCTAN.TBL"), 5);
  const auto damaged = contents();
  EXPECT_EQ(write(IfDifferent::refuse).status.error,
            path("ARCSIN.TBL") + ": expected 0 at entry 0, found 7\n" + path("ARCTAN.TBL") +
                ": expected 16388 bytes (4097 entries), found 5 bytes");
  EXPECT_TRUE(contents() == damaged);
  EXPECT_EQ(actions_of(write(IfDifferent::replace)), (Actions{written, replaced, unchanged, replaced}));
  EXPECT_TRUE(contents() == standard);
}

TEST_F(Q31Files, AFailedSaveLeavesNothingBehind) {
  set_first_byte("SINCOS.TBL", 7);
  const auto before = contents();
  EXPECT_EXIT(write_to_small_disk(SIG_IGN), testing::ExitedWithCode(0),
              "SINCOS.TBL: cannot save: File too large");
  EXPECT_TRUE(contents() == before);
}

TEST_F(Q31Files, ASaveEndedByASignalLeavesNothingBehind) {
  fs::remove(path("SINCOS.TBL"));
  const auto before = contents();
  EXPECT_EXIT(write_to_small_disk(SIG_DFL), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_TRUE(contents() == before);
}

TEST_F(Q31Files, AnotherWritersStagingFileIsLeftAlone) {
  fs::remove(path("SINCOS.TBL"));
  std::ofstream(path(".SINCOS.TBL.0.tmp")) << "part";
  EXPECT_EQ(actions_of(write(IfDifferent::refuse)), (Actions{written, unchanged, unchanged, unchanged}));
  EXPECT_EQ(contents()[".SINCOS.TBL.0.tmp"], "part");
}

}  // namespace
}  // namespace samebits::q31
