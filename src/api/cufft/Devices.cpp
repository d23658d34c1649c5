// Plans for several devices. A descriptor holds one array in slabs, one on each device. A transform
// gathers them on the host, runs there, and deals the result out again.
//
//   a batch                       whole transforms to each device
//   one transform, in order       slabs of the first axis
//   one transform, shuffled       slabs of the second axis
//
// One transform runs in place, and turns either of its two orders into the other. With one axis, we
// make both the same: what cuFFT's shuffle is there, only cufftXtQueryPlan would tell.
#include "api/cufft/Plan.h"
#include "device/memory/Allocate.h"
#include "device/memory/Transfer.h"

#include <cufftXt.h>

namespace softwarp::api::cufft {
namespace {

/// An array as `rows` of `columns` items, which are divided among the devices.
struct Division {
  uint64_t bytes() const { return rows * columns * itemBytes; }
  /// The first devices take what is left over.
  uint64_t firstColumn(uint64_t device) const {
    return columns / devices * device + std::min(device, columns % devices);
  }
  Extent slab(uint64_t device) const {
    return {(firstColumn(device + 1) - firstColumn(device)) * itemBytes, rows};
  }

  uint64_t devices, rows, columns, itemBytes;
};

bool isInPlace(int format) { return format >= CUFFT_XT_FORMAT_INPLACE; }

Division divide(const Plan &plan, int format) {
  const Shape &shape = *plan.shape;
  const bool isOutput =
      isInPlace(format) ? isComplex(shape.output.type) : format == CUFFT_XT_FORMAT_OUTPUT;
  const Side &side = isOutput ? shape.output : shape.input;
  const Shape::Axes axes = shape.axesOf(side, isInPlace(format));
  const bool isShuffled = format == CUFFT_XT_FORMAT_INPLACE_SHUFFLED && shape.sizes.size() > 1;
  const size_t axis = shape.batchSize > 1 ? 0 : isShuffled ? 2 : 1;
  return {plan.devices.size(), uint64_t(axis == 2 ? axes[1].count : 1), uint64_t(axes[axis].count),
          uint64_t(axes[axis].stride) * sizeOf(side.type)};
}

Error checkSeveral(const Plan &plan) {
  TRY(checkMade(plan));
  return refuseUnless(!plan.devices.empty(), CUFFT_INVALID_PLAN, "the plan is for one device");
}

Error checkDescriptor(const Plan &plan, const cudaLibXtDesc *array) {
  return require(array && array->descriptor && array->descriptor->nGPUs == int(plan.devices.size()),
                 "a descriptor is null, or of another plan");
}

Expected<Context &> contextOf(int ordinal) {
  TRY_LET(device, Device::get(ordinal));
  device.primary().activate();
  return device.primary();
}

enum class Way { Gather, Deal };

Error transfer(const Plan &plan, const cudaLibXtDesc &array, void *whole, Way way) {
  const Division division = divide(plan, array.subFormat);
  for (uint64_t index = 0; index < division.devices; ++index) {
    TRY_LET(context, contextOf(array.descriptor->GPUs[index]));
    TRY(context.drain());
    const Extent extent = division.slab(index);
    const Place slab{toAddress(array.descriptor->data[index]), true, extent.width},
        part{toAddress(whole) + division.firstColumn(index) * division.itemBytes, false,
             division.columns * division.itemBytes};
    TRY(copy(*context.legacyStream(), way == Way::Deal ? slab : part,
             way == Way::Deal ? part : slab, extent, Timing::Sync));
  }
  return Error::success();
}

using Buffer = std::unique_ptr<std::byte[]>;

Expected<Buffer> bufferFor(const Plan &plan, const cudaLibXtDesc *array) {
  TRY(checkDescriptor(plan, array));
  Buffer buffer(new (std::nothrow) std::byte[divide(plan, array->subFormat).bytes()]());
  TRY(refuseUnless(buffer != nullptr, CUFFT_ALLOC_FAILED, "the host is out of memory"));
  return buffer;
}

Error releaseArray(cudaLibXtDesc *array) {
  TRY(require(array && array->descriptor, "the descriptor is null"));
  for (int index = 0; index < array->descriptor->nGPUs; ++index) {
    TRY_LET(context, contextOf(array->descriptor->GPUs[index]));
    TRY(release(context, toAddress(array->descriptor->data[index]), MemoryKind::Device));
  }
  delete array->descriptor;
  delete array;
  return Error::success();
}

Expected<cudaLibXtDesc *> allocateArray(const Plan &plan, int format) {
  auto *array = new cudaLibXtDesc{0, new cudaXtDesc{}, LIB_FORMAT_CUFFT, format};
  for (const auto [index, ordinal] : llvm::enumerate(plan.devices)) {
    const auto bytesAs = [&, index = index](int layout) {
      const Extent slab = divide(plan, layout).slab(index);
      return slab.width * slab.height;
    };
    const uint64_t bytes = isInPlace(format) ? std::max(bytesAs(CUFFT_XT_FORMAT_INPLACE),
                                                        bytesAs(CUFFT_XT_FORMAT_INPLACE_SHUFFLED))
                                             : bytesAs(format);
    Expected<DeviceAddress> slab =
        allocate(cantFail(contextOf(ordinal)), MemoryKind::Device, bytes);
    if (!slab) {
      consumeError(releaseArray(array));
      return refuse(CUFFT_ALLOC_FAILED, toString(slab.takeError()));
    }
    cudaXtDesc &slabs = *array->descriptor;
    slabs.GPUs[index] = ordinal;
    slabs.data[index] = toPointer(*slab);
    slabs.size[index] = bytes;
    ++slabs.nGPUs;
  }
  return array;
}

cufftResult execute(cufftHandle handle, cudaLibXtDesc *input, cudaLibXtDesc *output,
                    int direction = CUFFT_FORWARD, const char *name = __builtin_FUNCTION()) {
  const auto run = [&](Plan &plan) -> Error {
    TRY(checkSeveral(plan));
    TRY(require(plan.shape->input.type != plan.shape->output.type || std::abs(direction) == 1,
                "unknown direction"));
    const bool inPlace = input == output, isBatch = plan.shape->batchSize > 1;
    TRY(refuseUnless(inPlace || isBatch, CUFFT_NOT_SUPPORTED, "one transform runs only in place"));
    TRY_LET(from, bufferFor(plan, input));
    Buffer to;
    if (!inPlace)
      TRY(bufferFor(plan, output).moveInto(to));
    TRY(require(plan.shape->input.type == plan.shape->output.type ||
                    (inPlace ? isInPlace(input->subFormat)
                             : input->subFormat == CUFFT_XT_FORMAT_INPUT &&
                                   output->subFormat == CUFFT_XT_FORMAT_OUTPUT),
                "a descriptor's format does not suit its use"));
    TRY(transfer(plan, *input, from.get(), Way::Gather));
    void *result = inPlace ? from.get() : to.get();
    plan.transformer->run(from.get(), result, inPlace, direction);
    if (!isBatch)
      output->subFormat = input->subFormat == CUFFT_XT_FORMAT_INPLACE
                              ? CUFFT_XT_FORMAT_INPLACE_SHUFFLED
                              : CUFFT_XT_FORMAT_INPLACE;
    return transfer(plan, *output, result, Way::Deal);
  };
  return withPlan(handle, run, name);
}

/// What is shuffled comes into order.
Error copyBetween(const Plan &plan, cudaLibXtDesc *to, const cudaLibXtDesc *from) {
  TRY(checkDescriptor(plan, to));
  TRY_LET(whole, bufferFor(plan, from));
  TRY(require(divide(plan, to->subFormat).bytes() == divide(plan, from->subFormat).bytes(),
              "the descriptors' formats do not match"));
  TRY(transfer(plan, *from, whole.get(), Way::Gather));
  if (from->subFormat == CUFFT_XT_FORMAT_INPLACE_SHUFFLED)
    to->subFormat = CUFFT_XT_FORMAT_INPLACE;
  return transfer(plan, *to, whole.get(), Way::Deal);
}

} // namespace
} // namespace softwarp::api::cufft

