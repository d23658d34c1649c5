// Text for people, and from them.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace softwarp {

/// "1 byte", "2 bytes". `plural` is needed unless it only adds an s.
std::string counted(uint64_t count, llvm::StringRef noun, llvm::StringRef plural = "");

/// With a replacement character for each stray byte. Paths and names need not be UTF-8.
std::string asUtf8(llvm::StringRef text);

inline llvm::StringRef withoutByteOrderMark(llvm::StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  return text;
}

/// A function's or a variable's name as the source has it, without what makes its symbol unique.
std::string sourceName(llvm::StringRef symbol);

} // namespace softwarp
