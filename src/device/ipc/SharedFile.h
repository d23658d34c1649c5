// What processes share is a file in memory. Programs pass handles on as plain bytes, so a handle
// cannot hold a descriptor: it names the owner's, which the other process opens through /proc.
#pragma once

#include "device/Status.h"

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace softwarp::device {

class SharedFile {
public:
  /// The inode tells the file from a later one with the same descriptor.
  struct Name {
    int32_t process, descriptor;
    uint64_t inode;
  };

  /// It must be given again to open the file.
  struct Purpose {
    llvm::StringLiteral title;
    cudaError_t ifInvalid;
  };

  /// It is full of zeros.
  static Expected<std::shared_ptr<SharedFile>> create(Purpose purpose, uint64_t bytes);
  static Expected<std::shared_ptr<SharedFile>> open(Purpose purpose, Name name);
  /// For a descriptor of this process's, which stays the caller's.
  static Expected<std::shared_ptr<SharedFile>> adopt(Purpose purpose, int descriptor);

  explicit SharedFile(int descriptor);
  SharedFile(const SharedFile &) = delete;
  SharedFile &operator=(const SharedFile &) = delete;
  ~SharedFile();

  Name name() const;

  const int descriptor;
  uint64_t inode = 0, bytes = 0;
};

/// For a system call that has just failed.
Error systemFailure(cudaError_t code, const char *what);

} // namespace softwarp::device
