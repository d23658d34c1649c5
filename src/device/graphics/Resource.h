// An object of OpenGL's that the program has registered with CUDA.
//
// A GPU lets both APIs use one piece of memory in turn. Here the resource has device memory of its
// own: mapping copies the object into it, and unmapping copies it back. Only the program's thread
// can use its OpenGL context, so both copy within the call, and unmapping first waits for the
// stream.
//
// The addresses and the arrays stay the same from one mapping to the next, as they do on a GPU, and
// programs count on that. But they are an allocation only while they are mapped.
#pragma once

#include "device/Handles.h"
#include "device/graphics/Object.h"

namespace softwarp::device {

class GraphicsResource {
public:
  using Handle = cudaGraphicsResource *;

  /// `flags` are cudaGraphicsRegisterFlags.
  static Expected<Handle> registerBuffer(Context &context, gl::Name name, unsigned flags);
  static Expected<Handle> registerImage(Context &context, gl::Name name, gl::Enum target,
                                        unsigned flags);
  /// It needs no OpenGL context, which programs often end first.
  static Error unregister(Handle handle);

  static Error map(Stream &stream, llvm::ArrayRef<Handle> resources);
  static Error unmap(Stream &stream, llvm::ArrayRef<Handle> resources);

  /// The calls from before CUDA 3 know a buffer by its name in OpenGL.
  static Error registerByName(Context &context, gl::Name name);
  static Expected<Handle> findByName(const Context &context, gl::Name name);

  GraphicsResource(Context &context, std::unique_ptr<gl::Object> object, unsigned flags);
  ~GraphicsResource();

  Error setMapFlags(unsigned flags);
  Expected<AddressRange> mappedBuffer() const;
  /// `layer` is a layer or a cube's face.
  Expected<cudaArray_t> mappedArray(unsigned layer, unsigned level);
  Expected<cudaMipmappedArray_t> mappedMipmap() const;

  Context &context;

private:
  using Batch = llvm::SmallVector<std::shared_ptr<GraphicsResource>, 4>;

  static Expected<Handle> add(Context &context, std::unique_ptr<gl::Object> object, unsigned flags);
  static Expected<Batch> findAll(llvm::ArrayRef<Handle> resources, bool mapped);

  Error checkMapped(bool asArray) const;
  Expected<gl::Layout> inspect(const gl::OpenGL &gl) const;
  Error makeStorage(gl::Layout wanted);
  void dropArrays();
  Error copyIn(const gl::OpenGL &gl);
  Error copyOut(const gl::OpenGL &gl);
  uint64_t checksum() const;

  const std::unique_ptr<gl::Object> object;
  const unsigned arrayFlags;
  unsigned mapFlags;
  Handle handle = nullptr;
  std::optional<gl::Name> knownAs;

  gl::Layout layout;
  AllocationRef storage;
  cudaMipmappedArray_t mipmap = nullptr;
  std::map<std::pair<unsigned, unsigned>, cudaArray_t> layers; ///< By level and layer.

  AllocationRef mapping;
  uint64_t readOnlyChecksum = 0;
};

/// What cudaGLGetDevices does.
Error storeOpenGlDevices(unsigned *count, int *devices, unsigned capacity, int which);

} // namespace softwarp::device
