// The functions of nvrtc.h. Programs compile side by side; calls on one program take turns.
#include "api/nvrtc/Compilation.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <nvrtc.h>

#include <atomic>
#include <mutex>

using namespace llvm;
using namespace softwarp;
using namespace softwarp::api::nvrtc;

struct _nvrtcProgram {
  std::recursive_mutex mutex; ///< The flow callback may call back.
  Sources sources;
  int (*flowCallback)(void *, void *) = nullptr;
  void *flowPayload = nullptr;

  bool wasCompiled = false; ///< With or without success.
  std::optional<Products> products;
  std::string log;
};

namespace {

using Program = _nvrtcProgram;

/// The programs that exist, so that a stale handle is an error and not a crash.
class Programs {
public:
  nvrtcProgram add(std::shared_ptr<Program> program) {
    const std::lock_guard lock(mutex);
    Program *handle = program.get();
    all[handle] = std::move(program);
    return handle;
  }
  std::shared_ptr<Program> find(nvrtcProgram handle) {
    const std::lock_guard lock(mutex);
    return all.lookup(handle);
  }
  bool remove(nvrtcProgram handle) {
    const std::lock_guard lock(mutex);
    return all.erase(handle);
  }

private:
  std::mutex mutex;
  DenseMap<nvrtcProgram, std::shared_ptr<Program>> all;
};

Programs &programs() {
  static Programs table;
  return table;
}

nvrtcResult withProgram(nvrtcProgram handle, function_ref<nvrtcResult(Program &)> body) {
  const std::shared_ptr<Program> program = programs().find(handle);
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  const std::lock_guard lock(program->mutex);
  return body(*program);
}

template <class T> nvrtcResult store(T *result, std::type_identity_t<T> value) {
  if (!result)
    return NVRTC_ERROR_INVALID_INPUT;
  *result = value;
  return NVRTC_SUCCESS;
}

nvrtcResult fail(Program &program, nvrtcResult result, Error error) {
  handleAllErrors(
      std::move(error), [](const frontend::Diagnosed &) {},
      [&](const ErrorInfoBase &info) { program.log += "nvrtc: error: " + info.message() + "\n"; });
  return result;
}

bool isCancelled(const Program &program) {
  return program.flowCallback && program.flowCallback(program.flowPayload, nullptr) == 1;
}

nvrtcResult compileProgram(Program &program, ArrayRef<const char *> arguments) {
  program.log.clear();
  program.products.reset();
  Expected<Options> options = parseOptions(arguments);
  if (!options)
    return fail(program, NVRTC_ERROR_INVALID_OPTION, options.takeError());
  if (isCancelled(program))
    return NVRTC_ERROR_CANCELLED;

  program.wasCompiled = true;
  raw_string_ostream log(program.log);
  Expected<Products> products = compile(program.sources, *options, log);
  if (!products)
    return fail(program, NVRTC_ERROR_COMPILATION, products.takeError());
  if (isCancelled(program))
    return NVRTC_ERROR_CANCELLED;
  program.products = std::move(*products);
  return NVRTC_SUCCESS;
}

// What the pairs of nvrtcGet...Size and nvrtcGet... read.
StringRef withTerminator(const std::string &text) { return {text.c_str(), text.size() + 1}; }
StringRef logOf(const Program &program) { return withTerminator(program.log); }
StringRef ptxOf(const Program &program) {
  return program.products ? withTerminator(program.products->ptx) : StringRef("", 1);
}
StringRef cubinOf(const Program &program) {
  return program.products ? StringRef(program.products->cubin) : "";
}
/// The options that would ask for such a product are refused.
StringRef neverMade(const Program &) { return ""; }

using Output = StringRef(const Program &);

nvrtcResult getSize(nvrtcProgram handle, Output output, size_t *size) {
  return withProgram(handle, [&](Program &program) { return store(size, output(program).size()); });
}

nvrtcResult get(nvrtcProgram handle, Output output, char *buffer) {
  return withProgram(handle, [&](Program &program) {
    if (!buffer)
      return NVRTC_ERROR_INVALID_INPUT;
    copy(output(program), buffer);
    return NVRTC_SUCCESS;
  });
}

// Only remembered: softwarp precompiles its own headers, and never the program's.
constexpr size_t pageBytes = 4096;
std::atomic<size_t> precompiledHeapBytes = size_t(256) << 20;

} // namespace

