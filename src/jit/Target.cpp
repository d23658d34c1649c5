#include "jit/Target.h"

#include "support/Settings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace softwarp::jit {
namespace {

constexpr unsigned longKernel = 4000; ///< In instructions.

struct Cpu {
  std::string name, features, description;
};

const Cpu &chosenCpu() {
  static const Cpu cpu = [] {
    // Masked gathers are compact and at least as quick as 32 tests and loads, on any CPU with AVX2.
    std::vector<std::string> features{"+fast-gather", "-prefer-256-bit"};
    if (settings().cpu.empty())
      for (const auto &feature : sys::getHostCPUFeatures())
        features.push_back(((feature.getValue() ? "+" : "-") + feature.getKey()).str());
    sort(features);
    Cpu chosen{settings().cpu, join(features, ",")};
    if (chosen.name.empty())
      chosen.name = sys::getHostCPUName() == "generic" ? "x86-64" : sys::getHostCPUName();
    chosen.description = chosen.name + " " + chosen.features;
    return chosen;
  }();
  return cpu;
}

bool describesVariables(const DICompileUnit *unit) {
  return unit->getEmissionKind() == DICompileUnit::FullDebug;
}

/// Leaves out the code generator's passes that it is told to, by their names on `llc`'s command
/// line.
class SelectivePassManager : public legacy::PassManager {
public:
  void leaveOut(ArrayRef<StringRef> names) { append_range(unwanted, names); }

  void add(Pass *pass) override {
    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    if (info && is_contained(unwanted, info->getPassArgument()))
      delete pass;
    else
      PassManager::add(pass);
  }

private:
  SmallVector<StringRef> unwanted;
};

} // namespace

StringRef targetDescription() { return chosenCpu().description; }

Expected<std::unique_ptr<TargetMachine>> createTarget() {
  static const Target *const target = [] {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser(); // debuggable code has a directive
    std::string unused;
    return TargetRegistry::lookupTarget(sys::getProcessTriple(), unused);
  }();
  const Cpu &cpu = chosenCpu();
  if (X86::parseArchX86(cpu.name, /*Only64Bit=*/true) == X86::CK_None)
    return createStringError("--cpu: LLVM knows no x86-64 CPU named " + cpu.name);
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  options.TrapUnreachable = true;
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(sys::getProcessTriple(), cpu.name, cpu.features, options,
                                  Reloc::PIC_, CodeModel::Small, CodeGenOptLevel::Default));
}

Error checkTargetRunsHere() {
  if (settings().cpu.empty())
    return Error::success();
  SmallVector<StringRef> needed;
  X86::getFeaturesForCPU(settings().cpu, needed);
  const StringMap<bool> present = sys::getHostCPUFeatures();
  for (StringRef feature : needed)
    if (present.contains(feature) && !present.lookup(feature))
      return createStringError("--cpu: this machine cannot run code for " + settings().cpu +
                               ", as it lacks " + feature);
  return Error::success();
}

std::string emitObject(Module &module, TargetMachine &target) {
  SmallString<0> object;
  raw_svector_ostream stream(object);
  SelectivePassManager passes;
  auto &generator = static_cast<LLVMTargetMachine &>(target);
  auto *machineCode = new MachineModuleInfoWrapperPass(&generator);
  TargetPassConfig *config = generator.createPassConfig(passes);
  passes.add(config);
  passes.add(machineCode);

  // These take a fifth of the time on a large kernel. An out-of-order CPU needs no second schedule.
  passes.leaveOut({"verify", "post-RA-sched"});
  if (none_of(module.debug_compile_units(), describesVariables))
    passes.leaveOut({"livedebugvalues"});
  if (module.getInstructionCount() > longKernel) {
    // The first two keep each constant in a register from its first use to its last, only to spill
    // it again. The third compares all extensions of a value with each other, and rejoins blocks.
    passes.leaveOut({"early-machinelicm", "machine-cse", "codegenprepare"});
  }

  config->addISelPasses();
  config->addMachinePasses();
  config->setInitialized();
  generator.addAsmPrinter(passes, stream, nullptr, CodeGenFileType::ObjectFile,
                          machineCode->getMMI().getContext());
  passes.run(module);
  return std::string(object);
}

} // namespace softwarp::jit
