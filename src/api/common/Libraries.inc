// The calls for libraries of device code. The file that includes this adds JitOption and
// LibraryOption to the types of its API's Shared.h.

namespace {

/// With an `owner`, the library is a module and is loaded there at once.
Expected<cudaLibrary_t> createLibrary(Expected<Containers> containers, Context *owner) {
  TRY(containers.takeError());
  const auto library = std::make_shared<Library>(owner);
  Error error = [&]() -> Error {
    for (std::string &bytes : *containers)
      TRY(library->add(std::move(bytes)).takeError());
    return owner ? owner->load(*library).takeError() : Error::success();
  }();
  if (!error)
    return library->handle();
  library->unloadEverywhere();
  return error;
}

/// `read` gives the containers.
Error load(cudaLibrary_t *result, Context *owner, Expected<JitOptions> options, auto read) {
  TRY(require(result, "the pointer for the result is null"));
  TRY(options.takeError());
  return options->report(store(result, createLibrary(read(), owner)));
}

Error checkLibraryOptions(const LibraryOption *options, unsigned count) {
  TRY(require(options || count == 0, "the library's options are null"));
  for (LibraryOption option : llvm::ArrayRef(options, count))
    TRY(require(unsigned(option) < CU_LIBRARY_NUM_OPTIONS, "unknown option"));
  return Error::success();
}

Status withLibrary(cudaLibrary_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  return withObject(handles().libraries, handle, body, name);
}

Error describeVariable(Pointer *address, size_t *bytes, Library &library, const char *name) {
  TRY(require(name && (address || bytes), "the name is null, or both results are"));
  TRY_LET(context, currentContext());
  TRY_LET(variable, library.variable(name));
  TRY_LET(module, library.contextFor(context).load(library));
  storeIfAsked(as<DeviceAddress>(address), module->rangeOf(variable).start);
  storeIfAsked(bytes, variable.size);
  return Error::success();
}

} // namespace

ENTRY(LibraryLoadData)(cudaLibrary_t *library, const void *image, JitOption *options, void **values,
                       unsigned optionCount, LibraryOption *libraryOptions, void **,
                       unsigned libraryOptionCount) {
  return run([&]() -> Error {
    TRY(checkLibraryOptions(libraryOptions, libraryOptionCount));
    return load(library, nullptr, JitOptions::parse(optionCount, as<CUjit_option>(options), values),
                [&] { return readImage(image); });
  });
}

ENTRY(LibraryLoadFromFile)(cudaLibrary_t *library, const char *path, JitOption *options,
                           void **values, unsigned optionCount, LibraryOption *libraryOptions,
                           void **, unsigned libraryOptionCount) {
  return run([&]() -> Error {
    TRY(checkLibraryOptions(libraryOptions, libraryOptionCount));
    return load(library, nullptr, JitOptions::parse(optionCount, as<CUjit_option>(options), values),
                [&] { return readImageFile(path); });
  });
}

ENTRY(LibraryUnload)(cudaLibrary_t handle) {
  return withLibrary(handle, [](Library &library) -> Error {
    library.unloadEverywhere();
    return Error::success();
  });
}

ENTRY(LibraryGetKernel)(cudaKernel_t *result, cudaLibrary_t handle, const char *name) {
  return withLibrary(handle, [&](Library &library) -> Error {
    TRY(require(name, "the name is null"));
    TRY_LET(kernel, library.kernel(name));
    return store(result, kernel.handle);
  });
}

ENTRY(LibraryGetKernelCount)(unsigned *count, cudaLibrary_t handle) {
  return withLibrary(handle,
                     [&](Library &library) { return store(count, library.kernels().size()); });
}

ENTRY(LibraryEnumerateKernels)(cudaKernel_t *kernels, unsigned count, cudaLibrary_t handle) {
  return withLibrary(handle, [&](Library &library) -> Error {
    TRY(require(kernels, "the array for the result is null"));
    for (size_t i = 0; i < count && i < library.kernels().size(); ++i)
      kernels[i] = library.kernels()[i].handle;
    return Error::success();
  });
}

ENTRY(LibraryGetGlobal)(Pointer *address, size_t *bytes, cudaLibrary_t handle, const char *name) {
  return withLibrary(
      handle, [&](Library &library) { return describeVariable(address, bytes, library, name); });
}

ENTRY(LibraryGetManaged)(Pointer *address, size_t *bytes, cudaLibrary_t handle, const char *name) {
  return withLibrary(handle, [&](Library &library) -> Error {
    TRY(require(name, "the name is null"));
    TRY_LET(variable, library.variable(name));
    TRY(require(isManaged(variable), "the variable is not managed", cudaErrorSymbolNotFound));
    return describeVariable(address, bytes, library, name);
  });
}
