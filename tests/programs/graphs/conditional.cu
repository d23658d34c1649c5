// Conditional nodes. Recorded on an H200 with CUDA 13.
// flags: -lcuda
#include "Inputs/show.h"

#include <cuda.h>
#include <unistd.h>
#include <vector>

using Handle = cudaGraphConditionalHandle;

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }
__global__ void choose(Handle handle, const int *value) { cudaGraphSetConditional(handle, *value); }
__global__ void countDown(Handle handle, int *left) {
  cudaGraphSetConditional(handle, --*left > 0);
}

cudaStream_t stream, side;
cudaGraph_t graph;
cudaGraphExec_t exec;
cudaGraphNode_t node, kernel;
cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
int *digits, *input;

Handle handleOf(cudaGraph_t owner, unsigned value = 0,
                unsigned flags = cudaGraphCondAssignDefault) {
  Handle handle = 0;
  cudaGraphConditionalHandleCreate(&handle, owner, value, flags);
  return handle;
}

cudaError_t tryAdd(cudaGraph_t to, Handle handle, cudaGraphConditionalNodeType type,
                   unsigned size) {
  std::vector<cudaGraphNode_t> all(8);
  size_t count = all.size();
  cudaGraphGetNodes(to, all.data(), &count);
  params.conditional = {handle, type, size};
  return cudaGraphAddNode(&node, to, all.data(), nullptr, count, &params);
}

/// The new node comes after all others.
cudaGraph_t *add(cudaGraph_t to, Handle handle, cudaGraphConditionalNodeType type, unsigned size) {
  tryAdd(to, handle, type, size);
  return params.conditional.phGraph_out;
}

template <class Work> void captureInto(cudaGraph_t to, Work work, size_t afterNode = 0) {
  cudaStreamBeginCaptureToGraph(stream, to, &node, nullptr, afterNode, cudaStreamCaptureModeGlobal);
  work();
  cudaStreamEndCapture(stream, &to);
}

void appendIn(cudaGraph_t to, int digit, size_t afterNode = 0) {
  captureInto(to, [&] { append<<<1, 1, 0, stream>>>(digits, digit); }, afterNode);
}

int run(int value = 0) {
  cudaMemset(digits, 0, sizeof(int));
  cudaMemcpy(input, &value, sizeof value, cudaMemcpyHostToDevice);
  return cudaGraphLaunch(exec, stream) ? -1 : valueAt(digits);
}

void branches(cudaGraphConditionalNodeType type, unsigned size) {
  cudaGraphCreate(&graph, 0);
  const Handle handle = handleOf(graph, 0, 0);
  captureInto(graph, [&] { choose<<<2, 64, 0, stream>>>(handle, input); });
  const cudaGraph_t *bodies = add(graph, handle, type, size);
  for (unsigned body = 0; body < size; ++body)
    appendIn(bodies[body], body + 1);
  appendIn(graph, 9, 1);
  printGraph(graph);
  SHOW(cudaGraphInstantiate(&exec, graph));
  cudaGraphDestroy(graph);
  printf("type %d of %u: %d", type, size, run(0));
  for (int value : {1, 2, 3, -1})
    printf(" %d", run(value));
  puts("");
}

/// A loop whose body forks, copies and branches.
cudaGraph_t loop(int digit, unsigned entered) {
  cudaGraph_t made;
  cudaGraphCreate(&made, 0);
  const Handle again = handleOf(made, entered);
  const cudaGraph_t body = *add(made, again, cudaGraphCondTypeWhile, 1);
  const Handle which = handleOf(body, 0, 0);
  captureInto(body, [&] {
    cudaEvent_t event;
    cudaEventCreate(&event);
    countDown<<<1, 1, 0, stream>>>(again, input);
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(side, event);
    cudaMemcpyAsync(input + 1, input, sizeof(int), cudaMemcpyDeviceToDevice, side);
    choose<<<1, 1, 0, side>>>(which, input + 1);
    append<<<1, 1, 0, stream>>>(digits, digit);
    cudaEventRecord(event, side);
    cudaStreamWaitEvent(stream, event);
  });
  const cudaGraph_t inner = add(body, which, cudaGraphCondTypeSwitch, 2)[1];
  appendIn(inner, 7);
  size_t one = 1;
  cudaGraphGetNodes(inner, &kernel, &one);
  return made;
}

void loops() {
  graph = loop(1, 1);
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(run(1));
  SHOW(run(4));
  SHOW(cudaGraphNodeSetEnabled(exec, kernel, 0));
  SHOW(run(4));
  SHOW(cudaGraphNodeSetEnabled(exec, kernel, 1));
  int digit = 8;
  void *arguments[] = {&digits, &digit};
  const cudaKernelNodeParams changed = {(void *)append, 1, 1, 0, arguments};
  SHOW(cudaGraphExecKernelNodeSetParams(exec, kernel, &changed));
  SHOW(run(4));
  cudaGraphExecUpdateResultInfo outcome;
  SHOW(cudaGraphExecUpdate(exec, loop(2, 1), &outcome));
  SHOW(run(3));
  SHOW(cudaGraphExecUpdate(exec, loop(3, 0), &outcome));
  SHOW(run(3));
}

