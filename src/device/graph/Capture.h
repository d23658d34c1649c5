// Stream capture: while a stream is part of a capture, its work becomes nodes of a graph.
//
// Each such stream has a frontier, the nodes that its next one will depend on. An event that is
// recorded there keeps a copy of the frontier, and a stream that waits for the event joins the
// capture and adds the copy to its own.
//
// Each operation that can become a node calls `capture` instead of submitting its work. Anything
// else that reaches a capturing stream fails in `checkNotCaptured`.
#pragma once

#include "device/stream/Stream.h"

namespace softwarp::device {

struct Capture;
struct Dependencies;
struct Node;
struct Operation;

struct Frontier {
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> nodes;
  std::vector<cudaGraphEdgeData> data;
};

/// With no `graph`, the capture makes one. `mode` is a cudaStreamCaptureMode.
Error beginCapture(Stream &stream, int mode);
Error beginCapture(Stream &stream, int mode, cudaGraph_t graph, const Dependencies &dependencies);
Error endCapture(Stream &stream, cudaGraph_t *result);
/// For a stream that is being destroyed.
void abandonCapture(Stream &stream);

/// Adds a node at the stream's frontier. Any failure invalidates the capture.
Error capture(Stream &stream, Expected<Operation> operation);
Expected<uint64_t> captureAllocation(Stream &stream, cudaMemLocation location, uint64_t bytes);
Error captureFree(Stream &stream, uint64_t address);

Expected<std::shared_ptr<const Frontier>> captureFrontier(Stream &stream);
/// Makes `stream` depend on an event's frontier. Null stands for work outside any capture.
Error joinCapture(Stream &stream, const Frontier *frontier);
/// The error for asking after an event that was last recorded at `frontier`.
Error refuseCapturedEvent(const Frontier &frontier, bool invalidates);

/// Every result but the status is optional. The lists last until the stream's next call.
Error describeCapture(Stream &stream, cudaStreamCaptureStatus *status,
                      unsigned long long *id = nullptr, cudaGraph_t *graph = nullptr,
                      const cudaGraphNode_t **nodes = nullptr,
                      const cudaGraphEdgeData **data = nullptr, size_t *count = nullptr);
Error updateFrontier(Stream &stream, const Dependencies &dependencies, unsigned flags);
Error exchangeCaptureMode(cudaStreamCaptureMode *mode);

// These fail, and invalidate the captures in the way, if
/// the stream is being captured, or is the legacy stream and would wait for one that is;
Error checkNotCaptured(Stream &stream);
/// any stream of the context is being captured;
Error checkNotCaptured(Context &context);
/// the capture modes forbid this thread the calls that a graph could not replay.
Error checkUnsafeCallAllowed();

} // namespace softwarp::device
