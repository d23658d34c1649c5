// The cache on disk, shared by every process of a user. It may be damaged, read-only or full at any
// moment: that turns a hit into a miss, and is never an error.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <chrono>
#include <memory>
#include <string>

namespace softwarp {

/// A name for whatever is computed from `parts` by this very build of softwarp.
std::string cacheKey(llvm::ArrayRef<llvm::StringRef> parts);

/// The bytes stored under `key`, aligned to 16 and with no terminating zero, or null. They are
/// checked in full, at several gigabytes a second, and stay valid if the entry is evicted.
///
/// The buffer's identifier is the entry's path. That file is executable and holds the bytes and
/// then a short trailer, so a cached program can run in place.
std::unique_ptr<llvm::MemoryBuffer> readCache(llvm::StringRef key);

void writeCache(llvm::StringRef key, llvm::StringRef bytes);

/// Like `readCache`, for an entry that was copied into a folder of softwarp's own. That is trusted
/// as its libraries are, whoever owns it.
std::unique_ptr<llvm::MemoryBuffer> readShippedEntry(const llvm::Twine &folder,
                                                     llvm::StringRef key);

/// The ranks of an MPI job all miss the same entry at the same moment. So each holds this while it
/// looks for the entry and makes it, and all but the first find it. Other processes never wait.
class CacheTurn {
public:
  explicit CacheTurn(llvm::StringRef key);
  CacheTurn(const CacheTurn &) = delete;
  ~CacheTurn();

private:
  int file;
};

/// A cache folder. `readCache` and `writeCache` use the one that the settings name.
class DiskCache {
public:
  DiskCache(llvm::StringRef root, uint64_t sizeLimit);

  std::unique_ptr<llvm::MemoryBuffer> read(llvm::StringRef key) const;
  void write(llvm::StringRef key, llvm::StringRef bytes) const;
  /// A file that holds the key's lock until it is closed, or -1 if that was not to be had in time.
  int lock(llvm::StringRef key, std::chrono::milliseconds patience) const;

private:
  std::string pathOf(llvm::StringRef name) const;
  bool isUsable() const;
  bool makeUsable() const;
  void account(uint64_t addedPages) const;
  uint64_t evict() const;

  std::string folder; ///< This user's part of the root. Nothing outside it is read or removed.
  uint64_t pageLimit;
};

} // namespace softwarp
