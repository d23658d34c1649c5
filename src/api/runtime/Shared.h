// What makes the entry points of api/common the runtime's.
#pragma once

#include "api/runtime/Call.h"

#define ENTRY(name) cudaError_t cuda##name

namespace softwarp::api::runtime {

using AccessFlags = cudaMemAccessFlags;
using AccessRule = cudaMemAccessDesc;
using AllocParameters = cudaMemAllocNodeParams;
using AllocationType = cudaMemAllocationType;
using AttributeId = cudaLaunchAttributeID;
using AttributeValue = cudaLaunchAttributeValue;
using CaptureMode = cudaStreamCaptureMode;
using CaptureStatus = cudaStreamCaptureStatus;
using CopyParameters = cudaMemcpy3DParms;
using EdgeData = cudaGraphEdgeData;
using FillParameters = cudaMemsetParams;
using GraphMemoryAttribute = cudaGraphMemAttributeType;
using HostParameters = cudaHostNodeParams;
using InstantiateParameters = cudaGraphInstantiateParams;
using KernelParameters = cudaKernelNodeParams;
using Location = cudaMemLocation;
using NodeParameters = cudaGraphNodeParams;
using NodeType = cudaGraphNodeType;
using Pointer = void *;
using PoolAttribute = cudaMemPoolAttr;
using PoolProperties = cudaMemPoolProps;
using Status = cudaError_t;
using StreamCallback = cudaStreamCallback_t;
using Uint64 = unsigned long long;
using UpdateOutcome = cudaGraphExecUpdateResultInfo;

/// For a call that needs no stream.
cudaError_t run(auto body, const char *name = __builtin_FUNCTION()) {
  return withContext([&](Context &) { return body(); }, name);
}

} // namespace softwarp::api::runtime
