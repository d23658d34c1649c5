// The sources go into a folder that exists only in memory and is searched first, so a header that
// the program supplies hides any on disk. A `#line` gives each file its own name back.
#include "api/nvrtc/Compilation.h"

#include "ptx/Envelope.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace softwarp::api::nvrtc {
namespace {

// Deep, so that a header's name may start with a few `../` and still hide nothing real.
const std::string memoryFolder = "/softwarp-nvrtc/in/memory/only";
const std::string mainPath = memoryFolder + "/<source>";

/// The include folder beside this library's. It is found at load, before any change of directory.
const std::string ourHeaders = [] {
  const StringRef library = libraryAt(&memoryFolder);
  SmallString<128> path;
  if (sys::fs::real_path(library, path))
    path = library;
  return (sys::path::parent_path(sys::path::parent_path(path)) + "/include").str();
}();

std::string textWithName(const frontend::MemoryFile &file) {
  std::string named;
  raw_string_ostream out(named);
  out << "#line 1 \"";
  out.write_escaped(file.path) << "\"\n" << withoutByteOrderMark(file.text);
  return named;
}

frontend::Options compilerOptions(const Sources &sources, const Options &options) {
  frontend::Options compiler = options.compiler;
  compiler.product = frontend::Product::Container;
  compiler.headers = ourHeaders;
  compiler.atRunTime = true;
  compiler.nameExpressions = sources.nameExpressions;

  compiler.memoryFiles.push_back({mainPath, textWithName(sources.main)});
  for (const frontend::MemoryFile &header : sources.headers) {
    const bool isAbsolute = sys::path::is_absolute(header.path);
    compiler.memoryFiles.push_back(
        {isAbsolute ? header.path : memoryFolder + "/" + header.path, textWithName(header)});
  }

  std::vector<std::string> search = {"-iquote", memoryFolder, "-I", memoryFolder};
  if (options.searchesSourceFolder) {
    const StringRef folder = sys::path::parent_path(sources.main.path);
    search.insert(search.end(), {"-iquote", folder.empty() ? "." : folder.str()});
  }
  compiler.flags.insert(compiler.flags.begin(), search.begin(), search.end());
  return compiler;
}

} // namespace

Expected<Products> compile(const Sources &sources, const Options &options, raw_ostream &log) {
  Expected<frontend::Compiled> compiled =
      frontend::compile(mainPath, compilerOptions(sources, options), log);
  if (!compiled)
    return compiled.takeError();
  Products products{.loweredNames = std::move(compiled->loweredNames)};
  if (Error error = ptx::makeEnvelope(compiled->bytes, options.target).moveInto(products.ptx))
    return error;
  if (options.wantsCubin)
    products.cubin = std::move(compiled->bytes);
  return products;
}

} // namespace softwarp::api::nvrtc
