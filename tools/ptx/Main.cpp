// softwarp-ptx: the translator alone, for tests and for developers.
#include "ir/Container.h"
#include "ptx/Coverage.h"
#include "ptx/Translate.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace softwarp;

int main(int argc, char **argv) {
  cl::OptionCategory category("Options");
  cl::opt<std::string> path(cl::Positional, cl::desc("FILE.ptx"), cl::init("-"), cl::cat(category));
  cl::opt<bool> relocatable("relocatable", cl::desc("Translate for a linker"), cl::cat(category));
  cl::opt<bool> coverage("coverage", cl::desc("Print the instruction table"), cl::cat(category));
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Prints the kernel IR for a PTX module.\n");
  if (coverage) {
    ptx::printCoverage(outs());
    return 0;
  }

  const ExitOnError check;
  const auto file = ExitOnError(path + ": ")(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(path)));
  const std::string bytes = check(ptx::translate(file->getBuffer(), {path, relocatable}));
  const ir::Container container = check(ir::unpack(bytes));
  for (const ir::KernelInfo &kernel : container.kernels) {
    outs() << "; kernel " << kernel.name << ", at most " << kernel.maxThreads << " threads,";
    for (const ir::Parameter &parameter : kernel.parameters)
      outs() << " " << parameter.size << "@" << parameter.offset;
    outs() << " in " << kernel.parameterBytes << " bytes\n";
  }
  LLVMContext context;
  outs() << *check(parseBitcodeFile({container.bitcode, path}, context));
}
