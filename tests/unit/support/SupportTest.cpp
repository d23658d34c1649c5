#include "support/BuildId.h"
#include "support/DiskCache.h"
#include "support/Settings.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <thread>

using namespace llvm;
using namespace softwarp;
namespace fs = llvm::sys::fs;

namespace {

TEST(Settings, ReadsTheEnvironmentAndNamesEachBadValue) {
  setenv("SOFTWARP_ENGINE", "thread", 1);
  setenv("SOFTWARP_CACHE_SIZE", "500M", 1);
  setenv("SOFTWARP_VERBOSE", "1", 1);
  Settings read;
  EXPECT_EQ(toString(readEnvironment(read)), "");
  EXPECT_EQ(read.engine, EngineChoice::Thread);
  EXPECT_EQ(read.cacheSize.bytes, 500u << 20);
  EXPECT_TRUE(read.verbose);

  setenv("SOFTWARP_ENGINE", "gpu", 1);
  setenv("SOFTWARP_CACHE_SIZE", "99999999T", 1);
  EXPECT_EQ(toString(readEnvironment(read)),
            "SOFTWARP_ENGINE: expected auto, warp or thread, not 'gpu'\n"
            "SOFTWARP_CACHE_SIZE: expected a size such as 500M or 2G, not '99999999T'");
  EXPECT_EQ(read.engine, EngineChoice::Thread);
}

TEST(CacheKey, KeepsPartsApart) {
  EXPECT_EQ(cacheKey({"ab", "c"}), cacheKey({"ab", "c"}));
  EXPECT_NE(cacheKey({"ab", "c"}), cacheKey({"a", "bc"}));
}

TEST(BuildId, TellsBinariesApart) {
  StringRef ours = buildIdAt(reinterpret_cast<const void *>(&cacheKey));
  StringRef llvms = buildIdAt(reinterpret_cast<const void *>(&fs::remove_directories));
  EXPECT_GE(ours.size(), 8u);
  EXPECT_GE(llvms.size(), 8u);
  EXPECT_NE(ours, llvms);
}

class Cache : public testing::Test {
protected:
  static constexpr uint64_t limit = 400 << 10;

  static std::string makeRoot() {
    SmallString<64> path;
    EXPECT_FALSE(fs::createUniqueDirectory("softwarp-cache", path));
    return path.str().str();
  }
  void TearDown() override { EXPECT_FALSE(fs::remove_directories(root)); }

  std::string read(StringRef key) const {
    std::unique_ptr<MemoryBuffer> entry = cache.read(key);
    return entry ? entry->getBuffer().str() : "miss";
  }

  /// Returns the entry's path.
  std::string write(StringRef key, StringRef bytes) const {
    cache.write(key, bytes);
    return cache.read(key)->getBufferIdentifier().str();
  }

  uint64_t bytesOnDisk() const {
    uint64_t total = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator file(root, error), end; file != end;
         file.increment(error))
      if (fs::is_regular_file(file->path()))
        total += file->status()->getSize();
    return total;
  }

  std::string root = makeRoot();
  DiskCache cache{root + "/a folder", limit};
};

TEST_F(Cache, ReturnsWhatWasWrittenAligned) {
  EXPECT_EQ(read("key"), "miss");
  for (size_t size : {0, 5, 100'000}) {
    cache.write("key", std::string(size, 'x'));
    EXPECT_EQ(read("key"), std::string(size, 'x'));
    EXPECT_TRUE(isAddrAligned(Align(16), cache.read("key")->getBufferStart()));
  }
}

TEST_F(Cache, DamageIsAMissUntilTheNextWrite) {
  std::string path = write("key", "value");
  ASSERT_FALSE(fs::copy_file(path, path + "2"));
  EXPECT_EQ(read("key2"), "miss");

  for (off_t length : {0, 3, 20, 100}) {
    ASSERT_EQ(truncate(path.c_str(), length), 0);
    EXPECT_EQ(read("key"), "miss");
    cache.write("key", "value");
    EXPECT_EQ(read("key"), "value");
  }
  int file = open(path.c_str(), O_WRONLY);
  ASSERT_EQ(pwrite(file, "A", 1, 1), 1);
  close(file);
  EXPECT_EQ(read("key"), "miss");
}

TEST_F(Cache, DistrustsWhatOthersCouldHaveWritten) {
  std::string path = write("key", "value");
  for (StringRef opened : {StringRef(path), sys::path::parent_path(path)}) {
    EXPECT_EQ(*fs::getPermissions(opened), fs::owner_all);
    ASSERT_FALSE(fs::setPermissions(opened, fs::all_all));
    EXPECT_EQ(read("key"), "miss");
    ASSERT_FALSE(fs::setPermissions(opened, fs::owner_all));
  }
  EXPECT_EQ(read("key"), "value");
}

TEST_F(Cache, EvictsTheLeastRecentlyUsed) {
  std::string bytes(30'000, 'x');
  cache.write("favourite", bytes);
  for (int i = 0; i < 40; ++i) {
    cache.write(std::to_string(i), bytes);
    ASSERT_LE(bytesOnDisk(), limit);
    std::this_thread::sleep_for(std::chrono::milliseconds(5)); // file times are coarse
    ASSERT_EQ(read("favourite"), bytes);
  }
  EXPECT_EQ(read("0"), "miss");
  EXPECT_EQ(read("39"), bytes);

  cache.write("huge", std::string(limit, 'x'));
  EXPECT_EQ(read("huge"), "miss");
  EXPECT_EQ(read("39"), bytes);
}

TEST_F(Cache, LocksEachKeyApartAndGivesUpWaiting) {
  constexpr std::chrono::milliseconds patience(5);
  const int held = cache.lock("key", patience), other = cache.lock("other", patience);
  EXPECT_GE(held, 0);
  EXPECT_GE(other, 0);
  EXPECT_EQ(cache.lock("key", patience), -1);
  close(held);
  const int again = cache.lock("key", patience);
  EXPECT_GE(again, 0);
  close(again);
  close(other);
}

TEST_F(Cache, SurvivesAFileSizeLimit) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  rlimit small{1000, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  cache.write("key", std::string(2000, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(read("key"), "miss");
}

TEST_F(Cache, ConcurrentWritersNeverMixEntries) {
  auto valueOf = [](int key) { return std::string(20'000 + key, char('a' + key)); };
  std::vector<std::jthread> threads;
  for (int step : {1, 3, 7, 9})
    threads.emplace_back([&, step] {
      for (int i = 0; i < 100; ++i) {
        int key = i * step % 25;
        cache.write(std::to_string(key), valueOf(key));
        std::string found = read(std::to_string(key));
        EXPECT_TRUE(found == valueOf(key) || found == "miss");
      }
    });
}

} // namespace
