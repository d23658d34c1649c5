#include "jit/Program.h"

#include "jit/Extract.h"
#include "jit/LlvmAtExit.h"
#include "jit/Loader.h"
#include "jit/Pipeline.h"
#include "jit/Target.h"
#include "passes/Passes.h"
#include "passes/debug/DebugPasses.h"
#include "support/DiskCache.h"
#include "support/Messages.h"
#include "support/Settings.h"
#include "support/Text.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <cstring>
#include <map>
#include <mutex>

using namespace llvm;

namespace softwarp::jit {
namespace {

[[gnu::constructor]] void atLoad() { keepLlvmAliveAtExit(); }

/// A compiled kernel as the cache holds it: this header, the object file, the sites, the remark.
struct EntryHeader {
  alignas(16) abi::KernelFacts facts;
  uint32_t objectBytes, siteBytes;
};

template <class T> StringRef bytesOf(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

template <class T> T readAs(StringRef bytes) {
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

/// What `compute` gives, from the disk cache if it is there.
Expected<std::string> cached(ArrayRef<StringRef> keyParts,
                             function_ref<Expected<std::string>()> compute) {
  const std::string key = cacheKey(keyParts);
  const CacheTurn turn(key);
  if (std::unique_ptr<MemoryBuffer> hit = settings().dumpIr.empty() ? readCache(key) : nullptr)
    return hit->getBuffer().str();
  Expected<std::string> bytes = compute();
  if (bytes)
    writeCache(key, *bytes);
  return bytes;
}

/// Only the thread engine has an order of lanes to shuffle.
EngineChoice engineChoice() {
  return settings().seed && settings().engine == EngineChoice::Auto ? EngineChoice::Thread
                                                                    : settings().engine;
}

StringRef describe(abi::Form form) {
  switch (form) {
  case abi::Form::Looped:
    return "warp engine, as loops over warps";
  case abi::Form::Resumable:
    return "warp engine, as resumable warps";
  case abi::Form::Threads:
    break;
  }
  return "thread engine";
}

} // namespace

struct Program::State {
  State(std::vector<ir::Container> modules, StringMap<uint64_t> symbols)
      : containers(std::move(modules)), loader(std::move(symbols)) {
    for (const ir::Container &container : containers)
      id += container.id;
  }

  Expected<std::unique_ptr<Module>> extract(StringRef kernel, LLVMContext &context,
                                            bool allVariables = false) {
    if (containers.size() == 1)
      return extractKernel(containers.front().bitcode, kernel, context, allVariables);
    if (linked.empty())
      if (Error error = linkContainers(containers).moveInto(linked))
        return error;
    return extractKernel(linked, kernel, context, allVariables);
  }

  Expected<std::string> build(const ir::KernelInfo &kernel, passes::LaunchShape shape) {
    LLVMContext context;
    context.setDiscardValueNames(settings().dumpIr.empty());
    Expected<std::unique_ptr<Module>> module =
        extract(kernel.symbol, context, isForDebugger(shape.purpose));
    if (!module)
      return module.takeError();
    Expected<Compiled> compiled = compileKernel(**module, kernel.symbol, shape, engineChoice());
    if (!compiled)
      return compiled.takeError();
    const std::string sites = compiled->sites.serialise();
    const EntryHeader header{compiled->facts, uint32_t(compiled->object.size()),
                             uint32_t(sites.size())};
    return (bytesOf(header) + compiled->object + sites + compiled->remark).str();
  }

  Expected<CompiledKernel> load(const ir::KernelInfo &kernel, passes::LaunchShape shape) {
    const auto start = std::chrono::steady_clock::now();
    bool built = false;
    Expected<std::string> entry =
        cached({"kernel", id, kernel.symbol, bytesOf(shape.block), bytesOf(shape.narrowGrid),
                bytesOf(shape.reachesHost), bytesOf(shape.purpose), bytesOf(shape.probes),
                bytesOf(engineChoice()), targetDescription()},
               [&] {
                 built = true;
                 return build(kernel, shape);
               });
    if (!entry)
      return entry.takeError();
    if (Error error = checkTargetRunsHere())
      return error;
    const auto header = readAs<EntryHeader>(*entry);
    const StringRef body = StringRef(*entry).drop_front(sizeof header);
    Expected<abi::Entry> code =
        loader.load(body.take_front(header.objectBytes), header.facts.debuggable);
    if (!code)
      return code.takeError();

    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    const StringRef remark = body.drop_front(header.objectBytes + header.siteBytes);
    reportVerbose(formatv("{0}, block {1}x{2}x{3}: {4}{5}{6}; {7} in {8:f0} ms",
                          sourceName(kernel.name), shape.block.x, shape.block.y, shape.block.z,
                          describe(header.facts.form), remark.empty() ? "" : ", because ", remark,
                          built ? "compiled" : "loaded from the cache", took.count()));
    return CompiledKernel{
        *code, CodeMap(body.take_front(header.objectBytes), *code), header.facts, shape.block,
        passes::SiteTable::deserialise(body.substr(header.objectBytes, header.siteBytes))};
  }

  Expected<const CompiledKernel &> find(const ir::KernelInfo &kernel, passes::LaunchShape shape) {
    const std::lock_guard lock(mutex);
    auto &variants = kernels[kernel.symbol];
    if (auto found = variants.find(shape); found != variants.end())
      return found->second;
    Expected<CompiledKernel> loaded = load(kernel, shape);
    if (!loaded)
      return loaded.takeError();
    loaded->compileForReplay = [this, kernel, shape] { return findReplay(kernel, shape); };
    return variants.emplace(shape, std::move(*loaded)).first->second;
  }

  const CompiledKernel *findReplay(const ir::KernelInfo &kernel, passes::LaunchShape shape) {
    shape.purpose = passes::Purpose::Replay;
    shape.probes = passes::Probes::None;
    Expected<const CompiledKernel &> found = find(kernel, shape);
    return errorToBool(found.takeError()) ? nullptr : &*found;
  }

  std::mutex mutex;
  std::vector<ir::Container> containers;
  std::string id, linked;
  Loader loader;
  StringMap<std::map<passes::LaunchShape, CompiledKernel>> kernels;
  StringMap<uint32_t> sharedBytes;
};

Program::Program(std::vector<ir::Container> containers, StringMap<uint64_t> symbols)
    : state(std::make_unique<State>(std::move(containers), std::move(symbols))) {}

Program::~Program() = default;

Expected<const CompiledKernel &> Program::compile(const ir::KernelInfo &kernel, Dim3 grid,
                                                  Dim3 block, bool reachesHost,
                                                  passes::Purpose purpose, passes::Probes probes) {
  return state->find(
      kernel, {block, grid.x <= passes::narrowGridBlocks(block), reachesHost, purpose, probes});
}

Expected<uint32_t> Program::staticSharedBytes(const ir::KernelInfo &kernel) {
  const std::lock_guard lock(state->mutex);
  if (auto found = state->sharedBytes.find(kernel.symbol); found != state->sharedBytes.end())
    return found->second;
  Expected<std::string> bytes =
      cached({"shared", state->id, kernel.symbol}, [&]() -> Expected<std::string> {
        LLVMContext context;
        Expected<std::unique_ptr<Module>> module = state->extract(kernel.symbol, context);
        if (!module)
          return module.takeError();
        return bytesOf(passes::staticSharedBytes(**module)).str();
      });
  if (!bytes)
    return bytes.takeError();
  return state->sharedBytes[kernel.symbol] = readAs<uint32_t>(*bytes);
}

} // namespace softwarp::jit
