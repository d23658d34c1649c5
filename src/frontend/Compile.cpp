// The device pass and the host pass run side by side, each on its own thread:
//
//   device:  prelude -> Clang -> kernel IR -> container --.
//   host:    prelude -> Clang -----------------------------+-> registration -> object
#include "frontend/Compile.h"

#include "frontend/device/KernelIR.h"
#include "frontend/device/LinkMarkers.h"
#include "frontend/device/NameExpressions.h"
#include "frontend/host/CallSites.h"
#include "frontend/host/EmitObject.h"
#include "frontend/host/Registration.h"
#include "frontend/openmp/OpenMP.h"
#include "frontend/pass/Generate.h"
#include "frontend/pass/Prelude.h"

#include "clang/Basic/Stack.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/thread.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

/// The work for one side, and all that has come of it.
class Job {
public:
  Job(StringRef source, const Options &options, Side side, bool colours)
      : source(source), options(options), side(side), colours(colours) {}

  void run(function_ref<const HostSymbols &()> awaitDevice = {}) {
    if (!start())
      return;
    if (onlyPreprocesses())
      product = pass->preprocess();
    else
      unit = generate(*pass, options.unqualified, awaitDevice);
    pass->forEachFileRead([&](FileRead file, StringRef) { filesRead.push_back(std::move(file)); });
    append_range(filesRead, prelude.filesRead);
    if (unit && side == Side::Device)
      report(finishDeviceCode());
  }

  void finishObject(const DeviceCode &device) {
    if (options.language == Language::Cuda)
      report(addRegistration(*unit, device));
    keepCallSites(*unit);
    report(adaptOpenMP(*unit->module));
    if (!hasErrors(messages))
      product = emitObject(*pass, *unit->module);
  }

  Messages messages;
  std::vector<FileRead> filesRead;
  std::string product;
  DeviceCode deviceCode;
  std::vector<std::string> loweredNames;

private:
  bool onlyPreprocesses() const {
    return options.product == Product::Preprocessed || options.product == Product::Dependencies;
  }

  bool start() {
    std::optional<Invocation> invocation =
        createInvocation(source, options, side, colours, messages);
    if (!invocation)
      return false;
    if (options.language == Language::Cuda && onlyPreprocesses()) {
      includePrelude(*invocation);
    } else if (options.language == Language::Cuda) {
      std::optional<Prelude> precompiled =
          precompilePrelude(*invocation, options.headers, messages);
      if (!precompiled)
        return false;
      prelude = std::move(*precompiled);
    }
    memoryFiles = prelude.memoryFiles;
    for (const MemoryFile &file : options.memoryFiles)
      if (file.path == source)
        memoryFiles.emplace_back(mainText = file.text + nameTable(options.nameExpressions), source);
      else
        memoryFiles.emplace_back(file.text, file.path);
    pass.emplace(invocation->clang, memoryFiles, messages);
    return true;
  }

  Error finishDeviceCode() {
    if (Error error = takeLoweredNames(*unit, options.nameExpressions).moveInto(loweredNames))
      return error;
    Expected<std::vector<ir::KernelInfo>> kernels = makeKernelIR(*unit, options.relocatable);
    if (!kernels)
      return kernels.takeError();
    for (ir::KernelInfo &kernel : *kernels)
      kernel.architecture = options.architecture;
    if (options.flushSubnormals || options.fastMath)
      for (const Kernel &kernel : unit->kernels)
        kernel.function->addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    deviceCode.debug = options.deviceDebug;
    if (options.deviceEmulation)
      deviceCode.bridge = buildBridge(*unit);
    if (options.product == Product::Container && deviceCode.bridge &&
        !deviceCode.bridge->symbols.empty())
      return createStringError(
          "-deviceemu: device code that uses the host's must be in an object file");
    Module &module = *unit->module;
    if (options.product == Product::KernelIR)
      raw_string_ostream(product) << module;
    if (options.product == Product::Object && module.global_objects().empty())
      return Error::success();

    for (const Kernel &kernel : unit->kernels)
      deviceCode.symbols.push_back({kernel.identity, kernel.function->getName().str()});
    for (const Variable &variable : unit->variables)
      deviceCode.symbols.push_back({variable.identity, variable.global->getName().str()});
    if (options.relocatable)
      deviceCode.linkMarkers = linkMarkers(*unit);
    return ir::pack(module, *kernels, options.relocatable, options.oldestArchitecture)
        .moveInto(options.product == Product::Container ? product : deviceCode.container);
  }

