#include "jit/Loader.h"

#include "devicelib/DeviceLibrary.h"
#include "support/Text.h"

#include "llvm/ExecutionEngine/JITLink/EHFrameSupport.h"
#include "llvm/ExecutionEngine/Orc/DebugObjectManagerPlugin.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"
#include "llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h"
#include "llvm/ExecutionEngine/Orc/TaskDispatch.h"

#include <dlfcn.h>

using namespace llvm;
using namespace llvm::orc;

namespace softwarp::jit {
namespace {

/// Defines symbols as objects ask for them.
class Resolver final : public DefinitionGenerator {
public:
  explicit Resolver(const StringMap<uint64_t> &symbols) : symbols(symbols) {}

  Error tryToGenerate(LookupState &, LookupKind, JITDylib &library, JITDylibLookupFlags,
                      const SymbolLookupSet &wanted) override {
    SymbolMap found;
    for (const auto &[name, flags] : wanted) {
      const uint64_t address = find(*name);
      if (StringRef variable = *name; !address && variable.consume_front(abi::variablePrefix))
        return createStringError("the device variable " + sourceName(variable) +
                                 " is not defined; one in another file needs -rdc=true");
      if (address)
        found[name] = {ExecutorAddr(address), JITSymbolFlags::Exported};
    }
    return found.empty() ? Error::success() : library.define(absoluteSymbols(std::move(found)));
  }

private:
  uint64_t find(StringRef name) const {
    if (const uint64_t address = symbols.lookup(name))
      return address;
    for (const devicelib::NativeFunction &native : devicelib::nativeFunctions())
      if (native.symbol == name)
        return reinterpret_cast<uint64_t>(native.address);
    // What the code generator calls where the CPU lacks an instruction, such as fmaf or __divti3.
    return reinterpret_cast<uint64_t>(dlsym(RTLD_DEFAULT, name.str().c_str()));
  }

  const StringMap<uint64_t> &symbols;
};

} // namespace

struct Loader::Session {
  explicit Session(const StringMap<uint64_t> &symbols)
      : execution(cantFail(SelfExecutorProcessControl::Create(
            nullptr, std::make_unique<InPlaceTaskDispatcher>()))),
        linker(execution), imports(execution.createBareJITDylib("imports")) {
    imports.addGenerator(std::make_unique<Resolver>(symbols));
    // A fault's report unwinds through the code.
    linker.addPlugin(std::make_unique<EHFrameRegistrationPlugin>(
        execution, std::make_unique<jitlink::InProcessEHFrameRegistrar>()));
    execution.setErrorReporter([this](Error error) { cause = toString(std::move(error)); });
  }

  ~Session() { consumeError(execution.endSession()); }

  void informDebugger() {
    if (std::exchange(debugged, true))
      return;
    auto registrar = std::make_unique<EPCDebugObjectRegistrar>(
        execution, ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderGDBWrapper));
    linker.addPlugin(std::make_unique<DebugObjectManagerPlugin>(execution, std::move(registrar),
                                                                /*RequireDebugSections=*/false,
                                                                /*AutoRegisterCode=*/true));
  }

  ExecutionSession execution;
  ObjectLinkingLayer linker;
  JITDylib &imports;
  unsigned loaded = 0;
  bool debugged = false;
  std::string cause; ///< Of the last failure; a look-up only says that there was one.
};

Loader::Loader(StringMap<uint64_t> symbols) : symbols(std::move(symbols)) {}

Loader::~Loader() {
  // ORC cannot tell the debugger that code is gone, which would go on writing breakpoints there.
  static std::vector<std::unique_ptr<Session>> kept;
  static std::mutex mutex;
  if (const std::lock_guard lock(mutex); session && session->debugged)
    kept.push_back(std::move(session));
}

Expected<abi::Entry> Loader::load(StringRef object, bool debuggable) {
  if (!session)
    session = std::make_unique<Session>(symbols);
  if (debuggable)
    session->informDebugger();
  JITDylib &library = session->execution.createBareJITDylib(std::to_string(++session->loaded));
  library.addToLinkOrder(session->imports);
  if (Error error = session->linker.add(library, MemoryBuffer::getMemBufferCopy(object)))
    return error;
  Expected<ExecutorSymbolDef> entry = session->execution.lookup({&library}, abi::entrySymbol);
  if (entry)
    return entry->getAddress().toPtr<abi::Entry>();
  const std::string message = toString(entry.takeError());
  return createStringError(session->cause.empty() ? message : session->cause);
}

} // namespace softwarp::jit
