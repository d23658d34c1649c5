#include "device/code/FatBinary.h"

#include "support/DiskCache.h"
#include "support/Files.h"
#include "support/Settings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace softwarp::device {
namespace {

constexpr unsigned newestArchitecture = 90;

/// All that we need to know of the format: where it ends.
struct Header {
  char magic[4];
  support::ulittle16_t version, headerBytes;
  support::ulittle64_t contentBytes;
};

Expected<std::string> findCuobjdump() {
  if (!settings().cuobjdump.empty())
    return settings().cuobjdump;

  const std::string beside =
      (sys::path::parent_path(libraryAt(&newestArchitecture)) + "/../libexec").str();
  for (ArrayRef<StringRef> folders : {std::vector<StringRef>{beside}, {}, {"/usr/local/cuda/bin"}})
    if (ErrorOr<std::string> found = sys::findProgramByName("cuobjdump", folders))
      return *found;
  return failLoudly(
      cudaErrorJitCompilerNotFound,
      "code built by NVIDIA's nvcc needs NVIDIA's cuobjdump to extract its PTX; run " + beside +
          "/install-cuobjdump, put one on the PATH, or rebuild the "
          "program with `softwarp cc`");
}

Expected<std::string> dumpPtx(StringRef fatBinary) {
  TRY_LET(tool, findCuobjdump());
  SmallString<128> input, output;
  std::error_code problem = sys::fs::createTemporaryFile("softwarp", "fatbin", input);
  if (!problem)
    problem = sys::fs::createTemporaryFile("softwarp", "ptx", output);
  const FileRemover removeInput(input), removeOutput(output);
  if (!problem)
    problem = sys::writeFileWithEncoding(input, fatBinary);
  if (problem)
    return failLoudly(cudaErrorOperatingSystem,
                      "cannot write a temporary file: " + problem.message());

  std::string why;
  const int status = sys::ExecuteAndWait(tool, {tool, "--dump-ptx", input}, std::nullopt,
                                         {"", output.str(), output.str()}, 0, 0, &why);
  const auto listing = MemoryBuffer::getFile(output);
  const StringRef text = listing ? (*listing)->getBuffer() : "";
  if (status != 0)
    return failLoudly(cudaErrorInvalidKernelImage, tool + " failed: " + why + text.trim());
  return text.str();
}

/// The listing has a heading for each entry, then lines such as "arch = sm_90", then the code.
StringRef pickPtx(StringRef listing) {
  StringRef best;
  unsigned bestArchitecture = 0;
  for (StringRef entry : split(listing, "\nFatbin ")) {
    unsigned architecture = 0;
    if (entry.starts_with("ptx code:") &&
        !entry.split("arch = sm_").second.consumeInteger(10, architecture) &&
        architecture > bestArchitecture && architecture <= newestArchitecture) {
      best = entry.substr(entry.find("\n.version"));
      bestArchitecture = architecture;
    }
  }
  return best;
}

} // namespace

Expected<std::string> extractPtx(StringRef image) {
  const auto *header = reinterpret_cast<const Header *>(image.data());
  if (image.size() < sizeof(Header) || image.size() < header->headerBytes ||
      image.size() - header->headerBytes < header->contentBytes)
    return failLoudly(cudaErrorInvalidKernelImage, "the fat binary is cut short");
  const StringRef fatBinary = image.take_front(header->headerBytes + header->contentBytes);

  const std::string key = cacheKey({"fat binary", fatBinary});
  if (const std::unique_ptr<MemoryBuffer> cached = readCache(key))
    return cached->getBuffer().str();
  TRY_LET(listing, dumpPtx(fatBinary));
  const StringRef text = pickPtx(listing);
  if (text.empty())
    return failLoudly(cudaErrorNoKernelImageForDevice,
                      "the program holds no PTX for compute capability 9.0 or below, and softwarp "
                      "does not run a GPU's machine code; rebuild it with `softwarp cc`, or give "
                      "nvcc -arch=sm_90");
  writeCache(key, text);
  return text.str();
}

} // namespace softwarp::device