  /// Words an error that arose after Clang as Clang would, unless it comes with a position.
  void report(Error error) {
    if (!error)
      return;
    std::string text = toString(std::move(error));
    if (!StringRef(text).contains(": error: "))
      text = (source + ": error: " + text).str();
    messages.push_back({text, StringRef(text).rtrim().str() + "\n", true});
  }

  StringRef source;
  const Options &options;
  Side side;
  bool colours;
  Prelude prelude;
  std::string mainText;
  std::vector<MemoryBufferRef> memoryFiles;
  std::optional<Pass> pass;
  std::optional<Unit> unit;
};

std::vector<FileRead> filesReadBy(const Job &host, const Job &device) {
  std::vector<FileRead> files;
  StringSet<> seen;
  for (const FileRead &file : concat<const FileRead>(host.filesRead, device.filesRead))
    if (seen.insert(file.path).second)
      files.push_back(file);
  return files;
}

/// Thrust, CUB and libcu++ took C++11 and 14 until CUDA 13, and many builds still ask for those.
bool ccclWantsNewerStandard(const Messages &messages) {
  return any_of(messages, [](const Message &message) {
    return message.isError && StringRef(message.identity).contains("CCCL_IGNORE_DEPRECATED_CPP");
  });
}

Expected<Compiled> compileAsCxx17(StringRef source, Options options, raw_ostream &diagnostics) {
  if (!is_contained(options.flags, "-w"))
    diagnostics << source << ": warning: compiling as C++17 instead of -std=" << options.standard
                << ", since Thrust, CUB and libcu++ need that\n";
  options.standard = StringRef(options.standard).starts_with("gnu") ? "gnu++17" : "c++17";
  options.flags.insert(options.flags.begin(), "-Wno-dynamic-exception-spec");
  return compile(source, options, diagnostics);
}

} // namespace

char Diagnosed::ID;
void Diagnosed::log(raw_ostream &stream) const { stream << "the compilation failed"; }
std::error_code Diagnosed::convertToErrorCode() const { return inconvertibleErrorCode(); }

Expected<Compiled> compile(StringRef source, const Options &options, raw_ostream &diagnostics) {
  bool isCuda = options.language == Language::Cuda;
  bool deviceOnly = options.product == Product::Container || options.product == Product::KernelIR;
  if (deviceOnly && !isCuda)
    return createStringError("'" + source + "' is not CUDA, so it has no device code");

  Job host(source, options, Side::Host, diagnostics.has_colors());
  Job device(source, options, Side::Device, diagnostics.has_colors());
  // Clang counts on a stack of its own size, which the caller's thread may not have.
  const std::optional<unsigned> stack = clang::DesiredStackSize;
  llvm::thread deviceThread(stack, [&] {
    if (isCuda && options.product != Product::Preprocessed)
      device.run();
  });
  const HostSymbols none;
  const auto awaitDevice = [&]() -> const HostSymbols & {
    if (deviceThread.joinable())
      deviceThread.join();
    return device.deviceCode.bridge ? device.deviceCode.bridge->symbols : none;
  };
  llvm::thread(stack, [&] {
    if (!deviceOnly)
      host.run(awaitDevice);
    awaitDevice();
    if (options.product == Product::Object && !hasErrors(host.messages) &&
        !hasErrors(device.messages))
      host.finishObject(device.deviceCode);
  }).join();

  if (isCuda && !StringRef(options.standard).ends_with("17") &&
      (ccclWantsNewerStandard(host.messages) || ccclWantsNewerStandard(device.messages)))
    return compileAsCxx17(source, options, diagnostics);
  printMessages(host.messages, device.messages, diagnostics);
  if (hasErrors(host.messages) || hasErrors(device.messages))
    return make_error<Diagnosed>();
  Compiled compiled{"", filesReadBy(host, device), std::move(device.loweredNames)};
  if (options.product != Product::Dependencies)
    compiled.bytes = std::move(deviceOnly ? device.product : host.product);
  return compiled;
}

} // namespace softwarp::frontend