using namespace softwarp::api::cufft;

cufftResult cufftXtSetGPUs(cufftHandle handle, int count, int *devices) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(refuseUnless(!plan.shape, CUFFT_INVALID_PLAN, "the plan has been made already"));
    TRY(require(devices && count >= 2 && count <= int(Card::limit),
                "there must be from 2 to 16 devices"));
    for (const int ordinal : llvm::ArrayRef(devices, count))
      TRY(refuseUnless(ordinal >= 0 && ordinal < Device::count(), CUFFT_INVALID_DEVICE,
                       "there is no such device"));
    plan.devices.assign(devices, devices + count);
    return Error::success();
  });
}

cufftResult cufftXtMalloc(cufftHandle handle, cudaLibXtDesc **result, cufftXtSubFormat format) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(checkSeveral(plan));
    TRY(require(result && unsigned(format) <= CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
                "the pointer for the result is null, or the format is unknown"));
    return store(result, allocateArray(plan, format));
  });
}

cufftResult cufftXtFree(cudaLibXtDesc *array) { return finish(__func__, releaseArray(array)); }

cufftResult cufftXtMemcpy(cufftHandle handle, void *to, void *from, cufftXtCopyType type) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(checkSeveral(plan));
    TRY(require(to && from && unsigned(type) < CUFFT_COPY_UNDEFINED,
                "a pointer is null, or the type of copy is unknown"));
    if (type == CUFFT_COPY_DEVICE_TO_DEVICE)
      return copyBetween(plan, static_cast<cudaLibXtDesc *>(to),
                         static_cast<cudaLibXtDesc *>(from));
    const bool deals = type == CUFFT_COPY_HOST_TO_DEVICE;
    const auto *array = static_cast<cudaLibXtDesc *>(deals ? to : from);
    TRY(checkDescriptor(plan, array));
    return transfer(plan, *array, deals ? from : to, deals ? Way::Deal : Way::Gather);
  });
}

#define DIRECTED(name)                                                                             \
  cufftResult name(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output, int direction) { \
    return execute(plan, input, output, direction);                                                \
  }
#define REAL(name)                                                                                 \
  cufftResult name(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output) {                \
    return execute(plan, input, output);                                                           \
  }
DIRECTED(cufftXtExecDescriptor)
DIRECTED(cufftXtExecDescriptorC2C)
DIRECTED(cufftXtExecDescriptorZ2Z)
REAL(cufftXtExecDescriptorR2C)
REAL(cufftXtExecDescriptorC2R)
REAL(cufftXtExecDescriptorD2Z)
REAL(cufftXtExecDescriptorZ2D)
