// Each flag is acted on, ignored because it cannot matter, or refused. The names are those of the
// nvcc manual's chapter "NVCC Command Options".
#include "cli/cc/FlagTable.h"

#include "cli/Process.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace softwarp::cli::cc {

void ignore(Job &, StringRef) {}

void addHostFlag(Job &job, StringRef flag) {
  // Clang would drop the pragmas if it were told the runtime, which is always GCC's.
  if (flag.starts_with("-fopenmp="))
    flag = "-fopenmp";
  job.compiler.flags.push_back(flag.str());
  job.hostFlags.push_back(flag.str());
}

namespace {

using frontend::Language;
using frontend::Options;
using enum Flag::Form;

constexpr Flag::Action refuse = nullptr;

template <Goal goal> void aimAt(Job &job, StringRef) { job.goal = goal; }

template <auto field> auto &fieldOf(Job &job) {
  if constexpr (requires { job.*field; })
    return job.*field;
  else if constexpr (requires { job.compiler.*field; })
    return job.compiler.*field;
  else
    return job.dependencies.*field;
}

template <auto field> void store(Job &job, StringRef value) { fieldOf<field>(job) = value.str(); }
template <auto field> void add(Job &job, StringRef value) {
  fieldOf<field>(job).push_back(value.str());
}
/// For a switch, and for a flag that takes true or false.
template <auto field> void enable(Job &job, StringRef value) {
  fieldOf<field>(job) = value != "false";
}

template <size_t size> struct Spelling {
  constexpr Spelling(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size];
};

/// Gives Clang the flag `spelling`, with the value joined to it.
template <Spelling spelling> void pass(Job &job, StringRef value) {
  job.compiler.flags.push_back(spelling.text + value.str());
}

/// nvcc hands many values to a shell, and build scripts quote them for it.
StringRef unquote(StringRef value) {
  bool quoted = value.count('"') == 2 && value.starts_with("\"") && value.ends_with("\"");
  return quoted ? value.drop_front().drop_back() : value;
}

Command wordsOf(StringRef value) { return splitWords(unquote(value)); }

template <Spelling spelling> void includeFolder(Job &job, StringRef folder) {
  pass<spelling>(job, unquote(folder));
}

void setHostCompiler(Job &job, StringRef path) { job.hostCompiler = unquote(path); }

void addHostFlags(Job &job, StringRef value) {
  for (const std::string &word : wordsOf(value))
    addHostFlag(job, word);
}

void addProfiling(Job &job, StringRef) { addHostFlag(job, "-pg"); }

void addArchiverFlags(Job &job, StringRef value) {
  append_range(job.archiverFlags, wordsOf(value));
}

void addLinkerFlags(Job &job, StringRef value) {
  for (const std::string &word : wordsOf(value))
    job.inputs.push_back({Input::LinkerFlag, word});
}

void addLibrary(Job &job, StringRef name) { job.inputs.push_back({Input::Library, name.str()}); }

/// From sm_80, compute_90a or arch=compute_80,code=sm_86. `native` and `all` mean the default.
void addArchitecture(Job &job, StringRef value) {
  size_t start = value.find("arch=");
  StringRef digits = value.substr(start == StringRef::npos ? 0 : start).drop_until(isDigit);
  unsigned number = 0;
  const bool any = digits.consumeInteger(10, number);
  job.architectures.push_back(any ? Options().architecture : number);
  job.forAnyArchitecture |= any;
}

void setLanguage(Job &job, StringRef name) {
  job.language = name == "cu" ? Language::Cuda : name == "c" ? Language::C : Language::Cxx;
}

void compileRelocatable(Job &job, StringRef) {
  job.goal = Goal::Compile;
  job.compiler.relocatable = true;
}

template <bool withCompile, bool systemHeaders> void listDependencies(Job &job, StringRef) {
  if (!withCompile)
    job.goal = Goal::Dependencies;
  job.dependencies.withCompile = withCompile;
  job.dependencies.systemHeaders = systemHeaders;
}

void makeWarningsErrors(Job &job, StringRef kind) {
  if (kind == "all-warnings")
    pass<"-Werror">(job, "");
  else if (kind == "reorder" || kind == "deprecated-declarations")
    pass<"-Werror=">(job, kind);
}

void chooseRuntime(Job &job, StringRef kind) {
  job.runtime = kind == "static" ? "cudart_static" : kind == "shared" ? "cudart" : "";
}

void shortenDiagnostics(Job &job, StringRef brief) {
  if (brief == "true")
    pass<"-fno-caret-diagnostics">(job, "");
}

void chooseDefaultStream(Job &job, StringRef kind) {
  if (kind == "per-thread")
    pass<"-D">(job, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

// clang-format off
constexpr Flag flagTable[] = {
  {"compile", "c", Switch, aimAt<Goal::Compile>, "compile each source to an object"},
  {"device-c", "dc", Switch, compileRelocatable, "the same, with relocatable device code"},
  {"device-w", "dw", Switch, aimAt<Goal::Compile>, "the same as -c"},
  {"device-link", "dlink", Switch, aimAt<Goal::DeviceLink>,
   "write an empty object: device code is linked when it is loaded"},
  {"link", "link", Switch, aimAt<Goal::Link>, "compile and link; the default"},
  {"lib", "lib", Switch, aimAt<Goal::Archive>, "compile, and add the objects to a static library"},
  {"relocatable-link", "r", Switch, enable<&Job::partialLink>, "link objects into one object"},
  {"shared", "shared", Switch, enable<&Job::shared>, "link a shared library"},
  {"run", "run", Switch, enable<&Job::run>, "link a program and run it"},
  {"run-args", "run-args", List, add<&Job::runArguments>, "the arguments for -run"},
  {"preprocess", "E", Switch, aimAt<Goal::Preprocess>, "only preprocess"},
  {"cubin", "cubin", Switch, aimAt<Goal::Cubin>, "write the device code, in softwarp's format"},
  {"fatbin", "fatbin", Switch, aimAt<Goal::Fatbin>, "the same as -cubin"},
  {"ptx", "ptx", Switch, aimAt<Goal::Ptx>, "the same, as a text that passes for PTX"},
  {"kernel-ir", "kernel-ir", Switch, aimAt<Goal::KernelIR>, "print the device code as kernel IR"},
  {"output-file", "o", Value, store<&Job::output>, "the file to write"},
  {"output-directory", "odir", Value, store<&Job::outputFolder>, "the folder for objects"},

  {"x", "x", Value, setLanguage, "the language of the sources", "c|c\\+\\+|cu"},
  {"std", "std", Value, store<&Options::standard>, "the C++ standard; gnu++17 by default",
   "(c|gnu)\\+\\+(98|03|0x|11|1y|14|1z|17|2a|20)"},
  {"include-path", "I", PrefixList, includeFolder<"-I">, "a folder of headers"},
  {"system-include", "isystem", PrefixList, includeFolder<"-isystem">, "a folder of system headers"},
  {"pre-include", "include", List, pass<"--include=">, "a header to read first"},
  {"define-macro", "D", PrefixList, pass<"-D">, "define a macro"},
  {"undefine-macro", "U", PrefixList, pass<"-U">, "undefine a macro"},
  {"optimize", "O", Prefix, store<&Options::optimisation>, "how much to optimise host code", "[0-9sgz]|fast"},
  {"debug", "g", Switch, enable<&Options::hostDebug>, "debug information for host code"},
  {"profile", "pg", Switch, addProfiling, "instrument host code for gprof"},
  {"device-debug0", "G0", Switch, enable<&Options::deviceDebug>}, // until CUDA 4
  {"device-debug", "G", Switch, enable<&Options::deviceDebug>, "debug information for device code"},
  {"device-emulation", "deviceemu", Switch, enable<&Options::deviceEmulation>,
   "let device code use the host's functions and variables"},
  {"ftemplate-depth", "ftemplate-depth", Value, pass<"-ftemplate-depth=">,
   "the deepest template instantiation", "[0-9]+"},
  {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value,
   pass<"-ftemplate-backtrace-limit=">, "the most instantiations that an error lists", "[0-9]+"},
  {"no-exceptions", "noeh", Switch, pass<"-fno-exceptions">, "no exceptions in host code"},
  {"compiler-options", "Xcompiler", List, addHostFlags, "flags for the host compiler"},
  {"compiler-bindir", "ccbin", Value, setHostCompiler,
   "the compiler that links; an MPI wrapper also supplies its headers"},
  {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Switch,
   enable<&Job::forwardUnknown>, "take unknown flags for the host compiler's"},
  {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Switch,
   enable<&Job::forwardUnknown>, "the same"},
  {"forward-unknown-opts", "forward-unknown-opts", Switch, enable<&Job::forwardUnknown>, "the same"},
  {"options-file", "optf", List, add<&Job::optionFiles>, "a file of more arguments"},

  {"gpu-architecture", "arch", Value, addArchitecture, "sets __CUDA_ARCH__; sm_90 by default",
   "(sm|compute|lto)_[0-9]{2,3}[af]?|native|all|all-major"},
  {"generate-code", "gencode", Value, addArchitecture,
   "the same; of several, the newest up to compute_90 counts", ".*arch=\"?(compute|lto|sm)_[0-9]{2,3}.*"},
  {"relocatable-device-code", "rdc", Value, enable<&Options::relocatable>,
   "let device code use symbols of other sources", "true|false"},
  {"use_fast_math", "use_fast_math", Switch, enable<&Options::fastMath>,
   "use the fast intrinsics for maths functions; implies -ftz=true"},
  {"ftz", "ftz", Value, enable<&Options::flushSubnormals>, "flush subnormal floats to zero",
   "true|false"},
  {"fmad", "fmad", Value, enable<&Options::fuseMultiplyAdd>, "fuse multiplication and addition",
   "true|false"},
  {"default-stream", "default-stream", Value, chooseDefaultStream, "what stream 0 means",
   "legacy|null|per-thread"},

  {"library", "l", PrefixList, addLibrary, "a library to link"},
  {"library-path", "L", PrefixList, add<&Job::libraryFolders>, "a folder of libraries"},
  {"linker-options", "Xlinker", List, addLinkerFlags, "flags for the linker"},
  {"archiver-binary", "arbin", Value, store<&Job::archiver>, "the archiver for -lib"},
  {"archive-options", "Xarchive", List, addArchiverFlags, "flags for the archiver"},
  {"cudart", "cudart", Value, chooseRuntime, "whether to link the runtime, which is always shared",
   "none|shared|static"},

  {"generate-dependencies", "M", Switch, listDependencies<false, true>,
   "only write a Makefile rule that lists the headers"},
  {"generate-nonsystem-dependencies", "MM", Switch, listDependencies<false, false>,
   "the same, without system headers"},
  {"generate-dependencies-with-compile", "MD", Switch, listDependencies<true, true>,
   "write the rule, and compile too"},
  {"generate-nonsystem-dependencies-with-compile", "MMD", Switch, listDependencies<true, false>,
   "the same, without system headers"},
  {"dependency-output", "MF", Value, store<&DependencyOptions::file>, "the file for the rule"},
  {"dependency-target-name", "MT", Value, store<&DependencyOptions::target>, "the rule's target"},
  {"generate-dependency-targets", "MP", Switch, enable<&DependencyOptions::phonyTargets>,
   "add an empty rule for each header"},

  {"disable-warnings", "w", Switch, pass<"-w">, "no warnings"},
  {"Werror", "Werror", List, makeWarningsErrors, "make warnings errors",
   "all-warnings|reorder|deprecated-declarations|cross-execution-space-call|default-stream-launch|"
   "missing-launch-bounds|ext-lambda-captures-this"},
  {"Wreorder", "Wreorder", Switch, pass<"-Wreorder">, "warn of reordered member initialisers"},
  {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Switch,
   pass<"-Wno-deprecated-declarations">, "do not warn of deprecated names"},
  {"brief-diagnostics", "brief-diag", Value, shortenDiagnostics, "quote no source in messages",
   "true|false"},
  {"verbose", "v", Switch, enable<&Job::verbose>, "show each step"},
  {"dryrun", "dryrun", Switch, enable<&Job::dryRun>, "show each step, and take none"},
  {"clean-targets", "clean", Switch, enable<&Job::clean>, "remove what the command would write"},
  {"list-gpu-arch", "arch-ls", Switch, enable<&Job::listVirtual>, "list the compute_NN"},
  {"list-gpu-code", "code-ls", Switch, enable<&Job::listReal>, "list the sm_NN"},
  {"help", "h", Switch, aimAt<Goal::Help>, "print this"},
  {"version", "V", Switch, aimAt<Goal::Version>, "print the version"},
  {"bundle", "bundle", Value, store<&Job::bundle>}, // for `softwarp run` alone, so it has no help

  // Always on.
  {"generate-line-info", "lineinfo", Switch, ignore},
  {"extended-lambda", "extended-lambda", Switch, ignore},
  {"expt-extended-lambda", "expt-extended-lambda", Switch, ignore},
  {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Switch, ignore},
  {"machine", "m", Value, ignore, "", "64"},
  {"m64", "m64", Switch, ignore},
  // The exact result is within the bounds of the approximate one.
  {"prec-div", "prec-div", Value, ignore, "", "true|false"},
  {"prec-sqrt", "prec-sqrt", Value, ignore, "", "true|false"},
  // Device code is optimised and linked when it is loaded.
  {"gpu-code", "code", Value, ignore},
  {"entries", "e", Value, ignore},
  {"maxrregcount", "maxrregcount", Value, ignore},
  {"restrict", "restrict", Switch, ignore},
  {"extra-device-vectorization", "extra-device-vectorization", Switch, ignore},
  {"dopt", "dopt", Value, ignore},
  {"Ofast-compile", "Ofc", Value, ignore},
  {"jump-table-density", "jtd", Value, ignore},
  {"dlink-time-opt", "dlto", Switch, ignore},
  {"lto", "lto", Switch, ignore},
  {"gen-opt-lto", "gen-opt-lto", Switch, ignore},
  {"extensible-whole-program", "ewp", Switch, ignore},
  {"no-device-link", "nodlink", Switch, ignore},
  {"relocatable-ptx", "reloc-ptx", Switch, ignore},
  {"keep-device-functions", "keep-device-functions", Switch, ignore},
  {"compile-as-tools-patch", "astoolspatch", Switch, ignore},
  {"device-stack-protector", "device-stack-protector", Value, ignore},
  {"sanitize", "sanitize", Value, ignore},
  {"cudadevrt", "cudadevrt", Value, ignore},
  {"augment-host-linker-script", "aug-hls", Switch, ignore},
  // These forbid code, or hide symbols, that softwarp has no trouble with.
  {"no-host-device-initializer-list", "nohdinitlist", Switch, ignore},
  {"no-host-device-move-forward", "nohdmoveforward", Switch, ignore},
  {"static-global-template-stub", "static-global-template-stub", Value, ignore},
  {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Value, ignore},
  {"allow-unsupported-compiler", "allow-unsupported-compiler", Switch, ignore},
  {"fdevice-syntax-only", "fdevice-syntax-only", Switch, ignore},
  // These steer tools that softwarp does not run, or concern files that it does not write.
  {"ptxas-options", "Xptxas", Value, ignore},
  {"nvlink-options", "Xnvlink", Value, ignore},
  {"opencc-options", "Xopencc", Value, ignore},
  {"Xcicc", "Xcicc", Value, ignore},
  {"Xcudafe", "Xcudafe", Value, ignore},
  {"Xfatbin", "Xfatbin", Value, ignore},
  {"host-compilation", "host-compilation", Value, ignore},
  {"libdevice-directory", "ldir", Value, ignore},
  {"target-directory", "target-dir", Value, ignore},
  {"dont-use-profile", "noprof", Switch, ignore},
  {"threads", "t", Prefix, ignore, "", "[0-9]+"},
  {"split-compile", "split-compile", Value, ignore},
  {"split-compile-extended", "split-compile-extended", Value, ignore},
  {"jobserver", "jobserver", Switch, ignore},
  {"frandom-seed", "frandom-seed", Value, ignore},
  {"source-in-ptx", "src-in-ptx", Switch, ignore},
  {"no-compress", "no-compress", Switch, ignore},
  {"compress-mode", "compress-mode", Value, ignore},
  {"keep", "keep", Switch, ignore},
  {"save-temps", "save-temps", Switch, ignore},
  {"keep-dir", "keep-dir", Value, ignore},
  {"objdir-as-tempdir", "objtemp", Switch, ignore},
  // Reports and warnings of NVIDIA's compiler.
  {"resource-usage", "res-usage", Switch, ignore},
  {"optimization-info", "opt-info", Value, ignore},
  {"time", "time", Value, ignore},
  {"fdevice-time-trace", "fdevice-time-trace", Value, ignore},
  {"diag-error", "diag-error", Value, ignore},
  {"diag-warn", "diag-warn", Value, ignore},
  {"diag-suppress", "diag-suppress", Value, ignore},
  {"display-error-number", "err-no", Switch, ignore},
  {"no-display-error-number", "no-err-no", Switch, ignore},
  {"Wdefault-stream-launch", "Wdefault-stream-launch", Switch, ignore},
  {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Switch, ignore},
  {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Switch, ignore},
  {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Switch, ignore},
  // For other systems.
  {"use-local-env", "use-local-env", Switch, ignore},
  {"force-cl-env-setup", "force-cl-env-setup", Switch, ignore},
  {"input-drive-prefix", "idp", Value, ignore},
  {"dependency-drive-prefix", "ddp", Value, ignore},
  {"drive-prefix", "dp", Value, ignore},
  {"no-align-double", "no-align-double", Switch, ignore},
  {"qpp-config", "qpp-config", Value, ignore},
  {"host-linker-script", "hls", Value, ignore, "", "use-lcs"},

  {"cuda", "cuda", Switch, refuse},
  {"optix-ir", "optix-ir", Switch, refuse},
  {"ltoir", "ltoir", Switch, refuse},
};
// clang-format on

} // namespace

ArrayRef<Flag> allFlags() { return flagTable; }

} // namespace softwarp::cli::cc
