#include "support/SourceFiles.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace softwarp {
namespace {

std::vector<std::string> readLines(StringRef path) {
  std::vector<std::string> lines;
  // A #line directive may name anything, such as a pipe.
  if (!sys::fs::is_regular_file(path))
    return lines;
  if (const auto file = MemoryBuffer::getFile(path)) {
    StringRef text = withoutByteOrderMark((*file)->getBuffer());
    text.consume_back("\n");
    for (const StringRef line : split(text, '\n'))
      lines.emplace_back(line.rtrim('\r'));
  }
  return lines;
}

} // namespace

std::optional<StringRef> SourceFiles::line(StringRef file, unsigned number) {
  const auto [entry, isNew] = files.try_emplace(file);
  std::vector<std::string> &lines = entry->second;
  if (isNew)
    lines = readLines(file);
  return number - 1 < lines.size() ? std::optional<StringRef>(lines[number - 1]) : std::nullopt;
}

} // namespace softwarp
