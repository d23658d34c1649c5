#pragma once

#include "device/ipc/SharedEvent.h"
#include "device/stream/Stream.h"

#include <chrono>

namespace softwarp::device {

struct Frontier;

/// A place in a stream, and the time on the host's clock at which the stream got there.
class Event {
public:
  static Expected<cudaEvent_t> create(Context &context, unsigned flags);
  /// Another process's event.
  static Expected<cudaEvent_t> open(Context &context, const cudaIpcEventHandle_t &handle);
  Event(Context &context, unsigned flags, std::shared_ptr<SharedEvent> shared)
      : context(context), flags(flags), shared(std::move(shared)) {}

  Expected<cudaIpcEventHandle_t> exportHandle() const;

  Error record(Stream &stream);
  /// Makes later work in `stream` wait for the latest record, if there is one.
  Error holdBack(Stream &stream) const;
  Error synchronize() const;
  Error query() const;
  Expected<float> millisecondsSince(const Event &start) const;

  Context &context;

private:
  using Clock = std::chrono::steady_clock;

  struct Record {
    Marks marks;
    std::shared_ptr<Clock::time_point>
        time; ///< Null if never recorded; set once `marks` are reached.
    std::shared_ptr<const Frontier> captured; ///< Set instead if the stream was being captured.
    SharedEvent::Ticket ticket{};             ///< Of an interprocess event.
    bool isForeign = false; ///< Another process made it, and so there is only the ticket.
  };

  Error enqueue(Stream &stream, Record &record) const;
  Record latest() const;
  Expected<Record> latestForHost() const;

  const unsigned flags;
  const std::shared_ptr<SharedEvent> shared;
  mutable std::mutex mutex;
  Record current;
};

// The same, for the handles and flags that a program gave.
Error recordEvent(Stream &stream, cudaEvent_t handle, unsigned flags);
Error waitForEvent(Stream &stream, cudaEvent_t handle, unsigned flags);
Expected<float> elapsedTime(cudaEvent_t start, cudaEvent_t end);

} // namespace softwarp::device
