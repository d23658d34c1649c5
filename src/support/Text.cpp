#include "support/Text.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace softwarp {

std::string counted(uint64_t count, StringRef noun, StringRef plural) {
  const std::string number = std::to_string(count) + " ";
  return count == 1 ? number + noun.str()
                    : number + (plural.empty() ? noun.str() + "s" : plural.str());
}

std::string asUtf8(StringRef text) { return json::isUTF8(text) ? text.str() : json::fixUTF8(text); }

std::string sourceName(llvm::StringRef symbol) {
  symbol = symbol.split('.').first;
  // With -rdc, Clang gives what is static a hash of its file.
  llvm::StringRef unhashed = symbol.rtrim("0123456789abcdef");
  const bool isHashed = unhashed.consume_back("__intern__") || unhashed.consume_back("__static__");
  return llvm::demangle(isHashed ? unhashed : symbol);
}

} // namespace softwarp
