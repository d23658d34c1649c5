// Embeds the bitcode that the build made. Unlike an assembler directive, #embed lists the file as a
// dependency, and so a compiler cache sees it change.
#include "devicelib/DeviceLibrary.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

namespace softwarp::devicelib {

llvm::StringRef bitcode() {
  alignas(16) static constexpr unsigned char bytes[] = {
#embed SOFTWARP_BITCODE_FILE
  };
  return {reinterpret_cast<const char *>(bytes), sizeof bytes};
}

} // namespace softwarp::devicelib
