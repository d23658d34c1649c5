#include "support/Text.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace softwarp {

std::string counted(uint64_t count, StringRef noun, StringRef plural) {
  const std::string number = std::to_string(count) + " ";
  return count == 1 ? number + noun.str()
                    : number + (plural.empty() ? noun.str() + "s" : plural.str());
}

std::string asUtf8(StringRef text) { return json::isUTF8(text) ? text.str() : json::fixUTF8(text); }

} // namespace softwarp
