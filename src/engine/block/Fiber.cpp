#include "engine/block/Fiber.h"

#include "llvm/Support/MathExtras.h"

#include <sys/mman.h>

namespace softwarp::engine {

Stacks::~Stacks() {
  if (memory)
    munmap(memory, mapped);
}

bool Stacks::resize(size_t count, size_t usable) {
  // An odd number of cache lines apart, so that the tops do not compete for one cache set.
  constexpr size_t stagger = 5 * 64;
  stride = llvm::alignTo(usable + reserve, 4096) + stagger;
  if (count * stride <= mapped)
    return true;
  void *grown = mmap(nullptr, count * stride, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (grown == MAP_FAILED)
    return false;
  if (memory)
    munmap(memory, mapped);
  memory = static_cast<std::byte *>(grown);
  mapped = count * stride;
  madvise(memory, mapped, MADV_NOHUGEPAGE); // only the top of each stack is ever touched
  return true;
}

} // namespace softwarp::engine
