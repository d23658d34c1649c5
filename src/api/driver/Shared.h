// What makes the entry points of api/common the driver's.
#pragma once

#include "api/driver/Call.h"

#define ENTRY(name) CUresult cu##name

namespace softwarp::api::driver {

using AccessFlags = CUmemAccess_flags;
using AccessRule = CUmemAccessDesc;
using AllocParameters = CUDA_MEM_ALLOC_NODE_PARAMS;
using AllocationType = CUmemAllocationType;
using AttributeId = CUkernelNodeAttrID;
using AttributeValue = CUkernelNodeAttrValue;
using CaptureMode = CUstreamCaptureMode;
using CaptureStatus = CUstreamCaptureStatus;
using CopyParameters = CUDA_MEMCPY3D;
using EdgeData = CUgraphEdgeData;
using FillParameters = CUDA_MEMSET_NODE_PARAMS;
using GraphMemoryAttribute = CUgraphMem_attribute;
using HostParameters = CUDA_HOST_NODE_PARAMS;
using InstantiateParameters = CUDA_GRAPH_INSTANTIATE_PARAMS;
using KernelParameters = CUDA_KERNEL_NODE_PARAMS;
using Location = CUmemLocation;
using NodeParameters = CUgraphNodeParams;
using NodeType = CUgraphNodeType;
using Pointer = CUdeviceptr;
using PoolAttribute = CUmemPool_attribute;
using PoolProperties = CUmemPoolProps;
using Status = CUresult;
using StreamCallback = CUstreamCallback;
using Uint64 = cuuint64_t;
using UpdateOutcome = CUgraphExecUpdateResultInfo;

/// For a call that needs no stream.
CUresult run(auto body, const char *name = __builtin_FUNCTION()) { return call(body, name); }

} // namespace softwarp::api::driver
