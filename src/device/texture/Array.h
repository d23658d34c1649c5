// CUDA arrays. Their layout is opaque to programs, so here it is the plainest: rows without gaps.
#pragma once

#include "device/memory/Transfer.h"
#include "device/texture/Format.h"

namespace softwarp::device {

constexpr unsigned cubeFaces = 6;

struct ArrayShape {
  bool isLayered() const { return flags & cudaArrayLayered; }
  bool isCube() const { return flags & cudaArrayCubemap; }
  bool isVolume() const { return extent.depth && !isLayered() && !isCube(); }
  /// With the width in bytes, and 1 for a missing dimension.
  Extent box() const;
  uint64_t bytes() const;
  /// The next level of a mipmap, and how many it can have with this as the first.
  ArrayShape halved() const;
  unsigned mostLevels() const;
  bool operator==(const ArrayShape &) const;

  Format format;
  cudaExtent extent; ///< As the program gave it.
  unsigned flags;
};

struct Array : ArrayShape {
  Context &context;
  DeviceAddress start;
  AllocationRef storage; ///< Null for a view.
  bool isPart;           ///< Of a mipmapped array or a graphics resource, and freed with that.
};

struct MipmappedArray {
  Context &context;
  std::vector<cudaArray_t> levels;
  bool isView = false;
};

Expected<cudaArray_t> createArray(Context &context, const ArrayShape &shape);
/// `levels` is brought into the range that the shape allows.
Expected<cudaMipmappedArray_t> createMipmappedArray(Context &context, const ArrayShape &shape,
                                                    unsigned levels);
/// Both wait for the work that may use the array.
Error destroyArray(cudaArray_t handle);
Error destroyMipmappedArray(cudaMipmappedArray_t handle);

/// Arrays over memory that has another owner, which programs cannot free. Levels have no gaps.
cudaArray_t viewAsArray(Context &context, const ArrayShape &shape, DeviceAddress start);
cudaMipmappedArray_t viewAsMipmappedArray(Context &context, llvm::ArrayRef<ArrayShape> levels,
                                          DeviceAddress start);
void dropView(cudaArray_t handle);
void dropView(cudaMipmappedArray_t handle);

Expected<std::shared_ptr<Array>> findArray(cudaArray_const_t handle);
Expected<cudaArray_t> levelOf(cudaMipmappedArray_const_t handle, unsigned level);

/// One end of a copy of `extent`, which must lie within the array. Widths count bytes.
Expected<Place> placeInArray(cudaArray_const_t handle, Extent offset, Extent extent);
/// Likewise, for `bytes` that run on from the end of one row to the start of the next.
Expected<Place> runInArray(cudaArray_const_t handle, Extent offset, uint64_t bytes);

} // namespace softwarp::device