const char *nvrtcGetErrorString(nvrtcResult result) {
  switch (result) {
#define __SOFTWARP_RESULT(name, value)                                                             \
  case name:                                                                                       \
    return #name;
#include <softwarp/nvrtc_results.def>
#undef __SOFTWARP_RESULT
  }
  return "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *major = 13;
  *minor = 0;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  return store(count, std::size(frontend::listedArchitectures));
}

nvrtcResult nvrtcGetSupportedArchs(int *result) {
  if (!result)
    return NVRTC_ERROR_INVALID_INPUT;
  copy(frontend::listedArchitectures, result);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *handle, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  if (!handle)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!source || headerCount < 0 || (headerCount > 0 && (!headers || !headerNames)))
    return NVRTC_ERROR_INVALID_INPUT;
  auto program = std::make_shared<Program>();
  program->sources.main = {name && *name ? name : "default_program", source};
  for (int i = 0; i < headerCount; ++i) {
    if (!headers[i] || !headerNames[i])
      return NVRTC_ERROR_INVALID_INPUT;
    program->sources.headers.push_back({headerNames[i], headers[i]});
  }
  return store(handle, programs().add(std::move(program)));
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *handle) {
  if (!handle || !programs().remove(*handle))
    return NVRTC_ERROR_INVALID_PROGRAM;
  return store(handle, nullptr);
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram handle, const char *expression) {
  return withProgram(handle, [&](Program &program) {
    if (!expression)
      return NVRTC_ERROR_INVALID_INPUT;
    if (program.wasCompiled)
      return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program.sources.nameExpressions.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram handle, int (*callback)(void *, void *),
                                 void *payload) {
  return withProgram(handle, [&](Program &program) {
    if (!callback)
      return NVRTC_ERROR_INVALID_INPUT;
    program.flowCallback = callback;
    program.flowPayload = payload;
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram handle, int optionCount, const char *const *options) {
  return withProgram(handle, [&](Program &program) {
    if (optionCount < 0)
      return NVRTC_ERROR_INVALID_INPUT;
    if (optionCount > 0 && !options)
      return NVRTC_ERROR_INVALID_OPTION;
    return compileProgram(program, ArrayRef(options, optionCount));
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram handle, const char *expression, const char **name) {
  return withProgram(handle, [&](Program &program) {
    if (!expression || !name)
      return NVRTC_ERROR_INVALID_INPUT;
    *name = nullptr;
    if (!program.products)
      return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    for (const auto &[added, lowered] :
         zip(program.sources.nameExpressions, program.products->loweredNames))
      if (added == expression)
        return store(name, lowered.c_str());
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram p, size_t *size) { return getSize(p, logOf, size); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram p, char *text) { return get(p, logOf, text); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram p, size_t *size) { return getSize(p, ptxOf, size); }
nvrtcResult nvrtcGetPTX(nvrtcProgram p, char *text) { return get(p, ptxOf, text); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram p, size_t *size) { return getSize(p, cubinOf, size); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram p, char *bytes) { return get(p, cubinOf, bytes); }
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram p, size_t *size) { return getSize(p, neverMade, size); }
nvrtcResult nvrtcGetLTOIR(nvrtcProgram p, char *bytes) { return get(p, neverMade, bytes); }
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram p, size_t *size) {
  return getSize(p, neverMade, size);
}
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram p, char *bytes) { return get(p, neverMade, bytes); }

nvrtcResult nvrtcGetPCHHeapSize(size_t *size) { return store(size, precompiledHeapBytes); }

nvrtcResult nvrtcSetPCHHeapSize(size_t size) {
  precompiledHeapBytes = alignTo(size, pageBytes);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram handle) {
  return withProgram(handle, [](Program &) { return NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED; });
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram handle, size_t *size) {
  return withProgram(handle, [&](Program &) { return store(size, 0); });
}
