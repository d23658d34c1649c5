#include "device/Observer.h"

#include "engine/Faults.h"
#include "support/Files.h"
#include "support/Messages.h"
#include "support/Settings.h"

#include "llvm/Support/Path.h"

#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>

namespace softwarp::device {
namespace {

Observer *loadTool() {
  if (settings().tool.empty())
    return nullptr;

  const std::string path =
      (llvm::sys::path::parent_path(libraryAt(reinterpret_cast<void *>(&loadTool))) +
       "/libsoftwarp-" + settings().tool + ".so")
          .str();
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_NODELETE);
  void *create = library ? dlsym(library, "softwarpCreateObserver") : nullptr;
  if (!create) {
    reportError("cannot load the tool '" + settings().tool + "': " + dlerror());
    return nullptr;
  }
  Observer *tool = reinterpret_cast<decltype(&softwarpCreateObserver)>(create)();

  engine::interceptHostFaults([](const siginfo_t &info, ucontext_t &machine) {
    return observer->hostFaulted(info, machine);
  });
  pthread_atfork(nullptr, nullptr, [] { observer->forked(); });
  // Handlers run in reverse order, and this comes before any code that depends on the core.
  std::atexit([] { observer->exiting(); });
  return tool;
}

} // namespace

Observer *const observer = loadTool();

} // namespace softwarp::device
