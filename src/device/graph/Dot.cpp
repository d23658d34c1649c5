// A graph in Graphviz's language. Each child graph and each body is a cluster of its own.
#include "device/graph/Editing.h"
#include "device/graph/GraphMemory.h"
#include "support/Files.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GraphWriter.h"

using namespace llvm;

namespace softwarp::device {
namespace {

struct Label {
  std::string title;
  unsigned detailFlag = 0; ///< The flag that asks for `detail`.
  std::string detail;
};

/// Only the driver has names for these flags.
constexpr unsigned allocFlag = 1 << 11, freeFlag = 1 << 12, valuesFlag = 1 << 13;

std::string show(Dim3 shape) { return formatv("({0},{1},{2})", shape.x, shape.y, shape.z); }
std::string show(Extent size) {
  return formatv("{0} bytes x {1} x {2}", size.width, size.height, size.depth);
}
std::string show(AddressRange range) {
  return formatv("{0} bytes at {1}", range.size, toPointer(range.start));
}

Label labelOf(const Operation &operation) {
  return operation.visit(makeVisitor(
      [](const EmptyOp &) { return Label{"EMPTY"}; },
      [](const OpaqueOp &) { return Label{"LIBRARY CALL"}; },
      [](const ChildOp &op) { return Label{formatv("CHILD GRAPH {0}", op.graph->handle)}; },
      [](const ConditionalOp &op) {
        constexpr const char *kinds[] = {"IF", "WHILE", "SWITCH"};
        return Label{formatv("CONDITIONAL {0} {1}", kinds[op.kind],
                             make_range(op.bodyHandles.begin(), op.bodyHandles.end())),
                     cudaGraphDebugDotFlagsConditionalNodeParams,
                     formatv("handle {0:x}", op.handle)};
      },
      [](const KernelOp &op) {
        return Label{op.function->kernel.displayName(), cudaGraphDebugDotFlagsKernelNodeParams,
                     formatv("<<<{0}, {1}, {2}>>>", show(op.config.grid), show(op.config.block),
                             op.config.dynamicSharedBytes)};
      },
      [](const CopyOp &op) {
        return Label{"MEMCPY", cudaGraphDebugDotFlagsMemcpyNodeParams,
                     formatv("{0} from {1} to {2}", show(op.extent), toPointer(op.from.start),
                             toPointer(op.to.start))};
      },
      [](const FillOp &op) {
        return Label{"MEMSET", cudaGraphDebugDotFlagsMemsetNodeParams,
                     formatv("{0} at {1} to {2:x}", show(op.extent), toPointer(op.to.start),
                             op.pattern.value)};
      },
      [](const HostOp &op) {
        return Label{"HOST", cudaGraphDebugDotFlagsHostNodeParams,
                     formatv("{0}({1})", reinterpret_cast<void *>(op.function), op.userData)};
      },
      []<cudaGraphNodeType type>(const EventOp<type> &op) {
        return Label{type == RecordOp::type ? "EVENT_RECORD" : "EVENT_WAIT",
                     cudaGraphDebugDotFlagsEventNodeParams, formatv("{0}", op.handle)};
      },
      [](const AllocOp &op) {
        return Label{"MEM_ALLOC", allocFlag,
                     show(AddressRange{op.buffer->range().start, op.bytes})};
      },
      [](const FreeOp &op) { return Label{"MEM_FREE", freeFlag, show(op.buffer->range())}; },
      [](const ValuesOp &op) {
        return Label{"BATCH_MEM_OP", valuesFlag, formatv("{0} operations", op.accesses.size())};
      }));
}

void print(raw_ostream &out, const Graph &graph, unsigned flags) {
  out << formatv("subgraph \"cluster_{0}\" {{\n  label=\"graph {0}\";\n", graph.handle);
  for (const auto [index, node] : enumerate(graph.nodes)) {
    const Label label = labelOf(node->operation);
    std::string text = formatv("{0}\n{1}", index, label.title);
    if (flags & label.detailFlag)
      text += "\n" + label.detail;
    if (flags & cudaGraphDebugDotFlagsHandles)
      text += formatv("\nnode {0}", node->handle);
    out << formatv("  \"{0}\" [shape=box label=\"{1}\"];\n", node->handle, DOT::EscapeString(text));
    for (const Edge &edge : node->before)
      out << formatv("  \"{0}\" -> \"{1}\";\n", edge.node->handle, node->handle);
  }
  out << "}\n";
  for (const auto &node : graph.nodes)
    for (const auto &inner : node->operation.graphs())
      print(out, *inner, flags);
}

} // namespace

Error printDot(cudaGraph_t handle, const char *path, unsigned flags) {
  const auto lock = lockGraphs();
  TRY_LET(graph, handles().graphs.find(handle));
  TRY(require(path, "the path is null"));
  const std::error_code code = writeFile(path, [&](raw_ostream &out) {
    out << "digraph dot {\n";
    print(out, *graph, flags & cudaGraphDebugDotFlagsVerbose ? ~0u : flags);
    out << "}\n";
  });
  return code ? fail(cudaErrorOperatingSystem, Twine(path) + ": " + code.message())
              : Error::success();
}

} // namespace softwarp::device
