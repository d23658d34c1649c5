#include "device/memory/Allocate.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/graph/Capture.h"
#include "device/memory/Advice.h"
#include "device/memory/Lingering.h"
#include "device/memory/Pool.h"
#include "device/mpi/CudaAware.h"
#include "device/stream/Stream.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {
namespace {

Expected<AllocationRef> findToFree(Context &context, DeviceAddress start,
                                   ArrayRef<MemoryKind> kinds) {
  const auto refuse = [&](const char *reason) {
    if (observer)
      observer->refusedFree(start);
    return fail(cudaErrorInvalidValue, reason);
  };
  AllocationRef allocation = context.memory.find(start);
  if (!allocation || allocation->start != start ||
      (allocation->origin != Origin::Program && allocation->lender.expired()))
    return refuse("no allocation starts at this address");
  if (!is_contained(kinds, allocation->kind) && allocation->origin != Origin::Pool)
    return refuse("another call frees memory of this kind");
  return allocation;
}

Expected<AllocationRef> findOnHost(Context &context, const void *host) {
  AllocationRef allocation = context.memory.find(toAddress(host));
  TRY(require(allocation && allocation->hostCanTouch(), "this is not pinned memory"));
  return allocation;
}

Error checkLocation(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice)
    return Device::get(location.id).takeError();
  return require(location.type > cudaMemLocationTypeDevice &&
                     location.type <= cudaMemLocationTypeHostNumaCurrent,
                 "unknown kind of location");
}

struct ManagedRange {
  std::shared_ptr<Advice> advice;
  Advice::Span span;
};

Expected<ManagedRange> findManaged(Context &context, AddressRange range) {
  const AllocationRef allocation = context.memory.find(range.start);
  const uint64_t offset = allocation ? range.start - allocation->start : 0;
  TRY(require(allocation && allocation->advice && range.size <= allocation->bytes - offset,
              "the range is not within one managed allocation"));
  return ManagedRange{allocation->advice, {offset, offset + range.size}};
}

} // namespace

Expected<DeviceAddress> allocate(Context &context, MemoryKind kind, uint64_t bytes,
                                 unsigned flags) {
  if (kind == MemoryKind::Managed)
    TRY(require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost, "unknown flags"));
  else
    TRY(requireFlags(flags,
                     cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
  TRY(checkUnsafeCallAllowed());
  if (bytes == 0)
    return DeviceAddress();
  mpi::makeCudaAware(); // Python may have loaded MPI since the context began
  if (kind == MemoryKind::Device && bytes > context.memory.available(context.device))
    Pool::releaseAllUnused();
  TRY_LET(allocation, context.memory.allocate({kind, bytes, &context, flags}));
  return allocation->start;
}

Error allocateInto(void **pointer, Context &context, MemoryKind kind, size_t bytes,
                   unsigned flags) {
  TRY(store(pointer, nullptr));
  TRY_LET(address, allocate(context, kind, bytes, flags));
  return store(pointer, toPointer(address));
}

Error storeUsage(const Context &context, size_t *freeBytes, size_t *totalBytes) {
  storeIfAsked(freeBytes, context.memory.available(context.device));
  storeIfAsked(totalBytes, context.memory.capacity());
  return Error::success();
}

Expected<Pitched> allocateRows(Context &context, uint64_t width, uint64_t rows) {
  const uint64_t pitch = SaturatingMultiply<uint64_t>(divideCeil(width, Arena::unit), Arena::unit);
  TRY_LET(start, allocate(context, MemoryKind::Device, SaturatingMultiply(pitch, rows)));
  return Pitched{start, start == DeviceAddress() ? 0 : pitch};
}

Error release(Context &context, DeviceAddress start, ArrayRef<MemoryKind> kinds) {
  TRY(checkUnsafeCallAllowed());
  if (start == DeviceAddress())
    return Error::success();
  TRY_LET(allocation, findToFree(context, start, kinds));
  TRY((allocation->belongsToDevice() ? context : *allocation->context).drain());
  if (const std::shared_ptr<Lender> lender = allocation->lender.lock())
    return lender->takeBack(allocation, nullptr);
  context.memory.retire(*allocation);
  return Error::success();
}

Error releaseInOrder(Stream &stream, DeviceAddress start) {
  if (start == DeviceAddress())
    return Error::success();
  if (stream.capturing)
    return captureFree(stream, uint64_t(start));
  TRY(checkNotCaptured(stream));
  TRY(checkUnsafeCallAllowed());
  TRY_LET(allocation, findToFree(stream.context, start, {MemoryKind::Device, MemoryKind::Managed}));
  linger(allocation);
  if (const std::shared_ptr<Lender> lender = allocation->lender.lock())
    return lender->takeBack(allocation, &stream);
  TRY(require(allocation->kind == MemoryKind::Device, "a stream cannot free managed memory",
              cudaErrorNotSupported));
  stream.context.memory.retire(*allocation);
  TRY(announce(stream, activity::Free{*allocation}));
  return stream.keepAlive(std::move(allocation));
}

Error registerHostMemory(Context &context, void *start, uint64_t bytes, unsigned flags) {
  TRY(requireFlags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                              cudaHostRegisterIoMemory | cudaHostRegisterReadOnly));
  return context.memory.adopt(toAddress(start), {MemoryKind::Registered, bytes, &context, flags});
}

