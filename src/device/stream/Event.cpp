#include "device/stream/Event.h"

#include "device/Context.h"
#include "device/Handles.h"
#include "device/Observer.h"
#include "device/graph/Capture.h"
#include "device/graph/Operation.h"

#include <thread>

namespace softwarp::device {
namespace {

/// Other processes order work as the program's threads may, unseen, so to a tool the work that
/// meets them is a host function.
Error submitMeeting(Stream &stream, Stream::Work work) {
  return stream.submit(std::move(work), {}, track(stream, activity::HostFunction()));
}

void awaitTicket(const SharedEvent &event, SharedEvent::Ticket ticket, const Context &context) {
  while (!event.isOver(ticket) && context.fault() == cudaSuccess)
    std::this_thread::sleep_for(std::chrono::microseconds(100));
}

} // namespace

Expected<cudaEvent_t> Event::create(Context &context, unsigned flags) {
  TRY(requireFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess));
  TRY(require(!(flags & cudaEventInterprocess) || (flags & cudaEventDisableTiming),
              "an interprocess event cannot be timed"));
  std::shared_ptr<SharedEvent> shared;
  if (flags & cudaEventInterprocess)
    TRY(SharedEvent::create().moveInto(shared));
  return handles().events.add(std::make_shared<Event>(context, flags, shared));
}

Expected<cudaEvent_t> Event::open(Context &context, const cudaIpcEventHandle_t &handle) {
  TRY_LET(shared, SharedEvent::open(handle));
  return handles().events.add(
      std::make_shared<Event>(context, cudaEventInterprocess | cudaEventDisableTiming, shared));
}

Expected<cudaIpcEventHandle_t> Event::exportHandle() const {
  TRY(require(shared != nullptr, "the event is not an interprocess one",
              cudaErrorInvalidResourceHandle));
  return shared->handle();
}

Error Event::record(Stream &stream) {
  TRY(require(&stream.context == &context, "the event and the stream are of different contexts",
              cudaErrorInvalidResourceHandle));
  Record record{{}, std::make_shared<Clock::time_point>(Clock::now())};
  if (stream.capturing) {
    TRY(captureFrontier(stream).moveInto(record.captured));
    record.ticket = shared ? shared->latest() : record.ticket;
  } else {
    TRY(checkNotCaptured(stream));
    TRY(enqueue(stream, record));
  }
  const std::lock_guard lock(mutex);
  current = std::move(record);
  return Error::success();
}

Error Event::enqueue(Stream &stream, Record &record) const {
  if (shared)
    record.ticket = shared->take();
  const auto arrive = [time = record.time, shared = shared, ticket = record.ticket] {
    *time = Clock::now();
    if (shared)
      shared->handIn(ticket);
  };
  if (stream.prerequisites().empty()) {
    arrive();
    return Error::success();
  }
  TRY(shared ? submitMeeting(stream, arrive) : stream.submit(arrive));
  if (std::optional<Mark> mark = stream.unfinished())
    record.marks.push_back(std::move(*mark));
  return Error::success();
}

Event::Record Event::latest() const {
  const std::lock_guard lock(mutex);
  if (const auto ticket = shared ? shared->latest() : current.ticket; ticket != current.ticket)
    return {.ticket = ticket, .isForeign = true};
  return current;
}

Error Event::holdBack(Stream &stream) const {
  Record record = latest();
  if (record.captured || (stream.capturing && (record.time || record.isForeign)))
    return joinCapture(stream, record.captured.get());
  if (!stream.capturing)
    TRY(checkNotCaptured(stream));
  if (record.isForeign)
    return submitMeeting(stream, [shared = shared, ticket = record.ticket, &stream] {
      awaitTicket(*shared, ticket, stream.context);
    });
  return stream.waitFor(std::move(record.marks));
}

Expected<Event::Record> Event::latestForHost() const {
  Record record = latest();
  if (record.captured)
    return refuseCapturedEvent(*record.captured, /*invalidates=*/true);
  TRY(checkUnsafeCallAllowed());
  return record;
}

Error Event::synchronize() const {
  TRY_LET(record, latestForHost());
  if (record.isForeign)
    awaitTicket(*shared, record.ticket, context);
  return context.await(record.marks);
}

Error Event::query() const {
  TRY_LET(record, latestForHost());
  if (record.isForeign && !shared->isOver(record.ticket))
    return fail(cudaErrorNotReady);
  return context.poll(record.marks);
}

Expected<float> Event::millisecondsSince(const Event &start) const {
  TRY(require(&start.context.device == &context.device, "the events are of different devices",
              cudaErrorInvalidResourceHandle));
  const Record from = start.latest(), to = latest();
  for (const Record *record : {&from, &to})
    if (record->captured)
      return refuseCapturedEvent(*record->captured, /*invalidates=*/false);
  TRY(require(from.time && to.time && !((flags | start.flags) & cudaEventDisableTiming),
              "an event was never recorded, or is not timed", cudaErrorInvalidResourceHandle));
  TRY(start.context.poll(from.marks));
  TRY(context.poll(to.marks));
  return std::chrono::duration<float, std::milli>(*to.time - *from.time).count();
}

Error recordEvent(Stream &stream, cudaEvent_t handle, unsigned flags) {
  TRY(requireFlags(flags, cudaEventRecordExternal));
  if (flags)
    return capture(stream, RecordOp::make(handle));
  TRY_LET(event, handles().events.find(handle));
  return event->record(stream);
}

Error waitForEvent(Stream &stream, cudaEvent_t handle, unsigned flags) {
  TRY(requireFlags(flags, cudaEventWaitExternal));
  if (flags)
    return capture(stream, WaitOp::make(handle));
  TRY_LET(event, handles().events.find(handle));
  return event->holdBack(stream);
}

Expected<float> elapsedTime(cudaEvent_t start, cudaEvent_t end) {
  TRY_LET(first, handles().events.find(start));
  TRY_LET(last, handles().events.find(end));
  return last->millisecondsSince(*first);
}

} // namespace softwarp::device
