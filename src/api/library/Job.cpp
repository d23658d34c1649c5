#include "api/library/Job.h"

#include "device/Outcome.h"
#include "device/graph/Capture.h"
#include "device/memory/Lingering.h"
#include "device/stream/LibraryCall.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::api::library {
namespace {

bool writes(const Operand &operand) { return operand.role != Role::Input; }

uint64_t bytesOf(const Operand &operand) {
  return SaturatingMultiply<uint64_t>(operand.footprint.span(), sizeOf(operand.type));
}

Access accessTo(const Operand &operand, DeviceAddress start, uint64_t bytes) {
  return {.start = start,
          .width = bytes,
          .use = writes(operand) ? Use::Write : Use::Read,
          .argument = operand.name};
}

/// What the operand's own pointer leads to: a table, or the whole of a batch.
Access directAccess(const Operand &operand, Int batchSize) {
  const DeviceAddress start = toAddress(operand.data.pointer);
  if (operand.data.isTable)
    return {.start = start,
            .width = SaturatingMultiply<uint64_t>(batchSize, sizeof(void *)),
            .use = Use::Read,
            .argument = operand.name};
  const Int stride = operand.data.stride;
  const auto step =
      SaturatingMultiply<uint64_t>(stride < 0 ? -uint64_t(stride) : stride, sizeOf(operand.type));
  const auto reach = SaturatingMultiply<uint64_t>(batchSize - 1, step);
  return accessTo(operand, stride < 0 ? start + -reach : start,
                  SaturatingAdd(reach, bytesOf(operand)));
}

Error checkAccess(const Memory &memory, const Allocation *allocation, const Access &access,
                  unsigned alignment, const Twine &name) {
  const auto reject = [&](const Twine &problem) {
    return failLoudly(cudaErrorIllegalAddress, name + " " + problem);
  };
  if (access.start == DeviceAddress())
    return reject("is null");
  if (!allocation && !memory.space.front().contains(access.start))
    return reject("points to the host's memory, which the device cannot reach");
  if (!allocation)
    return reject("is in no allocation: it has been freed, or lies past the end of one");
  if (uint64_t(access.start) % alignment)
    return failLoudly(cudaErrorMisalignedAddress,
                      name + " is not aligned to " + Twine(alignment) + " bytes");
  const uint64_t room = allocation->start + allocation->bytes - access.start;
  Error error = memory.checkRange(*allocation, {access.start, access.width}, access.use);
  if (!error || access.width <= room)
    return error ? reject("cannot be used: " + toString(std::move(error))) : Error::success();
  consumeError(std::move(error));
  return reject("runs past the end of its allocation: it needs " + Twine(access.width) +
                " bytes, and has " + Twine(room));
}

unsigned directAlignment(const Operand &operand) {
  return operand.data.isTable ? sizeof(void *) : sizeOf(operand.type);
}

/// A job in a queue or a graph.
struct Work {
  /// What was settled about an operand at the call.
  struct Settled {
    AllocationRef allocation;
    SmallVector<std::byte, 0> copy; ///< Of an input on the host.
  };

  std::optional<size_t> factorOf(const Operand &operand) const;
  Error settle(bool holdMemory);
  void operator()(Tracker *tracker);

  Context &context;
  Job job;
  Job::Body body;
  SmallVector<Settled, 6> settled;
};

std::optional<size_t> Work::factorOf(const Operand &operand) const {
  const auto *factor =
      find_if(job.operands, [&](const Operand &other) { return other.name == operand.factor; });
  return factor == job.operands.end() ? std::nullopt : std::optional(factor - job.operands.begin());
}

Error Work::settle(bool holdMemory) {
  settled.resize(job.operands.size());
  for (auto [operand, state] : zip(job.operands, settled))
    if (operand.isOnHost) {
      TRY(checkHostPointer(operand.name, operand.data.pointer));
      if (const auto *bytes = static_cast<const std::byte *>(operand.data.pointer);
          !writes(operand))
        state.copy.assign(bytes, bytes + bytesOf(operand));
    }
  for (auto [operand, state] : zip(job.operands, settled)) {
    if (operand.isOnHost || operand.footprint.isEmpty())
      continue;
    if (const std::optional<size_t> factor = factorOf(operand); factor && !writes(operand)) {
      const Operand &scalar = job.operands[*factor];
      if (scalar.isOnHost ? isZero(scalar.data.pointer, scalar.type) : !operand.data.pointer)
        continue; // it is not read, or whether it is will only show when the job runs
    }
    const Access access = directAccess(operand, job.batchSize);
    AllocationRef allocation = context.memory.find(access.start);
    if (Error error = checkAccess(context.memory, allocation.get(), access,
                                  directAlignment(operand), operand.name)) {
      if (observer)
        observer->refusedAccess(access);
      return error;
    }
    if (holdMemory)
      state.allocation = std::move(allocation);
  }
  return Error::success();
}

/// One run of a job. A graph may have several going at once.
class Run {
public:
  Run(Work &work, Tracker *tracker) : work(work), job(work.job), tracker(tracker) {}

