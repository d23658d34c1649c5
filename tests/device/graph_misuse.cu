// Stale and foreign handles, which crash NVIDIA's driver; the life of a user object; dot output.
// RUN: softwarp run %s %t.dot 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix DOT < %t.dot
#include <atomic>
#include <cstdio>
#include <thread>

#define SHOW(what, call) printf("%s: %s\n", what, cudaGetErrorName(call))

__global__ void await(volatile int *flag) {
  while (!*flag)
    ;
}

int main(int, char **argv) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  int *flag;
  cudaMallocHost(&flag, sizeof(int));
  *flag = 0;
  cudaGraph_t graph, inner;
  cudaGraphNode_t first, second, node;
  cudaGraphExec_t exec;
  void *arguments[] = {&flag};
  const cudaKernelNodeParams kernel = {(void *)await, 1, 1, 0, arguments};
  cudaGraphCreate(&graph, 0);
  cudaGraphCreate(&inner, 0);
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &kernel);
  cudaGraphAddChildGraphNode(&second, graph, &first, 1, inner);

  cudaGraphDebugDotPrint(graph, argv[1], cudaGraphDebugDotFlagsKernelNodeParams);
  // DOT: digraph
  // DOT: "[[FIRST:0x[0-9a-f]+]]" [shape=box label="0\nawait{{.*}}(1,1,1)
  // DOT: "[[SECOND:0x[0-9a-f]+]]" [shape=box label="1\nCHILD GRAPH [[INNER:0x[0-9a-f]+]]"
  // DOT: "[[FIRST]]" -> "[[SECOND]]"
  // DOT: subgraph "cluster_[[INNER]]"

  SHOW("itself as a child", cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, graph));
  // CHECK: itself as a child: cudaErrorInvalidValue
  SHOW("a huge count", cudaGraphAddEmptyNode(&node, graph, &first, ~size_t(0)));
  // CHECK: a huge count: cudaErrorInvalidValue
  SHOW("a node as a graph", cudaGraphInstantiate(&exec, (cudaGraph_t)first));
  // CHECK: a node as a graph: cudaErrorInvalidValue
  SHOW("device launch", cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagDeviceLaunch));
  // CHECK: launching a graph from the device is not supported
  // CHECK: device launch: cudaErrorNotSupported
  cudaGraphNodeParams semaphore = {cudaGraphNodeTypeExtSemaphoreWait};
  SHOW("semaphore", cudaGraphAddNode(&node, graph, nullptr, 0, &semaphore));
  // CHECK: a node for external semaphores is not supported
  // CHECK: semaphore: cudaErrorNotSupported
  cudaGraphChildGraphNodeGetGraph(second, &inner);
  SHOW("a node's graph", cudaGraphDestroy(inner));
  // CHECK: a node's graph: cudaErrorInvalidValue

  static std::atomic<int> destroyed;
  cudaUserObject_t object;
  cudaUserObjectCreate(
      &object, nullptr, [](void *) { ++destroyed; }, 1, cudaUserObjectNoDestructorSync);
  cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove);
  SHOW("a moved reference", cudaUserObjectRelease(object));
  // CHECK: a moved reference: cudaErrorInvalidValue
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, 0);
  cudaGraphDestroy(graph);
  cudaGraphExecDestroy(exec);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  printf("while the launch runs: %d\n", destroyed.load());
  // CHECK: while the launch runs: 0
  *(volatile int *)flag = 1;
  for (int i = 0; i < 20000 && !destroyed; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  printf("afterwards: %d\n", destroyed.load());
  // CHECK: afterwards: 1

  SHOW("stale", cudaGraphDestroy(graph));
  SHOW("stale", cudaGraphAddEmptyNode(&node, inner, nullptr, 0));
  SHOW("stale", cudaGraphDestroyNode(first));
  SHOW("stale", cudaGraphLaunch(exec, 0));
  SHOW("stale", cudaUserObjectRetain(object));
  // CHECK-COUNT-5: stale: cudaErrorInvalidValue
}
