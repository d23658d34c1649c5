#include "device/ipc/SharedFile.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

std::string titleFor(SharedFile::Purpose purpose) { return ("softwarp " + purpose.title).str(); }

/// It looks before it opens, so that a stale or mangled handle touches no other file.
Expected<std::shared_ptr<SharedFile>> openLink(SharedFile::Purpose purpose,
                                               const std::string &path) {
  std::array<char, 64> target{};
  if (readlink(path.c_str(), target.data(), target.size() - 1) < 0 && errno == EACCES)
    return systemFailure(cudaErrorMapBufferObjectFailed, "cannot reach the handle's process");
  TRY(require(StringRef(target.data()).starts_with("/memfd:" + titleFor(purpose)),
              "the handle is not valid, or what it stood for has gone", purpose.ifInvalid));
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0)
    return systemFailure(cudaErrorMapBufferObjectFailed, "cannot open the handle");
  return std::make_shared<SharedFile>(descriptor);
}

} // namespace

Error systemFailure(cudaError_t code, const char *what) {
  return failLoudly(code, Twine(what) + ": " + std::strerror(errno));
}

SharedFile::SharedFile(int descriptor) : descriptor(descriptor) {
  struct stat status = {};
  fstat(descriptor, &status);
  inode = status.st_ino;
  bytes = status.st_size;
}

SharedFile::~SharedFile() { close(descriptor); }

SharedFile::Name SharedFile::name() const { return {getpid(), descriptor, inode}; }

Expected<std::shared_ptr<SharedFile>> SharedFile::create(Purpose purpose, uint64_t bytes) {
  const int descriptor = memfd_create(titleFor(purpose).c_str(), MFD_CLOEXEC);
  if (descriptor < 0)
    return systemFailure(cudaErrorMemoryAllocation, "cannot create a file in memory");
  auto file = std::make_shared<SharedFile>(descriptor);
  if (ftruncate(descriptor, off_t(bytes)) != 0)
    return systemFailure(cudaErrorMemoryAllocation, "cannot extend a file in memory");
  file->bytes = bytes;
  return file;
}

Expected<std::shared_ptr<SharedFile>> SharedFile::open(Purpose purpose, Name name) {
  TRY_LET(file, openLink(purpose, formatv("/proc/{0}/fd/{1}", name.process, name.descriptor)));
  TRY(require(file->inode == name.inode, "what the handle stood for has gone", purpose.ifInvalid));
  return file;
}

Expected<std::shared_ptr<SharedFile>> SharedFile::adopt(Purpose purpose, int descriptor) {
  return openLink(purpose, formatv("/proc/self/fd/{0}", descriptor));
}

} // namespace softwarp::device