  /// Nothing is touched unless all is in order.
  Error locateOperands();
  void runItem(Int item);

private:
  struct Located {
    bool isRead = false;
    /// In the program's terms and in ours. One stands for all that are evenly spaced.
    SmallVector<std::pair<DeviceAddress, std::byte *>, 1> items;
    std::unique_ptr<std::byte[]> converted;
  };

  Expected<std::byte *> reach(const Access &access, unsigned alignment, const Twine &name,
                              AllocationRef allocation = nullptr);
  Error locate(size_t index);
  std::pair<DeviceAddress, std::byte *> itemOf(size_t index, Int item) const;
  void transfer(size_t index, Int item, Use use);

  Work &work;
  const Job &job;
  Tracker *tracker;
  SmallVector<Located, 6> located;
  SmallVector<AllocationRef, 6> held;
};

Expected<std::byte *> Run::reach(const Access &access, unsigned alignment, const Twine &name,
                                 AllocationRef allocation) {
  if (!allocation) {
    const Memory &memory = work.context.memory;
    allocation = findInUse(memory, {access.start, access.width});
    if (Error error = checkAccess(memory, allocation.get(), access, alignment, name)) {
      if (tracker)
        tracker->refused(access);
      return error;
    }
    held.push_back(allocation);
  }
  return allocation->bytesAt(access.start);
}

Error Run::locate(size_t index) {
  const Operand &operand = job.operands[index];
  const std::optional<size_t> factor = work.factorOf(operand);
  Located &result = located[index];
  result.isRead = operand.role != Role::Output &&
                  !(factor && isZero(itemOf(*factor, 0).second, job.operands[*factor].type));
  if (operand.footprint.isEmpty() || (!result.isRead && !writes(operand)))
    return Error::success();

  const DeviceAddress start = toAddress(operand.data.pointer);
  Work::Settled &settled = work.settled[index];
  if (operand.isOnHost) {
    result.items.emplace_back(start, writes(operand) ? static_cast<std::byte *>(toPointer(start))
                                                     : settled.copy.data());
  } else {
    const Access direct = directAccess(operand, job.batchSize);
    TRY_LET(bytes, reach(direct, directAlignment(operand), operand.name, settled.allocation));
    if (!operand.data.isTable) {
      result.items.emplace_back(start, bytes + (start - direct.start));
    } else {
      if (tracker)
        tracker->accessed(direct);
      const ArrayRef table(reinterpret_cast<const DeviceAddress *>(bytes), job.batchSize);
      for (const auto [item, entry] : enumerate(table)) {
        TRY_LET(contents, reach(accessTo(operand, entry, bytesOf(operand)), sizeOf(operand.type),
                                operand.name + "[" + Twine(item) + "]"));
        result.items.emplace_back(entry, contents);
      }
    }
  }
  if (operand.type != operand.workingType || operand.roundsToTf32)
    result.converted = std::make_unique_for_overwrite<std::byte[]>(operand.footprint.span() *
                                                                   sizeOf(operand.workingType));
  return Error::success();
}

Error Run::locateOperands() {
  located.resize(job.operands.size());
  for (const bool hasFactor : {false, true})
    for (const auto [index, operand] : enumerate(job.operands))
      if (operand.factor.empty() != hasFactor)
        TRY(locate(index));
  return Error::success();
}

std::pair<DeviceAddress, std::byte *> Run::itemOf(size_t index, Int item) const {
  const Operand &operand = job.operands[index];
  const auto &items = located[index].items;
  if (items.empty())
    return {};
  if (operand.data.isTable)
    return items[item];
  const Int offset = item * operand.data.stride * sizeOf(operand.type);
  return {items[0].first + offset, items[0].second + offset};
}

/// Takes an item in or gives it back, which is only work if it is converted or a tool is watching.
void Run::transfer(size_t index, Int item, Use use) {
  const Operand &operand = job.operands[index];
  const auto [address, bytes] = itemOf(index, item);
  std::byte *converted = located[index].converted.get();
  const bool tracked = tracker && !operand.isOnHost;
  if (!bytes || (!converted && !tracked))
    return;
  const uint64_t size = sizeOf(operand.type), workingSize = sizeOf(operand.workingType);
  operand.footprint.forEach([&](const Footprint::Runs &runs) {
    if (tracked)
      tracker->accessed({address + runs.first * size, runs.length * size, uint64_t(runs.count),
                         runs.stride * size, use, operand.name});
    for (Int run = 0; converted && run < runs.count; ++run) {
      const Int first = runs.first + run * runs.stride;
      std::byte *theirs = bytes + first * size, *ours = converted + first * workingSize;
      if (operand.roundsToTf32)
        roundToTf32(ours, theirs, runs.length * size / sizeof(float));
      else if (use == Use::Read)
        convert(ours, operand.workingType, theirs, operand.type, runs.length);
      else
        convert(theirs, operand.type, ours, operand.workingType, runs.length);
    }
  });
}

void Run::runItem(Int item) {
  SmallVector<void *, 12> pointers;
  for (const auto [index, operand] : enumerate(located)) {
    if (operand.isRead)
      transfer(index, item, Use::Read);
    pointers.push_back(operand.converted ? operand.converted.get() : itemOf(index, item).second);
  }
  work.body(pointers);
  for (const auto [index, operand] : enumerate(job.operands))
    if (writes(operand))
      transfer(index, item, Use::Write);
}

void Work::operator()(Tracker *tracker) {
  const auto runAll = [&]() -> Error {
    try {
      Run run(*this, tracker);
      TRY(run.locateOperands());
      for (Int item = 0; item < job.batchSize; ++item)
        run.runItem(item);
      return Error::success();
    } catch (const std::bad_alloc &) {
      return failLoudly(cudaErrorLaunchFailure, "the host is out of memory");
    }
  };
  if (Error error = runAll())
    context.recordFault(explain(job.call, std::move(error)).code);
}

} // namespace

