#include "device/texture/Array.h"

#include "device/Context.h"

#include <bit>

namespace softwarp::device {
namespace {

Error checkDimensions(const ArrayShape &shape) {
  const auto [width, height, depth] = shape.extent;
  TRY(require(width != 0, "the width is 0"));
  if (shape.isCube())
    return require(width == height && depth != 0 &&
                       (shape.isLayered() ? depth % cubeFaces == 0 : depth == cubeFaces),
                   "a cubemap has square faces, six to a layer");
  return shape.isLayered() ? require(depth != 0, "there are no layers")
                           : require(height != 0 || depth == 0, "there is a depth but no height");
}

bool fitsDevice(const Device &device, const ArrayShape &shape, bool mipmapped) {
  const auto [width, height, depth] = shape.extent;
  const auto within = [&](size_t size, cudaDeviceAttr limit) {
    return size <= size_t(device[limit]);
  };
#define WITHIN(size, limit) within(size, cudaDevAttrMax##limit)
#define WITHIN_2D(kind) (WITHIN(width, kind##Width) && WITHIN(height, kind##Height))
  if (shape.isCube())
    return shape.isLayered() ? WITHIN(width, TextureCubemapLayeredWidth) &&
                                   WITHIN(depth, TextureCubemapLayeredLayers)
                             : WITHIN(width, TextureCubemapWidth);
  if (shape.isLayered())
    return height ? WITHIN_2D(Texture2DLayered) && WITHIN(depth, Texture2DLayeredLayers)
                  : WITHIN(width, Texture1DLayeredWidth) && WITHIN(depth, Texture1DLayeredLayers);
  if (depth)
    return (WITHIN_2D(Texture3D) && WITHIN(depth, Texture3DDepth)) ||
           (WITHIN(width, Texture3DWidthAlt) && WITHIN(height, Texture3DHeightAlt) &&
            WITHIN(depth, Texture3DDepthAlt));
  if (height)
    return mipmapped                              ? WITHIN_2D(Texture2DMipmapped)
           : shape.flags & cudaArrayTextureGather ? WITHIN_2D(Texture2DGather)
                                                  : WITHIN_2D(Texture2D);
  return mipmapped                                 ? WITHIN(width, Texture1DMipmappedWidth)
         : shape.flags & cudaArraySurfaceLoadStore ? WITHIN(width, Surface1DWidth)
                                                   : WITHIN(width, Texture1DWidth);
#undef WITHIN_2D
#undef WITHIN
}

Error checkShape(const Device &device, const ArrayShape &shape, bool mipmapped) {
  if (shape.flags & (cudaArraySparse | cudaArrayDeferredMapping))
    return unsupported("a sparse array, or one whose memory is mapped later,");
  TRY(requireFlags(shape.flags, cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                                    cudaArrayTextureGather));
  TRY(checkDimensions(shape));
  TRY(require(!(shape.flags & cudaArrayTextureGather) ||
                  (shape.extent.height && !shape.extent.depth),
              "only a plain 2D array can be gathered from"));
  return require(fitsDevice(device, shape, mipmapped), "the array is past the device's limits");
}

Expected<cudaArray_t> addArray(Context &context, const ArrayShape &shape, bool isLevel) {
  TRY_LET(storage, context.memory.allocate({.kind = MemoryKind::Device,
                                            .bytes = shape.bytes(),
                                            .context = &context,
                                            .origin = Origin::Texture}));
  return handles().arrays.add(
      std::make_shared<Array>(shape, context, storage->start, storage, isLevel));
}

void dropArrays(llvm::ArrayRef<cudaArray_t> dropped) {
  for (cudaArray_t handle : dropped)
    if (const auto array = llvm::expectedToStdOptional(handles().arrays.take(handle));
        array && (*array)->storage)
      (*array)->context.memory.retire(*(*array)->storage);
}

bool fits(uint64_t offset, uint64_t length, uint64_t size) {
  return offset <= size && length <= size - offset;
}

Place startOf(const Array &array) {
  const Extent box = array.box();
  return {array.start, /*mustBeOnDevice=*/true, box.width, box.height};
}

} // namespace

Extent ArrayShape::box() const {
  return {extent.width * format.texelBytes(), std::max<size_t>(extent.height, 1),
          std::max<size_t>(extent.depth, 1)};
}

uint64_t ArrayShape::bytes() const {
  const auto [width, height, depth] = box();
  return width * height * depth;
}

ArrayShape ArrayShape::halved() const {
  const auto half = [](size_t size) { return size > 1 ? size / 2 : size; };
  return {format,
          {half(extent.width), half(extent.height), isVolume() ? half(extent.depth) : extent.depth},
          flags};
}

unsigned ArrayShape::mostLevels() const {
  return std::bit_width(std::max({extent.width, extent.height, isVolume() ? extent.depth : 0}));
}

bool ArrayShape::operator==(const ArrayShape &other) const {
  const auto fields = [](const ArrayShape &shape) {
    return std::tuple(shape.format.encoding, shape.format.bits, shape.format.channels,
                      shape.extent.width, shape.extent.height, shape.extent.depth, shape.flags);
  };
  return fields(*this) == fields(other);
}

Expected<cudaArray_t> createArray(Context &context, const ArrayShape &shape) {
  TRY(checkShape(context.device, shape, /*mipmapped=*/false));
  return addArray(context, shape, /*isLevel=*/false);
}

Expected<cudaMipmappedArray_t> createMipmappedArray(Context &context, const ArrayShape &base,
                                                    unsigned levels) {
  TRY(checkShape(context.device, base, /*mipmapped=*/true));
  levels = std::clamp(levels, 1U, base.mostLevels());
  auto mipmap = std::make_shared<MipmappedArray>(context);
  for (ArrayShape shape = base; mipmap->levels.size() < levels; shape = shape.halved()) {
    Expected<cudaArray_t> level = addArray(context, shape, /*isLevel=*/true);
    if (!level) {
      dropArrays(mipmap->levels);
      return level.takeError();
    }
    mipmap->levels.push_back(*level);
  }
  return handles().mipmappedArrays.add(std::move(mipmap));
}

Error destroyArray(cudaArray_t handle) {
  TRY_LET(array, findArray(handle));
  TRY(array->context.synchronize());
  if (!array->isPart)
    dropArrays(handle);
  return Error::success();
}

Error destroyMipmappedArray(cudaMipmappedArray_t handle) {
  TRY_LET(mipmap, handles().mipmappedArrays.find(handle));
  TRY(mipmap->context.synchronize());
  if (mipmap->isView)
    return Error::success();
  dropArrays(mipmap->levels);
  return handles().mipmappedArrays.remove(handle);
}

cudaArray_t viewAsArray(Context &context, const ArrayShape &shape, DeviceAddress start) {
  return handles().arrays.add(
      std::make_shared<Array>(shape, context, start, nullptr, /*isPart=*/true));
}

cudaMipmappedArray_t viewAsMipmappedArray(Context &context, llvm::ArrayRef<ArrayShape> levels,
                                          DeviceAddress start) {
  auto mipmap = std::make_shared<MipmappedArray>(context);
  mipmap->isView = true;
  for (const ArrayShape &level : levels) {
    mipmap->levels.push_back(viewAsArray(context, level, start));
    start = start + level.bytes();
  }
  return handles().mipmappedArrays.add(std::move(mipmap));
}

void dropView(cudaArray_t handle) { dropArrays(handle); }

void dropView(cudaMipmappedArray_t handle) {
  if (const auto mipmap = llvm::expectedToStdOptional(handles().mipmappedArrays.take(handle)))
    dropArrays((*mipmap)->levels);
}

Expected<std::shared_ptr<Array>> findArray(cudaArray_const_t handle) {
  return handles().arrays.find(const_cast<cudaArray_t>(handle));
}

Expected<cudaArray_t> levelOf(cudaMipmappedArray_const_t handle, unsigned level) {
  TRY_LET(mipmap, handles().mipmappedArrays.find(const_cast<cudaMipmappedArray_t>(handle)));
  TRY(require(level < mipmap->levels.size(), "there is no such level"));
  return mipmap->levels[level];
}

Expected<Place> placeInArray(cudaArray_const_t handle, Extent offset, Extent extent) {
  if (!extent.width || !extent.height || !extent.depth)
    return Place{.pitch = extent.width};
  TRY_LET(array, findArray(handle));
  const Extent box = array->box();
  TRY(require(fits(offset.width, extent.width, box.width) &&
                  fits(offset.height, extent.height, box.height) &&
                  fits(offset.depth, extent.depth, box.depth),
              "the copy goes past an edge of the array"));
  return startOf(*array).at(offset);
}

Expected<Place> runInArray(cudaArray_const_t handle, Extent offset, uint64_t bytes) {
  if (bytes == 0)
    return Place{};
  TRY_LET(array, findArray(handle));
  const Extent box = array->box();
  TRY(require(offset.width < box.width && offset.height < box.height &&
                  fits(offset.height * box.width + offset.width, bytes, box.height * box.width),
              "the copy goes past the end of the array"));
  return startOf(*array).at({offset.width, offset.height, 0});
}

} // namespace softwarp::device
