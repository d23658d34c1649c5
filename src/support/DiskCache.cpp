// An entry is one file, named by its key: the bytes, then a checksum of them and the key. It is
// written under another name and renamed, so readers need no lock, and whatever else happens to it
// fails the checksum. Reading sets its modification time, which orders eviction.
//
// Adding up the folder at every write would be slow, and a counter would need a lock, which a
// stopped process could hold for ever. So the count is the *length* of a ledger file: a writer
// appends one byte for each page that it adds. When the ledger is too long, or gone, the writer
// scans the folder, evicts, and sets the length to what is left.
#include "support/DiskCache.h"

#include "support/BuildId.h"
#include "support/Rank.h"
#include "support/Settings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace softwarp {
namespace {

constexpr uint64_t pageBytes = 4096;
constexpr StringLiteral ledgerName = "ledger", locksName = "locks";

/// Keys hold the build's identity, so no other version of this format is ever read.
using Checksum = std::array<uint64_t, 2>;

Checksum checksumOf(StringRef key, StringRef bytes) {
  XXH128_hash_t ofKey = xxh3_128bits(arrayRefFromStringRef(key));
  XXH128_hash_t ofBytes = xxh3_128bits(arrayRefFromStringRef(bytes));
  return {ofKey.low64 + ofBytes.low64, ofKey.high64 ^ ofBytes.high64};
}

uint64_t pagesFor(uint64_t bytes) { return divideCeil(bytes, pageBytes); }

/// Entries are run as code, so they count only if no other user could have written them.
bool isPrivate(const struct stat &status) {
  return status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH));
}

/// Growing a file past `ulimit -f` would kill the process.
bool mayGrowTo(uint64_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

bool writeAll(int file, StringRef bytes) {
  raw_fd_ostream out(file, /*shouldClose=*/false, /*unbuffered=*/true);
  out << bytes;
  bool written = !out.has_error();
  out.clear_error();
  return written;
}

enum class Origin { Cache, Shipped };

std::unique_ptr<MemoryBuffer> readEntry(const std::string &path, StringRef key, Origin origin) {
  int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0)
    return nullptr;
  auto closeFile = make_scope_exit([&] { close(file); });

  struct stat status{};
  Checksum stored{};
  constexpr ssize_t trailer = sizeof stored;
  if (fstat(file, &status) != 0 || (origin == Origin::Cache && !isPrivate(status)) ||
      status.st_size < trailer ||
      pread(file, &stored, trailer, status.st_size - trailer) != trailer)
    return nullptr;
  auto bytes = MemoryBuffer::getOpenFileSlice(file, path, status.st_size - trailer, 0);
  if (!bytes || checksumOf(key, (*bytes)->getBuffer()) != stored)
    return nullptr;
  if (origin == Origin::Cache)
    futimens(file, nullptr);
  return std::move(*bytes);
}

const DiskCache &configuredCache() {
  static const DiskCache cache = [] {
    SmallString<128> root(settings().cacheDir);
    if (root.empty() && sys::path::cache_directory(root))
      sys::path::append(root, "softwarp");
    bool located = !root.empty() && !fs::make_absolute(root);
    return DiskCache(root, located ? settings().cacheSize.bytes : 0);
  }();
  return cache;
}

} // namespace

DiskCache::DiskCache(StringRef root, uint64_t sizeLimit)
    : folder((root + "/user-" + Twine(geteuid())).str()), pageLimit(sizeLimit / pageBytes) {}

std::string DiskCache::pathOf(StringRef name) const { return (folder + "/" + name).str(); }

bool DiskCache::isUsable() const {
  struct stat status{};
  return pageLimit && lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         isPrivate(status);
}

bool DiskCache::makeUsable() const {
  return pageLimit && !fs::create_directories(folder, /*IgnoreExisting=*/true, fs::owner_all) &&
         isUsable();
}

std::unique_ptr<MemoryBuffer> DiskCache::read(StringRef key) const {
  return isUsable() ? readEntry(pathOf(key), key, Origin::Cache) : nullptr;
}

