// A stream is a queue of work and, while it has any, a thread that runs it in order.
//
// Work is numbered as it is submitted, so "everything in this stream so far" is a Mark: a stream
// and a number. All ordering is waiting for marks: events, the legacy stream's implicit order and
// the host's synchronisation. Work only ever waits for earlier work, so there are no cycles.
#pragma once

#include "device/stream/StreamAttributes.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>

namespace softwarp::device {

class Context;
class Stream;
class Tracker;

struct Mark {
  bool reached() const;
  /// False if the mark was not reached in that time.
  bool waitFor(std::chrono::milliseconds patience) const;
  void wait() const;

  std::shared_ptr<Stream> stream;
  uint64_t count;
  std::shared_ptr<Tracker> tracker; ///< Under a tool, that of the last work before the mark.
};

using Marks = llvm::SmallVector<Mark, 1>;

bool allReached(llvm::ArrayRef<Mark> marks);

class Stream : public std::enable_shared_from_this<Stream> {
public:
  using Work = llvm::unique_function<void()>;

  enum class Order {
    Legacy,     ///< Waits for the blocking streams.
    Blocking,   ///< Waits for the legacy stream.
    NonBlocking ///< Waits for neither.
  };

  Stream(std::shared_ptr<Context> context, Order order, int priority);

  /// Queues `work`, which runs even if the context has failed by then. It cannot be captured.
  /// A tool sees work without a tracker as one that only keeps order.
  Error submit(Work work, Marks after = {}, std::shared_ptr<Tracker> tracker = nullptr);
  /// Queues work for the device, which a failed context skips.
  Error submitToDevice(Work work, std::shared_ptr<Tracker> tracker);
  /// Queues a call of the program's, which gets the context's status.
  Error submitToHost(llvm::unique_function<void(cudaError_t)> callback);
  /// Queues a host function, which a failed context skips.
  Error launchOnHost(cudaHostFn_t function, void *userData);

  /// Makes later work wait for `marks`.
  Error waitFor(Marks marks);
  /// Holds `object` until the work so far has finished.
  Error keepAlive(std::shared_ptr<const void> object);

  /// No other thread's work gets between the submissions that are made under this lock.
  [[nodiscard]] auto excludeOtherThreads() { return std::unique_lock(submitting); }
  /// One of the streams that run the branches of graphs launched here. It needs that lock.
  Stream &sideStream(unsigned index);

  /// The unfinished work that the next submission would come after.
  Marks prerequisites();
  /// The end of this stream's own work, unless that has finished. Under a tool, work counts as
  /// unfinished until the host has waited for it, so that the order does not depend on timing.
  std::optional<Mark> unfinished();

  /// The program's own calls, which a capture elsewhere may forbid.
  Error synchronize();
  Error query();
  /// Waits for the work so far, as a part of some other call.
  Error drain();

  /// Lets the thread end as soon as the queue is empty.
  void close();

  unsigned flags() const { return order == Order::NonBlocking ? cudaStreamNonBlocking : 0; }

  Context &context;
  const Order order;
  StreamAttributes attributes;
  const uint64_t id;
  std::atomic<bool> capturing = false; ///< See graph/Capture.h.

private:
  friend Mark;

  struct Item {
    Marks after;
    Work work;
    std::shared_ptr<Tracker> tracker;
  };

  void announce(Item &item);
  std::optional<Item> nextItem();
  void runQueue();

  const std::shared_ptr<Context> contextOwner;
  std::recursive_mutex submitting;
  std::vector<std::shared_ptr<Stream>> sideStreams;
  std::mutex mutex;
  std::condition_variable arrived, progressed;
  std::deque<Item> queue;
  std::shared_ptr<Tracker> lastTracker;
  std::atomic<uint64_t> submitted = 0, completed = 0;
  uint64_t awaited = UINT64_MAX; ///< The least count that a sleeping thread waits for.
  bool hasThread = false, closed = false;
};

/// A stream's callback may not use the device: a wait there might never end.
Error checkNotInCallback();

} // namespace softwarp::device