Error Job::submit(cudaStream_t handle, Body body) && {
  TRY_LET(stream, findStream(handle));
  if (batchSize == 0 || all_of(operands, [](const Operand &operand) {
        return !writes(operand) || operand.footprint.isEmpty();
      }))
    return Error::success();
  const bool waits =
      any_of(operands, [](const Operand &operand) { return operand.isOnHost && writes(operand); });
  if (waits) {
    TRY(checkNotInCallback());
    TRY(checkNotCaptured(*stream));
  }

  const StringRef name = call;
  Work work{stream->context, std::move(*this), std::move(body)};
  // A graph does not keep memory alive, so it looks again each time that it runs.
  TRY(work.settle(/*holdMemory=*/!stream->capturing));
  TRY(submitLibraryCall(*stream, name, std::move(work)));
  return waits ? stream->drain() : Error::success();
}

Error checkHostPointer(StringRef name, const void *pointer) {
  if (!pointer)
    return fail(cudaErrorInvalidValue, name + " is null");
  TRY_LET(memory, Memory::get());
  const DeviceAddress address = toAddress(pointer);
  if (!memory.space.front().contains(address))
    return Error::success();
  if (const AllocationRef allocation = memory.find(address);
      allocation && allocation->hostCanTouch())
    return Error::success();
  return failLoudly(cudaErrorIllegalAddress,
                    name + " points to the device's memory, but the call takes it from the host");
}

} // namespace softwarp::api::library