void DiskCache::write(StringRef key, StringRef bytes) const {
  uint64_t size = bytes.size() + sizeof(Checksum);
  if (pagesFor(size) > pageLimit || !mayGrowTo(size) || !makeUsable())
    return;

  // LLVM's temporary files would install signal handlers in the user's program.
  std::string temporary = pathOf("partial-XXXXXX");
  int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0)
    return;
  Checksum checksum = checksumOf(key, bytes);
  bool written = writeAll(file, bytes) &&
                 writeAll(file, {reinterpret_cast<const char *>(&checksum), sizeof checksum});
  fchmod(file, S_IRWXU);
  if (close(file) == 0 && written && !fs::rename(temporary, pathOf(key)))
    account(pagesFor(size));
  else
    unlink(temporary.c_str());
}

// Each key has one byte of an empty file, so no lock is ever left behind.
int DiskCache::lock(StringRef key, std::chrono::milliseconds patience) const {
  const int file = makeUsable()
                       ? open(pathOf(locksName).c_str(),
                              O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600)
                       : -1;
  if (file < 0)
    return -1;
  struct flock byte = {.l_type = F_WRLCK, .l_start = off_t(xxh3_64bits(key) >> 2), .l_len = 1};
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (fcntl(file, F_OFD_SETLK, &byte) != 0) {
    if (errno != EAGAIN || std::chrono::steady_clock::now() >= deadline) {
      close(file);
      return -1;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return file;
}

void DiskCache::account(uint64_t addedPages) const {
  int ledger = open(pathOf(ledgerName).c_str(),
                    O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
  auto closeLedger = make_scope_exit([&] {
    if (ledger >= 0)
      close(ledger);
  });
  struct stat status{};
  bool known = ledger >= 0 && fstat(ledger, &status) == 0 && status.st_size > 0;
  uint64_t pages = status.st_size + addedPages;
  if (known && pages <= pageLimit && mayGrowTo(pages) &&
      writeAll(ledger, std::string(addedPages, '\0')))
    return;
  pages = evict();
  if (!mayGrowTo(pages) || ftruncate(ledger, off_t(pages)) != 0)
    unlink(pathOf(ledgerName).c_str());
}

/// Returns how many pages are left.
uint64_t DiskCache::evict() const {
  struct Entry {
    sys::TimePoint<> used;
    uint64_t pages;
    std::string path;
  };
  std::vector<Entry> entries;
  uint64_t pages = 0;
  std::error_code error;
  for (fs::directory_iterator file(folder, error, /*follow_symlinks=*/false), end;
       !error && file != end; file.increment(error)) {
    ErrorOr<fs::basic_file_status> status = file->status();
    if (!status || is_contained({ledgerName, locksName}, sys::path::filename(file->path())))
      continue;
    entries.push_back(
        {status->getLastModificationTime(), pagesFor(status->getSize()), file->path()});
    pages += entries.back().pages;
  }
  if (pages <= pageLimit)
    return pages;

  // Room for many more writes puts off the next scan. The newest entry always stays.
  sort(entries, [](const Entry &a, const Entry &b) { return a.used < b.used; });
  for (const Entry &entry : drop_end(entries, entries.back().pages <= pageLimit ? 1 : 0))
    if (pages > pageLimit - pageLimit / 5 && !fs::remove(entry.path))
      pages -= entry.pages;
  return pages;
}

std::string cacheKey(ArrayRef<StringRef> parts) {
  BLAKE3 hasher;
  auto add = [&](StringRef part) {
    hasher.update(utostr(part.size()) + ":");
    hasher.update(part);
  };
  add(buildIdAt(reinterpret_cast<const void *>(&cacheKey)));     // softwarp's binary
  add(buildIdAt(reinterpret_cast<const void *>(&xxh3_128bits))); // LLVM's
  for_each(parts, add);
  return toHex(hasher.final<20>(), /*LowerCase=*/true);
}

std::unique_ptr<MemoryBuffer> readCache(StringRef key) { return configuredCache().read(key); }
void writeCache(StringRef key, StringRef bytes) { configuredCache().write(key, bytes); }

std::unique_ptr<MemoryBuffer> readShippedEntry(const Twine &folder, StringRef key) {
  return readEntry((folder + "/" + key).str(), key, Origin::Shipped);
}

// The rank whose turn it is may have been stopped, so the others give up in the end.
CacheTurn::CacheTurn(StringRef key)
    : file(localRanks() > 1 ? configuredCache().lock(key, std::chrono::minutes(1)) : -1) {}

CacheTurn::~CacheTurn() {
  if (file >= 0)
    close(file);
}

} // namespace softwarp