Error unregisterHostMemory(Context &context, void *start) {
  TRY(require(start, "the pointer is null"));
  TRY(require(context.memory.find(toAddress(start)) != nullptr, "this memory is not registered",
              cudaErrorHostMemoryNotRegistered));
  return release(context, toAddress(start), MemoryKind::Registered);
}

Expected<DeviceAddress> deviceAlias(Context &context, const void *host, unsigned flags) {
  TRY(requireFlags(flags, 0));
  TRY(findOnHost(context, host).takeError());
  return toAddress(host);
}

Expected<unsigned> pinnedFlags(Context &context, const void *host) {
  TRY_LET(allocation, findOnHost(context, host));
  // With unified addresses, all pinned memory is mapped, and portability is not reported.
  return (allocation->flags & cudaHostAllocWriteCombined) | cudaHostAllocMapped;
}

Error advise(Context &context, AddressRange range, int advice, cudaMemLocation location) {
  TRY(require(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy,
              "unknown advice"));
  if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
    TRY(checkLocation(location));
  TRY_LET(managed, findManaged(context, range));
  managed.advice->apply(managed.span, advice, location);
  return Error::success();
}

Error prefetch(Context &context, AddressRange range, cudaMemLocation location, unsigned flags) {
  TRY(requireFlags(flags, 0));
  TRY(checkLocation(location));
  TRY_LET(managed, findManaged(context, range));
  managed.advice->notePrefetch(managed.span, location);
  return Error::success();
}

Error describeRange(Context &context, AddressRange range, size_t count, const void *attributes,
                    void **answers, const size_t *answerBytes) {
  TRY(require(range.size && count && attributes && answers && answerBytes,
              "the range or the list of attributes is empty"));
  TRY_LET(managed, findManaged(context, range));
  for (size_t i = 0; i < count; ++i) {
    TRY(require(answers[i] && answerBytes[i] && answerBytes[i] % sizeof(int) == 0,
                "an answer's buffer is null, or its size no multiple of 4"));
    TRY(managed.advice->describe(managed.span, static_cast<const int *>(attributes)[i],
                                 {static_cast<int *>(answers[i]), answerBytes[i] / sizeof(int)}));
  }
  return Error::success();
}

Error attach(Context &context, AddressRange range, unsigned flags) {
  TRY(requireFlags(flags, cudaMemAttachGlobal | cudaMemAttachHost | cudaMemAttachSingle));
  return findManaged(context, range).takeError();
}

} // namespace softwarp::device
