// Clang's driver is asked to plan a C++ compilation, and the plan is then turned into a CUDA one.
// Asked for CUDA, it would look for NVIDIA's toolkit and bring in the NVPTX target.
#include "frontend/pass/Invocation.h"

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

using Arguments = std::vector<std::string>;
using Folder = HeaderSearchOptions::Entry;

// What GCC accepts, and nvcc with it. The user's flags follow, so they can bring a warning back.
constexpr const char *leniency[] = {
    "-fno-strict-return",
    "-Wno-c++11-narrowing",
    "-Wno-cuda-compat",
    "-Wno-enum-constexpr-conversion",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-ignored-optimization-argument",
    "-Wno-invalid-constexpr",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-pass-failed",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
    "-Wno-vla-cxx-extension",
};

// Under NVRTC there is no host to have headers, or for a source to test for.
constexpr const char *withoutHost[] = {"-nostdinc",    "-fgnuc-version=0", "-D__CUDACC_RTC__",
                                       "-U__NVCC__",   "-U__linux__",      "-U__unix__",
                                       "-U__x86_64__", "-U__SSE__",        "-U__SSE2__"};

std::vector<const char *> pointersTo(const Arguments &arguments) {
  std::vector<const char *> pointers;
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());
  return pointers;
}

Arguments cudaMacros(const Options &options, Side side) {
  std::string architecture = std::to_string(options.architecture * 10);
  Arguments macros = {"-D__CUDACC__", "-D__CUDACC_EXTENDED_LAMBDA__",
                      "-D__CUDACC_RELAXED_CONSTEXPR__", "-D__CUDA_ARCH_LIST__=" + architecture};
  if (side == Side::Device)
    macros.insert(macros.end(), {"-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + architecture});
  if (options.fastMath)
    macros.push_back("-D__USE_FAST_MATH__");
  if (!options.fuseMultiplyAdd)
    macros.push_back("-D__SOFTWARP_NO_FUSION");
  if (options.relocatable)
    macros.push_back("-D__CUDACC_RDC__");
  if (options.deviceDebug)
    macros.push_back("-D__CUDACC_DEBUG__");
  if (options.deviceEmulation)
    macros.push_back("-D__DEVICE_EMULATION__");
  return macros;
}

/// The prelude needs C++11, in which older programs compile too.
std::string standardFor(const Options &options) {
  StringRef standard = options.standard;
  if (options.language == Language::Cuda &&
      (standard.consume_back("98") || standard.consume_back("03")))
    return (standard + "11").str();
  return options.standard;
}

Arguments driverArguments(const Options &options, Side side, bool colours) {
  Arguments arguments = {linkerDriver().str(),
                         "-c",
                         "-O" + options.optimisation,
                         options.hostDebug ? "-g" : "-gline-tables-only",
                         colours ? "-fcolor-diagnostics" : "-fno-color-diagnostics",
                         "-D__NVCC__",
                         "-D__CUDACC_VER_MAJOR__=13",
                         "-D__CUDACC_VER_MINOR__=0",
                         "-D__CUDACC_VER_BUILD__=0",
                         "-D__CUDA_API_VER_MAJOR__=13",
                         "-D__CUDA_API_VER_MINOR__=0",
                         "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1"};
  llvm::append_range(arguments, leniency);
  if (options.language != Language::C)
    arguments.push_back("-std=" + standardFor(options));
  if (options.language == Language::Cuda) {
    llvm::append_range(arguments, cudaMacros(options, side));
    arguments.push_back("-fgnu-keywords"); // nvcc knows `typeof` under any -std
  }
  if (options.atRunTime)
    llvm::append_range(arguments, withoutHost);
  llvm::append_range(arguments, options.flags);
  // CMake parses what -v prints, and the two passes would mix their lines.
  if (side == Side::Device)
    std::erase_if(arguments, [](StringRef flag) { return flag == "-v" || flag == "--verbose"; });

  arguments.push_back("-fno-lto");
  // It turns printf and memcpy into functions that only the host has.
  if (options.language == Language::Cuda)
    arguments.push_back("-U_FORTIFY_SOURCE");
  if (side == Side::Device)
    arguments.insert(arguments.end(),
                     {"-O0", "-fno-fast-math", "-fno-math-errno", "-fcomplex-arithmetic=improved",
                      options.fuseMultiplyAdd ? "-ffp-contract=fast" : "-ffp-contract=off",
                      "-fno-sanitize=all", "-fno-stack-protector", "-fno-c++-static-destructors",
                      "-fcheck-new", "-Wno-overriding-option"});
  arguments.insert(arguments.end(), {"-x", options.language == Language::C ? "c" : "c++", "-"});
  return arguments;
}

/// The arguments of the one job that the driver plans.
std::optional<Arguments> planJob(const Arguments &arguments, DiagnosticsEngine &diagnostics) {
  driver::Driver driver(linkerDriver(), llvm::sys::getDefaultTargetTriple(), diagnostics);
  std::unique_ptr<driver::Compilation> plan(driver.BuildCompilation(pointersTo(arguments)));
  if (!plan || diagnostics.hasErrorOccurred())
    return std::nullopt;
  if (plan->getJobs().size() != 1) {
    diagnostics.Report(diagnostics.getCustomDiagID(
        DiagnosticsEngine::Error, "the host compiler's flags ask for other than one compilation"));
    return std::nullopt;
  }
  const auto &job = plan->getJobs().begin()->getArguments();
  return Arguments(job.begin(), job.end());
}

/// Leaves out the flags that tune GCC's code or warnings and that Clang's driver does not take.
Options withoutGccFlags(Options options) {
  DiagnosticsEngine quiet(new DiagnosticIDs, new DiagnosticOptions, new IgnoringDiagConsumer);
  std::erase_if(options.flags, [&](const std::string &flag) {
    if (flag.size() < 2 || flag[0] != '-' || !StringRef("fgmW").contains(flag[1]))
      return false;
    quiet.Reset();
    return !planJob({linkerDriver().str(), "-c", flag, "-x", "c++", "-"}, quiet);
  });
  return options;
}

void makeCuda(Arguments &job, const Options &options, Side side) {
  // The SDK's version selects today's launch calls.
  job.insert(job.end(), {"-x", "cuda", "-target-sdk-version=12.5",
                         "-fcuda-allow-variadic-functions", "-cuid=softwarp"});
  // With C++20's modules, reading the prelude would merge each __device__ overload with the host's.
  job.push_back("-fno-cxx-modules");
  if (options.relocatable)
    job.push_back("-fgpu-rdc");
  if (side == Side::Device)
    job.push_back("-fcuda-is-device");
}

/// Nothing that the user asked of the host's code generator, such as coverage, reaches a kernel.
CodeGenOptions deviceCodeGenOptions(const CodeGenOptions &host, const Options &options) {
  CodeGenOptions device;
  device.DebugCompilationDir = host.DebugCompilationDir;
  device.DebugPrefixMap = host.DebugPrefixMap;
  device.DwarfVersion = 5;
  device.DebugColumnInfo = true;
  // gdb would trust such an index, and then find no code by its address.
  device.DebugNameTable = unsigned(llvm::DICompileUnit::DebugNameTableKind::None);
  device.setDebugInfo(options.deviceDebug ? llvm::codegenoptions::LimitedDebugInfo
                                          : llvm::codegenoptions::DebugLineTablesOnly);
  device.DiscardValueNames = true;
  // Level 0 has no type-based aliasing, value ranges or lifetime blocks, but the JIT may optimise.
  device.OptimizationLevel = 0;
  device.DisableO0ImplyOptNone = true;
  device.setInlining(CodeGenOptions::NormalInlining);
  // What C++ leaves undefined and a GPU lets pass.
  device.EnableNoundefAttrs = false;
  device.StrictFloatCastOverflow = false;
  device.StrictReturn = false;
  device.setFiniteLoops(CodeGenOptions::FiniteLoopsKind::Never);
  return device;
}

void adjustForDevice(CompilerInvocation &invocation, const Options &options) {
  invocation.getCodeGenOpts() = deviceCodeGenOptions(invocation.getCodeGenOpts(), options);
  invocation.getDependencyOutputOpts() = {};
  // Host code still parses as it does in the host pass, but the pragmas have no effect.
  if (LangOptions &language = invocation.getLangOpts(); language.OpenMP) {
    language.OpenMP = 0;
    invocation.getPreprocessorOpts().addMacroDef("_OPENMP=202011");
  }
}

void adjustForEmulation(LangOptions &language, Side side) {
  language.HIPStdPar = true; // see emulation/Entities.h
  if (side == Side::Host)
    return;
  // A function's static may be of any class. A lock around its constructor would be held by a
  // fiber.
  language.RegisterStaticDestructors = true;
  language.ThreadsafeStatics = false;
}

/// Puts softwarp's headers between the user's folders and the system's, and returns how many the
/// user's are. Makefiles name the folder of NVIDIA's headers, which is dropped.
size_t arrangeFolders(HeaderSearchOptions &search, const Arguments &job, const Options &options) {
  std::vector<Folder> &folders = search.UserEntries;
  llvm::erase_if(folders, [](const Folder &folder) {
    return llvm::sys::fs::exists(folder.Path + "/crt/host_config.h");
  });
  auto isUsers = [&](const Folder &folder) {
    auto names = [&](StringRef flag, StringRef path) {
      return flag.starts_with("-internal-") && path == folder.Path;
    };
    return std::adjacent_find(job.begin(), job.end(), names) == job.end();
  };
  size_t userFolders = llvm::find_if_not(folders, isUsers) - folders.begin();

  std::vector<Folder> ours = {{options.headers, clang::frontend::System, false, true},
                              {options.headers + "/cccl", clang::frontend::System, false, true}};
  if (!options.atRunTime)
    ours.emplace_back(options.headers + "/softwarp/host", clang::frontend::System, false, true);
  if (options.language == Language::Cuda && !options.atRunTime)
    ours.emplace_back(search.ResourceDir + "/include/cuda_wrappers", clang::frontend::System, false,
                      true);
  // With the prefix /usr, moving our folder forward would hide C's headers from C++'s.
  if (llvm::any_of(llvm::drop_begin(folders, userFolders),
                   [&](const Folder &folder) { return folder.Path == options.headers; }))
    ours.erase(ours.begin());
  folders.insert(folders.begin() + userFolders, ours.begin(), ours.end());
  return userFolders;
}

} // namespace

llvm::StringRef linkerDriver() { return SOFTWARP_CLANG_DRIVER; }

std::optional<Invocation> createInvocation(StringRef source, const Options &options, Side side,
                                           bool colours, Messages &messages) {
  auto wording = llvm::makeIntrusiveRefCnt<DiagnosticOptions>();
  wording->ShowColors = colours;
  DiagnosticsEngine diagnostics(new DiagnosticIDs, wording,
                                recordDiagnostics(*wording, messages).release());
  diagnostics.setIgnoreAllWarnings(true);

  std::optional<Arguments> job =
      planJob(driverArguments(withoutGccFlags(options), side, colours), diagnostics);
  if (!job)
    return std::nullopt;
  if (options.language == Language::Cuda)
    makeCuda(*job, options, side);
  auto invocation = std::make_shared<CompilerInvocation>();
  if (!CompilerInvocation::CreateFromArgs(*invocation, pointersTo(*job), diagnostics))
    return std::nullopt;

  if (side == Side::Device)
    adjustForDevice(*invocation, options);
  if (options.deviceEmulation && options.language == Language::Cuda)
    adjustForEmulation(invocation->getLangOpts(), side);
  FrontendOptions &frontend = invocation->getFrontendOpts();
  frontend.Inputs = {FrontendInputFile(source, frontend.DashX)};
  frontend.DisableFree = false;
  // The dialect chooses which.
  frontend.SkipFunctionBodies =
      options.language == Language::Cuda && side == Side::Host && !options.deviceEmulation;
  invocation->getCodeGenOpts().DisableFree = false;
  invocation->getCodeGenOpts().MainFileName = llvm::sys::path::filename(source);
  return Invocation{invocation, arrangeFolders(invocation->getHeaderSearchOpts(), *job, options)};
}

} // namespace softwarp::frontend
