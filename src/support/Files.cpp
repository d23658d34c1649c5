#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <dlfcn.h>

using namespace llvm;

namespace softwarp {

std::error_code writeFile(StringRef path, function_ref<void(raw_ostream &)> write) {
  std::error_code error;
  raw_fd_ostream out(path, error);
  if (error)
    return error;
  write(out);
  out.flush();
  error = out.error();
  out.clear_error();
  return error;
}

std::string readSystemFile(const Twine &path) {
  const auto file = MemoryBuffer::getFileAsStream(path);
  return file ? (*file)->getBuffer().trim().str() : "";
}

StringRef fromCurrentFolder(StringRef path) {
  SmallString<128> folder;
  if (!sys::fs::current_path(folder))
    path.consume_front((folder + "/").str());
  return path;
}

StringRef libraryAt(const void *address) {
  Dl_info library{};
  dladdr(address, &library);
  return library.dli_fname;
}

} // namespace softwarp
