// The calls for streams and events that differ between the APIs only in their names. Each API's
// Shared.h gives those.
namespace {

Status withEvent(cudaEvent_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  return run(
      [&]() -> Error {
        TRY_LET(event, handles().events.find(handle));
        return body(*event);
      },
      name);
}

} // namespace

ENTRY(StreamCreateWithPriority)(cudaStream_t *stream, unsigned flags, int priority) {
  return withContext(
      [&](Context &context) { return store(stream, context.createStream(flags, priority)); });
}

ENTRY(StreamDestroy)(cudaStream_t handle) {
  return run([&] { return destroyStream(handle); });
}

ENTRY(StreamGetFlags)(cudaStream_t handle, unsigned *flags) {
  return withStream(handle, [&](Stream &stream) { return store(flags, stream.flags()); });
}

ENTRY(StreamGetPriority)(cudaStream_t handle, int *priority) {
  return withStream(handle,
                    [&](Stream &stream) { return store(priority, stream.attributes.priority()); });
}

ENTRY(StreamGetAttribute)(cudaStream_t handle, AttributeId attribute, AttributeValue *value) {
  return withStream(handle, [&](Stream &stream) {
    return stream.attributes.get(attribute, as<cudaStreamAttrValue>(value));
  });
}

ENTRY(StreamSetAttribute)(cudaStream_t handle, AttributeId attribute, const AttributeValue *value) {
  return withStream(handle, [&](Stream &stream) {
    return stream.attributes.set(attribute, as<const cudaStreamAttrValue>(value));
  });
}

ENTRY(StreamCopyAttributes)(cudaStream_t to, cudaStream_t from) {
  return withStream(to, [&](Stream &stream) -> Error {
    TRY_LET(source, findStream(from));
    return stream.attributes.copyFrom(source->attributes);
  });
}

ENTRY(StreamGetId)(cudaStream_t handle, unsigned long long *id) {
  return withStream(handle, [&](Stream &stream) { return store(id, stream.id); });
}

ENTRY(StreamGetDevice)(cudaStream_t handle, int *ordinal) {
  return withStream(handle,
                    [&](Stream &stream) { return store(ordinal, stream.context.device.ordinal); });
}

ENTRY(StreamQuery)(cudaStream_t handle) {
  return withStream(handle, [](Stream &stream) { return stream.query(); });
}

ENTRY(StreamSynchronize)(cudaStream_t handle) {
  return withStream(handle, [](Stream &stream) { return stream.synchronize(); });
}

ENTRY(StreamWaitEvent)(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
  return withStream(handle, [&](Stream &stream) { return waitForEvent(stream, event, flags); });
}

ENTRY(StreamAddCallback)(cudaStream_t handle, StreamCallback callback, void *userData,
                         unsigned flags) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(require(callback && flags == 0, "the callback is null, or there are flags"));
    return stream.submitToHost(
        [=](cudaError_t status) { callback(handle, Status(status), userData); });
  });
}

ENTRY(LaunchHostFunc)(cudaStream_t handle, cudaHostFn_t function, void *userData) {
  return withStream(handle,
                    [&](Stream &stream) { return stream.launchOnHost(function, userData); });
}

ENTRY(EventDestroy)(cudaEvent_t event) {
  return run([&] { return handles().events.remove(event); });
}

ENTRY(EventRecord)(cudaEvent_t event, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) { return recordEvent(stream, event, 0); });
}

ENTRY(EventRecordWithFlags)(cudaEvent_t event, cudaStream_t handle, unsigned flags) {
  return withStream(handle, [&](Stream &stream) { return recordEvent(stream, event, flags); });
}

ENTRY(EventQuery)(cudaEvent_t handle) {
  return withEvent(handle, [](Event &event) { return event.query(); });
}

ENTRY(EventSynchronize)(cudaEvent_t handle) {
  return withEvent(handle, [](Event &event) { return event.synchronize(); });
}

ENTRY(EventElapsedTime)(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return run([&] { return store(milliseconds, elapsedTime(start, end)); });
}
