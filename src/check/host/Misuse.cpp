#include "check/host/Misuse.h"

#include "check/Collector.h"
#include "device/HostThread.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace softwarp::check {
namespace {

using device::MemoryKind;
using device::Origin;

thread_local std::optional<DeviceAddress> refusedFree;
thread_local std::optional<device::Access> refusedAccess;

bool isDeviceAddress(DeviceAddress address) {
  return cantFail(engine::AddressSpace::get()).front().contains(address);
}

std::vector<Note> explain(DeviceAddress address) {
  const RecordRef record = allocations().findNearest(address);
  return record ? record->explain(address) : std::vector<Note>();
}

uint64_t spanOf(const device::Access &access) {
  return access.rows ? (access.rows - 1) * access.pitch + access.width : 0;
}

std::string describe(const device::Access &access) {
  return (access.use == device::Use::Write ? "write of " : "read of ") +
         counted(spanOf(access), "byte");
}

/// The call that frees a live allocation.
const char *remedyFor(const AllocationRecord &record) {
  return record.origin == Origin::Imported       ? "cudaIpcCloseMemHandle"
         : record.kind == MemoryKind::Pinned     ? "cudaFreeHost"
         : record.kind == MemoryKind::Registered ? "cudaHostUnregister"
                                                 : "cudaFree";
}

Finding describeFree(StringRef call, DeviceAddress address, const CallSite &site) {
  const RecordRef record = allocations().find(address);
  const std::string what =
      !record ? isDeviceAddress(address) ? "a pointer that is in no allocation"
                                         : "a pointer that CUDA did not allocate"
      : record->origin == Origin::Graphics ? "a graphics resource"
      : record->freedAt                    ? "memory that was already freed"
      : record->origin == Origin::Variable ? "a variable"
      : record->origin == Origin::Heap     ? "memory from a kernel's malloc"
      : record->origin == Origin::Mapping  ? "memory that cuMemMap mapped"
      : record->range.start != address     ? "a pointer into the middle of an allocation"
                                           : std::string("memory that needs ") + remedyFor(*record);
  return {
      .message = (call + " of " + what).str(), .where = site.locate(), .notes = explain(address)};
}

Finding describeFailure(const device::CallResult &result,
                        const std::optional<device::Access> &access, const CallSite &site) {
  Finding finding{.message = (result.name + " fails with " + result.failure).str(),
                  .where = site.locate()};
  if (!result.reason.empty())
    finding.message += (": " + result.reason).str();
  if (const RecordRef record = access ? allocations().findNearest(access->start) : nullptr) {
    finding.notes = record->explain(access->start);
    finding.notes.front().message.insert(0, "for its " + describe(*access) + ", ");
  }
  return finding;
}

} // namespace

void noteRefusedFree(DeviceAddress address) { refusedFree = address; }
void noteRefusedAccess(const device::Access &access) { refusedAccess = access; }

void reportBadFree(StringRef call, DeviceAddress address) {
  const CallSite &site = CallSite::here();
  report({Kind::InvalidFree, &site}, [&] { return describeFree(call, address, site); });
}

void checkCall(const device::CallResult &result) {
  const auto freed = std::exchange(refusedFree, std::nullopt);
  const auto access = std::exchange(refusedAccess, std::nullopt);
  if (result.failure.empty())
    return;
  if (freed)
    return reportBadFree(result.name, *freed);
  const CallSite &site = CallSite::here();
  const RecordRef record = access ? allocations().find(access->start) : nullptr;
  if (access && (!access->argument.empty() || (record && record->freedAt))) {
    reportBadArgument(result.name, *access, site);
  } else {
    // After a kernel's fault, every call fails for that one reason.
    const device::Context *context = device::HostThread::current().context();
    const void *cause = context && context->fault() ? static_cast<const void *>(context) : &site;
    report({Kind::ApiError, cause, nullptr, hash_value(result.failure)},
           [&] { return describeFailure(result, access, site); });
  }
}

void reportBadArgument(StringRef name, const device::Access &access, const CallSite &site) {
  const RecordRef record = allocations().find(access.start);
  const bool isHosts = !record && access.start != DeviceAddress() && !isDeviceAddress(access.start);
  const auto [kind, phrase] = isHosts ? std::pair(Kind::HostPointer, "{0} through a host pointer")
                              : record && record->freedAt
                                  ? std::pair(Kind::UseAfterFree, "{0} of freed memory")
                                  : std::pair(Kind::OutOfBounds, "out-of-bounds {0}");
  report({kind, &site}, [&] {
    std::string message = (formatv(phrase, describe(access)).str() + " by " + name).str();
    if (!access.argument.empty())
      message += (", through its argument " + access.argument).str();
    return Finding{.message = message, .where = site.locate(), .notes = explain(access.start)};
  });
}

void reportHostAccess(const RecordRef &record, DeviceAddress address, bool writes,
                      const CallSite &site) {
  const auto [kind, what] = !record || !record->hostCanTouch()
                                ? std::pair(Kind::DevicePointer, "device memory")
                            : record->live ? std::pair(Kind::OutOfBounds, "outside an allocation")
                                           : std::pair(Kind::UseAfterFree, "freed memory");
  report({kind, &site}, [&] {
    return Finding{.message = formatv("host code {0} {1}", writes ? "writes" : "reads", what),
                   .where = site.locate(),
                   .notes = record ? record->explain(address) : std::vector<Note>()};
  });
}

void reportLeaks(const device::Context *context) {
  struct Lost {
    uint64_t count = 0, bytes = 0;
  };
  std::vector<RecordRef> records = allocations().allLive();
  sort(records, [](const RecordRef &a, const RecordRef &b) { return a->birth < b->birth; });
  MapVector<const CallSite *, Lost> bySite;
  for (const RecordRef &record : records) {
    const bool isProgramsToFree =
        record->origin == Origin::Texture || (record->origin == Origin::Pool && !context) ||
        (record->origin == Origin::Program && record->kind != MemoryKind::Registered);
    // After a kernel's fault, the program cannot free anything.
    if (!isProgramsToFree || record->freedAt || record->context->fault() ||
        (context && record->context != context))
      continue;
    ++bySite[record->madeAt].count;
    bySite[record->madeAt].bytes += record->range.size;
  }
  for (const auto &[site, lost] : bySite)
    report(
        {Kind::Leak, site},
        [&] {
          return Finding{.message =
                             formatv("memory allocated here is never freed: {0}{1}",
                                     counted(lost.bytes, "byte"), lost.count > 1 ? " in all" : ""),
                         .where = site->locate()};
        },
        lost.count);
}

} // namespace softwarp::check
