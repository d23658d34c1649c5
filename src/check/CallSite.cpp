#include "check/CallSite.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <mutex>
#include <set>
#include <thread>

using namespace llvm;

namespace softwarp::check {
namespace {

constexpr int deepest = 48;

std::vector<uintptr_t> unwind() {
  void *returns[deepest];
  std::vector<uintptr_t> addresses;
  for (void *address : ArrayRef(returns, backtrace(returns, deepest)))
    addresses.push_back(uintptr_t(address) - 1);
  return addresses;
}

const CallSite &intern(std::vector<uintptr_t> addresses) {
  static std::mutex mutex;
  static std::set<CallSite> all;
  const std::lock_guard lock(mutex);
  return *all.emplace(std::move(addresses)).first;
}

const link_map *binaryAt(uintptr_t address) {
  Dl_info unused;
  void *binary = nullptr;
  dladdr1(reinterpret_cast<void *>(address), &unused, &binary, RTLD_DL_LINKMAP);
  return static_cast<const link_map *>(binary);
}

/// All of softwarp's libraries are in one folder.
bool isOurs(StringRef path) {
  const StringRef own = binaryAt(reinterpret_cast<uintptr_t>(&binaryAt))->l_name;
  return sys::fs::equivalent(sys::path::parent_path(path), sys::path::parent_path(own));
}

/// The C library's frames start threads or copy bytes, and its line tables are slow to read.
bool isSystem(StringRef path) {
  const StringRef name = sys::path::filename(path);
  return name.starts_with("libc.so") || name.starts_with("libstdc++.so") ||
         name.starts_with("ld-linux");
}

void appendFrames(symbolize::LLVMSymbolizer &symbolizer, uintptr_t address, Stack &stack) {
  const link_map *binary = binaryAt(address);
  if (!binary || isOurs(binary->l_name) || isSystem(binary->l_name))
    return;
  const std::string path = *binary->l_name ? binary->l_name : "/proc/self/exe";
  const uint64_t offset = address - binary->l_addr;
  DIInliningInfo inlined = expectedToStdOptional(symbolizer.symbolizeInlinedCode(path, {offset}))
                               .value_or(DIInliningInfo());
  if (inlined.getNumberOfFrames() == 0)
    inlined.addFrame({});

  for (unsigned i = 0; i < inlined.getNumberOfFrames(); ++i) {
    const DILineInfo &info = inlined.getFrame(i);
    if (info.Line) {
      SmallString<128> file(info.FileName);
      sys::path::remove_dots(file, /*remove_dot_dot=*/StringRef(file).starts_with("/usr/"));
      stack.push_back({info.FunctionName, file.str().str(), info.Line, info.Column});
    } else {
      const bool named = info.FunctionName != DILineInfo::BadString;
      stack.push_back({named ? info.FunctionName : formatv("{0:x}", offset).str(),
                       *binary->l_name ? path : program_invocation_name});
    }
  }
}

/// A launch is made where a kernel's stub is called. nvcc's stubs have the kernel's mangled name in
/// theirs, and are called through a function of that name.
void dropLaunchStub(Stack &stack) {
  constexpr StringLiteral mark = "__device_stub_";
  auto stub =
      find_if(stack, [&](const Frame &frame) { return StringRef(frame.function).contains(mark); });
  if (stub == stack.end())
    return;
  const std::string kernel =
      demangle(StringRef(stub->function).split(mark).second.split('(').first);
  if (++stub != stack.end() && stub->function == kernel)
    ++stub;
  stack.erase(stack.begin(), stub);
}

Stack symbolise(ArrayRef<uintptr_t> addresses) {
  static std::mutex mutex;
  static symbolize::LLVMSymbolizer symbolizer;
  const std::lock_guard lock(mutex);
  Stack stack;
  for (const uintptr_t address : addresses) {
    appendFrames(symbolizer, address, stack);
    if (!stack.empty() && stack.back().function == "main")
      break;
  }
  dropLaunchStub(stack);
  return stack;
}

} // namespace

const CallSite &CallSite::here() { return intern(unwind()); }

const CallSite &CallSite::interruptedAt(uintptr_t instruction) {
  std::vector<uintptr_t> addresses = unwind();
  // That frame has no return address, but the instruction's own.
  const auto interrupted = find(addresses, instruction - 1);
  addresses.erase(addresses.begin(), interrupted + (interrupted != addresses.end()));
  addresses.insert(addresses.begin(), instruction);
  return intern(std::move(addresses));
}

Location CallSite::locate() const {
  Location location;
  // The caller may be on a fiber's stack, or a signal's.
  std::thread([&] { location.stack = symbolise(addresses); }).join();
  return location;
}

} // namespace softwarp::check
