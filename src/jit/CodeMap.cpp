#include "jit/CodeMap.h"

#include "passes/debug/DebugAbi.h"
#include "support/Text.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;

namespace softwarp::jit {

static std::unique_ptr<object::ObjectFile> parse(StringRef bytes) {
  return cantFail(object::ObjectFile::createObjectFile({bytes, "kernel"}));
}

/// Line tables name only the functions that others were inlined into.
static std::string functionAt(const object::ObjectFile &file, uint64_t offset) {
  for (const object::ELFSymbolRef symbol : file.symbols())
    if (symbol.getELFType() == ELF::STT_FUNC &&
        offset - cantFail(symbol.getValue()) < symbol.getSize())
      if (const StringRef name = cantFail(symbol.getName()); name != abi::entrySymbol)
        return sourceName(name);
  return "";
}

CodeMap::CodeMap(StringRef bytes, abi::Entry entry) : object(bytes) {
  const std::unique_ptr<object::ObjectFile> file = parse(object);
  for (const object::SymbolRef &symbol : file->symbols())
    if (cantFail(symbol.getName()) == abi::entrySymbol) {
      const object::SectionRef text = *cantFail(symbol.getSection());
      start = reinterpret_cast<uintptr_t>(entry) - cantFail(symbol.getValue());
      size = text.getSize();
      section = text.getIndex();
    }
}

std::vector<SourceFrame> CodeMap::stackAt(ArrayRef<const void *> instructions) const {
  const std::unique_ptr<object::ObjectFile> file = parse(object);
  const std::unique_ptr<DWARFContext> lines = DWARFContext::create(*file);
  const DILineInfoSpecifier wanted(DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath,
                                   DINameKind::ShortName);
  std::vector<SourceFrame> stack;
  for (const void *instruction : instructions) {
    const uint64_t exact = uintptr_t(instruction) - start;
    // Code that was merged from several lines has none, so take the nearest before it that has.
    uint64_t offset = exact;
    while (offset && !lines->getLineInfoForAddress({offset, section}).Line)
      --offset;
    DIInliningInfo calls = lines->getInliningInfoForAddress({offset, section}, wanted);
    if (!calls.getNumberOfFrames())
      calls.addFrame({});
    for (unsigned i = 0; i < calls.getNumberOfFrames(); ++i)
      if (const DILineInfo &call = calls.getFrame(i); call.FileName != abi::outermostFrame)
        stack.push_back({call.FunctionName == DILineInfo::BadString ? functionAt(*file, exact)
                                                                    : call.FunctionName,
                         call.FileName, call.Line});
  }
  return stack;
}

} // namespace softwarp::jit
