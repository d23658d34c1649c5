// cuLink: collects relocatable code into one image, which a module can be loaded from.
#include "api/driver/Call.h"
#include "device/code/Image.h"
#include "device/code/JitOptions.h"
#include "device/code/LinkCheck.h"

using namespace softwarp::api::driver;

namespace {

struct LinkState {
  JitOptions options;
  Containers inputs;
  std::string image; ///< The program uses it until it destroys the state.
};

HandleTable<LinkState, CUlinkState> &links() {
  static HandleTable<LinkState, CUlinkState> table;
  return table;
}

/// `read` gives the input's containers. The logs are those that the link was created with.
Error addInput(LinkState &link, CUjitInputType type, Expected<JitOptions> options, auto read) {
  TRY(options.takeError());
  TRY(require(unsigned(type) < CU_JIT_NUM_INPUT_TYPES, "unknown type of input"));
  if (type > CU_JIT_INPUT_FATBINARY)
    return unsupported("linking an object file, a library or NVVM IR");
  Expected<Containers> containers = read();
  TRY(link.options.report(containers.takeError()));
  llvm::move(*containers, std::back_inserter(link.inputs));
  return Error::success();
}

} // namespace

CUresult cuLinkCreate(unsigned optionCount, CUjit_option *options, void **values,
                      CUlinkState *state) {
  return withContext([&](Context &) -> Error {
    TRY(store(state, nullptr));
    TRY_LET(parsed, JitOptions::parse(optionCount, options, values));
    return store(state, links().add(std::make_shared<LinkState>(LinkState{parsed})));
  });
}

CUresult cuLinkAddData(CUlinkState state, CUjitInputType type, void *data, size_t bytes,
                       const char *name, unsigned optionCount, CUjit_option *options,
                       void **values) {
  return withObject(links(), state, [&](LinkState &link) -> Error {
    TRY(require(bytes > 0, "the input is empty"));
    return addInput(link, type, JitOptions::parse(optionCount, options, values), [&] {
      return readImage(data, {.size = bytes, .name = name ? name : "<input>", .relocatable = true});
    });
  });
}

CUresult cuLinkAddFile(CUlinkState state, CUjitInputType type, const char *path,
                       unsigned optionCount, CUjit_option *options, void **values) {
  return withObject(links(), state, [&](LinkState &link) {
    return addInput(link, type, JitOptions::parse(optionCount, options, values),
                    [&] { return readImageFile(path, /*relocatable=*/true); });
  });
}

CUresult cuLinkComplete(CUlinkState state, void **image, size_t *bytes) {
  return withObject(links(), state, [&](LinkState &link) -> Error {
    TRY(link.options.report(checkLink(link.inputs)));
    link.image = joinIntoImage(link.inputs);
    storeIfAsked(bytes, link.image.size());
    return store(image, link.image.data());
  });
}

CUresult cuLinkDestroy(CUlinkState state) {
  return call([&] { return links().remove(state); });
}
