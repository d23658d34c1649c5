// Where the functions of our NVTX headers end up. They do nothing unless a tool is loaded.
#include "device/Observer.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"

#include <nvtx3/nvToolsExt.h>

using namespace softwarp::device;

namespace {

std::string textOf(int type, const void *message) {
  std::string text;
  if (message && type == NVTX_MESSAGE_TYPE_UNICODE)
    llvm::convertWideToUTF8(static_cast<const wchar_t *>(message), text);
  else if (message && (type == NVTX_MESSAGE_TYPE_ASCII || type == NVTX_MESSAGE_TYPE_REGISTERED))
    text = static_cast<const char *>(message);
  return text;
}

/// The handle of a domain or a registered string is a lasting copy of its text.
const char *keep(llvm::StringRef text) {
  static std::mutex mutex;
  static llvm::StringSet<> kept;
  const std::lock_guard lock(mutex);
  return kept.insert(text).first->getKeyData();
}

} // namespace

extern "C" int64_t __cudaAnnotate(int action, const void *domain, int type, const void *message,
                                  uint64_t range) {
  if (!observer)
    return __NVTX_IDLE(action);
  const std::string text = textOf(type, message);
  if (action == __NVTX_KEEP)
    return reinterpret_cast<intptr_t>(keep(text));

  static std::atomic<uint64_t> nextRange = 1;
  if (action == __NVTX_START)
    range = nextRange++;
  static_assert(int(Annotation::Kind::End) == __NVTX_END);
  observer->annotated({Annotation::Kind(action), static_cast<const char *>(domain), text, range});
  return action == __NVTX_START ? int64_t(range) : __NVTX_IDLE(action);
}
