#include "engine/debug/Emulation.h"

#include "engine/Worker.h"
#include "engine/debug/Debugger.h"
#include "jit/CompiledKernel.h"

#include "llvm/Demangle/Demangle.h"

#include <cstdlib>
#include <cxxabi.h>

namespace softwarp::engine {
namespace {

std::string currentExceptionType() {
  const std::type_info *type = __cxxabiv1::__cxa_current_exception_type();
  if (!type)
    return "not one of C++";
  constexpr llvm::StringLiteral prefix = "typeinfo name for ";
  return llvm::demangle(std::string("_ZTS") + type->name()).substr(prefix.size());
}

} // namespace

void callHost(void (*thunk)(void *), void *frame) {
  running().launch.services->flushOutput(); // so that printf and the host's output stay in order
  std::string thrown;
  try {
    return thunk(frame);
  } catch (const std::exception &exception) {
    thrown = currentExceptionType() + ": " + exception.what();
  } catch (...) {
    thrown = currentExceptionType();
  }
  raiseFault(Fault::Exception, std::move(thrown));
}

bool releaseHostMemory(DeviceAddress address) {
  if (!running().launch.kernel->facts.emulated ||
      llvm::cantFail(AddressSpace::get()).front().contains(address))
    return false;
  std::free(reinterpret_cast<void *>(address));
  return true;
}

} // namespace softwarp::engine
