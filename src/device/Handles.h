// Everything that programs refer to by handle. Both APIs use the same handles.
#pragma once

#include "device/HandleTable.h"

struct cudaGraphicsResource;
struct CUctx_st;
struct CUtexref_st;

namespace softwarp::device {

class Context;
class Event;
class Executable;
class Graph;
class GraphicsResource;
class Kernel;
class Library;
class Pool;
class Reference;
class Stream;
class Texture;
struct Array;
struct MipmappedArray;
struct Node;

struct Handles {
  HandleTable<Context, CUctx_st *, cudaErrorDeviceUninitialized> contexts;
  HandleTable<Stream, cudaStream_t> streams;
  HandleTable<Event, cudaEvent_t> events;
  HandleTable<Library, cudaLibrary_t> libraries; ///< The driver's modules too.
  HandleTable<Kernel, cudaKernel_t> kernels;     ///< The driver's functions too.
  HandleTable<Graph, cudaGraph_t, cudaErrorInvalidValue> graphs;
  HandleTable<Node, cudaGraphNode_t, cudaErrorInvalidValue> nodes;
  HandleTable<Executable, cudaGraphExec_t, cudaErrorInvalidValue> executables;
  HandleTable<Pool, cudaMemPool_t, cudaErrorInvalidValue> pools;
  HandleTable<Array, cudaArray_t> arrays;
  HandleTable<MipmappedArray, cudaMipmappedArray_t> mipmappedArrays;
  HandleTable<Texture, unsigned long long, cudaErrorInvalidValue> textures, surfaces;
  HandleTable<Reference, CUtexref_st *> references; ///< To surfaces too.
  HandleTable<GraphicsResource, cudaGraphicsResource *> graphicsResources;
};

Handles &handles();

} // namespace softwarp::device
