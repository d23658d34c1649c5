#include "device/stream/Stream.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/Threads.h"
#include "device/graph/Capture.h"
#include "device/graph/Operation.h"
#include "support/Spin.h"

namespace softwarp::device {
namespace {

/// A GPU's queue is finite too. It keeps a host that runs far ahead from using up memory.
constexpr uint64_t queueLimit = 4096;
constexpr std::chrono::seconds threadIdleLimit(2);

std::atomic<uint64_t> nextId = 1;
thread_local bool inCallback;

} // namespace

Error checkNotInCallback() {
  return require(!inCallback, "a stream's callback cannot use the device", cudaErrorNotPermitted);
}

bool Mark::reached() const { return stream->completed >= count; }

bool Mark::waitFor(std::chrono::milliseconds patience) const {
  if (spinUntil([&] { return reached(); }))
    return true;
  std::unique_lock lock(stream->mutex);
  return stream->progressed.wait_for(lock, patience, [&] {
    if (!reached())
      stream->awaited = std::min(stream->awaited, count);
    return reached();
  });
}

void Mark::wait() const {
  while (!waitFor(std::chrono::hours(1))) {
  }
}

bool allReached(llvm::ArrayRef<Mark> marks) { return all_of(marks, std::mem_fn(&Mark::reached)); }

Stream::Stream(std::shared_ptr<Context> context, Order order, int priority)
    : context(*context), order(order), attributes(context->device, priority), id(nextId++),
      contextOwner(std::move(context)) {}

Error Stream::submit(Work work, Marks after, std::shared_ptr<Tracker> tracker) {
  TRY(checkNotCaptured(*this));
  const auto inTurn = excludeOtherThreads();
  if (const uint64_t done = completed; submitted - done > queueLimit)
    Mark{shared_from_this(), done + queueLimit / 2}.wait();
  context.addImplicitOrder(*this, after);

  std::unique_lock lock = lockBriefly(mutex);
  if (!hasThread)
    TRY(startThread("softwarp stream", [self = shared_from_this()] { self->runQueue(); }));
  hasThread = true;
  queue.push_back({std::move(after), std::move(work), std::move(tracker)});
  if (observer)
    announce(queue.back());
  ++submitted;
  lock.unlock();
  arrived.notify_one();
  return Error::success();
}

void Stream::announce(Item &item) {
  if (!item.tracker)
    item.tracker = track(*this, activity::Order());
  llvm::SmallVector<Tracker *> after;
  if (lastTracker)
    after.push_back(lastTracker.get());
  for (const Mark &mark : item.after)
    after.push_back(mark.tracker.get());
  item.tracker->queued(after);
  lastTracker = item.tracker;
}

Error Stream::submitToDevice(Work work, std::shared_ptr<Tracker> tracker) {
  return submit(
      [this, work = std::move(work)]() mutable {
        if (context.fault() == cudaSuccess)
          work();
      },
      {}, std::move(tracker));
}

Error Stream::submitToHost(llvm::unique_function<void(cudaError_t)> callback) {
  return submit(
      [this, callback = std::move(callback)]() mutable {
        context.services.flushOutput();
        inCallback = true;
        callback(context.fault());
        inCallback = false;
      },
      {}, track(*this, activity::HostFunction()));
}

Error Stream::launchOnHost(cudaHostFn_t function, void *userData) {
  TRY(require(function, "the function is null"));
  if (capturing)
    return capture(*this, HostOp{function, userData});
  return submitToHost([=](cudaError_t status) {
    if (status == cudaSuccess)
      function(userData);
  });
}

Error Stream::waitFor(Marks marks) {
  const bool needless =
      observer ? all_of(marks, [](const Mark &mark) { return mark.tracker->isAwaited.load(); })
               : allReached(marks);
  return needless ? Error::success() : submit([] {}, std::move(marks));
}

Error Stream::keepAlive(std::shared_ptr<const void> object) {
  return prerequisites().empty() ? Error::success() : submit([object = std::move(object)] {});
}

Stream &Stream::sideStream(unsigned index) {
  while (sideStreams.size() <= index)
    sideStreams.push_back(context.internalStream());
  return *sideStreams[index];
}

std::optional<Mark> Stream::unfinished() {
  if (observer) {
    const std::lock_guard lock(mutex);
    if (!lastTracker || lastTracker->isAwaited)
      return std::nullopt;
    return Mark{shared_from_this(), submitted, lastTracker};
  }
  const uint64_t count = submitted;
  if (completed >= count)
    return std::nullopt;
  return Mark{shared_from_this(), count};
}

Marks Stream::prerequisites() {
  Marks marks;
  if (std::optional<Mark> own = unfinished())
    marks.push_back(std::move(*own));
  context.addImplicitOrder(*this, marks);
  return marks;
}

Error Stream::drain() {
  TRY(checkNotCaptured(*this));
  return context.await(prerequisites());
}

Error Stream::synchronize() {
  TRY(checkUnsafeCallAllowed());
  return drain();
}

Error Stream::query() {
  TRY(checkUnsafeCallAllowed());
  TRY(checkNotCaptured(*this));
  return context.poll(prerequisites());
}

void Stream::close() {
  abandonCapture(*this);
  const std::lock_guard lock(mutex);
  closed = true;
  arrived.notify_one();
}

std::optional<Stream::Item> Stream::nextItem() {
  spinUntil([&] { return submitted > completed; });
  std::unique_lock lock = lockBriefly(mutex);
  if (queue.empty())
    arrived.wait_for(lock, threadIdleLimit, [&] { return closed || !queue.empty(); });
  if (queue.empty()) {
    hasThread = false;
    return std::nullopt;
  }
  Item item = std::move(queue.front());
  queue.pop_front();
  return item;
}

void Stream::runQueue() {
  while (std::optional<Item> item = nextItem()) {
    for (const Mark &mark : item->after)
      mark.wait();
    if (item->tracker)
      item->tracker->started();
    item->work();
    if (item->tracker)
      item->tracker->finished();
    item.reset(); // whoever waits may count on the memory that it held being free

    std::unique_lock lock = lockBriefly(mutex);
    if (++completed >= awaited) {
      awaited = UINT64_MAX;
      lock.unlock();
      progressed.notify_all();
    }
  }
}

} // namespace softwarp::device