/// A default is assigned once for each launch, whichever graph has the handle.
void defaults(bool inBody) {
  cudaGraphCreate(&graph, 0);
  const Handle again = handleOf(graph, 1);
  const cudaGraph_t body = *add(graph, again, cudaGraphCondTypeWhile, 1);
  const Handle once = handleOf(inBody ? body : graph, 1);
  captureInto(body, [&] { countDown<<<1, 1, 0, stream>>>(again, input); });
  captureInto(*add(body, once, cudaGraphCondTypeIf, 1), [&] {
    append<<<1, 1, 0, stream>>>(digits, 5);
    choose<<<1, 1, 0, stream>>>(once, input + 2);
  });
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(run(3));
  SHOW(run(3));
}

/// The body uses memory that is freed in the stream while the launch still waits.
void freedInOrder() {
  static volatile bool isFreed;
  int *scratch;
  cudaMallocAsync(&scratch, sizeof(int), stream);
  cudaGraphCreate(&graph, 0);
  captureInto(*add(graph, handleOf(graph, 1), cudaGraphCondTypeIf, 1), [&] {
    SHOW(cudaMemsetAsync(scratch, 0, sizeof(int), stream));
    append<<<1, 1, 0, stream>>>(scratch, 6);
    SHOW(cudaMemcpyAsync(digits, scratch, sizeof(int), cudaMemcpyDeviceToDevice, stream));
  });
  SHOW(cudaGraphInstantiate(&exec, graph));
  cudaGraphUpload(exec, stream);
  cudaLaunchHostFunc(
      stream,
      [](void *) {
        while (!isFreed)
          usleep(100);
      },
      nullptr);
  SHOW(cudaGraphLaunch(exec, stream));
  SHOW(cudaFreeAsync(scratch, stream));
  isFreed = true;
  SHOW(valueAt(digits));
}

void instantiate(const char *what) {
  cudaGraphInstantiateParams given = {};
  const cudaError_t code = cudaGraphInstantiateWithParams(&exec, graph, &given);
  printf("%s: %d, result %d, node %d\n", what, code, given.result_out, given.errNode_out != 0);
}

void misuse() {
  cudaGraph_t other, clone;
  cudaGraphCreate(&other, 0);
  cudaGraphCreate(&graph, 0);
  Handle handle;
  SHOW(cudaGraphConditionalHandleCreate(&handle, nullptr));
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph, 0, 2));
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph));
  instantiate("unused handle");
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(tryAdd(graph, 0, cudaGraphCondTypeIf, 1));
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeIf, 0));
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeIf, 3));
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeWhile, 2));
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeSwitch, 0));
  SHOW(tryAdd(graph, handle, cudaGraphConditionalNodeType(3), 1));
  SHOW(tryAdd(other, handle, cudaGraphCondTypeIf, 1));
  const cudaGraph_t body = *add(graph, handle, cudaGraphCondTypeIf, 1);
  const cudaGraphNode_t conditional = node;
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeIf, 1));
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphClone(&clone, body));
  SHOW(cudaGraphAddChildGraphNode(&node, other, nullptr, 0, graph));
  SHOW(cudaGraphChildGraphNodeGetGraph(conditional, &clone));
  params.conditional = {handle, cudaGraphCondTypeIf, 1};
  SHOW(cudaGraphNodeSetParams(conditional, &params));
  instantiate("empty body");
  const cudaGraphExec_t first = exec;
  SHOW(cudaGraphExecNodeSetParams(first, conditional, &params));
  SHOW(cudaGraphNodeSetEnabled(first, conditional, 0));
  instantiate("second executable");
  cudaGraphExecDestroy(first);
  instantiate("after the first has gone");
  cudaGraphExecDestroy(exec);
  SHOW(cudaGraphInstantiate(&exec, body));
  const cudaHostNodeParams host = {[](void *) {}};
  SHOW(cudaGraphAddHostNode(&node, body, nullptr, 0, &host));
  instantiate("host node in a body");
  SHOW(cudaGraphDestroy(body));
  SHOW(cudaGraphDestroyNode(conditional));
  instantiate("node destroyed");
  SHOW(tryAdd(graph, handle, cudaGraphCondTypeIf, 1));
}

void driver() {
  CUcontext context;
  CUgraphConditionalHandle handle;
  cuCtxGetCurrent(&context);
  cuGraphCreate(&graph, 0);
  SHOW(cuGraphConditionalHandleCreate(&handle, graph, nullptr, 2, CU_GRAPH_COND_ASSIGN_DEFAULT));
  cuGraphCreate(&graph, 0);
  SHOW(cuGraphConditionalHandleCreate(&handle, graph, context, 2, CU_GRAPH_COND_ASSIGN_DEFAULT));
  CUgraphNodeParams given = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
  given.conditional = {handle, CU_GRAPH_COND_TYPE_SWITCH, 3, nullptr, context};
  SHOW(cuGraphAddNode(&node, graph, nullptr, nullptr, 0, &given));
  appendIn(given.conditional.phGraph_out[2], 4);
  SHOW(cuGraphInstantiate(&exec, graph, 0));
  SHOW(run());
}

int main() {
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaMalloc(&digits, sizeof(int));
  cudaMalloc(&input, 3 * sizeof(int));
  cudaMemset(input, 0, 3 * sizeof(int));
  branches(cudaGraphCondTypeIf, 1);
  branches(cudaGraphCondTypeIf, 2);
  branches(cudaGraphCondTypeSwitch, 3);
  loops();
  defaults(/*inBody=*/false);
  defaults(/*inBody=*/true);
  driver();
  misuse();
  freedInOrder();
}
