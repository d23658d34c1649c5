// The compiler: one source file to one object, with its kernel IR embedded. This is all that the
// front end shows to the rest of softwarp, and it names nothing of Clang's.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
}

namespace softwarp::frontend {

/// The NN of each sm_NN that CUDA 13 lists. The compilers accept others too.
inline constexpr int listedArchitectures[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};

enum class Language { Cuda, Cxx, C };

enum class Product {
  Object,
  Preprocessed, ///< The host's view of the source, as text.
  Dependencies, ///< Only `Compiled::filesRead`.
  Container,    ///< The device code alone, as `ir::pack` stores it.
  KernelIR,     ///< The device code alone, as LLVM's text.
};

/// What becomes of a function or a global variable that has no CUDA qualifier.
enum class Unqualified { Host, Device, Refused };

/// A file that exists only in memory. It hides a real one with the same path.
struct MemoryFile {
  std::string path, text;
};

struct Options {
  Language language = Language::Cuda;
  Product product = Product::Object;
  std::string headers; ///< softwarp's own include folder.

  /// Flags of Clang's driver for both passes, in order: -I, -isystem, -D, -U, -include, -w,
  /// -Werror, -fPIC, and whatever was meant for the host compiler.
  std::vector<std::string> flags;
  std::string standard = "gnu++17"; ///< Not for C.
  std::string optimisation = "0";   ///< What follows -O. Kernels are optimised at their launch.
  bool hostDebug = false;           ///< -g. Line tables are always there.
  bool deviceDebug = false;         ///< -G
  bool deviceEmulation = false;     ///< -deviceemu
  unsigned architecture = 90;       ///< The NN of sm_NN, for `__CUDA_ARCH__`.
  unsigned oldestArchitecture = 0;  ///< Of those that were asked for, if any were.
  bool fuseMultiplyAdd = true;
  bool fastMath = false;        ///< Defines `__USE_FAST_MATH__`, which the maths headers act on.
  bool flushSubnormals = false; ///< -ftz=true, which `fastMath` implies.
  bool relocatable = false;     ///< -rdc=true. The objects need no device link.
  std::vector<MemoryFile> memoryFiles;

  /// For NVRTC: the source sees none of the host's headers, and no macro that describes the host.
  bool atRunTime = false;
  Unqualified unqualified = Unqualified::Host;
  /// Kernels and variables, as `sum<float>` or `&count`. The source must be a memory file.
  std::vector<std::string> nameExpressions;
};

struct FileRead {
  std::string path;
  bool system; ///< Found in a system folder, as softwarp's own headers are.
};

struct Compiled {
  std::string bytes;                     ///< The product.
  std::vector<FileRead> filesRead;       ///< By either pass, each once, the source first.
  std::vector<std::string> loweredNames; ///< The symbol of each name expression.
};

/// The error of a compilation whose diagnostics have already said what is wrong.
struct Diagnosed : llvm::ErrorInfo<Diagnosed> {
  static char ID;
  void log(llvm::raw_ostream &stream) const override;
  std::error_code convertToErrorCode() const override;
};

/// Compiles the file `source`, and writes errors and warnings to `diagnostics`, each once.
llvm::Expected<Compiled> compile(llvm::StringRef source, const Options &options,
                                 llvm::raw_ostream &diagnostics);

/// The path of the `clang++` that goes with this front end. It can link instrumented objects.
llvm::StringRef linkerDriver();

} // namespace softwarp::frontend
