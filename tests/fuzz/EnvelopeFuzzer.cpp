// No text may crash the envelope's reader, and any container must come out as it went in.
// tests/stored/Inputs/*/module.* make a good first corpus.
#include "../unit/ir/Seal.h"

#include "ptx/Envelope.h"

using namespace softwarp;

static void checkRoundTrip(llvm::StringRef container) {
  llvm::Expected<std::string> text = ptx::makeEnvelope(container, "sm_90");
  if (!text)
    return llvm::consumeError(text.takeError());
  if (!ptx::isEnvelope(*text) || llvm::cantFail(ptx::openEnvelope(*text)).container != container)
    std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const llvm::StringRef bytes(data, size);
  if (ptx::isEnvelope(bytes))
    llvm::consumeError(ptx::openEnvelope(bytes).takeError());
  // Hardly any change to a container would get past its checksum.
  checkRoundTrip(seal(bytes.substr(sealBytes), 1 + size % 3));
  return 0;
}
