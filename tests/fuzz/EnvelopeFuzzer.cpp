// No text may crash the envelope's reader, and a container must come out as it went in.
// tests/stored/Inputs/*/module.* make a good first corpus.
#include "../unit/ir/Seal.h"

#include "ptx/Envelope.h"

using namespace softwarp;

static void checkRoundTrip(llvm::StringRef container) {
  const auto text = expectedToOptional(ptx::makeEnvelope(container, "sm_90"));
  if (!text)
    return;
  // It need not open, as a kernel's name may here be any bytes, such as the start of a comment.
  const auto opened = expectedToOptional(ptx::openEnvelope(*text));
  if (opened && opened->container != container)
    std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const llvm::StringRef bytes(data, size);
  if (ptx::isEnvelope(bytes))
    llvm::consumeError(ptx::openEnvelope(bytes).takeError());
  // Hardly any change to a container would get past its checksum.
  constexpr size_t versionOffset = 8;
  if (size > sealBytes)
    checkRoundTrip(seal(bytes.substr(sealBytes), bytes[versionOffset]));
  return 0;
}
