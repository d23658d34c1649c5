#include "device/graph/Capture.h"

#include "device/Context.h"
#include "device/graph/Graph.h"
#include "device/graph/GraphMemory.h"

#include <thread>

using namespace llvm;

namespace softwarp::device {

struct Capture {
  bool hasEnded() const { return !graph; }

  unsigned long long id;
  cudaStreamCaptureMode mode;
  std::thread::id thread;
  const Stream *origin;
  std::shared_ptr<Graph> graph;
  bool ownsGraph;
  bool invalidated = false;
};

namespace {

/// The streams that are being captured.
auto &members() {
  static std::map<std::shared_ptr<Stream>, Frontier> all;
  return all;
}

/// Spares ordinary work the lock.
std::atomic<unsigned> activeCaptures;
thread_local cudaStreamCaptureMode threadMode = cudaStreamCaptureModeGlobal;

Frontier *frontierOf(Stream &stream) {
  const auto found = members().find(stream.shared_from_this());
  return found == members().end() ? nullptr : &found->second;
}

Frontier &enrol(Stream &stream, std::shared_ptr<Capture> capture) {
  stream.capturing = true;
  return members()[stream.shared_from_this()] = {std::move(capture)};
}

Error checkValid(const Capture &capture) {
  return require(!capture.invalidated, "an earlier error invalidated the capture",
                 cudaErrorStreamCaptureInvalidated);
}

Error invalidate(Capture &capture, Error error) {
  capture.invalidated |= bool(error);
  return error;
}

Expected<Frontier &> validFrontier(Stream &stream) {
  Frontier *frontier = frontierOf(stream);
  TRY(require(frontier, "the stream is not being captured", cudaErrorIllegalState));
  TRY(checkValid(*frontier->capture));
  return *frontier;
}

Dependencies asDependencies(const Frontier &frontier) {
  return {frontier.nodes.data(), frontier.nodes.size(), frontier.data.data()};
}

void extend(Frontier &frontier, const Dependencies &more) {
  for (size_t i = 0; i < more.count; ++i)
    if (!is_contained(frontier.nodes, more.nodes[i])) {
      frontier.nodes.push_back(more.nodes[i]);
      frontier.data.push_back(more.data ? more.data[i] : cudaGraphEdgeData());
    }
}

Expected<Node &> append(Stream &stream, Expected<Operation> operation) {
  Expected<Frontier &> frontier = validFrontier(stream);
  if (!frontier) {
    consumeError(operation.takeError());
    return frontier.takeError();
  }
  Capture &capture = *frontier->capture;
  TRY(invalidate(capture, operation.takeError()));
  Expected<Node &> node = capture.graph->add(std::move(*operation), asDependencies(*frontier));
  TRY(invalidate(capture, node.takeError()));
  frontier->nodes = {node->handle};
  frontier->data = {cudaGraphEdgeData()};
  return node;
}

using Conflict = function_ref<bool(const Stream &, const Capture &)>;

Error refuseIf(Conflict conflicts, const char *reason,
               cudaError_t code = cudaErrorStreamCaptureUnsupported, bool invalidates = true) {
  if (activeCaptures == 0)
    return Error::success();
  const auto lock = lockGraphs();
  bool found = false;
  for (const auto &[stream, frontier] : members())
    if (conflicts(*stream, *frontier.capture)) {
      found = true;
      frontier.capture->invalidated |= invalidates;
    }
  return require(!found, reason, code);
}

Error checkImplicitOrder(const Stream &stream, bool invalidates) {
  if (stream.order != Stream::Order::Legacy)
    return Error::success();
  return refuseIf(
      [&](const Stream &member, const Capture &) {
        return member.order == Stream::Order::Blocking && &member.context == &stream.context;
      },
      "the legacy stream would wait for a stream that is being captured",
      cudaErrorStreamCaptureImplicit, invalidates);
}

Error checkMayBegin(Stream &stream, int mode) {
  TRY(require(unsigned(mode) <= cudaStreamCaptureModeRelaxed, "unknown capture mode"));
  TRY(require(stream.order != Stream::Order::Legacy, "the legacy stream cannot be captured",
              cudaErrorStreamCaptureUnsupported));
  return require(!stream.capturing, "the stream is being captured already", cudaErrorIllegalState);
}

Frontier &start(Stream &stream, int mode, std::shared_ptr<Graph> graph, bool ownsGraph) {
  static unsigned long long nextId = 1;
  ++activeCaptures;
  graph->beingCaptured = true;
  return enrol(stream, std::make_shared<Capture>(Capture{nextId++, cudaStreamCaptureMode(mode),
                                                         std::this_thread::get_id(), &stream,
                                                         std::move(graph), ownsGraph}));
}

Error checkJoined(const Frontier &origin) {
  const Graph &graph = *origin.capture->graph;
  TRY_LET(last, graph.resolve(asDependencies(origin)));
  const DenseSet<const Node *> joined = ancestry(last);
  for (const auto &[stream, frontier] : members())
    if (frontier.capture == origin.capture) {
      TRY_LET(edges, graph.resolve(asDependencies(frontier)));
      TRY(require(all_of(edges, [&](const Edge &edge) { return joined.contains(edge.node); }),
                  "a stream has work that the first one never waited for",
                  cudaErrorStreamCaptureUnjoined));
    }
  return Error::success();
}

Error checkMayEnd(const Frontier &origin) {
  const Capture &capture = *origin.capture;
  TRY(require(capture.mode == cudaStreamCaptureModeRelaxed ||
                  capture.thread == std::this_thread::get_id(),
              "another thread began the capture", cudaErrorStreamCaptureWrongThread));
  TRY(checkValid(capture));
  return checkJoined(origin);
}

void finish(const std::shared_ptr<Capture> capture, bool keepGraph) { // NOLINT: erases its owner
  std::erase_if(members(), [&](const auto &member) {
    if (member.second.capture != capture)
      return false;
    member.first->capturing = false;
    return true;
  });
  --activeCaptures;
  const std::shared_ptr<Graph> graph = std::move(capture->graph);
  graph->beingCaptured = false;
  if (!keepGraph && capture->ownsGraph)
    graph->retire();
}

} // namespace

Error beginCapture(Stream &stream, int mode) {
  const auto lock = lockGraphs();
  TRY(checkMayBegin(stream, mode));
  start(stream, mode, Graph::create(), /*ownsGraph=*/true);
  return Error::success();
}

Error beginCapture(Stream &stream, int mode, cudaGraph_t handle, const Dependencies &dependencies) {
  const auto lock = lockGraphs();
  TRY(checkMayBegin(stream, mode));
  TRY_LET(graph, handles().graphs.find(handle));
  TRY(require(!graph->beingCaptured, "the graph is being captured already", cudaErrorIllegalState));
  TRY(graph->resolve(dependencies).takeError());
  extend(start(stream, mode, graph, /*ownsGraph=*/false), dependencies);
  return Error::success();
}

Error endCapture(Stream &stream, cudaGraph_t *result) {
  const auto lock = lockGraphs();
  storeIfAsked(result, nullptr);
  const Frontier *frontier = frontierOf(stream);
  TRY(require(frontier, "the stream is not being captured", cudaErrorIllegalState));
  Capture &capture = *frontier->capture;
  TRY(invalidate(capture, require(capture.origin == &stream, "another stream began the capture",
                                  cudaErrorStreamCaptureUnmatched)));
  Error error = checkMayEnd(*frontier);
  if (!error)
    storeIfAsked(result, capture.graph->handle);
  finish(frontier->capture, /*keepGraph=*/!error && result);
  return error;
}

void abandonCapture(Stream &stream) {
  if (!stream.capturing)
    return;
  const auto lock = lockGraphs();
  if (const Frontier *frontier = frontierOf(stream);
      frontier && frontier->capture->origin == &stream)
    finish(frontier->capture, /*keepGraph=*/false);
}

Error capture(Stream &stream, Expected<Operation> operation) {
  const auto lock = lockGraphs();
  return append(stream, std::move(operation)).takeError();
}

Expected<uint64_t> captureAllocation(Stream &stream, cudaMemLocation location, uint64_t bytes) {
  const auto lock = lockGraphs();
  TRY_LET(node, append(stream, AllocOp::make({.poolProps = {cudaMemAllocationTypePinned,
                                                            cudaMemHandleTypeNone, location},
                                              .bytesize = bytes})));
  return uint64_t(node.operation.as<AllocOp>()->buffer->range().start);
}

Error captureFree(Stream &stream, uint64_t address) {
  TRY_LET(free, FreeOp::make(stream.context.memory, DeviceAddress(address)));
  return capture(stream, free);
}

Expected<std::shared_ptr<const Frontier>> captureFrontier(Stream &stream) {
  const auto lock = lockGraphs();
  TRY_LET(frontier, validFrontier(stream));
  return std::make_shared<const Frontier>(frontier);
}

Error joinCapture(Stream &stream, const Frontier *source) {
  const auto lock = lockGraphs();
  Frontier *own = frontierOf(stream);
  const auto refuse = [&](cudaError_t code, const char *reason) {
    for (const Frontier *each : std::initializer_list<const Frontier *>{own, source})
      if (each)
        each->capture->invalidated = true;
    return fail(code, reason);
  };
  if (own)
    TRY(checkValid(*own->capture));
  if (!source)
    return refuse(cudaErrorStreamCaptureIsolation, "the event was recorded outside the capture");
  if (source->capture->hasEnded() || source->capture->invalidated)
    return refuse(cudaErrorInvalidValue, "the event was recorded in a capture that is over");
  if (stream.order == Stream::Order::Legacy)
    return refuse(cudaErrorStreamCaptureImplicit, "the legacy stream cannot be captured");
  if (own && own->capture != source->capture)
    return refuse(cudaErrorStreamCaptureMerge, "the event is of another capture");
  extend(own ? *own : enrol(stream, source->capture), asDependencies(*source));
  return Error::success();
}

Error refuseCapturedEvent(const Frontier &frontier, bool invalidates) {
  const auto lock = lockGraphs();
  frontier.capture->invalidated |= invalidates;
  return fail(frontier.capture->hasEnded() ? cudaErrorInvalidValue : cudaErrorCapturedEvent,
              "the event was last recorded in a capture");
}

Error describeCapture(Stream &stream, cudaStreamCaptureStatus *status, unsigned long long *id,
                      cudaGraph_t *graph, const cudaGraphNode_t **nodes,
                      const cudaGraphEdgeData **data, size_t *count) {
  TRY(store(status, cudaStreamCaptureStatusNone));
  TRY(require(nodes || !data, "the edges' data is asked for without their nodes"));
  TRY(checkImplicitOrder(stream, /*invalidates=*/false));
  if (!stream.capturing)
    return Error::success();
  const auto lock = lockGraphs();
  const Frontier *frontier = frontierOf(stream);
  if (!frontier)
    return Error::success();
  const Capture &capture = *frontier->capture;
  TRY(require(!nodes || data || all_of(frontier->data, isDefault),
              "an edge has data that the call has no room for", cudaErrorLossyQuery));
  storeIfAsked(id, capture.id);
  storeIfAsked(graph, capture.graph->handle);
  storeIfAsked(nodes, frontier->nodes.data());
  storeIfAsked(data, frontier->data.data());
  storeIfAsked(count, frontier->nodes.size());
  return store(status, capture.invalidated ? cudaStreamCaptureStatusInvalidated
                                           : cudaStreamCaptureStatusActive);
}

Error updateFrontier(Stream &stream, const Dependencies &dependencies, unsigned flags) {
  TRY(requireFlags(flags, cudaStreamSetCaptureDependencies));
  const auto lock = lockGraphs();
  TRY_LET(frontier, validFrontier(stream));
  TRY(frontier.capture->graph->resolve(dependencies).takeError());
  // Built apart, as the program's lists may be the frontier's own.
  Frontier next = flags ? Frontier{frontier.capture} : frontier;
  extend(next, dependencies);
  frontier = std::move(next);
  return Error::success();
}

Error exchangeCaptureMode(cudaStreamCaptureMode *mode) {
  TRY(require(mode && unsigned(*mode) <= cudaStreamCaptureModeRelaxed, "unknown capture mode"));
  std::swap(*mode, threadMode);
  return Error::success();
}

Error checkNotCaptured(Stream &stream) {
  if (!stream.capturing)
    return checkImplicitOrder(stream, /*invalidates=*/true);
  return refuseIf([&](const Stream &member, const Capture &) { return &member == &stream; },
                  "this cannot be captured");
}

Error checkNotCaptured(Context &context) {
  return refuseIf(
      [&](const Stream &member, const Capture &) { return &member.context == &context; },
      "a stream of the context is being captured");
}

Error checkUnsafeCallAllowed() {
  return refuseIf(
      [](const Stream &, const Capture &capture) {
        const cudaStreamCaptureMode laxer = std::max(capture.mode, threadMode);
        return laxer == cudaStreamCaptureModeGlobal ||
               (laxer == cudaStreamCaptureModeThreadLocal &&
                capture.thread == std::this_thread::get_id());
      },
      "the mode of a capture under way forbids this call");
}

} // namespace softwarp::device
